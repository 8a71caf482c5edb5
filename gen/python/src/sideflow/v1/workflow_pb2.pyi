import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from sideflow.v1 import payout_pb2 as _payout_pb2
from sideflow.v1 import run_pb2 as _run_pb2
from sideflow.v1 import run_state_pb2 as _run_state_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CompletionOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    COMPLETION_OUTCOME_UNSPECIFIED: _ClassVar[CompletionOutcome]
    COMPLETION_OUTCOME_APPLIED: _ClassVar[CompletionOutcome]
    COMPLETION_OUTCOME_VISIT_CLOSED: _ClassVar[CompletionOutcome]
    COMPLETION_OUTCOME_ALREADY_TERMINAL: _ClassVar[CompletionOutcome]

class TaskOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TASK_OUTCOME_UNSPECIFIED: _ClassVar[TaskOutcome]
    TASK_OUTCOME_ANSWERED: _ClassVar[TaskOutcome]
    TASK_OUTCOME_TIMED_OUT: _ClassVar[TaskOutcome]
    TASK_OUTCOME_FAILED: _ClassVar[TaskOutcome]
    TASK_OUTCOME_STOPPED: _ClassVar[TaskOutcome]
COMPLETION_OUTCOME_UNSPECIFIED: CompletionOutcome
COMPLETION_OUTCOME_APPLIED: CompletionOutcome
COMPLETION_OUTCOME_VISIT_CLOSED: CompletionOutcome
COMPLETION_OUTCOME_ALREADY_TERMINAL: CompletionOutcome
TASK_OUTCOME_UNSPECIFIED: TaskOutcome
TASK_OUTCOME_ANSWERED: TaskOutcome
TASK_OUTCOME_TIMED_OUT: TaskOutcome
TASK_OUTCOME_FAILED: TaskOutcome
TASK_OUTCOME_STOPPED: TaskOutcome

class RegisterWorkflowRequest(_message.Message):
    __slots__ = ("document",)
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    document: str
    def __init__(self, document: _Optional[str] = ...) -> None: ...

