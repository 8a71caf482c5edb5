"""One `StreamCalls` stream, and the calls that share it. `call.proto` has the rules."""

import asyncio
import math
from collections.abc import AsyncIterator
from functools import partial

import grpc

from sideflow.v1.call_pb2 import StreamCallsRequest, StreamCallsResponse
from sideflow.v1.call_pb2_grpc import CallServiceStub

from ._shared_call import SharedCall

_IDLE_SECONDS = 10
_MAX_BATCH_CALLS = 1000
_BATCH_BYTES = 512 * 1024
# A stream begins with a call of no method, which does nothing, and real calls wait for its answer. That is because gRPC
# hides a stream's refusal if a write runs into it, and then nothing would show that a call had not been taken.
_GREETING_ID = 1


class CallStream:
    def __init__(self, channel: grpc.aio.Channel) -> None:
        self.takes_calls = True
        self._last_id = _GREETING_ID
        self._unsent: dict[int, SharedCall] = {}
        self._under_way: dict[int, SharedCall] = {}
        self._cancelled_ids: list[int] = []
        self._is_accepted = False
        self._changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._active_at = self._loop.time()
        self._stream = CallServiceStub(channel).StreamCalls(self._requests())
        self._idle_timer = self._loop.call_later(_IDLE_SECONDS, self._end_if_idle)
        self.reading = asyncio.create_task(self._read())
        self.reading.add_done_callback(lambda _: self._clean_up())

    def add(self, call: SharedCall) -> None:
        self._last_id += 1
        self._unsent[self._last_id] = call
        call.on_abandoned = partial(self._abandon, self._last_id)
        self._changed.set()

    def _abandon(self, call_id: int) -> None:
        self._unsent.pop(call_id, None)
        if self._under_way.pop(call_id, None):
            self._cancelled_ids.append(call_id)
            self._changed.set()

    async def _requests(self) -> AsyncIterator[StreamCallsRequest]:
        yield StreamCallsRequest(calls=[{"id": _GREETING_ID}])
        while self.takes_calls or self._under_way or self._cancelled_ids:
            if self._is_accepted and (self._unsent or self._cancelled_ids):
                yield self._take_batch()
            else:
                self._changed.clear()
                await self._changed.wait()

    def _take_batch(self) -> StreamCallsRequest:
        batch = StreamCallsRequest(cancelled_ids=self._cancelled_ids)
        self._cancelled_ids = []
        batch_bytes = 0
        for call_id in list(self._unsent)[:_MAX_BATCH_CALLS]:
            call = self._unsent.pop(call_id)
            # Its caller's task has been cancelled, and has not run since to tell us.
            if call.done():
                continue
            self._under_way[call_id] = call
            seconds = call.time_remaining()
            timeout_ms = 0 if seconds is None else max(1, math.ceil(seconds * 1000))
            batch.calls.add(
                id=call_id, method=call.method.path, request=call.request, timeout_ms=timeout_ms, **call.headers
            )
            batch_bytes += len(call.request)
            if batch_bytes >= _BATCH_BYTES:
                break
        return batch

    async def _read(self) -> None:
        try:
            async for response in self._stream:
                self._receive(response)
            self._break_off("The sidecar ended the stream")
        except grpc.aio.AioRpcError as error:
            self._break_off(error.details() or error.code().name)

    def _clean_up(self) -> None:
        # Calls are left only if the client was closed, or its event loop is ending.
        for call in [*self._unsent.values(), *self._under_way.values()]:
            call.cancel()
        self._take_no_more()
        self._stream.cancel()

    def _receive(self, response: StreamCallsResponse) -> None:
        self._active_at = self._loop.time()
        for result in response.results:
            if call := self._under_way.pop(result.id, None):
                if result.HasField("failure"):
                    call.fail(result.failure)
                else:
                    call.succeed(result.response)
        if response.HasField("closing"):
            for call_id in [each for each in self._under_way if each > response.closing.last_call_id]:
                self._under_way.pop(call_id).send_plainly()
            self._take_no_more()
        if not self._is_accepted:
            self._is_accepted = True
            self._changed.set()

    def _break_off(self, reason: str) -> None:
        under_way, self._under_way = self._under_way, {}
        for call in under_way.values():
            call.survive_break(reason)
        self._take_no_more()

    def _take_no_more(self) -> None:
        self.takes_calls = False
        self._idle_timer.cancel()
        unsent, self._unsent = self._unsent, {}
        for call in unsent.values():
            call.send_plainly()
        self._changed.set()

    def _end_if_idle(self) -> None:
        now = self._loop.time()
        if self._unsent or self._under_way:
            self._active_at = now
        if now - self._active_at >= _IDLE_SECONDS:
            self._take_no_more()
        else:
            self._idle_timer = self._loop.call_at(self._active_at + _IDLE_SECONDS, self._end_if_idle)
