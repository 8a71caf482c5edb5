import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import execution_pb2 as _execution_pb2
from sideflow.v1 import run_pb2 as _run_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListRunsNeedingAttentionRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRunsNeedingAttentionResponse(_message.Message):
    __slots__ = ("runs", "next_page_token")
    RUNS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    runs: _containers.RepeatedCompositeFieldContainer[_run_pb2.Run]
    next_page_token: str
    def __init__(self, runs: _Optional[_Iterable[_Union[_run_pb2.Run, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RecoverAttemptRequest(_message.Message):
    __slots__ = ("execution_id", "step_id", "attempt_number", "current_slot", "resubmit_safety_margin", "payload_ref", "request_id", "actor", "reason")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    CURRENT_SLOT_FIELD_NUMBER: _ClassVar[int]
    RESUBMIT_SAFETY_MARGIN_FIELD_NUMBER: _ClassVar[int]
    PAYLOAD_REF_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    step_id: str
    attempt_number: int
    current_slot: int
    resubmit_safety_margin: int
    payload_ref: str
    request_id: str
    actor: str
    reason: str
    def __init__(self, execution_id: _Optional[str] = ..., step_id: _Optional[str] = ..., attempt_number: _Optional[int] = ..., current_slot: _Optional[int] = ..., resubmit_safety_margin: _Optional[int] = ..., payload_ref: _Optional[str] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class RecoverAttemptResponse(_message.Message):
    __slots__ = ("step_id", "attempt_number", "state", "transaction_hash", "resubmitted", "error", "inclusion")
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    RESUBMITTED_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    INCLUSION_FIELD_NUMBER: _ClassVar[int]
    step_id: str
    attempt_number: int
    state: _execution_pb2.AttemptState
    transaction_hash: str
    resubmitted: bool
    error: _execution_pb2.ExecutionError
    inclusion: _execution_pb2.Inclusion
    def __init__(self, step_id: _Optional[str] = ..., attempt_number: _Optional[int] = ..., state: _Optional[_Union[_execution_pb2.AttemptState, str]] = ..., transaction_hash: _Optional[str] = ..., resubmitted: _Optional[bool] = ..., error: _Optional[_Union[_execution_pb2.ExecutionError, _Mapping]] = ..., inclusion: _Optional[_Union[_execution_pb2.Inclusion, _Mapping]] = ...) -> None: ...

class AbandonAttemptRequest(_message.Message):
    __slots__ = ("execution_id", "step_id", "attempt_number", "request_id", "actor", "reason")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    step_id: str
    attempt_number: int
    request_id: str
    actor: str
    reason: str
    def __init__(self, execution_id: _Optional[str] = ..., step_id: _Optional[str] = ..., attempt_number: _Optional[int] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class AbandonAttemptResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ...) -> None: ...

class ResumeExecutionRequest(_message.Message):
    __slots__ = ("execution_id", "request_id", "actor", "reason")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    request_id: str
    actor: str
    reason: str
    def __init__(self, execution_id: _Optional[str] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class ResumeExecutionResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ...) -> None: ...

class RetryWorkflowRequest(_message.Message):
    __slots__ = ("run_id", "target_node_id", "request_id", "actor", "reason")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_NODE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    target_node_id: str
    request_id: str
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., target_node_id: _Optional[str] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class RetryWorkflowResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ...) -> None: ...

class MigrateWorkflowRequest(_message.Message):
    __slots__ = ("run_id", "name", "node_ids", "dry_run", "request_id", "actor", "reason")
    class NodeIdsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODE_IDS_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    name: str
    node_ids: _containers.ScalarMap[str, str]
    dry_run: bool
    request_id: str
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., name: _Optional[str] = ..., node_ids: _Optional[_Mapping[str, str]] = ..., dry_run: _Optional[bool] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class MigrateWorkflowResponse(_message.Message):
    __slots__ = ("run", "migrated")
    RUN_FIELD_NUMBER: _ClassVar[int]
    MIGRATED_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    migrated: bool
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ..., migrated: _Optional[bool] = ...) -> None: ...

class DismissAttentionRequest(_message.Message):
    __slots__ = ("run_id", "request_id", "actor", "reason")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    request_id: str
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class DismissAttentionResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _run_pb2.Run
    def __init__(self, run: _Optional[_Union[_run_pb2.Run, _Mapping]] = ...) -> None: ...

class ReconcileRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ReconcileResponse(_message.Message):
    __slots__ = ("reconciliation",)
    RECONCILIATION_FIELD_NUMBER: _ClassVar[int]
    reconciliation: Reconciliation
    def __init__(self, reconciliation: _Optional[_Union[Reconciliation, _Mapping]] = ...) -> None: ...

class GetReconciliationRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetReconciliationResponse(_message.Message):
    __slots__ = ("reconciliation",)
    RECONCILIATION_FIELD_NUMBER: _ClassVar[int]
    reconciliation: Reconciliation
    def __init__(self, reconciliation: _Optional[_Union[Reconciliation, _Mapping]] = ...) -> None: ...

class ReleaseHoldRequest(_message.Message):
    __slots__ = ("actor", "reason")
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    actor: str
    reason: str
    def __init__(self, actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class ReleaseHoldResponse(_message.Message):
    __slots__ = ("reconciliation",)
    RECONCILIATION_FIELD_NUMBER: _ClassVar[int]
    reconciliation: Reconciliation
    def __init__(self, reconciliation: _Optional[_Union[Reconciliation, _Mapping]] = ...) -> None: ...

class Reconciliation(_message.Message):
    __slots__ = ("hold", "transactions", "problem")
    HOLD_FIELD_NUMBER: _ClassVar[int]
    TRANSACTIONS_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    hold: RestoreHold
    transactions: _containers.RepeatedCompositeFieldContainer[FoundTransaction]
    problem: str
    def __init__(self, hold: _Optional[_Union[RestoreHold, _Mapping]] = ..., transactions: _Optional[_Iterable[_Union[FoundTransaction, _Mapping]]] = ..., problem: _Optional[str] = ...) -> None: ...

class RestoreHold(_message.Message):
    __slots__ = ("active", "cause", "since", "until_slot", "ended_at", "released_by", "release_reason")
    ACTIVE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_SLOT_FIELD_NUMBER: _ClassVar[int]
    ENDED_AT_FIELD_NUMBER: _ClassVar[int]
    RELEASED_BY_FIELD_NUMBER: _ClassVar[int]
    RELEASE_REASON_FIELD_NUMBER: _ClassVar[int]
    active: bool
    cause: str
    since: _timestamp_pb2.Timestamp
    until_slot: int
    ended_at: _timestamp_pb2.Timestamp
    released_by: str
    release_reason: str
    def __init__(self, active: _Optional[bool] = ..., cause: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until_slot: _Optional[int] = ..., ended_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., released_by: _Optional[str] = ..., release_reason: _Optional[str] = ...) -> None: ...

class FoundTransaction(_message.Message):
    __slots__ = ("transaction_hash", "wallet", "block_height", "run_id", "holds_wallet")
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    WALLET_FIELD_NUMBER: _ClassVar[int]
    BLOCK_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    HOLDS_WALLET_FIELD_NUMBER: _ClassVar[int]
    transaction_hash: str
    wallet: str
    block_height: int
    run_id: str
    holds_wallet: bool
    def __init__(self, transaction_hash: _Optional[str] = ..., wallet: _Optional[str] = ..., block_height: _Optional[int] = ..., run_id: _Optional[str] = ..., holds_wallet: _Optional[bool] = ...) -> None: ...
