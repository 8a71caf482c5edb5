"""Calls the application's functions: `async` ones on the event loop, and plain ones on threads."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeAlias, TypeVar

from ._threads import Threads

T = TypeVar("T")
P = ParamSpec("P")

MaybeAwaitable: TypeAlias = T | Awaitable[T]


@dataclass(slots=True)
class Delivery:
    """What the application's code may need to know of the callback that it runs for."""

    traceparent: str = ""
    threads: Threads | None = None
    """A host has threads of its own, because the loop's default pool may be smaller than its `max_concurrent`."""
    is_withdrawn: bool = False


_OUTSIDE_A_CALLBACK = Delivery()
present_delivery: ContextVar[Delivery] = ContextVar("present_delivery", default=_OUTSIDE_A_CALLBACK)


def traceparent() -> str:
    """The W3C trace context of the present callback: that of the call that started its run. Empty if there is none."""
    return present_delivery.get().traceparent


def is_withdrawn() -> bool:
    """Whether the present callback is no longer wanted. An `async` function is also cancelled then."""
    return present_delivery.get().is_withdrawn


async def call(function: Callable[P, MaybeAwaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> T:
    if inspect.iscoroutinefunction(function):
        result: MaybeAwaitable[T] = function(*args, **kwargs)
    else:
        result = await _call_on_thread(lambda: function(*args, **kwargs))
    return await result if isinstance(result, Awaitable) else result


async def _call_on_thread(function: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return function()
        except StopIteration as stop:
            # A future cannot hold this exception, and would never finish.
            raise RuntimeError("The function raised StopIteration") from stop

    threads = present_delivery.get().threads
    if threads is None or threads.loop is not asyncio.get_running_loop():
        return await asyncio.to_thread(run)
    result: T = await threads.run(partial(copy_context().run, run))
    return result
