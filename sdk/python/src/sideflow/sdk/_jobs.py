import asyncio
from collections import OrderedDict
from dataclasses import dataclass

from sideflow.v1.host_pb2 import Answer, Callback

from ._calling import Delivery, present_delivery
from ._exceptions import thrown_of
from ._offers import Offers
from ._outbox import Outbox, sendable
from ._threads import Threads


@dataclass(eq=False, slots=True)
class _Job:
    id: str
    callback: Callback
    delivery: Delivery
    has_begun: bool = False
    is_carried_over: bool = False
    """Set while only an earlier stream has delivered it, so that the present one may deliver it again."""
    answer: Answer | None = None
    redelivery: Callback | None = None
    """The same callback from a later stream, which waits until this withdrawn one has stopped."""


class Jobs:
    """The callbacks that a host has taken on. They outlive the stream that brought them, and each runs once."""

    def __init__(self, offers: Offers, outbox: Outbox) -> None:
        self._offers = offers
        self._outbox = outbox
        self._jobs: dict[str, _Job] = {}
        # The sidecar sends quick actions ahead, and does not count what still runs from an earlier stream.
        self._waiting: OrderedDict[str, _Job] = OrderedDict()
        self._running: dict[_Job, asyncio.Task[None]] = {}
        self._threads = Threads()

    def take(self, callback: Callback) -> None:
        callback_id = callback.id
        known = self._jobs.get(callback_id)
        if known is None:
            job = _Job(callback_id, callback, Delivery(callback.traceparent, self._threads))
            self._jobs[callback_id] = self._waiting[callback_id] = job
            self._start_waiting()
        elif known.delivery.is_withdrawn and known.is_carried_over:
            known.redelivery = callback
        else:
            known.is_carried_over = False
            # The sidecar may have had this answer by now. It passes over a repeat, but would wait on silence.
            if known.answer is not None:
                self._send(known, known.answer)

    def withdraw(self, callback_id: str) -> None:
        job = self._jobs.get(callback_id)
        if job is None:
            return
        # It is the present stream that asks, so that one is owed the answer.
        job.is_carried_over, job.redelivery = False, None
        # Cancelling twice would interrupt the application's clean-up.
        if job.delivery.is_withdrawn:
            return
        job.delivery.is_withdrawn = True
        if job not in self._running:
            self._waiting.pop(callback_id, None)
            self._finish(job, job.answer or _interrupted(asyncio.CancelledError()))
        # A task that is cancelled before it begins runs none of its own code, and so would never answer.
        elif job.has_begun:
            self._running[job].cancel()

    def carry_over(self) -> None:
        """Call it when a stream has ended."""
        self._outbox.drop_withdrawn()
        # The sidecar delivers these again, perhaps to another host.
        while self._waiting:
            del self._jobs[self._waiting.popitem()[0]]
        for job in list(self._jobs.values()):
            job.is_carried_over, job.redelivery = True, None
            if job.answer is not None and job.id not in self._outbox:
                del self._jobs[job.id]

    async def close(self) -> None:
        for callback_id in list(self._jobs):
            self.withdraw(callback_id)
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        self._threads.close()

    def _start_waiting(self) -> None:
        while self._waiting and len(self._running) < self._offers.max_concurrent and not self._outbox.is_closed:
            _, job = self._waiting.popitem(last=False)
            self._running[job] = asyncio.create_task(self._run(job))

    async def _run(self, job: _Job) -> None:
        job.has_begun = True
        present_delivery.set(job.delivery)
        try:
            if job.delivery.is_withdrawn:
                raise asyncio.CancelledError
            answer = await self._offers.answer(job.callback)
        except (KeyboardInterrupt, GeneratorExit):
            # The program is ending, which is no outcome of the callback.
            del self._running[job], self._jobs[job.id]
            raise
        except BaseException as interruption:
            answer = _interrupted(interruption)
        del self._running[job]
        self._finish(job, answer)
        self._start_waiting()

    def _finish(self, job: _Job, answer: Answer) -> None:
        if job.delivery.is_withdrawn and job.is_carried_over:
            # A later stream would take the abort for the action's result.
            del self._jobs[job.id]
            if job.redelivery is not None:
                self.take(job.redelivery)
            return
        answer.callback_id = job.id
        self._send(job, sendable(answer))

    def _send(self, job: _Job, answer: Answer) -> None:
        self._outbox.add(answer, is_withdrawn=job.delivery.is_withdrawn)
        if job.is_carried_over:
            job.answer = answer
        else:
            del self._jobs[job.id]


def _interrupted(interruption: BaseException) -> Answer:
    return Answer(thrown=thrown_of(interruption, causes_left=0))
