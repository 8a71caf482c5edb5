import uuid
from collections import OrderedDict
from dataclasses import dataclass

from sideflow.v1 import common_pb2
from sideflow.v1.common_pb2 import Thrown

from ._json import encodable

# The sidecar keeps no more. This also ends a chain that loops.
MAX_CAUSES = 16
# A handler is asked at once, so few are needed; the rest would only keep their frames alive.
MAX_REMEMBERED = 1024


class FatalError(Exception):
    """Raise it for a fault that no error handler should see: the call, or the durable run, fails at once."""


class RefusedError(Exception):
    """Raise it from a signer, a resolver or a chain provider to say no for good. Anything else means "try later"."""


FATAL_FAULTS = (FatalError, MemoryError, RecursionError, SystemExit)


class RemoteError(Exception):
    """Stands for an exception that was raised in another process, or too long ago to be remembered."""

    def __init__(self, type_name: str, message: str) -> None:
        super().__init__(message)
        self.type_name = type_name


@dataclass(eq=False)
class WorkflowError(Exception):
    """A failure inside a workflow. If an exception lay behind it, that is its `__cause__`."""

    message: str
    phase: str
    """Such as `EXECUTION` or `EDGE_SELECTION`."""
    node_id: str
    edge_id: str | None = None
    expression: str | None = None
    field: str | None = None
    suppressed: "WorkflowError | None" = None
    """In phase `ERROR_HANDLER`: the error that the handler was asked about."""

    def __str__(self) -> str:
        return self.message


class Exceptions:
    """Turns exceptions into data and back, remembering the latest so that a handler gets the very one raised."""

    def __init__(self) -> None:
        self._by_token: OrderedDict[str, BaseException] = OrderedDict()

    def capture(self, exception: BaseException) -> Thrown:
        thrown = thrown_of(exception)
        thrown.token = uuid.uuid4().hex
        self._by_token[thrown.token] = exception
        if len(self._by_token) > MAX_REMEMBERED:
            self._by_token.popitem(last=False)
        return thrown

    def read_error(self, message: common_pb2.WorkflowError) -> WorkflowError:
        error = WorkflowError(
            message=message.message,
            phase=common_pb2.ErrorPhase.Name(message.phase).removeprefix("ERROR_PHASE_"),
            node_id=message.node_id,
            edge_id=message.edge_id if message.HasField("edge_id") else None,
            expression=message.expression if message.HasField("expression") else None,
            field=message.field if message.HasField("field") else None,
            suppressed=self.read_error(message.suppressed) if message.HasField("suppressed") else None,
        )
        error.__cause__ = self._revive(message.cause) if message.HasField("cause") else None
        return error

    def _revive(self, thrown: Thrown) -> BaseException:
        if thrown.token in self._by_token:
            return self._by_token[thrown.token]
        error = RemoteError(thrown.type, thrown.message)
        error.__cause__ = self._revive(thrown.cause) if thrown.HasField("cause") else None
        return error


def thrown_of(exception: BaseException, causes_left: int = MAX_CAUSES) -> Thrown:
    """Follows the chain that a traceback would show: `raise ... from`, or else the exception being handled."""
    cause = exception.__cause__ if exception.__suppress_context__ else exception.__context__
    return Thrown(
        type=type(exception).__name__,
        message=message_of(exception),
        cause=thrown_of(cause, causes_left - 1) if cause is not None and causes_left > 0 else None,
    )


def message_of(exception: BaseException) -> str:
    try:
        return encodable(str(exception))
    except Exception:
        return "<exception str() failed>"
