import asyncio
import logging
import random
from typing import Any

import grpc
from google.rpc.status_pb2 import Status

from sideflow.v1.common_pb2 import ErrorDetail

FIRST_DELAY_MS = 100
# The sidecar is next door and trying is cheap, while every second of waiting holds up runs.
MAX_DELAY_MS = 1000

_log = logging.getLogger("sideflow")


def error_detail(error: BaseException) -> ErrorDetail | None:
    """Why the sidecar refused a call. Any other error, such as a lost connection, has no detail."""
    if not isinstance(error, grpc.RpcError):
        return None
    detail = ErrorDetail()
    # The stubs are wrong about these: they are pairs, for blocking calls and asyncio ones alike.
    trailers: Any = error.trailing_metadata()
    for key, value in trailers or ():
        if key == "grpc-status-details-bin" and any(item.Unpack(detail) for item in Status.FromString(value).details):
            return detail
    return None


class Backoff:
    """Paces the tries to open a stream again."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._delay_ms = FIRST_DELAY_MS

    def reset(self) -> None:
        self._delay_ms = FIRST_DELAY_MS

    async def survive(self, error: grpc.aio.AioRpcError) -> None:
        """Waits out a broken connection, and raises a refusal, which another try would not change."""
        await asyncio.sleep(self.seconds_after(error))

    async def wait(self, reason: str | None) -> None:
        await asyncio.sleep(self._next_seconds(reason))

    def seconds_after(self, error: grpc.RpcError) -> float:
        """Like `survive`, for a caller that does the waiting itself."""
        if _is_refusal(error):
            raise error
        return self._next_seconds(error.details())

    def _next_seconds(self, reason: str | None) -> float:
        if self._delay_ms == FIRST_DELAY_MS:
            _log.warning("Waiting for the sidecar at %s: %s", self._address, reason)
        # Jitter keeps the hosts of a restarted sidecar from all coming back at once.
        seconds = self._delay_ms * random.uniform(0.5, 1) / 1000
        self._delay_ms = min(self._delay_ms * 2, MAX_DELAY_MS)
        return seconds


def _is_refusal(error: grpc.RpcError) -> bool:
    """A broken connection surfaces under many codes, so the code alone does not tell."""
    codes = grpc.StatusCode
    if error.code() in (codes.UNAUTHENTICATED, codes.PERMISSION_DENIED, codes.UNIMPLEMENTED):
        return True
    return error_detail(error) is not None and error.code() not in (codes.UNAVAILABLE, codes.INTERNAL)
