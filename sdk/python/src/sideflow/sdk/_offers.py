from dataclasses import dataclass, field

from sideflow.v1 import host_pb2
from sideflow.v1.host_pb2 import Answer

from ._calling import call
from ._chain import ChainProvider, ask_chain, has_history
from ._exceptions import FATAL_FAULTS, Exceptions, RefusedError, message_of
from ._executors import Executor, Provider, read_action
from ._handlers import ErrorHandler, read_failure, write_resolution
from ._listeners import Listener, notify
from ._resources import Resolver, Resource, find_by_ref
from ._results import write_result


@dataclass
class Offers:
    """Takes each callback to the application's code, and makes an answer of whatever that returns or raises."""

    name: str
    max_concurrent: int
    max_queued: int
    executors: dict[str, Executor] = field(default_factory=dict)
    provider: Provider | None = None
    handlers: dict[str, ErrorHandler] = field(default_factory=dict)
    listeners: list[Listener] = field(default_factory=list)
    resources: dict[str, Resource] = field(default_factory=dict)
    secrets: dict[str, Resolver] = field(default_factory=dict)
    payloads: dict[str, Resolver] = field(default_factory=dict)
    chain: ChainProvider | None = None
    _exceptions: Exceptions = field(default_factory=Exceptions)

    def hello(self) -> host_pb2.Hello:
        return host_pb2.Hello(
            name=self.name,
            max_concurrent=self.max_concurrent,
            max_queued=self.max_queued,
            action_types=list(self.executors),
            executor_provider=self.provider is not None,
            error_handlers=list(self.handlers),
            listener=bool(self.listeners),
            resource_refs=sorted({*self.resources, *self.secrets, *self.payloads}),
            chain_provider=self.chain is not None,
            chain_history=has_history(self.chain),
        )

    async def answer(self, callback: host_pb2.Callback) -> Answer:
        try:
            return await self._ask(callback)
        except FATAL_FAULTS as fault:
            return Answer(fatal=self._exceptions.capture(fault))
        except Exception as error:
            if isinstance(error, RefusedError) and callback.WhichOneof("request") not in ("execute", "handle_error"):
                return Answer(declined=host_pb2.Declined(refused=message_of(error)))
            return Answer(thrown=self._exceptions.capture(error))

    async def _ask(self, callback: host_pb2.Callback) -> Answer:
        match callback.WhichOneof("request"):
            case "execute":
                return await self._execute(callback.execute)
            case "handle_error":
                handler = self.handlers[callback.handle_error.handler]
                resolution = await call(handler, read_failure(callback.handle_error, self._exceptions))
                return Answer(handled=host_pb2.Handled(resolution=write_resolution(resolution)))
            case "notify":
                await notify(self.listeners, callback.notify, self._exceptions)
                return Answer(notified=host_pb2.Notified())
            case "describe":
                resource = find_by_ref(self.resources, "resource", callback.describe.ref)
                return Answer(described=await call(resource.describe, callback.describe.ref))
            case "sign":
                signer = find_by_ref(self.resources, "signer", callback.sign.ref)
                return Answer(signed=host_pb2.Signed(witnesses=await call(signer.sign, callback.sign)))
            case "resolve":
                return await self._resolve(callback.resolve)
            case "chain":
                return Answer(chain=await ask_chain(self.chain, callback.chain))
            case _:
                raise NotImplementedError("This kit does not know that kind of callback; upgrade sideflow-sdk")

    async def _execute(self, callback: host_pb2.ExecuteCallback) -> Answer:
        executor = self.executors.get(callback.action_type)
        if executor is None and self.provider is not None:
            try:
                executor = await call(self.provider, callback.action_type)
            except FATAL_FAULTS:
                raise
            except Exception as error:
                return Answer(no_executor=host_pb2.NoExecutor(thrown=self._exceptions.capture(error)))
        if executor is None:
            return Answer(no_executor=host_pb2.NoExecutor())
        return Answer(executed=host_pb2.Executed(result=write_result(await call(executor, read_action(callback)))))

    async def _resolve(self, callback: host_pb2.ResolveCallback) -> Answer:
        if callback.purpose == host_pb2.RESOLVE_PURPOSE_SECRET:
            resolver = find_by_ref(self.secrets, "secret", callback.ref)
        else:
            resolver = find_by_ref(self.payloads, "payload", callback.ref)
        return Answer(resolved=await call(resolver, callback.ref))
