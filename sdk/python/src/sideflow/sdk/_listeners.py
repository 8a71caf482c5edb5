import json
import logging
from collections.abc import Sequence

from sideflow.v1 import host_pb2

from ._calling import MaybeAwaitable, call
from ._exceptions import FATAL_FAULTS, Exceptions, WorkflowError
from ._json import JsonObject
from ._results import Result, read_result

_log = logging.getLogger("sideflow")


class Listener:
    """Watches stateless calls; override what you need. To watch durable runs, follow their events."""

    def on_workflow_started(self, instance: JsonObject) -> MaybeAwaitable[None]:
        return None

    def on_node_entered(self, instance: JsonObject, node: JsonObject) -> MaybeAwaitable[None]:
        return None

    def on_node_completed(self, instance: JsonObject, node: JsonObject, result: Result) -> MaybeAwaitable[None]:
        return None

    def on_edge_followed(self, instance: JsonObject, edge: JsonObject) -> MaybeAwaitable[None]:
        return None

    def on_workflow_completed(self, instance: JsonObject) -> MaybeAwaitable[None]:
        return None

    def on_workflow_failed(self, instance: JsonObject, error: WorkflowError | None) -> MaybeAwaitable[None]:
        return None

    def on_workflow_cancelled(self, instance: JsonObject) -> MaybeAwaitable[None]:
        return None


async def notify(listeners: Sequence[Listener], callback: host_pb2.NotifyCallback, exceptions: Exceptions) -> None:
    method = "on_" + host_pb2.ListenerCall.Name(callback.call).removeprefix("LISTENER_CALL_").lower()
    arguments = [json.loads(callback.instance_json), *_read_details(callback, exceptions)]
    for listener in listeners:
        try:
            await call(getattr(listener, method), *arguments)
        except FATAL_FAULTS:
            raise
        except Exception:
            _log.exception("%s.%s raised, which is ignored", type(listener).__name__, method)


def _read_details(callback: host_pb2.NotifyCallback, exceptions: Exceptions) -> list[object]:
    match callback.call:
        case host_pb2.LISTENER_CALL_NODE_ENTERED:
            return [json.loads(callback.node_json)]
        case host_pb2.LISTENER_CALL_NODE_COMPLETED:
            return [json.loads(callback.node_json), read_result(callback.result)]
        case host_pb2.LISTENER_CALL_EDGE_FOLLOWED:
            return [json.loads(callback.edge_json)]
        case host_pb2.LISTENER_CALL_WORKFLOW_FAILED:
            return [exceptions.read_error(callback.error) if callback.HasField("error") else None]
        case _:
            return []
