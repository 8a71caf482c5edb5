import os
import threading
from collections.abc import Callable
from typing import Any

import grpc


class ProcessChannel:
    """Stands for a blocking channel under the generated stubs. Each process opens a real one at its first call."""

    def __init__(self, open_channel: Callable[[], grpc.Channel], token: str | None) -> None:
        self.headers = (("authorization", f"Bearer {token}"),) if token else ()
        self._open_channel = open_channel
        # A child keeps its parent's channel untouched, since closing it could end the parent's connection.
        self._channels: dict[int, grpc.Channel] = {}
        # A lock that another thread holds during a fork stays locked in the child, so each process has its own.
        self._locks: dict[int, threading.Lock] = {}
        self._is_closed = False

    def current(self) -> grpc.Channel:
        pid = os.getpid()
        with self._locks.setdefault(pid, threading.Lock()):
            if self._is_closed:
                raise ValueError("The client is closed")
            if pid not in self._channels:
                self._channels[pid] = self._open_channel()
            return self._channels[pid]

    def close(self) -> None:
        pid = os.getpid()
        with self._locks.setdefault(pid, threading.Lock()):
            self._is_closed = True
        if channel := self._channels.pop(pid, None):
            channel.close()

    def unary_unary(self, path: str, **codec: Any) -> "_Method":
        return _Method(self, lambda channel: channel.unary_unary(path, **codec))

    def unary_stream(self, path: str, **codec: Any) -> "_Method":
        return _Method(self, lambda channel: channel.unary_stream(path, **codec))

    def stream_stream(self, path: str, **codec: Any) -> "_Method":
        return _Method(self, lambda channel: channel.stream_stream(path, **codec))


class _Method:
    """Finds its channel at each call, so that it still works if it was looked up before a fork."""

    def __init__(self, owner: ProcessChannel, bind: Callable[[grpc.Channel], Any]) -> None:
        self._owner = owner
        self._bind = bind

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._invoke("__call__", *args, **options)

    def with_call(self, *args: Any, **options: Any) -> Any:
        return self._invoke("with_call", *args, **options)

    def future(self, *args: Any, **options: Any) -> Any:
        return self._invoke("future", *args, **options)

    def _invoke(
        self, way: str, request: object, timeout: float | None = None, metadata: Any = None, **options: Any
    ) -> Any:
        headers = tuple(metadata or ())
        if "authorization" not in dict(headers):
            headers += self._owner.headers
        return getattr(self._bind(self._owner.current()), way)(request, timeout, headers, **options)
