import asyncio
import sys
from collections.abc import Callable
from typing import Any

from grpc import aio

from ._call_stream import CallStream
from ._shared_call import Method, SharedCall

# A larger request would hold up the small ones behind it.
_MAX_REQUEST_BYTES = 256 * 1024
# What `Call.timeout_ms` can hold.
_MAX_TIMEOUT_SECONDS = 2**32 // 1000
_MAX_HEADER_BYTES = 4096
_CARRIED_HEADERS = frozenset(["traceparent", "authorization"])


class SharingChannel:
    """Stands for a channel under the generated stubs, and puts their unary calls on one stream."""

    def __init__(self, channel: aio.Channel) -> None:
        self._channel = channel
        self._stream: CallStream | None = None
        # A stream that takes no more calls may still have some under way.
        self._readers: set[asyncio.Task[None]] = set()
        self._is_closed = False
        self.unary_stream = channel.unary_stream
        self.stream_stream = channel.stream_stream

    def unary_unary(
        self,
        path: str,
        request_serializer: Callable[[Any], bytes],
        response_deserializer: Callable[[bytes], Any],
        **_: object,
    ) -> Callable[..., aio.UnaryUnaryCall[Any, Any]]:
        method = Method(self._channel, path, response_deserializer)

        def call(
            request: object, *, timeout: float | None = None, metadata: Any = None, **options: Any
        ) -> aio.UnaryUnaryCall[Any, Any]:
            encoded = request_serializer(request)
            headers = _carried_headers(metadata)
            if self._is_closed or headers is None or not _fits(encoded, timeout, options):
                return method.call_plainly(encoded, timeout=timeout, metadata=metadata, **options)
            stream = self._open_stream()
            shared = SharedCall(method, encoded, headers, timeout, has_key=method.has_key(request))
            stream.add(shared)
            return shared

        return call

    async def close(self) -> None:
        """Cancels the calls under way, as closing any channel does."""
        self._is_closed = True
        for reader in self._readers:
            reader.cancel()
        await self._channel.close()
        await asyncio.gather(*self._readers, return_exceptions=True)

    def _open_stream(self) -> CallStream:
        if self._stream is None or not self._stream.takes_calls:
            self._stream = CallStream(self._channel)
            self._readers.add(self._stream.reading)
            self._stream.reading.add_done_callback(self._readers.discard)
        return self._stream


def _fits(request: bytes, timeout: float | None, options: dict[str, object]) -> bool:
    return (
        len(request) <= _MAX_REQUEST_BYTES
        and (timeout is None or 0 < timeout < _MAX_TIMEOUT_SECONDS)
        and all(option is None for option in options.values())
    )


def _carried_headers(metadata: Any) -> dict[str, str] | None:
    """Gives `None` if there is a header that the stream has no field for."""
    pairs = list(metadata or ())
    headers = dict(pairs)
    if len(headers) < len(pairs) or not all(_is_carried(name, value) for name, value in pairs):
        return None
    if "traceparent" not in headers and (traceparent := _ambient_traceparent()):
        headers["traceparent"] = traceparent
    return headers


def _is_carried(name: str, value: object) -> bool:
    """A value that gRPC would refuse must fail its own call, and not the stream."""
    return name in _CARRIED_HEADERS and isinstance(value, str) and value.isascii() and len(value) <= _MAX_HEADER_BYTES


def _ambient_traceparent() -> str | None:
    """OpenTelemetry's gRPC instrumentation sees only the stream, so each call must take its own context along."""
    carrier: dict[str, str] = {}
    if propagate := sys.modules.get("opentelemetry.propagate"):
        propagate.inject(carrier)
    return carrier.get("traceparent")
