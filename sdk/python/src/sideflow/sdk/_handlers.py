import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sideflow.v1 import host_pb2

from ._calling import MaybeAwaitable
from ._exceptions import Exceptions, WorkflowError
from ._json import JsonObject
from ._results import Result, read_result

_ACTIONS = {
    "FAIL": host_pb2.RESOLUTION_ACTION_FAIL,
    "RETRY": host_pb2.RESOLUTION_ACTION_RETRY,
    "TRANSITION": host_pb2.RESOLUTION_ACTION_TRANSITION,
}


@dataclass(frozen=True)
class Resolution:
    """What to do about an error. Only `TRANSITION` takes a target."""

    action: Literal["FAIL", "RETRY", "TRANSITION"]
    target_node_id: str | None = None


@dataclass(frozen=True)
class Failure:
    """What an error handler is asked about."""

    instance: JsonObject
    node: JsonObject
    result: Result | None
    error: WorkflowError
    attempt: int = 1
    """The attempt that just failed."""
    policy: JsonObject | None = None
    """The declared retry policy that covers the error, as it was written."""


ErrorHandler: TypeAlias = Callable[[Failure], MaybeAwaitable[Resolution]]


class DefaultErrorHandler:
    """Fails on every error. Override `handle_error` to see each error whole, or else either legacy method."""

    def handle_error(self, failure: Failure) -> MaybeAwaitable[Resolution]:
        if failure.error.phase == "EDGE_SELECTION":
            return self.handle_no_matching_edge(failure.instance, failure.node)
        return self.handle_node_error(failure.instance, failure.node, failure.result, _legacy_exception(failure))

    def handle_node_error(
        self, instance: JsonObject, node: JsonObject, result: Result | None, exception: BaseException | None
    ) -> MaybeAwaitable[Resolution]:
        """Both may be set: a completed `result` that lacks a required output comes with an `exception`."""
        return Resolution("FAIL")

    def handle_no_matching_edge(self, instance: JsonObject, node: JsonObject) -> MaybeAwaitable[Resolution]:
        return Resolution("FAIL")


def _legacy_exception(failure: Failure) -> BaseException | None:
    """Legacy handlers predate `WorkflowError`, and get the bare exception wherever they always did."""
    error = failure.error
    if error.phase not in ("EXECUTION", "OUTPUT_MAPPING", "EDGE_CONDITION"):
        return error
    if error.__cause__ is not None:
        return error.__cause__
    return None if failure.result and failure.result.status == "FAILED" else error


def read_failure(callback: host_pb2.HandleErrorCallback, exceptions: Exceptions) -> Failure:
    return Failure(
        instance=json.loads(callback.instance_json),
        node=json.loads(callback.node_json),
        result=read_result(callback.result) if callback.HasField("result") else None,
        error=exceptions.read_error(callback.error),
        attempt=callback.attempt,
        policy=json.loads(callback.policy_json or "null"),
    )


def write_resolution(resolution: object) -> host_pb2.Resolution | None:
    """Judges nothing: whatever is wrong with a resolution is passed on for the sidecar to rule on."""
    if not isinstance(resolution, Resolution):
        return None
    return host_pb2.Resolution(action=_ACTIONS.get(resolution.action), target_node_id=resolution.target_node_id)
