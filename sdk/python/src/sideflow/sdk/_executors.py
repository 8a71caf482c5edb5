import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from sideflow.v1.host_pb2 import ExecuteCallback

from ._calling import MaybeAwaitable
from ._json import JsonObject
from ._results import Result


@dataclass(frozen=True)
class Action:
    """One attempt of an action. It is delivered at least once, so make it safe to repeat."""

    inputs: JsonObject
    node: JsonObject
    """The node as it was written, with its `id` and `config`."""
    run_id: str = ""
    """This and the fields below are empty, or 0, in a stateless call."""
    visit_id: str = ""
    """Give it to `CompleteNode` to finish a pending action."""
    attempt: int = 0
    """From 1. A retry raises it; a redelivery does not."""
    idempotency_key: str = ""
    """The same for every delivery and retry within one visit."""


Executor: TypeAlias = Callable[[Action], MaybeAwaitable[Result]]
Provider: TypeAlias = Callable[[str], MaybeAwaitable[Executor | None]]


class NamedExecutor(Protocol):
    """An executor that knows its own action type, for `Host.add_executors`."""

    @property
    def action_type(self) -> str: ...

    def execute(self, action: Action, /) -> MaybeAwaitable[Result]: ...


def read_action(callback: ExecuteCallback) -> Action:
    return Action(
        inputs=json.loads(callback.inputs_json),
        node=json.loads(callback.node_json),
        run_id=callback.run_id,
        visit_id=callback.visit_id,
        attempt=callback.attempt,
        idempotency_key=callback.idempotency_key,
    )
