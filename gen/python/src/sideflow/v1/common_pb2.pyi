from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Severity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEVERITY_UNSPECIFIED: _ClassVar[Severity]
    SEVERITY_ERROR: _ClassVar[Severity]
    SEVERITY_WARNING: _ClassVar[Severity]

class ResultStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RESULT_STATUS_UNSPECIFIED: _ClassVar[ResultStatus]
    RESULT_STATUS_COMPLETED: _ClassVar[ResultStatus]
    RESULT_STATUS_FAILED: _ClassVar[ResultStatus]
    RESULT_STATUS_PENDING: _ClassVar[ResultStatus]

class ErrorPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ERROR_PHASE_UNSPECIFIED: _ClassVar[ErrorPhase]
    ERROR_PHASE_INPUT_RESOLUTION: _ClassVar[ErrorPhase]
    ERROR_PHASE_EXECUTOR_LOOKUP: _ClassVar[ErrorPhase]
    ERROR_PHASE_EXECUTION: _ClassVar[ErrorPhase]
    ERROR_PHASE_RESULT_VALIDATION: _ClassVar[ErrorPhase]
    ERROR_PHASE_OUTPUT_VALIDATION: _ClassVar[ErrorPhase]
    ERROR_PHASE_OUTPUT_MAPPING: _ClassVar[ErrorPhase]
    ERROR_PHASE_EDGE_CONDITION: _ClassVar[ErrorPhase]
    ERROR_PHASE_EDGE_SELECTION: _ClassVar[ErrorPhase]
    ERROR_PHASE_ERROR_HANDLER: _ClassVar[ErrorPhase]
SEVERITY_UNSPECIFIED: Severity
SEVERITY_ERROR: Severity
SEVERITY_WARNING: Severity
RESULT_STATUS_UNSPECIFIED: ResultStatus
RESULT_STATUS_COMPLETED: ResultStatus
RESULT_STATUS_FAILED: ResultStatus
RESULT_STATUS_PENDING: ResultStatus
ERROR_PHASE_UNSPECIFIED: ErrorPhase
ERROR_PHASE_INPUT_RESOLUTION: ErrorPhase
ERROR_PHASE_EXECUTOR_LOOKUP: ErrorPhase
ERROR_PHASE_EXECUTION: ErrorPhase
ERROR_PHASE_RESULT_VALIDATION: ErrorPhase
ERROR_PHASE_OUTPUT_VALIDATION: ErrorPhase
ERROR_PHASE_OUTPUT_MAPPING: ErrorPhase
ERROR_PHASE_EDGE_CONDITION: ErrorPhase
ERROR_PHASE_EDGE_SELECTION: ErrorPhase
ERROR_PHASE_ERROR_HANDLER: ErrorPhase

class Diagnostic(_message.Message):
    __slots__ = ("code", "severity", "message", "path", "line", "column", "node_id", "edge_id", "step_id")
    CODE_FIELD_NUMBER: _ClassVar[int]
    SEVERITY_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    EDGE_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    code: str
    severity: Severity
    message: str
    path: str
    line: int
    column: int
    node_id: str
    edge_id: str
    step_id: str
    def __init__(self, code: _Optional[str] = ..., severity: _Optional[_Union[Severity, str]] = ..., message: _Optional[str] = ..., path: _Optional[str] = ..., line: _Optional[int] = ..., column: _Optional[int] = ..., node_id: _Optional[str] = ..., edge_id: _Optional[str] = ..., step_id: _Optional[str] = ...) -> None: ...

class ErrorDetail(_message.Message):
    __slots__ = ("code", "message", "diagnostics", "workflow_error", "thrown")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    WORKFLOW_ERROR_FIELD_NUMBER: _ClassVar[int]
    THROWN_FIELD_NUMBER: _ClassVar[int]
    code: str
    message: str
    diagnostics: _containers.RepeatedCompositeFieldContainer[Diagnostic]
    workflow_error: WorkflowError
    thrown: Thrown
    def __init__(self, code: _Optional[str] = ..., message: _Optional[str] = ..., diagnostics: _Optional[_Iterable[_Union[Diagnostic, _Mapping]]] = ..., workflow_error: _Optional[_Union[WorkflowError, _Mapping]] = ..., thrown: _Optional[_Union[Thrown, _Mapping]] = ...) -> None: ...

class Thrown(_message.Message):
    __slots__ = ("type", "message", "cause", "token")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    type: str
    message: str
    cause: Thrown
    token: str
    def __init__(self, type: _Optional[str] = ..., message: _Optional[str] = ..., cause: _Optional[_Union[Thrown, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class NodeResult(_message.Message):
    __slots__ = ("status", "output_json", "output_fault")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_JSON_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FAULT_FIELD_NUMBER: _ClassVar[int]
    status: ResultStatus
    output_json: str
    output_fault: str
    def __init__(self, status: _Optional[_Union[ResultStatus, str]] = ..., output_json: _Optional[str] = ..., output_fault: _Optional[str] = ...) -> None: ...

class WorkflowError(_message.Message):
    __slots__ = ("phase", "node_id", "edge_id", "expression", "field", "message", "cause", "suppressed")
    PHASE_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    EDGE_ID_FIELD_NUMBER: _ClassVar[int]
    EXPRESSION_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    SUPPRESSED_FIELD_NUMBER: _ClassVar[int]
    phase: ErrorPhase
    node_id: str
    edge_id: str
    expression: str
    field: str
    message: str
    cause: Thrown
    suppressed: WorkflowError
    def __init__(self, phase: _Optional[_Union[ErrorPhase, str]] = ..., node_id: _Optional[str] = ..., edge_id: _Optional[str] = ..., expression: _Optional[str] = ..., field: _Optional[str] = ..., message: _Optional[str] = ..., cause: _Optional[_Union[Thrown, _Mapping]] = ..., suppressed: _Optional[_Union[WorkflowError, _Mapping]] = ...) -> None: ...

class HumanTaskInfo(_message.Message):
    __slots__ = ("node_id", "node_name", "title", "description", "body", "inputs_json", "outputs")
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    INPUTS_JSON_FIELD_NUMBER: _ClassVar[int]
    OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    node_id: str
    node_name: str
    title: str
    description: str
    body: str
    inputs_json: str
    outputs: _containers.RepeatedCompositeFieldContainer[OutputField]
    def __init__(self, node_id: _Optional[str] = ..., node_name: _Optional[str] = ..., title: _Optional[str] = ..., description: _Optional[str] = ..., body: _Optional[str] = ..., inputs_json: _Optional[str] = ..., outputs: _Optional[_Iterable[_Union[OutputField, _Mapping]]] = ...) -> None: ...

class OutputField(_message.Message):
    __slots__ = ("name", "type", "required", "context_key", "label", "description", "widget", "default_value_json", "options")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    REQUIRED_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_KEY_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    WIDGET_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_VALUE_JSON_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    name: str
    type: str
    required: bool
    context_key: str
    label: str
    description: str
    widget: str
    default_value_json: str
    options: _containers.RepeatedCompositeFieldContainer[OutputOption]
    def __init__(self, name: _Optional[str] = ..., type: _Optional[str] = ..., required: _Optional[bool] = ..., context_key: _Optional[str] = ..., label: _Optional[str] = ..., description: _Optional[str] = ..., widget: _Optional[str] = ..., default_value_json: _Optional[str] = ..., options: _Optional[_Iterable[_Union[OutputOption, _Mapping]]] = ...) -> None: ...

class OutputOption(_message.Message):
    __slots__ = ("label", "value")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    label: str
    value: str
    def __init__(self, label: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
