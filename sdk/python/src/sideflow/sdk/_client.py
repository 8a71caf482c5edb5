import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
from ._paying import until_paid
from ._reconnect import FIRST_DELAY_MS, MAX_DELAY_MS, Backoff

DEFAULT_ADDRESS = "127.0.0.1:7410"
# The sidecar's own limit, in either direction.
MAX_MESSAGE_BYTES = 16 * 1024 * 1024

CHANNEL_OPTIONS: tuple[tuple[str, int | str], ...] = (
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.keepalive_time_ms", 2000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", FIRST_DELAY_MS),
    ("grpc.max_reconnect_backoff_ms", MAX_DELAY_MS),
)
"""The limits and keepalive that agree with the sidecar's, for a channel of your own, such as a blocking one."""


@dataclass(frozen=True)
class Tls:
    """Paths of PEM files. Without `ca`, gRPC's default roots are trusted."""

    ca: Path | str | None = None
    certificate: Path | str | None = None
    """Give it with its `key` if the server asks clients for one."""
    key: Path | str | None = None

    def __post_init__(self) -> None:
        if (self.certificate is None) != (self.key is None):
            raise ValueError("Give a client certificate together with its key, or neither")


class Client:
    """One connection to a sidecar, with an asyncio stub for each service. Make it while the event loop runs.

    It takes `HOST:PORT` or `unix:PATH`, and connects at the first call and whenever the connection has been lost.
    """

    def __init__(self, address: str = DEFAULT_ADDRESS, *, token: str | None = None, tls: Tls | None = None) -> None:
        self.address = address
        self.channel = _open_channel(address, token, tls)
        self.engine = WorkflowEngineServiceStub(self.channel)
        self.workflows = WorkflowServiceStub(self.channel)
        self.txflows = TxFlowServiceStub(self.channel)
        self.payouts = PayoutServiceStub(self.channel)
        self.payments = PaymentServiceStub(self.channel)
        self.signing = SigningServiceStub(self.channel)
        self.books = BooksServiceStub(self.channel)
        self.schedules = ScheduleServiceStub(self.channel)
        self.clock = ClockServiceStub(self.channel)
        self.runs = RunServiceStub(self.channel)
        self.recovery = RecoveryServiceStub(self.channel)
        self.events = EventServiceStub(self.channel)
        self.hosts = HostServiceStub(self.channel)
        self.store = StoreServiceStub(self.channel)

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.channel.close()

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
    if not re.fullmatch(r"unix:.+|[^/@]+:\d+", address):
        raise ValueError(f"{address!r} is not an address; write HOST:PORT or unix:PATH")
    options = list(CHANNEL_OPTIONS)
    if address.startswith("unix:"):
        # The default is the socket's path, which no certificate names.
        options.append(("grpc.default_authority", "localhost"))
    interceptors = bearer_interceptors(token) if token else None
    if tls is None:
        return grpc.aio.insecure_channel(address, options, interceptors=interceptors)
    ca, key, certificate = (Path(path).read_bytes() if path else None for path in (tls.ca, tls.key, tls.certificate))
    credentials = grpc.ssl_channel_credentials(ca, key, certificate)
    return grpc.aio.secure_channel(address, credentials, options, interceptors=interceptors)
