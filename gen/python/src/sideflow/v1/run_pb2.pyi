import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from sideflow.v1 import deposit_pb2 as _deposit_pb2
from sideflow.v1 import execution_pb2 as _execution_pb2
from sideflow.v1 import payment_pb2 as _payment_pb2
from sideflow.v1 import payout_pb2 as _payout_pb2
from sideflow.v1 import run_state_pb2 as _run_state_pb2
from sideflow.v1 import schedule_pb2 as _schedule_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RunKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RUN_KIND_UNSPECIFIED: _ClassVar[RunKind]
    RUN_KIND_WORKFLOW: _ClassVar[RunKind]
    RUN_KIND_EXECUTION: _ClassVar[RunKind]
    RUN_KIND_PAYOUT: _ClassVar[RunKind]
    RUN_KIND_PAYMENT: _ClassVar[RunKind]
    RUN_KIND_QUEUE: _ClassVar[RunKind]
    RUN_KIND_DEPOSIT: _ClassVar[RunKind]
    RUN_KIND_SCHEDULE: _ClassVar[RunKind]

class VisitEnding(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VISIT_ENDING_UNSPECIFIED: _ClassVar[VisitEnding]
    VISIT_ENDING_OPEN: _ClassVar[VisitEnding]
    VISIT_ENDING_COMPLETED: _ClassVar[VisitEnding]
    VISIT_ENDING_FAILED: _ClassVar[VisitEnding]
    VISIT_ENDING_TIMED_OUT: _ClassVar[VisitEnding]
    VISIT_ENDING_SKIPPED: _ClassVar[VisitEnding]
    VISIT_ENDING_STOPPED: _ClassVar[VisitEnding]
    VISIT_ENDING_COMPENSATED: _ClassVar[VisitEnding]
    VISIT_ENDING_PARTLY_COMPENSATED: _ClassVar[VisitEnding]
    VISIT_ENDING_UNRECORDED: _ClassVar[VisitEnding]

class Obstacle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OBSTACLE_UNSPECIFIED: _ClassVar[Obstacle]
    OBSTACLE_HOST_MISSING: _ClassVar[Obstacle]
    OBSTACLE_HOST_BUSY: _ClassVar[Obstacle]
    OBSTACLE_HOST_UNAVAILABLE: _ClassVar[Obstacle]
    OBSTACLE_CHAIN_FAULT: _ClassVar[Obstacle]

class WaitKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    WAIT_KIND_UNSPECIFIED: _ClassVar[WaitKind]
    WAIT_KIND_HOST: _ClassVar[WaitKind]
    WAIT_KIND_ANSWER: _ClassVar[WaitKind]
    WAIT_KIND_TASK: _ClassVar[WaitKind]
    WAIT_KIND_COMPLETION: _ClassVar[WaitKind]
    WAIT_KIND_MESSAGE: _ClassVar[WaitKind]
    WAIT_KIND_TIMER: _ClassVar[WaitKind]
    WAIT_KIND_CHILD: _ClassVar[WaitKind]
    WAIT_KIND_FUNDS: _ClassVar[WaitKind]
    WAIT_KIND_CHAIN: _ClassVar[WaitKind]
    WAIT_KIND_CONFIRMATION: _ClassVar[WaitKind]
    WAIT_KIND_SETTLEMENT: _ClassVar[WaitKind]
    WAIT_KIND_OPERATOR: _ClassVar[WaitKind]
    WAIT_KIND_SIGNATURES: _ClassVar[WaitKind]
    WAIT_KIND_DEPOSIT: _ClassVar[WaitKind]

class OfferKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OFFER_KIND_UNSPECIFIED: _ClassVar[OfferKind]
    OFFER_KIND_ACTION_TYPE: _ClassVar[OfferKind]
    OFFER_KIND_ERROR_HANDLER: _ClassVar[OfferKind]
    OFFER_KIND_RESOURCE: _ClassVar[OfferKind]

class CompensationChoice(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    COMPENSATION_CHOICE_UNSPECIFIED: _ClassVar[CompensationChoice]
    COMPENSATION_CHOICE_SKIP: _ClassVar[CompensationChoice]
    COMPENSATION_CHOICE_FORCE: _ClassVar[CompensationChoice]

class CancelOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CANCEL_OUTCOME_UNSPECIFIED: _ClassVar[CancelOutcome]
    CANCEL_OUTCOME_REQUESTED: _ClassVar[CancelOutcome]
    CANCEL_OUTCOME_ALREADY_REQUESTED: _ClassVar[CancelOutcome]
    CANCEL_OUTCOME_ALREADY_TERMINAL: _ClassVar[CancelOutcome]
RUN_KIND_UNSPECIFIED: RunKind
RUN_KIND_WORKFLOW: RunKind
RUN_KIND_EXECUTION: RunKind
RUN_KIND_PAYOUT: RunKind
RUN_KIND_PAYMENT: RunKind
RUN_KIND_QUEUE: RunKind
RUN_KIND_DEPOSIT: RunKind
RUN_KIND_SCHEDULE: RunKind
VISIT_ENDING_UNSPECIFIED: VisitEnding
VISIT_ENDING_OPEN: VisitEnding
VISIT_ENDING_COMPLETED: VisitEnding
VISIT_ENDING_FAILED: VisitEnding
VISIT_ENDING_TIMED_OUT: VisitEnding
VISIT_ENDING_SKIPPED: VisitEnding
VISIT_ENDING_STOPPED: VisitEnding
VISIT_ENDING_COMPENSATED: VisitEnding
VISIT_ENDING_PARTLY_COMPENSATED: VisitEnding
VISIT_ENDING_UNRECORDED: VisitEnding
OBSTACLE_UNSPECIFIED: Obstacle
OBSTACLE_HOST_MISSING: Obstacle
OBSTACLE_HOST_BUSY: Obstacle
OBSTACLE_HOST_UNAVAILABLE: Obstacle
OBSTACLE_CHAIN_FAULT: Obstacle
WAIT_KIND_UNSPECIFIED: WaitKind
WAIT_KIND_HOST: WaitKind
WAIT_KIND_ANSWER: WaitKind
WAIT_KIND_TASK: WaitKind
WAIT_KIND_COMPLETION: WaitKind
WAIT_KIND_MESSAGE: WaitKind
WAIT_KIND_TIMER: WaitKind
WAIT_KIND_CHILD: WaitKind
WAIT_KIND_FUNDS: WaitKind
WAIT_KIND_CHAIN: WaitKind
WAIT_KIND_CONFIRMATION: WaitKind
WAIT_KIND_SETTLEMENT: WaitKind
WAIT_KIND_OPERATOR: WaitKind
WAIT_KIND_SIGNATURES: WaitKind
WAIT_KIND_DEPOSIT: WaitKind
OFFER_KIND_UNSPECIFIED: OfferKind
OFFER_KIND_ACTION_TYPE: OfferKind
OFFER_KIND_ERROR_HANDLER: OfferKind
OFFER_KIND_RESOURCE: OfferKind
COMPENSATION_CHOICE_UNSPECIFIED: CompensationChoice
COMPENSATION_CHOICE_SKIP: CompensationChoice
COMPENSATION_CHOICE_FORCE: CompensationChoice
CANCEL_OUTCOME_UNSPECIFIED: CancelOutcome
CANCEL_OUTCOME_REQUESTED: CancelOutcome
CANCEL_OUTCOME_ALREADY_REQUESTED: CancelOutcome
CANCEL_OUTCOME_ALREADY_TERMINAL: CancelOutcome

class Run(_message.Message):
    __slots__ = ("id", "kind", "name", "definition_digest", "state", "needs_attention", "parent_run_id", "last_sequence", "created_at", "updated_at", "waiting_for", "workflow", "execution", "payout", "payment", "deposit", "schedule", "attention", "labels", "unsettled")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_DIGEST_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    NEEDS_ATTENTION_FIELD_NUMBER: _ClassVar[int]
    PARENT_RUN_ID_FIELD_NUMBER: _ClassVar[int]
    LAST_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    WORKFLOW_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_FIELD_NUMBER: _ClassVar[int]
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    DEPOSIT_FIELD_NUMBER: _ClassVar[int]
    SCHEDULE_FIELD_NUMBER: _ClassVar[int]
    ATTENTION_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    UNSETTLED_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: RunKind
    name: str
    definition_digest: str
    state: _run_state_pb2.RunState
    needs_attention: bool
    parent_run_id: str
    last_sequence: int
    created_at: _timestamp_pb2.Timestamp
    updated_at: _timestamp_pb2.Timestamp
    waiting_for: _containers.RepeatedCompositeFieldContainer[Wait]
    workflow: WorkflowDetail
    execution: _execution_pb2.ExecutionResult
    payout: _payout_pb2.Payout
    payment: _payment_pb2.Payment
    deposit: _deposit_pb2.Deposit
    schedule: _schedule_pb2.Schedule
    attention: Attention
    labels: _containers.ScalarMap[str, str]
    unsettled: _containers.RepeatedCompositeFieldContainer[UnsettledBatch]
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[RunKind, str]] = ..., name: _Optional[str] = ..., definition_digest: _Optional[str] = ..., state: _Optional[_Union[_run_state_pb2.RunState, str]] = ..., needs_attention: _Optional[bool] = ..., parent_run_id: _Optional[str] = ..., last_sequence: _Optional[int] = ..., created_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., updated_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., waiting_for: _Optional[_Iterable[_Union[Wait, _Mapping]]] = ..., workflow: _Optional[_Union[WorkflowDetail, _Mapping]] = ..., execution: _Optional[_Union[_execution_pb2.ExecutionResult, _Mapping]] = ..., payout: _Optional[_Union[_payout_pb2.Payout, _Mapping]] = ..., payment: _Optional[_Union[_payment_pb2.Payment, _Mapping]] = ..., deposit: _Optional[_Union[_deposit_pb2.Deposit, _Mapping]] = ..., schedule: _Optional[_Union[_schedule_pb2.Schedule, _Mapping]] = ..., attention: _Optional[_Union[Attention, _Mapping]] = ..., labels: _Optional[_Mapping[str, str]] = ..., unsettled: _Optional[_Iterable[_Union[UnsettledBatch, _Mapping]]] = ...) -> None: ...

