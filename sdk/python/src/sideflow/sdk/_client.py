from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any, cast

import grpc

from sideflow.v1 import event_pb2
from sideflow.v1.books_pb2_grpc import BooksServiceStub
from sideflow.v1.clock_pb2_grpc import ClockServiceStub
from sideflow.v1.event_pb2_grpc import EventServiceStub
from sideflow.v1.host_pb2_grpc import HostServiceStub
from sideflow.v1.payment_pb2 import Payment, SendPaymentRequest
from sideflow.v1.payment_pb2_grpc import PaymentServiceStub
from sideflow.v1.payout_pb2_grpc import PayoutServiceStub
from sideflow.v1.recovery_pb2_grpc import RecoveryServiceStub
from sideflow.v1.run_pb2_grpc import RunServiceStub
from sideflow.v1.schedule_pb2_grpc import ScheduleServiceStub
from sideflow.v1.signing_pb2_grpc import SigningServiceStub
from sideflow.v1.store_pb2_grpc import StoreServiceStub
from sideflow.v1.txflow_pb2_grpc import TxFlowServiceStub
from sideflow.v1.workflow_engine_pb2_grpc import WorkflowEngineServiceStub
from sideflow.v1.workflow_pb2_grpc import WorkflowServiceStub

from ._bearer import bearer_interceptors
from ._calling import T
from ._connection import DEFAULT_ADDRESS, Tls, options_for, read_pems
from ._paying import until_paid
from ._reconnect import Backoff
from ._sharing_channel import SharingChannel


class Client:
    """One connection to a sidecar, with an asyncio stub for each service. Make it while the event loop runs.

    It takes `HOST:PORT` or `unix:PATH`, and connects at the first call and whenever the connection has been lost.
    The stubs' unary calls share one stream, and each keeps its own timeout, cancellation, trace and error.
    """

    def __init__(self, address: str = DEFAULT_ADDRESS, *, token: str | None = None, tls: Tls | None = None) -> None:
        self.address = address
        self.channel = _open_channel(address, token, tls)
        self._sharing = SharingChannel(self.channel)
        channel = cast(grpc.aio.Channel, self._sharing)
        self.engine = WorkflowEngineServiceStub(channel)
        self.workflows = WorkflowServiceStub(channel)
        self.txflows = TxFlowServiceStub(channel)
        self.payouts = PayoutServiceStub(channel)
        self.payments = PaymentServiceStub(channel)
        self.signing = SigningServiceStub(channel)
        self.books = BooksServiceStub(channel)
        self.schedules = ScheduleServiceStub(channel)
        self.clock = ClockServiceStub(channel)
        self.runs = RunServiceStub(channel)
        self.recovery = RecoveryServiceStub(channel)
        self.events = EventServiceStub(channel)
        self.hosts = HostServiceStub(channel)
        self.store = StoreServiceStub(channel)

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._sharing.close()

    async def pay(self, request: SendPaymentRequest) -> Payment:
        """Queues a payment, and returns once it is paid and settled, across restarts of the sidecar.

        It raises `NotPaidError` if the payment has failed or was cancelled. After any other error, or if this task is
        cancelled, it may still be paid: call again with the same id, which is paid only once.
        """
        return await until_paid(self.payments.SendPayment, request, Backoff(self.address))

    async def follow_run(self, run_id: str, *, after_sequence: int = 0) -> AsyncGenerator[event_pb2.RunEvent, None]:
        """Gives each of a run's events once and in order, across restarts of the sidecar, until the run has ended.

        It raises if the sidecar refuses, as with `EVENTS_COMPACTED` or `RUN_NOT_FOUND`; `error_detail` gives the code.
        """
        request = event_pb2.StreamRunEventsRequest(run_id=run_id, after_sequence=after_sequence)
        async with aclosing(self._follow(lambda: self.events.StreamRunEvents(request))) as batches:
            async for batch in batches:
                for event in batch.events:
                    request.after_sequence = event.sequence
                    request.after_time.CopyFrom(event.time)
                    yield event

    async def follow_all_runs(
        self, *, cursor: str = "", from_now: bool = False
    ) -> AsyncGenerator[event_pb2.StreamAllEventsResponse, None]:
        """Like `follow_run`, for all runs and in batches. Save a batch's `cursor` once its `events` are handled.

        Without a cursor it begins with the oldest event that is kept or, given `from_now`, with the next one.
        """
        request = event_pb2.StreamAllEventsRequest(cursor=cursor, from_now=from_now)
        async with aclosing(self._follow(lambda: self.events.StreamAllEvents(request))) as batches:
            async for batch in batches:
                request = event_pb2.StreamAllEventsRequest(cursor=batch.cursor)
                yield batch

    async def _follow(self, open_stream: "Callable[[], grpc.aio.UnaryStreamCall[Any, T]]") -> AsyncGenerator[T, None]:
        backoff = Backoff(self.address)
        while True:
            stream = open_stream()
            try:
                async for response in stream:
                    backoff.reset()
                    yield response
                return
            except grpc.aio.AioRpcError as error:
                await backoff.survive(error)
            finally:
                stream.cancel()


def _open_channel(address: str, token: str | None, tls: Tls | None) -> grpc.aio.Channel:
    options = options_for(address)
    interceptors = bearer_interceptors(token) if token else None
    if tls is None:
        return grpc.aio.insecure_channel(address, options, interceptors=interceptors)
    return grpc.aio.secure_channel(
        address, grpc.ssl_channel_credentials(*read_pems(tls)), options, interceptors=interceptors
    )
