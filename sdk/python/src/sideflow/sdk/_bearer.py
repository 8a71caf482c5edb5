"""gRPC's own call credentials need TLS, which a sidecar on a Unix socket does without."""

from typing import Any

from grpc import aio


class _Bearer:
    def __init__(self, token: str) -> None:
        self._header = ("authorization", f"Bearer {token}")

    async def _intercept(self, continuation: Any, client_call_details: Any, request: Any) -> Any:
        metadata = aio.Metadata(*(client_call_details.metadata or ()), self._header)
        return await continuation(client_call_details._replace(metadata=metadata), request)

    intercept_unary_unary: Any = _intercept
    intercept_unary_stream: Any = _intercept
    intercept_stream_stream: Any = _intercept


# A channel uses an interceptor for only one kind of call, whatever else it inherits from.
class _Unary(_Bearer, aio.UnaryUnaryClientInterceptor): ...


class _ServerStream(_Bearer, aio.UnaryStreamClientInterceptor): ...


class _TwoWayStream(_Bearer, aio.StreamStreamClientInterceptor): ...


def bearer_interceptors(token: str) -> list[aio.ClientInterceptor]:
    return [_Unary(token), _ServerStream(token), _TwoWayStream(token)]
