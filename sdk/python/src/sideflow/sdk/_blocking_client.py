import time
from collections.abc import Callable, Generator
from contextlib import closing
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

from ._connection import DEFAULT_ADDRESS, Tls, options_for, read_pems
from ._paying import block_until_paid
from ._process_channel import ProcessChannel
from ._reconnect import Backoff


class BlockingClient:
    """A client for code with no event loop, such as Django, Flask or a script. It has a blocking stub for each service.

    Threads may share one, and it may be made before a fork: each process connects by itself at its first call.
    """

    # Calls do not share a stream here. That would keep a thread inside gRPC, which then does not prepare for a fork.

    def __init__(self, address: str = DEFAULT_ADDRESS, *, token: str | None = None, tls: Tls | None = None) -> None:
        self.address = address
        self._channel = ProcessChannel(_opener(address, tls), token)
        channel = cast(grpc.Channel, self._channel)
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

    def __enter__(self) -> "BlockingClient":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def pay(self, request: SendPaymentRequest, *, timeout: float | None = None) -> Payment:
        """Queues a payment, and returns once it is paid and settled, across restarts of the sidecar.

        It raises `NotPaidError` if the payment has failed or was cancelled, and `TimeoutError` after `timeout` seconds.
        After any other error than the first it may still be paid: call again with the same id, which is paid only once.
        """
        return block_until_paid(self.payments.SendPayment, request, Backoff(self.address), timeout)

    def follow_run(self, run_id: str, *, after_sequence: int = 0) -> Generator[event_pb2.RunEvent, None, None]:
        """Gives each of a run's events once and in order, across restarts of the sidecar, until the run has ended.

        It raises if the sidecar refuses, as with `EVENTS_COMPACTED` or `RUN_NOT_FOUND`; `error_detail` gives the code.
        """
        request = event_pb2.StreamRunEventsRequest(run_id=run_id, after_sequence=after_sequence)
        with closing(self._follow(lambda: self.events.StreamRunEvents(request))) as batches:
            for batch in batches:
                for event in batch.events:
                    request.after_sequence = event.sequence
                    request.after_time.CopyFrom(event.time)
                    yield event

    def follow_all_runs(
        self, *, cursor: str = "", from_now: bool = False
    ) -> Generator[event_pb2.StreamAllEventsResponse, None, None]:
        """Like `follow_run`, for all runs and in batches. Save a batch's `cursor` once its `events` are handled.

        Without a cursor it begins with the oldest event that is kept or, given `from_now`, with the next one.
        """
        request = event_pb2.StreamAllEventsRequest(cursor=cursor, from_now=from_now)
        with closing(self._follow(lambda: self.events.StreamAllEvents(request))) as batches:
            for batch in batches:
                request = event_pb2.StreamAllEventsRequest(cursor=batch.cursor)
                yield batch

    def _follow(self, open_stream: Callable[[], Any]) -> Generator[Any, None, None]:
        backoff = Backoff(self.address)
        while True:
            stream = open_stream()
            try:
                for response in stream:
                    backoff.reset()
                    yield response
                return
            except grpc.RpcError as error:
                time.sleep(backoff.seconds_after(error))
            finally:
                stream.cancel()


def _opener(address: str, tls: Tls | None) -> Callable[[], grpc.Channel]:
    """Checks the arguments now, and leaves gRPC alone until the channel is wanted."""
    # By default a new channel takes up any connection to its address, even one that was inherited from the parent.
    options = [*options_for(address), ("grpc.use_local_subchannel_pool", 1)]
    if tls is None:
        return lambda: grpc.insecure_channel(address, options)
    pems = read_pems(tls)
    return lambda: grpc.secure_channel(address, grpc.ssl_channel_credentials(*pems), options)
