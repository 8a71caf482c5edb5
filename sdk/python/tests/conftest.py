import asyncio

import grpc
import pytest

from sideflow.sdk import Client, Host
from sideflow.v1.host_pb2 import AttachResponse, Callback, ListHostsResponse
from sideflow.v1.host_pb2_grpc import HostServiceServicer, add_HostServiceServicer_to_server


class FakeSidecar(HostServiceServicer):
    """Sends a host whatever a test says, which includes what a real sidecar never would."""

    def __init__(self):
        self.server = grpc.aio.server()
        add_HostServiceServicer_to_server(self, self.server)
        self.answers = asyncio.Queue()
        self.responses = asyncio.Queue()
        self.token = None

    async def ListHosts(self, request, context):  # noqa: N802 - the contract's name
        await self._check_token(context)
        return ListHostsResponse()

    async def Attach(self, requests, context):  # noqa: N802 - the contract's name
        await self._check_token(context)
        self.hello = (await context.read()).hello
        await context.write(AttachResponse(host_id="host-1"))
        reading = asyncio.create_task(self._read(context))
        while response := await self.responses.get():
            await context.write(response)
        reading.cancel()

    async def _read(self, context):
        while (request := await context.read()) is not grpc.aio.EOF:
            for answer in request.answers:
                self.answers.put_nowait(answer)
        self.end_stream()

    async def _check_token(self, context):
        if self.token and dict(context.invocation_metadata()).get("authorization") != f"Bearer {self.token}":
            await context.abort(grpc.StatusCode.UNAUTHENTICATED, "Wrong token")

    def end_stream(self):
        self.responses.put_nowait(None)

    def send(self, **fields):
        self.responses.put_nowait(AttachResponse(**fields))

    async def ask(self, **request):
        self.send(callbacks=[Callback(id="asked", **request)])
        return await self.answers.get()


@pytest.fixture
async def unstarted_sidecar():
    sidecar = FakeSidecar()
    yield sidecar
    await sidecar.server.stop(None)


@pytest.fixture
async def sidecar(unstarted_sidecar):
    sidecar = unstarted_sidecar
    sidecar.address = f"127.0.0.1:{sidecar.server.add_insecure_port('127.0.0.1:0')}"
    await sidecar.server.start()
    return sidecar


@pytest.fixture
def host():
    return Host(max_concurrent=2)


@pytest.fixture
async def client(sidecar):
    async with Client(sidecar.address) as client:
        yield client


@pytest.fixture
def ask(sidecar, host, client):
    """Attaches the host as it stands, and gives its answer to one callback."""

    async def ask(**request):
        async with host.attach(client):
            return await sidecar.ask(**request)

    return ask