class RegisterWorkflowResponse(_message.Message):
    __slots__ = ("name", "digest", "diagnostics")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    name: str
    digest: str
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    def __init__(self, name: _Optional[str] = ..., digest: _Optional[str] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class StartWorkflowRequest(_message.Message):
    __slots__ = ("name", "document", "context_json", "key", "run_id", "error_handler", "wait", "omit_history", "actor", "reason", "labels")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_JSON_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    ERROR_HANDLER_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    OMIT_HISTORY_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    name: str
    document: str
    context_json: str
    key: str
    run_id: str
    error_handler: str
    wait: _duration_pb2.Duration
    omit_history: bool
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    def __init__(self, name: _Optional[str] = ..., document: _Optional[str] = ..., context_json: _Optional[str] = ..., key: _Optional[str] = ..., run_id: _Optional[str] = ..., error_handler: _Optional[str] = ..., wait: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., omit_history: _Optional[bool] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class StartWorkflowResponse(_message.Message):
    __slots__ = ("run", "created")
    RUN_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    created: bool
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ..., created: _Optional[bool] = ...) -> None: ...

class StartWorkflowsRequest(_message.Message):
    __slots__ = ("starts",)
    STARTS_FIELD_NUMBER: _ClassVar[int]
    starts: _containers.RepeatedCompositeFieldContainer[StartWorkflowRequest]
    def __init__(self, starts: _Optional[_Iterable[_Union[StartWorkflowRequest, _Mapping]]] = ...) -> None: ...

class StartWorkflowsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[StartResult]
    def __init__(self, results: _Optional[_Iterable[_Union[StartResult, _Mapping]]] = ...) -> None: ...

class StartResult(_message.Message):
    __slots__ = ("started", "refused")
    STARTED_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    started: StartWorkflowResponse
    refused: _common_pb2.ErrorDetail
    def __init__(self, started: _Optional[_Union[StartWorkflowResponse, _Mapping]] = ..., refused: _Optional[_Union[_common_pb2.ErrorDetail, _Mapping]] = ...) -> None: ...

class ImportInstanceRequest(_message.Message):
    __slots__ = ("name", "document", "instance_json", "error_handler", "actor", "reason", "labels")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    ERROR_HANDLER_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    name: str
    document: str
    instance_json: str
    error_handler: str
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    def __init__(self, name: _Optional[str] = ..., document: _Optional[str] = ..., instance_json: _Optional[str] = ..., error_handler: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class ImportInstanceResponse(_message.Message):
    __slots__ = ("run", "created")
    RUN_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    created: bool
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ..., created: _Optional[bool] = ...) -> None: ...

class CompleteNodeRequest(_message.Message):
    __slots__ = ("run_id", "node_id", "visit_id", "result", "request_id", "actor", "reason")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    node_id: str
    visit_id: str
    result: _common_pb2.NodeResult
    request_id: str
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., node_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., result: _Optional[_Union[_common_pb2.NodeResult, _Mapping]] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class CompleteNodeResponse(_message.Message):
    __slots__ = ("outcome", "run")
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    outcome: CompletionOutcome
    run: _run_pb2.Run
    def __init__(self, outcome: _Optional[_Union[CompletionOutcome, str]] = ..., run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ...) -> None: ...

class PublishMessageRequest(_message.Message):
    __slots__ = ("message_json", "id", "actor", "reason")
    MESSAGE_JSON_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    message_json: str
    id: str
    actor: str
    reason: str
    def __init__(self, message_json: _Optional[str] = ..., id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class PublishMessageResponse(_message.Message):
    __slots__ = ("id", "created")
    ID_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    id: str
    created: bool
    def __init__(self, id: _Optional[str] = ..., created: _Optional[bool] = ...) -> None: ...

class ListTasksRequest(_message.Message):
    __slots__ = ("workflow", "run_id", "node_id", "claimed_by", "page_size", "page_token", "search")
    WORKFLOW_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    CLAIMED_BY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    workflow: str
    run_id: str
    node_id: str
    claimed_by: str
    page_size: int
    page_token: str
    search: str
    def __init__(self, workflow: _Optional[str] = ..., run_id: _Optional[str] = ..., node_id: _Optional[str] = ..., claimed_by: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., search: _Optional[str] = ...) -> None: ...

class CountTasksRequest(_message.Message):
    __slots__ = ("filter",)
    FILTER_FIELD_NUMBER: _ClassVar[int]
    filter: ListTasksRequest
    def __init__(self, filter: _Optional[_Union[ListTasksRequest, _Mapping]] = ...) -> None: ...

class CountTasksResponse(_message.Message):
    __slots__ = ("count",)
    COUNT_FIELD_NUMBER: _ClassVar[int]
    count: int
    def __init__(self, count: _Optional[int] = ...) -> None: ...

class GetTaskRequest(_message.Message):
    __slots__ = ("run_id", "visit_id")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    visit_id: str
    def __init__(self, run_id: _Optional[str] = ..., visit_id: _Optional[str] = ...) -> None: ...

class GetTaskResponse(_message.Message):
    __slots__ = ("open", "closed", "refusal")
    OPEN_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    open: Task
    closed: ClosedTask
    refusal: str
    def __init__(self, open: _Optional[_Union[Task, _Mapping]] = ..., closed: _Optional[_Union[ClosedTask, _Mapping]] = ..., refusal: _Optional[str] = ...) -> None: ...

class ClosedTask(_message.Message):
    __slots__ = ("title", "outcome", "closed_at", "output_json", "answers")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    CLOSED_AT_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_JSON_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    title: str
    outcome: TaskOutcome
    closed_at: _timestamp_pb2.Timestamp
    output_json: str
    answers: _containers.RepeatedCompositeFieldContainer[TaskAnswer]
    def __init__(self, title: _Optional[str] = ..., outcome: _Optional[_Union[TaskOutcome, str]] = ..., closed_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., output_json: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[TaskAnswer, _Mapping]]] = ...) -> None: ...

class TaskAnswer(_message.Message):
    __slots__ = ("actor", "reason", "token_name", "time", "approved")
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TOKEN_NAME_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    APPROVED_FIELD_NUMBER: _ClassVar[int]
    actor: str
    reason: str
    token_name: str
    time: _timestamp_pb2.Timestamp
    approved: bool
    def __init__(self, actor: _Optional[str] = ..., reason: _Optional[str] = ..., token_name: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., approved: _Optional[bool] = ...) -> None: ...

class PreviewTaskRequest(_message.Message):
    __slots__ = ("run_id", "visit_id")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    visit_id: str
    def __init__(self, run_id: _Optional[str] = ..., visit_id: _Optional[str] = ...) -> None: ...

class PreviewTaskResponse(_message.Message):
    __slots__ = ("preview",)
    PREVIEW_FIELD_NUMBER: _ClassVar[int]
    preview: _payout_pb2.PreviewPayoutResponse
    def __init__(self, preview: _Optional[_Union[_payout_pb2.PreviewPayoutResponse, _Mapping]] = ...) -> None: ...

