import asyncio
import sys
from types import SimpleNamespace

import grpc
import pytest
from grpc import StatusCode

from sideflow.sdk import Client, _call_stream
from sideflow.v1.call_pb2 import StreamCallsResponse
from sideflow.v1.call_pb2_grpc import CallServiceServicer, add_CallServiceServicer_to_server
from sideflow.v1.workflow_pb2 import StartWorkflowRequest, StartWorkflowResponse
from sideflow.v1.workflow_pb2_grpc import WorkflowServiceServicer, add_WorkflowServiceServicer_to_server

TRACEPARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"


class FakeCalls(CallServiceServicer, WorkflowServiceServicer):
    """Hands a test the stream's messages, and sends whatever it says. A plain start gives the run `plain`."""

    def __init__(self):
        self.requests = asyncio.Queue()
        self.responses = asyncio.Queue()
        self.plain = []
        self.stream_refusal = self.plain_refusal = None

    async def StreamCalls(self, requests, context):  # noqa: N802 - the contract's name
        if self.stream_refusal:
            await context.abort(self.stream_refusal, "No")
        [greeting] = (await context.read()).calls
        await context.write(StreamCallsResponse(results=[{"id": greeting.id, "failure": {"status": 12}}]))
        reading = asyncio.create_task(self._read(context))
        while isinstance(response := await self.responses.get(), StreamCallsResponse):
            await context.write(response)
        reading.cancel()
        context.set_code(response)

    async def StartWorkflow(self, request, context):  # noqa: N802 - the contract's name
        self.plain.append(
            (request.name, dict(context.invocation_metadata()).get("traceparent"), context.time_remaining())
        )
        if self.plain_refusal:
            await context.abort(self.plain_refusal, "No")
        return StartWorkflowResponse(run={"id": "plain"})

    async def _read(self, context):
        while request := await context.read():
            self.requests.put_nowait(request)
        self.requests.put_nowait("ended")
        self.responses.put_nowait(StatusCode.OK)

    def start(self, name="", key="", context_json="", **options):
        request = StartWorkflowRequest(name=name, key=key, context_json=context_json)
        return self.client.workflows.StartWorkflow(request, **options)

    async def calls(self):
        return (await self.requests.get()).calls

    def send(self, **fields):
        self.responses.put_nowait(StreamCallsResponse(**fields))

    def answer(self, call):
        response = StartWorkflowResponse(run={"id": StartWorkflowRequest.FromString(call.request).name})
        self.send(results=[{"id": call.id, "response": response.SerializeToString()}])


