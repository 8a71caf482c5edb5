import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator

from sideflow.v1.common_pb2 import Thrown
from sideflow.v1.host_pb2 import Answer

from ._connection import MAX_MESSAGE_BYTES

# Room for the tag and the length that come before an answer.
_FRAMING_BYTES = 8
# A message takes no more answers once it is this full, so that a large one does not delay many small ones.
_BATCH_BYTES = 512 * 1024


def sendable(answer: Answer) -> Answer:
    """An answer that cannot be sent would break the stream for all the others, so it becomes one that says why."""
    size_bytes = answer.ByteSize()
    if size_bytes + _FRAMING_BYTES <= MAX_MESSAGE_BYTES:
        return answer
    message = f"The answer has {size_bytes} bytes, and a message may have at most {MAX_MESSAGE_BYTES} (16 MiB)"
    return Answer(callback_id=answer.callback_id, thrown=Thrown(type="AnswerTooLarge", message=message))


class Outbox:
    """Answers that have not been sent. They wait here for as long as the host is cut off."""

    def __init__(self) -> None:
        self._answers: OrderedDict[str, Answer] = OrderedDict()
        self._withdrawn_ids: set[str] = set()
        self._changed = asyncio.Event()
        self.is_closed = False

    def __contains__(self, callback_id: str) -> bool:
        return callback_id in self._answers

    def add(self, answer: Answer, *, is_withdrawn: bool) -> None:
        if not self.is_closed:
            if is_withdrawn:
                self._withdrawn_ids.add(answer.callback_id)
            self._answers[answer.callback_id] = answer
            self._changed.set()

    def drop_withdrawn(self) -> None:
        """The answer to a withdrawn callback is only for the stream that withdrew it."""
        while self._withdrawn_ids:
            del self._answers[self._withdrawn_ids.pop()]

    def close(self) -> None:
        """Takes no more answers, and ends `batches` after those that it has."""
        self.is_closed = True
        self._changed.set()

    async def batches(self) -> AsyncIterator[list[Answer]]:
        while self._answers or not self.is_closed:
            if self._answers:
                yield self._take_batch()
            else:
                self._changed.clear()
                await self._changed.wait()

    def _take_batch(self) -> list[Answer]:
        batch: list[Answer] = []
        batch_bytes = 0
        for answer in self._answers.values():
            batch_bytes += answer.ByteSize() + _FRAMING_BYTES
            if batch and batch_bytes > _BATCH_BYTES:
                break
            batch.append(answer)
        for answer in batch:
            del self._answers[answer.callback_id]
            self._withdrawn_ids.discard(answer.callback_id)
        return batch
