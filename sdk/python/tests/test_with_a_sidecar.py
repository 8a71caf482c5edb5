"""The test helper and both clients, against the checkout's own sidecar."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import grpc
import pytest

from sideflow.sdk import BlockingClient, Client, DevSidecar, Host, NotPaidError, completed, error_detail, traceparent
from sideflow.v1.payment_pb2 import SendPaymentRequest
from sideflow.v1.run_pb2 import GetRunRequest
from sideflow.v1.run_state_pb2 import RUN_STATE_COMPLETED
from sideflow.v1.workflow_pb2 import StartWorkflowRequest

SIDEFLOW = ["node", Path(__file__).parents[3] / "bin/sideflow.js"]
TOKEN = "an-operator-token-of-enough-length"
RECIPIENT = "addr_test1vz2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzerspjrlsz"


def start(*middle, **fields):
    nodes = [{"id": "start", "type": "start"}, *middle, {"id": "end", "type": "end"}]
    edges = [{"id": f"to-{b['id']}", "source": a["id"], "target": b["id"]} for a, b in pairwise(nodes)]
    document = json.dumps({"id": "test", "name": "Test", "nodes": nodes, "edges": edges})
    return StartWorkflowRequest(document=document, wait=timedelta(minutes=1), **fields)


def action(action_type):
    return {"id": "act", "type": "action", "config": {"actionType": action_type}}


def payment(payment_id, lovelace):
    item = {"id": payment_id, "address": RECIPIENT, "amounts": [{"unit": "lovelace", "quantity": lovelace}]}
    return SendPaymentRequest(from_ref="account://treasury", item=item)


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    tokens = tmp_path_factory.mktemp("dev") / "tokens.json"
    tokens.write_text(json.dumps([{"name": "test", "role": "operator", "token": TOKEN}]))
    with DevSidecar(command=SIDEFLOW, args=["--settlement-depth=1", f"--tokens-file={tokens}"]) as dev:
        yield dev


@pytest.fixture
def blocking(dev):
    with BlockingClient(dev.address, token=TOKEN) as client:
        yield client


async def test_starts_on_one_stream_keep_their_own_trace_deadline_and_error(dev):
    host = Host()
    host.executor("trace")(lambda _: completed({"seen": traceparent()}))
    parents = [f"00-{number:032x}-00f067aa0ba902b7-01" for number in range(1, 201)]
    async with Client(dev.address, token=TOKEN) as client, host.attach(client):
        call = client.workflows.StartWorkflow
        late, unknown, forbidden, *traced = await asyncio.gather(
            call(start(action("offered by nobody")), timeout=0.05),
            call(StartWorkflowRequest(name="unknown")),
            call(start(), metadata=[("authorization", "Bearer wrong")]),
            *(call(start(action("trace")), metadata=[("traceparent", parent)]) for parent in parents),
            return_exceptions=True,
        )
    assert (late.code(), forbidden.code()) == (grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.UNAUTHENTICATED)
    assert (unknown.code(), error_detail(unknown).code) == (grpc.StatusCode.NOT_FOUND, "DEFINITION_NOT_FOUND")
    assert [json.loads(each.run.workflow.instance_json)["context"]["seen"] for each in traced] == parents


async def test_a_wrong_token_is_named_as_the_cause(dev):
    async with Client(dev.address, token="wrong") as client:
        for _ in range(10):
            with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
                await client.workflows.StartWorkflow(start())


def test_threads_share_a_blocking_client(blocking):
    run_ids = [f"thread-{number}" for number in range(32)]
    with ThreadPoolExecutor(8) as threads:
        runs = list(threads.map(lambda run_id: blocking.workflows.StartWorkflow(start(run_id=run_id)).run, run_ids))
    assert [(run.id, run.state) for run in runs] == [(run_id, RUN_STATE_COMPLETED) for run_id in run_ids]


def test_a_blocking_client_follows_runs_and_says_why_a_call_was_refused(blocking):
    run = blocking.workflows.StartWorkflow(start()).run
    assert [event.sequence for event in blocking.follow_run(run.id)] == list(range(1, run.last_sequence + 1))
    assert any(event.run_id == run.id for batch in blocking.follow_all_runs() for event in batch.events)
    for refused in (
        lambda: blocking.runs.GetRun(GetRunRequest(run_id="none")),
        lambda: next(blocking.follow_run("none")),
    ):
        with pytest.raises(grpc.RpcError) as raised:
            refused()
        assert error_detail(raised.value).code == "RUN_NOT_FOUND"


def test_a_blocking_payment_outlasts_its_timeout(blocking):
    with pytest.raises(TimeoutError, match="may still be paid"):
        blocking.pay(payment("refund", 2_000_000), timeout=0.01)
    assert len(blocking.pay(payment("refund", 2_000_000)).receipt.transaction_hash) == 64
    with pytest.raises(NotPaidError):
        blocking.pay(payment("too-much", 10**15))


@pytest.mark.parametrize("parent", ["unused", "used", "busy"])
def test_a_blocking_client_survives_a_fork(dev, parent):
    program = [sys.executable, Path(__file__).with_name("forking.py"), dev.address, TOKEN, parent]
    subprocess.run(program, check=True, timeout=60)


def test_the_helper_ignores_the_developers_settings_and_stops(monkeypatch, tmp_path):
    monkeypatch.setitem(os.environ, "SIDEFLOW_STORE", str(tmp_path / "real.db"))
    with DevSidecar(command=SIDEFLOW) as dev, BlockingClient(dev.address) as client:
        client.workflows.StartWorkflow(start())
        dev.stop()
        with pytest.raises(grpc.RpcError, match="UNAVAILABLE"):
            client.workflows.StartWorkflow(start())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"command": SIDEFLOW, "args": ["--lease=soon"]}, "--lease must be"),
        ({"command": ["/no/such"]}, "Install sideflow"),
    ],
)
def test_the_helper_says_why_it_did_not_start(options, reason):
    with pytest.raises(RuntimeError, match=reason):
        DevSidecar(**options)