@pytest.fixture(params=[None, "a-token"])
async def fake(unstarted_sidecar, request):
    fake, server = FakeCalls(), unstarted_sidecar.server
    add_CallServiceServicer_to_server(fake, server)
    add_WorkflowServiceServicer_to_server(fake, server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with Client(f"127.0.0.1:{port}", token=request.param) as fake.client:
        yield fake


async def code_of(call):
    with pytest.raises(grpc.aio.AioRpcError) as raised:
        await call
    return raised.value.code()


async def test_starts_share_a_message_and_each_has_its_own_headers_and_outcome(fake):
    slow = fake.start("slow", timeout=30, metadata=[("traceparent", TRACEPARENT)])
    quick = fake.start("quick", metadata=grpc.aio.Metadata(("authorization", "Bearer other")))
    refused = fake.start("refused")
    first, second, third = await fake.calls()
    assert (first.traceparent, second.traceparent, second.authorization) == (TRACEPARENT, "", "Bearer other")
    assert 0 < first.timeout_ms <= 30_000
    assert second.timeout_ms == 0

    fake.send(results=[{"id": third.id, "failure": {"status": 5, "message": "None such", "code": "RUN_NOT_FOUND"}}])
    fake.answer(second)
    assert (await quick).run.id == "quick"
    assert await code_of(refused) == await refused.code() == StatusCode.NOT_FOUND
    assert (await refused.trailing_metadata())["sideflow-code"] == "RUN_NOT_FOUND"
    assert not slow.done()
    fake.answer(first)
    assert (await slow).run.id == "slow"
    assert (await slow.code(), fake.plain) == (StatusCode.OK, [])


async def test_a_start_takes_opentelemetrys_present_context_along(fake, monkeypatch):
    propagate = SimpleNamespace(inject=lambda carrier: carrier.update(traceparent=TRACEPARENT))
    monkeypatch.setitem(sys.modules, "opentelemetry.propagate", propagate)
    fake.start()
    assert [call.traceparent for call in await fake.calls()] == [TRACEPARENT]


async def test_a_caller_that_gives_up_cancels_only_its_own_call(fake):
    fake.start("never sent").cancel()
    waiter, other = asyncio.ensure_future(fake.start("abandoned")), fake.start("other")
    abandoned, kept = await fake.calls()
    waiter.cancel()
    assert (await fake.requests.get()).cancelled_ids == [abandoned.id]
    fake.answer(abandoned)
    fake.answer(kept)
    assert (await other).run.id == "other"


async def test_the_deadline_holds_even_if_the_sidecar_is_silent(fake):
    assert await code_of(fake.start(timeout=0.01)) == StatusCode.DEADLINE_EXCEEDED


async def test_a_broken_stream_repeats_only_what_has_a_key(fake):
    keyed = fake.start("keyed", key="k", timeout=30, metadata=[("traceparent", TRACEPARENT)])
    unkeyed = fake.start("unkeyed")
    await fake.calls()
    fake.responses.put_nowait(StatusCode.INTERNAL)
    assert await code_of(unkeyed) == StatusCode.UNAVAILABLE
    assert (await keyed).run.id == "plain"
    assert fake.plain == [("keyed", TRACEPARENT, pytest.approx(20, abs=11))]

    later = fake.start("later")
    fake.answer(*await fake.calls())
    assert (await later).run.id == "later"


async def test_a_refused_repeat_does_not_pass_for_a_refused_start(fake):
    fake.plain_refusal = StatusCode.RESOURCE_EXHAUSTED
    keyed = fake.start(key="k")
    await fake.calls()
    fake.responses.put_nowait(StatusCode.INTERNAL)
    assert await code_of(keyed) == StatusCode.UNAVAILABLE
    assert len(fake.plain) == 1


async def test_what_a_closing_stream_did_not_take_is_sent_plainly(fake):
    taken, left = fake.start("taken"), fake.start("left")
    first, _ = await fake.calls()
    fake.send(closing={"last_call_id": first.id})
    assert (await left).run.id == "plain"
    fake.answer(first)
    assert (await taken).run.id == "taken"
    assert [name for name, *_ in fake.plain] == ["left"]


@pytest.mark.parametrize("refusal", [StatusCode.UNIMPLEMENTED, StatusCode.UNAUTHENTICATED])
async def test_a_refused_stream_leaves_plain_calls(fake, refusal):
    fake.stream_refusal = refusal
    for _ in range(20):
        assert (await fake.start()).run.id == "plain"


@pytest.mark.parametrize(
    "options",
    [{"context_json": " " * 300_000}, {"metadata": [("tenant", "a")]}, {"wait_for_ready": True}, {"timeout": 1e8}],
    ids=lambda options: next(iter(options)),
)
async def test_what_the_stream_cannot_carry_is_a_plain_call(fake, options):
    assert (await fake.start(**options)).run.id == "plain"


async def test_a_message_keeps_within_the_limits(fake):
    for context_json in [""] * 1000 + [" " * 200_000] * 4:
        fake.start(context_json=context_json)
    assert [len(await fake.calls()) for _ in range(3)] == [1000, 3, 1]


async def test_an_idle_stream_is_ended_and_the_next_start_opens_another(fake, monkeypatch):
    monkeypatch.setattr(_call_stream, "_IDLE_SECONDS", 0.01)
    for name in "first", "second":
        started = fake.start(name)
        fake.answer(*await fake.calls())
        assert (await started).run.id == name
        assert await fake.requests.get() == "ended"


@pytest.mark.parametrize("is_sent", [False, True])
async def test_closing_the_client_cancels_its_calls(fake, is_sent):
    started = fake.start(key="k")
    if is_sent:
        await fake.calls()
    await fake.client.close()
    assert started.cancelled()
    with pytest.raises(grpc.aio.UsageError):
        await fake.start()