class UnsettledBatch(_message.Message):
    __slots__ = ("transaction_hash", "is_in_block", "item_count", "amounts")
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    IS_IN_BLOCK_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    transaction_hash: str
    is_in_block: bool
    item_count: int
    amounts: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    def __init__(self, transaction_hash: _Optional[str] = ..., is_in_block: _Optional[bool] = ..., item_count: _Optional[int] = ..., amounts: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ...) -> None: ...

class Attention(_message.Message):
    __slots__ = ("code", "message", "run_id")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    code: str
    message: str
    run_id: str
    def __init__(self, code: _Optional[str] = ..., message: _Optional[str] = ..., run_id: _Optional[str] = ...) -> None: ...

class WorkflowDetail(_message.Message):
    __slots__ = ("instance_json", "history_offset", "history_length", "error", "live_attempts", "trail")
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    HISTORY_OFFSET_FIELD_NUMBER: _ClassVar[int]
    HISTORY_LENGTH_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    LIVE_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    TRAIL_FIELD_NUMBER: _ClassVar[int]
    instance_json: str
    history_offset: int
    history_length: int
    error: _common_pb2.WorkflowError
    live_attempts: _containers.RepeatedScalarFieldContainer[str]
    trail: Trail
    def __init__(self, instance_json: _Optional[str] = ..., history_offset: _Optional[int] = ..., history_length: _Optional[int] = ..., error: _Optional[_Union[_common_pb2.WorkflowError, _Mapping]] = ..., live_attempts: _Optional[_Iterable[str]] = ..., trail: _Optional[_Union[Trail, _Mapping]] = ...) -> None: ...

