import asyncio
from collections.abc import Callable, Generator
from typing import Any

import grpc
from grpc import aio

from sideflow.v1.call_pb2 import CallFailure

_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}
# A request that has one of these fields does nothing more if it is sent twice.
_KEY_FIELDS = {
    "/sideflow.v1.WorkflowService/StartWorkflow": ("key", "run_id"),
    "/sideflow.v1.TxFlowService/StartTxFlow": ("key", "execution_id"),
}
_ALWAYS_KEYED = "/sideflow.v1.PaymentService/SendPayment"


class Method:
    """A unary method, and the way to make a plain call of it with an encoded request."""

    def __init__(self, channel: aio.Channel, path: str, decode: Callable[[bytes], Any]) -> None:
        self.path = path
        self.decode = decode
        self.call_plainly: aio.UnaryUnaryMultiCallable[bytes, Any] = channel.unary_unary(path, None, decode)

    def has_key(self, request: object) -> bool:
        return self.path == _ALWAYS_KEYED or any(getattr(request, name) for name in _KEY_FIELDS.get(self.path, ()))


class SharedCall(aio.UnaryUnaryCall[Any, Any]):
    """A unary call that travels on a shared stream. To its caller it is like any other gRPC call."""

    def __init__(
        self, method: Method, request: bytes, headers: dict[str, str], timeout: float | None, *, has_key: bool
    ) -> None:
        self.method = method
        self.request = request
        self.headers = headers
        self.on_abandoned: Callable[[], object] | None = None
        """Whatever carries the call sets this, to learn of a cancellation or of the deadline."""
        self._has_key = has_key
        self._loop = asyncio.get_running_loop()
        self._timer = None if timeout is None else self._loop.call_later(timeout, self._expire)
        # The future holds no exception, since asyncio would complain of one that a caller never asks for.
        self._ended: asyncio.Future[None] = self._loop.create_future()
        self._response: Any = None
        self._error: aio.AioRpcError | None = None

    def __await__(self) -> Generator[Any, None, Any]:
        try:
            yield from self._ended.__await__()
        except asyncio.CancelledError:
            self._abandon()
            raise
        if self._error is not None:
            raise self._error
        return self._response

    def succeed(self, response: bytes) -> None:
        try:
            self._end(self.method.decode(response), None)
        except Exception as error:
            self._end(None, _rpc_error(grpc.StatusCode.INTERNAL, f"The response cannot be decoded: {error}"))

    def fail(self, failure: CallFailure) -> None:
        trailers: dict[str, str | bytes] = {"sideflow-code": failure.code, "grpc-status-details-bin": failure.details}
        status = _STATUS_CODES.get(failure.status, grpc.StatusCode.UNKNOWN)
        self._end(None, _rpc_error(status, failure.message, *(pair for pair in trailers.items() if pair[1])))

    def send_plainly(self) -> None:
        """For a call that the sidecar has not taken."""
        self._hand_over(lambda error: error)

    def survive_break(self, reason: str) -> None:
        """The stream broke after the call was sent, so it may have taken effect."""
        unknown = f"The connection broke, and the call may or may not have taken effect: {reason}"
        if not self._has_key:
            self._end(None, _rpc_error(grpc.StatusCode.UNAVAILABLE, unknown))
            return

        def reword(error: aio.AioRpcError) -> aio.AioRpcError:
            # A refusal of the repeat would pass for proof that nothing has happened.
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED and self._timer is not None:
                return error
            return _rpc_error(grpc.StatusCode.UNAVAILABLE, f"{unknown}. A repeat failed too: {error.details()}")

        self._hand_over(reword)

    def _hand_over(self, reword: Callable[[aio.AioRpcError], aio.AioRpcError]) -> None:
        async def call() -> None:
            metadata = aio.Metadata(*self.headers.items())
            try:
                self._end(
                    await self.method.call_plainly(self.request, timeout=self.time_remaining(), metadata=metadata), None
                )
            except aio.AioRpcError as error:
                self._end(None, reword(error))
            finally:
                # The channel may have been closed meanwhile.
                self._ended.cancel()

        if not self.done():
            self.on_abandoned = self._loop.create_task(call()).cancel

    def _expire(self) -> None:
        self._abandon()
        self._end(None, _rpc_error(grpc.StatusCode.DEADLINE_EXCEEDED, "Deadline Exceeded"))

    def _abandon(self) -> None:
        if self.on_abandoned is not None:
            self.on_abandoned()
        self._release()

    def _end(self, response: object, error: aio.AioRpcError | None) -> None:
        self._release()
        if not self._ended.done():
            self._response, self._error = response, error
            self._ended.set_result(None)

    def _release(self) -> None:
        self.on_abandoned = None
        if self._timer is not None:
            self._timer.cancel()

    # The rest is the interface of a gRPC call.

    def cancel(self) -> bool:
        self._abandon()
        return self._ended.cancel()

    def cancelled(self) -> bool:
        return self._ended.cancelled()

    def done(self) -> bool:
        return self._ended.done()

    def time_remaining(self) -> float | None:
        return None if self._timer is None else max(0, self._timer.when() - self._loop.time())

    def add_done_callback(self, callback: Callable[[Any], object]) -> None:
        self._ended.add_done_callback(lambda _: callback(self))

    async def initial_metadata(self) -> aio.Metadata:
        return (await self._status()).initial_metadata()

    async def trailing_metadata(self) -> aio.Metadata:
        return (await self._status()).trailing_metadata()

    async def code(self) -> grpc.StatusCode:
        return (await self._status()).code()

    async def details(self) -> str:
        return (await self._status()).details() or ""

    async def wait_for_connection(self) -> None:
        await self

    async def _status(self) -> aio.AioRpcError:
        await asyncio.wait([self._ended])
        return self._error or _rpc_error(grpc.StatusCode.CANCELLED if self.cancelled() else grpc.StatusCode.OK, "")


def _rpc_error(code: grpc.StatusCode, details: str, *trailers: tuple[str, str | bytes]) -> aio.AioRpcError:
    return aio.AioRpcError(code, aio.Metadata(), aio.Metadata(*trailers), details, None)
