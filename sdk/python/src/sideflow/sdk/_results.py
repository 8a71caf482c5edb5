import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from sideflow.v1 import common_pb2

from ._exceptions import message_of
from ._json import write_json

Status: TypeAlias = Literal["COMPLETED", "FAILED", "PENDING"]

_STATUSES: dict[Status | None, common_pb2.ResultStatus] = {
    "COMPLETED": common_pb2.RESULT_STATUS_COMPLETED,
    "FAILED": common_pb2.RESULT_STATUS_FAILED,
    "PENDING": common_pb2.RESULT_STATUS_PENDING,
}
_STATUS_NAMES = {number: name for name, number in _STATUSES.items()}


@dataclass(frozen=True)
class Result:
    """How a node ended. A malformed one, such as one with no status, goes to the workflow's error handler."""

    status: Status | None
    output: Mapping[str, Any] | None = None


def completed(output: Mapping[str, Any] | None = None) -> Result:
    return Result("COMPLETED", output)


def failed(output: Mapping[str, Any] | None = None) -> Result:
    """The workflow's error handler decides what happens next."""
    return Result("FAILED", output)


def pending(output: Mapping[str, Any] | None = None) -> Result:
    """The work goes on elsewhere, and the node stays parked until a call completes it."""
    return Result("PENDING", output)


def write_result(result: object) -> common_pb2.NodeResult | None:
    """Judges nothing: whatever is wrong with a result is passed on for the sidecar to rule on."""
    if result is None:
        return None
    if not isinstance(result, Result):
        return common_pb2.NodeResult()
    status = _STATUSES.get(result.status)
    try:
        return common_pb2.NodeResult(status=status, output_json=_write_output(result.output))
    except (TypeError, ValueError, RecursionError) as error:
        return common_pb2.NodeResult(status=status, output_fault=message_of(error))


def _write_output(output: object) -> str:
    if not isinstance(output, Mapping):
        return write_json(output)
    for key in output:
        # `json` would quietly turn it into a string.
        if not isinstance(key, str):
            raise TypeError(f"The output key {key!r} is not a string")
    return write_json(dict(output))


def read_result(message: common_pb2.NodeResult) -> Result:
    return Result(_STATUS_NAMES.get(message.status), json.loads(message.output_json or "null"))
