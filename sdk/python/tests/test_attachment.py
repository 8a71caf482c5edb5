import asyncio
import subprocess

import grpc
import pytest

from sideflow.sdk import Client, Host, Tls, completed
from sideflow.sdk._outbox import Outbox
from sideflow.v1.host_pb2 import Answer, Callback, ListHostsRequest


def hold(callback_id):
    return Callback(id=callback_id, execute={"action_type": "hold", "node_json": "{}", "inputs_json": "{}"})


@pytest.fixture
def held(host):
    """For each `hold` action that has begun, a future that ends it."""
    held = asyncio.Queue()

    @host.executor("hold")
    async def execute(_):
        release = asyncio.Future()
        held.put_nowait(release)
        await release
        return completed()

    return held


async def test_a_withdrawn_callback_is_cancelled_and_answered_even_if_it_never_began(sidecar, host, client, held):
    async with host.attach(client):
        sidecar.send(callbacks=[hold("running"), hold("unstarted")], withdrawn_callback_ids=["unstarted"])
        release = await held.get()
        sidecar.send(withdrawn_callback_ids=["running"])
        answers = [await sidecar.answers.get() for _ in range(2)]
    assert [(answer.callback_id, answer.thrown.type) for answer in answers] == [
        ("unstarted", "CancelledError"),
        ("running", "CancelledError"),
    ]
    assert release.cancelled()
    assert held.empty()


@pytest.mark.parametrize("is_redelivered_first", [False, True])
async def test_an_abort_is_not_the_answer_on_a_later_stream(sidecar, host, client, is_redelivered_first):
    began, aborted, cleaned_up = asyncio.Event(), asyncio.Event(), asyncio.Event()

    @host.executor("hold")
    async def execute(_):
        if began.is_set():
            assert cleaned_up.is_set()
            return completed()
        began.set()
        try:
            await asyncio.Event().wait()
        finally:
            aborted.set()
            await cleaned_up.wait()

    async def pass_marker():
        sidecar.send(callbacks=[hold("marker")], withdrawn_callback_ids=["marker"])
        assert (await sidecar.answers.get()).callback_id == "marker"

    async with host.attach(client):
        sidecar.send(callbacks=[hold("action")])
        await began.wait()
        sidecar.send(withdrawn_callback_ids=["action"])
        await aborted.wait()
        sidecar.end_stream()
        if is_redelivered_first:
            sidecar.send(callbacks=[hold("action")])
        await pass_marker()
        cleaned_up.set()
        if not is_redelivered_first:
            await pass_marker()
            sidecar.send(callbacks=[hold("action")])
        assert (await sidecar.answers.get()).WhichOneof("outcome") == "executed"


def test_an_abort_that_was_not_sent_in_time_is_dropped():
    outbox = Outbox()
    outbox.add(Answer(callback_id="aborted"), is_withdrawn=True)
    outbox.add(Answer(callback_id="finished"), is_withdrawn=False)
    outbox.drop_withdrawn()
    assert ("aborted" in outbox, "finished" in outbox) == (False, True)


@pytest.mark.parametrize(("options", "limits"), [({}, (64, 960)), ({"max_concurrent": 64}, (64, 0))])
async def test_actions_are_sent_ahead_only_to_a_host_with_no_limit_of_its_own(sidecar, client, options, limits):
    async with Host(**options).attach(client) as attachment:
        await attachment.host_id()
    assert (sidecar.hello.max_concurrent, sidecar.hello.max_queued) == limits


async def test_the_limit_counts_what_still_runs_from_an_earlier_stream(sidecar, host, client, held):
    async with host.attach(client):
        sidecar.send(callbacks=[hold("first"), hold("second")])
        first, _ = await held.get(), await held.get()
        sidecar.end_stream()
        sidecar.send(callbacks=[hold("third")])
        sidecar.send(callbacks=[hold("marker")], withdrawn_callback_ids=["marker"])
        assert (await sidecar.answers.get()).callback_id == "marker"
        assert held.empty()
        first.set_result(None)
        await held.get()


async def test_what_had_not_begun_when_its_stream_ended_is_left_to_the_sidecar(sidecar, host, client, held):
    async with host.attach(client):
        sidecar.send(callbacks=[hold("first"), hold("second"), hold("queued")])
        first, _ = await held.get(), await held.get()
        sidecar.end_stream()
        sidecar.send(callbacks=[hold("later"), hold("marker")], withdrawn_callback_ids=["marker"])
        assert (await sidecar.answers.get()).callback_id == "marker"
        first.set_result(None)
        (await held.get()).set_result(None)
        assert [(await sidecar.answers.get()).callback_id for _ in range(2)] == ["first", "later"]


async def test_closing_leaves_an_unfinished_callback_unanswered(sidecar, host, client, held):
    async with host.attach(client) as attachment:
        sidecar.send(callbacks=[hold("unfinished")])
        release = await held.get()
    assert release.cancelled()
    assert sidecar.answers.empty()
    with pytest.raises(RuntimeError, match="closed"):
        await attachment.host_id()


async def test_the_token_goes_with_calls_and_streams(sidecar, host, held):
    sidecar.token = "right"
    async with Client(sidecar.address, token="right") as client, host.attach(client):
        await client.hosts.ListHosts(ListHostsRequest())
        sidecar.end_stream()
        sidecar.send(callbacks=[hold("after attaching again")])
        (await held.get()).set_result(None)
        assert (await sidecar.answers.get()).HasField("executed")


async def test_a_refused_host_stops_trying(sidecar, host):
    sidecar.token = "right"
    async with Client(sidecar.address, token="wrong") as client, host.attach(client) as attachment:
        with pytest.raises(grpc.RpcError, match="Wrong token"):
            await attachment.host_id()


@pytest.fixture
def pem(tmp_path):
    """A self-signed certificate for localhost, and its key."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


async def test_tls_checks_the_server_and_shows_the_clients_certificate(unstarted_sidecar, pem, tmp_path):
    certificate, key = pem
    address = f"unix:{tmp_path}/s"
    own = [(key.read_bytes(), certificate.read_bytes())]
    credentials = grpc.ssl_server_credentials(own, certificate.read_bytes(), require_client_auth=True)
    unstarted_sidecar.server.add_secure_port(address, credentials)
    await unstarted_sidecar.server.start()

    async with Client(address, tls=Tls(ca=certificate, certificate=certificate, key=key)) as client:
        await client.hosts.ListHosts(ListHostsRequest())
    for lacking in Tls(ca=certificate), Tls(certificate=certificate, key=key):
        async with Client(address, tls=lacking) as client:
            with pytest.raises(grpc.RpcError, match="UNAVAILABLE"):
                await client.hosts.ListHosts(ListHostsRequest())


@pytest.mark.parametrize("address", ["", "localhost", "http://localhost:7410", "unix:"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(ValueError, match="write HOST:PORT or unix:PATH"):
        Client(address)
