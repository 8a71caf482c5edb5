import math
import time
from collections.abc import Awaitable, Callable

import grpc

from sideflow.v1.payment_pb2 import Payment, SendPaymentRequest, SendPaymentResponse
from sideflow.v1.run_state_pb2 import RUN_STATE_CANCELLED, RUN_STATE_COMPLETED, RUN_STATE_FAILED

from ._reconnect import Backoff

# How long one call waits before it is repeated.
_WAIT_SECONDS = 60


class NotPaidError(Exception):
    """A payment has failed or was cancelled. It has not paid, and will not unless an operator resumes it."""

    def __init__(self, payment: Payment) -> None:
        super().__init__(payment)
        self.payment = payment

    def __str__(self) -> str:
        return f"Payment {self.payment.run_id} was not paid: {self.payment.error_message or 'it was cancelled'}"


async def until_paid(
    send: Callable[[SendPaymentRequest], Awaitable[SendPaymentResponse]], request: SendPaymentRequest, backoff: Backoff
) -> Payment:
    """Sends a payment again and again until it has ended, which its id makes safe."""
    waiting = _waiting(request, instead="use asyncio.wait_for")
    while True:
        try:
            payment = (await send(waiting)).payment
        except grpc.aio.AioRpcError as error:
            await backoff.survive(error)
            continue
        backoff.reset()
        if _is_paid(payment):
            return payment


def block_until_paid(
    send: Callable[..., SendPaymentResponse], request: SendPaymentRequest, backoff: Backoff, timeout: float | None
) -> Payment:
    waiting = _waiting(request, instead="give a timeout")
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while (seconds_left := deadline - time.monotonic()) > 0:
        try:
            payment = send(waiting, timeout=min(seconds_left, 2 * _WAIT_SECONDS)).payment
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
                time.sleep(min(backoff.seconds_after(error), seconds_left))
            continue
        backoff.reset()
        if _is_paid(payment):
            return payment
    raise TimeoutError(f"Payment {request.item.id} has not ended within {timeout} s, and may still be paid")


def _waiting(request: SendPaymentRequest, *, instead: str) -> SendPaymentRequest:
    if request.HasField("wait"):
        raise ValueError(f"pay waits for the payment's end; leave out wait, and {instead} instead")
    waiting = SendPaymentRequest()
    waiting.CopyFrom(request)
    waiting.wait.FromSeconds(_WAIT_SECONDS)
    return waiting


def _is_paid(payment: Payment) -> bool:
    """Raises if it has ended unpaid."""
    if payment.state in (RUN_STATE_FAILED, RUN_STATE_CANCELLED):
        raise NotPaidError(payment)
    return payment.state == RUN_STATE_COMPLETED
