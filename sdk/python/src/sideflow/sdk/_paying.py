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
    if request.HasField("wait"):
        raise ValueError("pay waits for the payment's end; leave out wait, and use asyncio.wait_for instead")
    waiting = SendPaymentRequest()
    waiting.CopyFrom(request)
    waiting.wait.FromSeconds(_WAIT_SECONDS)
    while True:
        try:
            payment = (await send(waiting)).payment
        except grpc.aio.AioRpcError as error:
            await backoff.survive(error)
            continue
        backoff.reset()
        if payment.state == RUN_STATE_COMPLETED:
            return payment
        if payment.state in (RUN_STATE_FAILED, RUN_STATE_CANCELLED):
            raise NotPaidError(payment)
