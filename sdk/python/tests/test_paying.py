from datetime import timedelta

import grpc
import pytest

from sideflow.sdk import Client, NotPaidError
from sideflow.v1.payment_pb2 import SendPaymentRequest, SendPaymentResponse
from sideflow.v1.payment_pb2_grpc import PaymentServiceServicer, add_PaymentServiceServicer_to_server
from sideflow.v1.run_state_pb2 import RUN_STATE_CANCELLED, RUN_STATE_COMPLETED, RUN_STATE_FAILED, RUN_STATE_RUNNING

REFUND = SendPaymentRequest(item={"id": "refund"})
WAITING = SendPaymentRequest(item={"id": "refund"}, wait=timedelta(minutes=1))


class FakeQueue(PaymentServiceServicer):
    """Gives its `answers` in turn, each a status or a payment's state."""

    def __init__(self):
        self.answers = []
        self.requests = []

    async def SendPayment(self, request, context):  # noqa: N802 - the contract's name
        self.requests.append(request)
        answer = self.answers.pop(0)
        if isinstance(answer, grpc.StatusCode):
            await context.abort(answer, "No")
        return SendPaymentResponse(payment={"state": answer})


@pytest.fixture
async def queue(unstarted_sidecar):
    queue, server = FakeQueue(), unstarted_sidecar.server
    add_PaymentServiceServicer_to_server(queue, server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with Client(f"127.0.0.1:{port}") as queue.client:
        yield queue


async def test_the_request_is_repeated_until_it_is_paid(queue):
    queue.answers = [grpc.StatusCode.UNAVAILABLE, RUN_STATE_RUNNING, RUN_STATE_COMPLETED]
    assert (await queue.client.pay(REFUND)).state == RUN_STATE_COMPLETED
    assert queue.requests == [WAITING] * 3


@pytest.mark.parametrize("state", [RUN_STATE_FAILED, RUN_STATE_CANCELLED])
async def test_a_payment_that_ends_unpaid_raises(queue, state):
    queue.answers = [state]
    with pytest.raises(NotPaidError, match="was not paid") as raised:
        await queue.client.pay(REFUND)
    assert raised.value.payment.state == state


async def test_what_is_refused_is_not_repeated(queue):
    queue.answers = [grpc.StatusCode.PERMISSION_DENIED]
    with pytest.raises(grpc.RpcError, match="PERMISSION_DENIED"):
        await queue.client.pay(REFUND)
    with pytest.raises(ValueError, match="leave out wait"):
        await queue.client.pay(WAITING)
    assert queue.requests == [WAITING]
