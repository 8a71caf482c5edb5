import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from sideflow.v1.host_pb2 import Answer, Callback

from ._calling import thread_pool, trace_context, withdrawal
from ._exceptions import thrown_of
from ._offers import Offers
from ._outbox import Outbox, sendable


@dataclass
class _Job:
    task: asyncio.Task[Answer]
    withdrawn: threading.Event
    is_carried_over: bool = False
    """Set while only an earlier stream has delivered it, so that the present one may deliver it again."""
    answer: Answer | None = None


class Jobs:
    """The callbacks that a host has taken on. They outlive the stream that brought them, and each runs once."""

    def __init__(self, offers: Offers, outbox: Outbox) -> None:
        self._offers = offers
        self._outbox = outbox
        self._jobs: dict[str, _Job] = {}
        # The sidecar keeps to the limit on each stream, but does not count what still runs from an earlier one.
        self._places = asyncio.Semaphore(offers.max_concurrent)
        self._threads = ThreadPoolExecutor(offers.max_concurrent, thread_name_prefix="sideflow")

    def take(self, callback: Callback) -> None:
        if known := self._jobs.get(callback.id):
            known.is_carried_over = False
            # The sidecar may have had this answer by now. It passes over a repeat, but would wait on silence.
            if known.answer is not None:
                self._send(known, known.answer)
            return
        withdrawn = threading.Event()
        job = self._jobs[callback.id] = _Job(asyncio.create_task(self._run(callback, withdrawn)), withdrawn)
        # A task that is cancelled before it starts runs none of its own code, and must still be answered.
        job.task.add_done_callback(lambda _: self._finish(callback.id, job))

    def withdraw(self, callback_id: str) -> None:
        job = self._jobs.get(callback_id)
        # Cancelling twice would interrupt the application's clean-up.
        if job and not job.withdrawn.is_set():
            job.withdrawn.set()
            job.task.cancel()

    def carry_over(self) -> None:
        """Call it when a stream has ended."""
        for callback_id, job in list(self._jobs.items()):
            job.is_carried_over = True
            if job.answer is not None and callback_id not in self._outbox:
                del self._jobs[callback_id]

    async def close(self) -> None:
        for callback_id in self._jobs:
            self.withdraw(callback_id)
        await asyncio.gather(*(job.task for job in self._jobs.values()), return_exceptions=True)
        self._threads.shutdown(wait=False)

    async def _run(self, callback: Callback, withdrawn: threading.Event) -> Answer:
        withdrawal.set(withdrawn)
        thread_pool.set(self._threads)
        trace_context.set(callback.traceparent)
        async with self._places:
            return await self._offers.answer(callback)

    def _finish(self, callback_id: str, job: _Job) -> None:
        try:
            answer = job.task.result()
        except BaseException as interruption:
            answer = Answer(thrown=thrown_of(interruption, causes_left=0))
        answer.callback_id = callback_id
        self._send(job, sendable(answer))

    def _send(self, job: _Job, answer: Answer) -> None:
        self._outbox.add(answer)
        if job.is_carried_over:
            job.answer = answer
        else:
            del self._jobs[answer.callback_id]
