import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LookbackMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LOOKBACK_MODE_UNSPECIFIED: _ClassVar[LookbackMode]
    LOOKBACK_MODE_RUN_START: _ClassVar[LookbackMode]
    LOOKBACK_MODE_NONE: _ClassVar[LookbackMode]
    LOOKBACK_MODE_DURATION: _ClassVar[LookbackMode]
LOOKBACK_MODE_UNSPECIFIED: LookbackMode
LOOKBACK_MODE_RUN_START: LookbackMode
LOOKBACK_MODE_NONE: LookbackMode
LOOKBACK_MODE_DURATION: LookbackMode

class CallHost(_message.Message):
    __slots__ = ("host_id", "error_handler", "notify_listeners")
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    ERROR_HANDLER_FIELD_NUMBER: _ClassVar[int]
    NOTIFY_LISTENERS_FIELD_NUMBER: _ClassVar[int]
    host_id: str
    error_handler: str
    notify_listeners: bool
    def __init__(self, host_id: _Optional[str] = ..., error_handler: _Optional[str] = ..., notify_listeners: _Optional[bool] = ...) -> None: ...

class ValidateWorkflowRequest(_message.Message):
    __slots__ = ("document",)
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    document: str
    def __init__(self, document: _Optional[str] = ...) -> None: ...

class ValidateWorkflowResponse(_message.Message):
    __slots__ = ("valid", "diagnostics")
    VALID_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    valid: bool
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    def __init__(self, valid: _Optional[bool] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class StartInstanceRequest(_message.Message):
    __slots__ = ("document", "context_json", "instance_id", "host")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_JSON_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    document: str
    context_json: str
    instance_id: str
    host: CallHost
    def __init__(self, document: _Optional[str] = ..., context_json: _Optional[str] = ..., instance_id: _Optional[str] = ..., host: _Optional[_Union[CallHost, _Mapping]] = ...) -> None: ...

class StartInstanceResponse(_message.Message):
    __slots__ = ("instance_json",)
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    def __init__(self, instance_json: _Optional[str] = ...) -> None: ...

class CompleteInstanceNodeRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id", "result", "host")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    result: _common_pb2.NodeResult
    host: CallHost
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ..., result: _Optional[_Union[_common_pb2.NodeResult, _Mapping]] = ..., host: _Optional[_Union[CallHost, _Mapping]] = ...) -> None: ...

class CompleteInstanceNodeResponse(_message.Message):
    __slots__ = ("instance_json",)
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    def __init__(self, instance_json: _Optional[str] = ...) -> None: ...

class CancelInstanceRequest(_message.Message):
    __slots__ = ("document", "instance_json", "host")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    host: CallHost
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., host: _Optional[_Union[CallHost, _Mapping]] = ...) -> None: ...

class CancelInstanceResponse(_message.Message):
    __slots__ = ("instance_json",)
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    def __init__(self, instance_json: _Optional[str] = ...) -> None: ...

class TimeOutReceiverRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id", "host")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    host: CallHost
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ..., host: _Optional[_Union[CallHost, _Mapping]] = ...) -> None: ...

class TimeOutReceiverResponse(_message.Message):
    __slots__ = ("instance_json",)
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    def __init__(self, instance_json: _Optional[str] = ...) -> None: ...

class RetryNodeRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id", "host")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    host: CallHost
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ..., host: _Optional[_Union[CallHost, _Mapping]] = ...) -> None: ...

class RetryNodeResponse(_message.Message):
    __slots__ = ("instance_json",)
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    def __init__(self, instance_json: _Optional[str] = ...) -> None: ...

class GetPendingRetriesRequest(_message.Message):
    __slots__ = ("document", "instance_json")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ...) -> None: ...

class GetPendingRetriesResponse(_message.Message):
    __slots__ = ("retries",)
    RETRIES_FIELD_NUMBER: _ClassVar[int]
    retries: _containers.RepeatedCompositeFieldContainer[PendingRetry]
    def __init__(self, retries: _Optional[_Iterable[_Union[PendingRetry, _Mapping]]] = ...) -> None: ...

class PendingRetry(_message.Message):
    __slots__ = ("node_id", "branch_id", "attempt", "retry_at")
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    BRANCH_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    RETRY_AT_FIELD_NUMBER: _ClassVar[int]
    node_id: str
    branch_id: str
    attempt: int
    retry_at: _timestamp_pb2.Timestamp
    def __init__(self, node_id: _Optional[str] = ..., branch_id: _Optional[str] = ..., attempt: _Optional[int] = ..., retry_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetActionInfoRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ...) -> None: ...

class GetActionInfoResponse(_message.Message):
    __slots__ = ("info",)
    INFO_FIELD_NUMBER: _ClassVar[int]
    info: ActionInfo
    def __init__(self, info: _Optional[_Union[ActionInfo, _Mapping]] = ...) -> None: ...

class ActionInfo(_message.Message):
    __slots__ = ("node_id", "node_name", "action_type", "resolved_inputs_json", "expected_outputs")
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_NAME_FIELD_NUMBER: _ClassVar[int]
    ACTION_TYPE_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_INPUTS_JSON_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    node_id: str
    node_name: str
    action_type: str
    resolved_inputs_json: str
    expected_outputs: _containers.RepeatedCompositeFieldContainer[_common_pb2.OutputField]
    def __init__(self, node_id: _Optional[str] = ..., node_name: _Optional[str] = ..., action_type: _Optional[str] = ..., resolved_inputs_json: _Optional[str] = ..., expected_outputs: _Optional[_Iterable[_Union[_common_pb2.OutputField, _Mapping]]] = ...) -> None: ...

class GetHumanTaskInfoRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ...) -> None: ...

class GetHumanTaskInfoResponse(_message.Message):
    __slots__ = ("info",)
    INFO_FIELD_NUMBER: _ClassVar[int]
    info: _common_pb2.HumanTaskInfo
    def __init__(self, info: _Optional[_Union[_common_pb2.HumanTaskInfo, _Mapping]] = ...) -> None: ...

class GetReceiveEventInfoRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ...) -> None: ...

class GetReceiveEventInfoResponse(_message.Message):
    __slots__ = ("info",)
    INFO_FIELD_NUMBER: _ClassVar[int]
    info: ReceiveEventInfo
    def __init__(self, info: _Optional[_Union[ReceiveEventInfo, _Mapping]] = ...) -> None: ...

class ReceiveEventInfo(_message.Message):
    __slots__ = ("node_id", "node_name", "event_type", "match_expressions", "output_mappings", "lookback_mode", "lookback_duration", "subscription_key", "timeout")
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_NAME_FIELD_NUMBER: _ClassVar[int]
    EVENT_TYPE_FIELD_NUMBER: _ClassVar[int]
    MATCH_EXPRESSIONS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_MAPPINGS_FIELD_NUMBER: _ClassVar[int]
    LOOKBACK_MODE_FIELD_NUMBER: _ClassVar[int]
    LOOKBACK_DURATION_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIPTION_KEY_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    node_id: str
    node_name: str
    event_type: str
    match_expressions: _containers.RepeatedScalarFieldContainer[str]
    output_mappings: _containers.RepeatedCompositeFieldContainer[OutputMapping]
    lookback_mode: LookbackMode
    lookback_duration: _duration_pb2.Duration
    subscription_key: str
    timeout: _duration_pb2.Duration
    def __init__(self, node_id: _Optional[str] = ..., node_name: _Optional[str] = ..., event_type: _Optional[str] = ..., match_expressions: _Optional[_Iterable[str]] = ..., output_mappings: _Optional[_Iterable[_Union[OutputMapping, _Mapping]]] = ..., lookback_mode: _Optional[_Union[LookbackMode, str]] = ..., lookback_duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., subscription_key: _Optional[str] = ..., timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class OutputMapping(_message.Message):
    __slots__ = ("context_key", "expression")
    CONTEXT_KEY_FIELD_NUMBER: _ClassVar[int]
    EXPRESSION_FIELD_NUMBER: _ClassVar[int]
    context_key: str
    expression: str
    def __init__(self, context_key: _Optional[str] = ..., expression: _Optional[str] = ...) -> None: ...

class GetWaitInfoRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ...) -> None: ...

class GetWaitInfoResponse(_message.Message):
    __slots__ = ("info",)
    INFO_FIELD_NUMBER: _ClassVar[int]
    info: WaitInfo
    def __init__(self, info: _Optional[_Union[WaitInfo, _Mapping]] = ...) -> None: ...

class WaitInfo(_message.Message):
    __slots__ = ("node_id", "node_name", "duration")
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_NAME_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    node_id: str
    node_name: str
    duration: _duration_pb2.Duration
    def __init__(self, node_id: _Optional[str] = ..., node_name: _Optional[str] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class MatchesEventRequest(_message.Message):
    __slots__ = ("document", "instance_json", "node_id", "event_json")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_JSON_FIELD_NUMBER: _ClassVar[int]
    document: str
    instance_json: str
    node_id: str
    event_json: str
    def __init__(self, document: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_id: _Optional[str] = ..., event_json: _Optional[str] = ...) -> None: ...

class MatchesEventResponse(_message.Message):
    __slots__ = ("matches",)
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: bool
    def __init__(self, matches: _Optional[bool] = ...) -> None: ...

class EvaluateEventKeyRequest(_message.Message):
    __slots__ = ("document", "node_id", "event_json")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_JSON_FIELD_NUMBER: _ClassVar[int]
    document: str
    node_id: str
    event_json: str
    def __init__(self, document: _Optional[str] = ..., node_id: _Optional[str] = ..., event_json: _Optional[str] = ...) -> None: ...

class EvaluateEventKeyResponse(_message.Message):
    __slots__ = ("key",)
    KEY_FIELD_NUMBER: _ClassVar[int]
    key: str
    def __init__(self, key: _Optional[str] = ...) -> None: ...

class ResolveExpressionRequest(_message.Message):
    __slots__ = ("expression", "context_json")
    EXPRESSION_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_JSON_FIELD_NUMBER: _ClassVar[int]
    expression: str
    context_json: str
    def __init__(self, expression: _Optional[str] = ..., context_json: _Optional[str] = ...) -> None: ...

class ResolveExpressionResponse(_message.Message):
    __slots__ = ("value_json",)
    VALUE_JSON_FIELD_NUMBER: _ClassVar[int]
    value_json: str
    def __init__(self, value_json: _Optional[str] = ...) -> None: ...