class Trail(_message.Message):
    __slots__ = ("edge_ids", "on_error_node_ids", "on_timeout_node_ids", "endings")
    EDGE_IDS_FIELD_NUMBER: _ClassVar[int]
    ON_ERROR_NODE_IDS_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_NODE_IDS_FIELD_NUMBER: _ClassVar[int]
    ENDINGS_FIELD_NUMBER: _ClassVar[int]
    edge_ids: _containers.RepeatedScalarFieldContainer[str]
    on_error_node_ids: _containers.RepeatedScalarFieldContainer[str]
    on_timeout_node_ids: _containers.RepeatedScalarFieldContainer[str]
    endings: _containers.RepeatedScalarFieldContainer[VisitEnding]
    def __init__(self, edge_ids: _Optional[_Iterable[str]] = ..., on_error_node_ids: _Optional[_Iterable[str]] = ..., on_timeout_node_ids: _Optional[_Iterable[str]] = ..., endings: _Optional[_Iterable[_Union[VisitEnding, str]]] = ...) -> None: ...

class Wait(_message.Message):
    __slots__ = ("kind", "description", "subject", "node_id", "visit_id", "step_id", "transaction_hash", "host_id", "host_name", "since", "due_at", "obstacle")
    KIND_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_NAME_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    DUE_AT_FIELD_NUMBER: _ClassVar[int]
    OBSTACLE_FIELD_NUMBER: _ClassVar[int]
    kind: WaitKind
    description: str
    subject: str
    node_id: str
    visit_id: str
    step_id: str
    transaction_hash: str
    host_id: str
    host_name: str
    since: _timestamp_pb2.Timestamp
    due_at: _timestamp_pb2.Timestamp
    obstacle: Obstacle
    def __init__(self, kind: _Optional[_Union[WaitKind, str]] = ..., description: _Optional[str] = ..., subject: _Optional[str] = ..., node_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., step_id: _Optional[str] = ..., transaction_hash: _Optional[str] = ..., host_id: _Optional[str] = ..., host_name: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., due_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., obstacle: _Optional[_Union[Obstacle, str]] = ...) -> None: ...