class ListTasksResponse(_message.Message):
    __slots__ = ("tasks", "next_page_token")
    TASKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tasks: _containers.RepeatedCompositeFieldContainer[Task]
    next_page_token: str
    def __init__(self, tasks: _Optional[_Iterable[_Union[Task, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Task(_message.Message):
    __slots__ = ("run_id", "workflow", "visit_id", "info", "claimed_by", "opened_at", "approvals", "payout", "payment", "due_at")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    WORKFLOW_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    CLAIMED_BY_FIELD_NUMBER: _ClassVar[int]
    OPENED_AT_FIELD_NUMBER: _ClassVar[int]
    APPROVALS_FIELD_NUMBER: _ClassVar[int]
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    DUE_AT_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    workflow: str
    visit_id: str
    info: _common_pb2.HumanTaskInfo
    claimed_by: str
    opened_at: _timestamp_pb2.Timestamp
    approvals: TaskApprovals
    payout: ShownPayout
    payment: ShownPayment
    due_at: _timestamp_pb2.Timestamp
    def __init__(self, run_id: _Optional[str] = ..., workflow: _Optional[str] = ..., visit_id: _Optional[str] = ..., info: _Optional[_Union[_common_pb2.HumanTaskInfo, _Mapping]] = ..., claimed_by: _Optional[str] = ..., opened_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., approvals: _Optional[_Union[TaskApprovals, _Mapping]] = ..., payout: _Optional[_Union[ShownPayout, _Mapping]] = ..., payment: _Optional[_Union[ShownPayment, _Mapping]] = ..., due_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class TaskApprovals(_message.Message):
    __slots__ = ("required", "missing", "given", "output", "started_by")
    REQUIRED_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    GIVEN_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    STARTED_BY_FIELD_NUMBER: _ClassVar[int]
    required: int
    missing: int
    given: _containers.RepeatedCompositeFieldContainer[Approval]
    output: str
    started_by: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, required: _Optional[int] = ..., missing: _Optional[int] = ..., given: _Optional[_Iterable[_Union[Approval, _Mapping]]] = ..., output: _Optional[str] = ..., started_by: _Optional[_Iterable[str]] = ..., **kwargs) -> None: ...

class Approval(_message.Message):
    __slots__ = ("name", "time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ShownPayout(_message.Message):
    __slots__ = ("payout_id", "from_ref", "digest", "item_count", "totals", "state", "problem")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    from_ref: str
    digest: str
    item_count: int
    totals: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    state: _run_state_pb2.RunState
    problem: str
    def __init__(self, payout_id: _Optional[str] = ..., from_ref: _Optional[str] = ..., digest: _Optional[str] = ..., item_count: _Optional[int] = ..., totals: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., state: _Optional[_Union[_run_state_pb2.RunState, str]] = ..., problem: _Optional[str] = ...) -> None: ...

class ShownPayment(_message.Message):
    __slots__ = ("from_ref", "address", "amounts", "problem")
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    address: str
    amounts: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    problem: str
    def __init__(self, from_ref: _Optional[str] = ..., address: _Optional[str] = ..., amounts: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., problem: _Optional[str] = ...) -> None: ...

class ClaimTaskRequest(_message.Message):
    __slots__ = ("run_id", "node_id", "visit_id", "actor", "reason", "request_id")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    node_id: str
    visit_id: str
    actor: str
    reason: str
    request_id: str
    def __init__(self, run_id: _Optional[str] = ..., node_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class ClaimTaskResponse(_message.Message):
    __slots__ = ("outcome",)
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    outcome: CompletionOutcome
    def __init__(self, outcome: _Optional[_Union[CompletionOutcome, str]] = ...) -> None: ...

class ReleaseTaskRequest(_message.Message):
    __slots__ = ("run_id", "node_id", "visit_id", "actor", "reason", "request_id", "force")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    node_id: str
    visit_id: str
    actor: str
    reason: str
    request_id: str
    force: bool
    def __init__(self, run_id: _Optional[str] = ..., node_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., request_id: _Optional[str] = ..., force: _Optional[bool] = ...) -> None: ...

class ReleaseTaskResponse(_message.Message):
    __slots__ = ("outcome",)
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    outcome: CompletionOutcome
    def __init__(self, outcome: _Optional[_Union[CompletionOutcome, str]] = ...) -> None: ...

class ListHistoryRequest(_message.Message):
    __slots__ = ("run_id", "page_size", "page_token")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    page_size: int
    page_token: str
    def __init__(self, run_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListHistoryResponse(_message.Message):
    __slots__ = ("visits", "next_page_token")
    VISITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    visits: _containers.RepeatedCompositeFieldContainer[Visit]
    next_page_token: str
    def __init__(self, visits: _Optional[_Iterable[_Union[Visit, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Visit(_message.Message):
    __slots__ = ("visit_id", "entry_json")
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRY_JSON_FIELD_NUMBER: _ClassVar[int]
    visit_id: str
    entry_json: str
    def __init__(self, visit_id: _Optional[str] = ..., entry_json: _Optional[str] = ...) -> None: ...
