import asyncio
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any


@dataclass(slots=True)
class _Work:
    function: Callable[[], Any]
    finished: asyncio.Future[None]
    is_reported: bool = False
    result: Any = None
    error: BaseException | None = None


class Threads:
    """Runs plain functions for an event loop, each on a thread at once.

    The standard pool takes several locks and wakes the loop for every function, which costs more than all else that a
    host does for a quick action. Here one wake-up reports all that have finished.
    """

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Work | None] = SimpleQueue()
        self._unreported: deque[_Work] = deque()
        self._is_report_due = False
        self._idle_count = 0

    async def run(self, function: Callable[[], Any]) -> Any:
        if self._idle_count > 0:
            self._idle_count -= 1
        else:
            threading.Thread(target=self._serve, name="sideflow", daemon=True).start()
        work = _Work(function, self.loop.create_future())
        self._queue.put(work)
        try:
            await work.finished
        except asyncio.CancelledError:
            # A thread cannot be stopped, so the callback keeps its place until the function returns.
            if not work.is_reported:
                work.finished = self.loop.create_future()
                await work.finished
            raise
        if work.error is not None:
            raise work.error
        return work.result

    def close(self) -> None:
        """Ends the idle threads."""
        for _ in range(self._idle_count):
            self._queue.put(None)
        self._idle_count = 0

    def _serve(self) -> None:
        while work := self._queue.get():
            try:
                work.result = work.function()
            except BaseException as error:
                work.error = error
            self._unreported.append(work)
            if not self._is_report_due:
                self._is_report_due = True
                self.loop.call_soon_threadsafe(self._report)

    def _report(self) -> None:
        # Cleared first, so that what finishes from now on is either seen below or asks for a new report.
        self._is_report_due = False
        while self._unreported:
            work = self._unreported.popleft()
            work.is_reported = True
            self._idle_count += 1
            if not work.finished.done():
                work.finished.set_result(None)
