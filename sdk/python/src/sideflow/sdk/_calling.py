"""Calls the application's functions: `async` ones on the event loop, and plain ones on threads."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import ParamSpec, TypeAlias, TypeVar

T = TypeVar("T")
P = ParamSpec("P")

MaybeAwaitable: TypeAlias = T | Awaitable[T]

# A host has threads of its own, because the loop's default pool may be smaller than its `max_concurrent`.
thread_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("thread_pool", default=None)
withdrawal: ContextVar[threading.Event | None] = ContextVar("withdrawal", default=None)
trace_context: ContextVar[str] = ContextVar("trace_context", default="")


def traceparent() -> str:
    """The W3C trace context of the present callback: that of the call that started its run. Empty if there is none."""
    return trace_context.get()


def is_withdrawn() -> bool:
    """Whether the present callback is no longer wanted. An `async` function is also cancelled then."""
    withdrawn = withdrawal.get()
    return withdrawn is not None and withdrawn.is_set()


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

    future = asyncio.get_running_loop().run_in_executor(thread_pool.get(), copy_context().run, run)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        # A thread cannot be stopped, so the callback keeps its place until the function returns.
        await asyncio.gather(future, return_exceptions=True)
        raise
