import asyncio
import logging
from contextlib import suppress
from typing import Any, TypeAlias

import grpc

from sideflow.v1.host_pb2 import AttachRequest, AttachResponse
from sideflow.v1.workflow_engine_pb2 import CallHost

from ._client import Client
from ._jobs import Jobs
from ._offers import Offers
from ._outbox import Outbox
from ._reconnect import Backoff

_Stream: TypeAlias = "grpc.aio.StreamStreamCall[AttachRequest, AttachResponse]"

# How long a host that leaves gives the sidecar to take its last answers.
_FAREWELL_SECONDS = 2

_log = logging.getLogger("sideflow")


class Attachment:
    """Keeps one `Attach` stream open, whether or not the sidecar is up yet. `Host.attach` makes it."""

    def __init__(self, client: Client, offers: Offers) -> None:
        self._client = client
        self._hello = offers.hello()
        self._outbox = Outbox()
        self._jobs = Jobs(offers, self._outbox)
        self._backoff = Backoff(client.address)
        self._host_id: asyncio.Future[str] = asyncio.Future()
        self._serving = asyncio.create_task(self._serve())

    async def __aenter__(self) -> "Attachment":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def host_id(self) -> str:
        """The id of the present stream, once there is one. It changes whenever the host attaches again."""
        while not self._host_id.done():
            if self._serving.done():
                await self.wait_closed()
                raise RuntimeError("The host is closed")
            changes: list[asyncio.Future[Any]] = [self._host_id, self._serving]
            await asyncio.wait(changes, return_when=asyncio.FIRST_COMPLETED)
        return self._host_id.result()

    async def for_call(self, error_handler: str = "") -> CallHost:
        """The `host` field of a stateless call: this host's executors and listeners, and the named error handler."""
        host_id = await self.host_id()
        return CallHost(host_id=host_id, error_handler=error_handler, notify_listeners=self._hello.listener)

    async def wait_closed(self) -> None:
        """Returns once the host is closed, and raises if the sidecar refuses it, as for a bad token."""
        await asyncio.wait([self._serving])
        if not self._serving.cancelled():
            self._serving.result()

    async def close(self) -> None:
        """Sends the answers that are ready, and leaves. Unfinished callbacks are cancelled, and are delivered again."""
        self._outbox.close()
        if self._host_id.done():
            await asyncio.wait([self._serving], timeout=_FAREWELL_SECONDS)
        self._serving.cancel()
        await asyncio.wait([self._serving])
        await self._jobs.close()

    async def _serve(self) -> None:
        try:
            while not self._outbox.is_closed:
                try:
                    await self._read(self._client.hosts.Attach())
                    if not self._outbox.is_closed:
                        await self._backoff.wait("It ended the stream")
                except grpc.aio.AioRpcError as error:
                    await self._backoff.survive(error)
        except grpc.aio.AioRpcError as refusal:
            _log.error("The sidecar refused this host: %s", refusal.details())
            raise
        finally:
            self._outbox.close()

    async def _read(self, stream: _Stream) -> None:
        writing = asyncio.create_task(self._write(stream))
        try:
            async for response in stream:
                self._receive(response)
        finally:
            writing.cancel()
            stream.cancel()
            self._jobs.carry_over()
            if self._host_id.done():
                self._host_id = asyncio.Future()

    def _receive(self, response: AttachResponse) -> None:
        if response.host_id:
            self._backoff.reset()
            self._host_id.set_result(response.host_id)
        if not self._outbox.is_closed:
            for callback in response.callbacks:
                self._jobs.take(callback)
        for callback_id in response.withdrawn_callback_ids:
            self._jobs.withdraw(callback_id)

    async def _write(self, stream: _Stream) -> None:
        # The reader learns of a broken stream too, with its status.
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            await stream.write(AttachRequest(hello=self._hello))
            # Answers are held back until the sidecar has spoken, so that a try that fails takes none with it.
            await self.host_id()
            async for answers in self._outbox.batches():
                await stream.write(AttachRequest(answers=answers))
            await stream.done_writing()