class GetRunRequest(_message.Message):
    __slots__ = ("run_id", "omit_history", "explain")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    OMIT_HISTORY_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    omit_history: bool
    explain: bool
    def __init__(self, run_id: _Optional[str] = ..., omit_history: _Optional[bool] = ..., explain: _Optional[bool] = ...) -> None: ...

class GetRunResponse(_message.Message):
    __slots__ = ("run", "explanation")
    RUN_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    run: Run
    explanation: Explanation
    def __init__(self, run: _Optional[_Union[Run, _Mapping]] = ..., explanation: _Optional[_Union[Explanation, _Mapping]] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("deepest_waits", "resume_refusal")
    DEEPEST_WAITS_FIELD_NUMBER: _ClassVar[int]
    RESUME_REFUSAL_FIELD_NUMBER: _ClassVar[int]
    deepest_waits: _containers.RepeatedCompositeFieldContainer[DeepWait]
    resume_refusal: _common_pb2.ErrorDetail
    def __init__(self, deepest_waits: _Optional[_Iterable[_Union[DeepWait, _Mapping]]] = ..., resume_refusal: _Optional[_Union[_common_pb2.ErrorDetail, _Mapping]] = ...) -> None: ...

class DeepWait(_message.Message):
    __slots__ = ("run_id", "wait")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    wait: Wait
    def __init__(self, run_id: _Optional[str] = ..., wait: _Optional[_Union[Wait, _Mapping]] = ...) -> None: ...

class AwaitRunRequest(_message.Message):
    __slots__ = ("run_id", "timeout", "omit_history")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    OMIT_HISTORY_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    timeout: _duration_pb2.Duration
    omit_history: bool
    def __init__(self, run_id: _Optional[str] = ..., timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., omit_history: _Optional[bool] = ...) -> None: ...

class AwaitRunResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: Run
    def __init__(self, run: _Optional[_Union[Run, _Mapping]] = ...) -> None: ...

class ListRunsRequest(_message.Message):
    __slots__ = ("kind", "name", "states", "parent_run_id", "page_size", "page_token", "search", "needs_attention", "labels", "since", "until", "node_id", "waiting_for", "definition_digest", "oldest_first", "omit_batches", "lacks_host", "needs")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    PARENT_RUN_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    NEEDS_ATTENTION_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_DIGEST_FIELD_NUMBER: _ClassVar[int]
    OLDEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    OMIT_BATCHES_FIELD_NUMBER: _ClassVar[int]
    LACKS_HOST_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    kind: RunKind
    name: str
    states: _containers.RepeatedScalarFieldContainer[_run_state_pb2.RunState]
    parent_run_id: str
    page_size: int
    page_token: str
    search: str
    needs_attention: bool
    labels: _containers.ScalarMap[str, str]
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    node_id: str
    waiting_for: WaitKind
    definition_digest: str
    oldest_first: bool
    omit_batches: bool
    lacks_host: bool
    needs: HostOffer
    def __init__(self, kind: _Optional[_Union[RunKind, str]] = ..., name: _Optional[str] = ..., states: _Optional[_Iterable[_Union[_run_state_pb2.RunState, str]]] = ..., parent_run_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., search: _Optional[str] = ..., needs_attention: _Optional[bool] = ..., labels: _Optional[_Mapping[str, str]] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., node_id: _Optional[str] = ..., waiting_for: _Optional[_Union[WaitKind, str]] = ..., definition_digest: _Optional[str] = ..., oldest_first: _Optional[bool] = ..., omit_batches: _Optional[bool] = ..., lacks_host: _Optional[bool] = ..., needs: _Optional[_Union[HostOffer, _Mapping]] = ...) -> None: ...

class HostOffer(_message.Message):
    __slots__ = ("kind", "name")
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    kind: OfferKind
    name: str
    def __init__(self, kind: _Optional[_Union[OfferKind, str]] = ..., name: _Optional[str] = ...) -> None: ...

class ListHostNeedsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListHostNeedsResponse(_message.Message):
    __slots__ = ("needs", "has_more")
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    HAS_MORE_FIELD_NUMBER: _ClassVar[int]
    needs: _containers.RepeatedCompositeFieldContainer[HostNeed]
    has_more: bool
    def __init__(self, needs: _Optional[_Iterable[_Union[HostNeed, _Mapping]]] = ..., has_more: _Optional[bool] = ...) -> None: ...

class HostNeed(_message.Message):
    __slots__ = ("offer", "obstacle", "runs", "has_more_runs")
    OFFER_FIELD_NUMBER: _ClassVar[int]
    OBSTACLE_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    HAS_MORE_RUNS_FIELD_NUMBER: _ClassVar[int]
    offer: HostOffer
    obstacle: Obstacle
    runs: int
    has_more_runs: bool
    def __init__(self, offer: _Optional[_Union[HostOffer, _Mapping]] = ..., obstacle: _Optional[_Union[Obstacle, str]] = ..., runs: _Optional[int] = ..., has_more_runs: _Optional[bool] = ...) -> None: ...

class CountRunsRequest(_message.Message):
    __slots__ = ("filter",)
    FILTER_FIELD_NUMBER: _ClassVar[int]
    filter: ListRunsRequest
    def __init__(self, filter: _Optional[_Union[ListRunsRequest, _Mapping]] = ...) -> None: ...

class CountRunsResponse(_message.Message):
    __slots__ = ("count",)
    COUNT_FIELD_NUMBER: _ClassVar[int]
    count: int
    def __init__(self, count: _Optional[int] = ...) -> None: ...

class ListRunsResponse(_message.Message):
    __slots__ = ("runs", "next_page_token")
    RUNS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    runs: _containers.RepeatedCompositeFieldContainer[Run]
    next_page_token: str
    def __init__(self, runs: _Optional[_Iterable[_Union[Run, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetRunDefinitionRequest(_message.Message):
    __slots__ = ("run_id",)
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    def __init__(self, run_id: _Optional[str] = ...) -> None: ...

class GetRunDefinitionResponse(_message.Message):
    __slots__ = ("document", "nodes", "edges")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    document: str
    nodes: _containers.RepeatedCompositeFieldContainer[GraphNode]
    edges: _containers.RepeatedCompositeFieldContainer[GraphEdge]
    def __init__(self, document: _Optional[str] = ..., nodes: _Optional[_Iterable[_Union[GraphNode, _Mapping]]] = ..., edges: _Optional[_Iterable[_Union[GraphEdge, _Mapping]]] = ...) -> None: ...

class ListDefinitionsRequest(_message.Message):
    __slots__ = ("name", "page_size", "page_token")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    name: str
    page_size: int
    page_token: str
    def __init__(self, name: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDefinitionsResponse(_message.Message):
    __slots__ = ("versions", "next_page_token")
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    versions: _containers.RepeatedCompositeFieldContainer[DefinitionVersion]
    next_page_token: str
    def __init__(self, versions: _Optional[_Iterable[_Union[DefinitionVersion, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DefinitionVersion(_message.Message):
    __slots__ = ("kind", "name", "version", "digest", "is_latest", "live_runs")
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    IS_LATEST_FIELD_NUMBER: _ClassVar[int]
    LIVE_RUNS_FIELD_NUMBER: _ClassVar[int]
    kind: RunKind
    name: str
    version: int
    digest: str
    is_latest: bool
    live_runs: int
    def __init__(self, kind: _Optional[_Union[RunKind, str]] = ..., name: _Optional[str] = ..., version: _Optional[int] = ..., digest: _Optional[str] = ..., is_latest: _Optional[bool] = ..., live_runs: _Optional[int] = ...) -> None: ...

class GraphNode(_message.Message):
    __slots__ = ("id", "name", "type", "subject", "workflow", "for_each", "on_error", "compensation", "on_timeout")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    WORKFLOW_FIELD_NUMBER: _ClassVar[int]
    FOR_EACH_FIELD_NUMBER: _ClassVar[int]
    ON_ERROR_FIELD_NUMBER: _ClassVar[int]
    COMPENSATION_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    type: str
    subject: str
    workflow: str
    for_each: str
    on_error: str
    compensation: str
    on_timeout: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., type: _Optional[str] = ..., subject: _Optional[str] = ..., workflow: _Optional[str] = ..., for_each: _Optional[str] = ..., on_error: _Optional[str] = ..., compensation: _Optional[str] = ..., on_timeout: _Optional[str] = ...) -> None: ...

class GraphEdge(_message.Message):
    __slots__ = ("id", "source_id", "target_id", "condition", "is_default", "is_timeout")
    ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_ID_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    IS_DEFAULT_FIELD_NUMBER: _ClassVar[int]
    IS_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    id: str
    source_id: str
    target_id: str
    condition: str
    is_default: bool
    is_timeout: bool
    def __init__(self, id: _Optional[str] = ..., source_id: _Optional[str] = ..., target_id: _Optional[str] = ..., condition: _Optional[str] = ..., is_default: _Optional[bool] = ..., is_timeout: _Optional[bool] = ...) -> None: ...

class CancelRunRequest(_message.Message):
    __slots__ = ("run_id", "request_id", "actor", "reason", "compensation")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    COMPENSATION_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    request_id: str
    actor: str
    reason: str
    compensation: CompensationChoice
    def __init__(self, run_id: _Optional[str] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., compensation: _Optional[_Union[CompensationChoice, str]] = ...) -> None: ...

class CancelRunResponse(_message.Message):
    __slots__ = ("outcome",)
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    outcome: CancelOutcome
    def __init__(self, outcome: _Optional[_Union[CancelOutcome, str]] = ...) -> None: ...
