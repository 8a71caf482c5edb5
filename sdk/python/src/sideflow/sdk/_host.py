import asyncio
from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from ._attachment import Attachment
from ._calling import T
from ._chain import ChainProvider
from ._client import Client
from ._connection import DEFAULT_ADDRESS, Tls
from ._executors import Executor, NamedExecutor, Provider
from ._handlers import DefaultErrorHandler, ErrorHandler
from ._listeners import Listener
from ._offers import Offers
from ._resources import Resolver, Resource

ExecutorT = TypeVar("ExecutorT", bound=Executor)
ProviderT = TypeVar("ProviderT", bound=Provider)
HandlerT = TypeVar("HandlerT", bound=ErrorHandler)
ResolverT = TypeVar("ResolverT", bound=Resolver)

_MAX_CONCURRENT = 10_000
_DEFAULT_CONCURRENT = 64
_DEFAULT_QUEUED = 960


class Host:
    """What an application offers the sidecar. Register everything, and then `run` or `attach` it.

    Any function or method that is registered may be `async`, and runs on the event loop, or plain, and runs on a
    thread. A reference that ends in `*` stands for all that begin with the text before it.
    """

    def __init__(self, name: str = "", *, max_concurrent: int | None = None) -> None:
        """By default 64 callbacks run at once, and the sidecar may send quick actions ahead to wait their turn here."""
        max_queued = _DEFAULT_QUEUED if max_concurrent is None else 0
        max_concurrent = _DEFAULT_CONCURRENT if max_concurrent is None else max_concurrent
        if not 1 <= max_concurrent <= _MAX_CONCURRENT:
            raise ValueError(f"max_concurrent is {max_concurrent}; it must be from 1 to {_MAX_CONCURRENT}")
        self._offers = Offers(name, max_concurrent, max_queued)
        self._has_attached = False

    def executor(self, action_type: str) -> Callable[[ExecutorT], ExecutorT]:
        """Decorates the function that executes an action type."""
        return self._registrar(self._offers.executors, "action type", action_type)

    def add_executors(self, executors: Iterable[NamedExecutor]) -> None:
        for index, executor in enumerate(executors):
            if not hasattr(executor, "execute"):
                raise TypeError(f"Executor {index} is {executor!r}, which has no execute method")
            self.executor(executor.action_type)(executor.execute)

    def provider(self, provider: ProviderT) -> ProviderT:
        """Decorates the function that looks up an action type that no host lists, and may return `None`."""
        self._check_offer("provider", is_taken=self._offers.provider is not None)
        self._offers.provider = provider
        return provider

    def error_handler(self, name: str) -> Callable[[HandlerT], HandlerT]:
        """Decorates an error handler, which a run or a stateless call asks for by name."""
        return self._registrar(self._offers.handlers, "error handler", name)

    def add_error_handler(self, name: str, handler: DefaultErrorHandler) -> None:
        self.error_handler(name)(handler.handle_error)

    def add_listener(self, listener: Listener) -> None:
        """Listeners are called in the order in which they were added."""
        if not isinstance(listener, Listener):
            raise TypeError(f"{listener!r} is not a Listener")
        self._check_offer("listener")
        self._offers.listeners.append(listener)

    def add_resource(self, ref: str, resource: Resource) -> None:
        self._check_name(self._offers.resources, "resource", ref)
        self._offers.resources[ref] = resource

    def secret(self, ref: str) -> Callable[[ResolverT], ResolverT]:
        """Decorates the function that gives a sensitive parameter's value again, after the sidecar has restarted."""
        return self._registrar(self._offers.secrets, "secret", ref)

    def payload(self, ref: str) -> Callable[[ResolverT], ResolverT]:
        """Decorates the function that gives a signed transaction that is kept outside the store, as CBOR in hex."""
        return self._registrar(self._offers.payloads, "payload", ref)

    def set_chain_provider(self, chain: ChainProvider) -> None:
        self._check_offer("chain provider", is_taken=self._offers.chain is not None)
        self._offers.chain = chain

    def attach(self, client: Client) -> Attachment:
        """Serves the sidecar on the running event loop, until the attachment is closed. Use it with `async with`."""
        self._has_attached = True
        return Attachment(client, self._offers)

    def run(self, address: str = DEFAULT_ADDRESS, *, token: str | None = None, tls: Tls | None = None) -> None:
        """Serves the sidecar on a new event loop, and blocks until it is interrupted or refused."""

        async def serve() -> None:
            async with Client(address, token=token, tls=tls) as client, self.attach(client) as attachment:
                await attachment.wait_closed()

        asyncio.run(serve())

    def _registrar(self, registry: dict[str, Any], what: str, name: str) -> Callable[[T], T]:
        # Checked at once as well, or a decorator written without its argument would quietly register nothing.
        self._check_name(registry, what, name)

        def register(function: T) -> T:
            self._check_name(registry, what, name)
            if not callable(function):
                raise TypeError(f"The {what} {name!r} needs a function, not {function!r}")
            registry[name] = function
            return function

        return register

    def _check_name(self, registry: Container[str], what: str, name: object) -> None:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"The {what} must be named by text that is not blank, not by {name!r}")
        self._check_offer(f"{what} {name!r}", is_taken=name in registry)

    def _check_offer(self, what: str, *, is_taken: bool = False) -> None:
        if self._has_attached:
            raise RuntimeError(f"The {what} comes too late: register everything before the host attaches")
        if is_taken:
            raise ValueError(f"The {what} is registered already")
