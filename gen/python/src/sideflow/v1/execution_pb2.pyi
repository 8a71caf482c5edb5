import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from sideflow.v1 import run_state_pb2 as _run_state_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StepStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STEP_STATUS_UNSPECIFIED: _ClassVar[StepStatus]
    STEP_STATUS_PENDING: _ClassVar[StepStatus]
    STEP_STATUS_IN_PROGRESS: _ClassVar[StepStatus]
    STEP_STATUS_COMPLETED: _ClassVar[StepStatus]
    STEP_STATUS_FAILED: _ClassVar[StepStatus]
    STEP_STATUS_CANCELLED: _ClassVar[StepStatus]

class AttemptState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ATTEMPT_STATE_UNSPECIFIED: _ClassVar[AttemptState]
    ATTEMPT_STATE_BUILT: _ClassVar[AttemptState]
    ATTEMPT_STATE_SIGNED: _ClassVar[AttemptState]
    ATTEMPT_STATE_SUBMITTING: _ClassVar[AttemptState]
    ATTEMPT_STATE_SUBMITTED: _ClassVar[AttemptState]
    ATTEMPT_STATE_IN_BLOCK: _ClassVar[AttemptState]
    ATTEMPT_STATE_CONFIRMED: _ClassVar[AttemptState]
    ATTEMPT_STATE_ROLLED_BACK: _ClassVar[AttemptState]
    ATTEMPT_STATE_SUPERSEDED: _ClassVar[AttemptState]
    ATTEMPT_STATE_RECOVERY_REQUIRED: _ClassVar[AttemptState]
    ATTEMPT_STATE_FAILED: _ClassVar[AttemptState]
    ATTEMPT_STATE_CANCELLED: _ClassVar[AttemptState]

class Settlement(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SETTLEMENT_UNSPECIFIED: _ClassVar[Settlement]
    SETTLEMENT_INCLUDED: _ClassVar[Settlement]
    SETTLEMENT_EXPIRED: _ClassVar[Settlement]
    SETTLEMENT_CONFLICTED: _ClassVar[Settlement]
    SETTLEMENT_ABANDONED: _ClassVar[Settlement]

class ErrorCategory(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ERROR_CATEGORY_UNSPECIFIED: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_VALIDATION: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_POLICY: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_RESOURCE: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_BUILD: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_SIGN: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_SUBMISSION: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_NETWORK: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_BACKEND_UNAVAILABLE: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_CONFIRMATION: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_ROLLBACK: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_PERSISTENCE: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_RECOVERY: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_CANCELLATION: _ClassVar[ErrorCategory]
    ERROR_CATEGORY_INTERNAL: _ClassVar[ErrorCategory]
STEP_STATUS_UNSPECIFIED: StepStatus
STEP_STATUS_PENDING: StepStatus
STEP_STATUS_IN_PROGRESS: StepStatus
STEP_STATUS_COMPLETED: StepStatus
STEP_STATUS_FAILED: StepStatus
STEP_STATUS_CANCELLED: StepStatus
ATTEMPT_STATE_UNSPECIFIED: AttemptState
ATTEMPT_STATE_BUILT: AttemptState
ATTEMPT_STATE_SIGNED: AttemptState
ATTEMPT_STATE_SUBMITTING: AttemptState
ATTEMPT_STATE_SUBMITTED: AttemptState
ATTEMPT_STATE_IN_BLOCK: AttemptState
ATTEMPT_STATE_CONFIRMED: AttemptState
ATTEMPT_STATE_ROLLED_BACK: AttemptState
ATTEMPT_STATE_SUPERSEDED: AttemptState
ATTEMPT_STATE_RECOVERY_REQUIRED: AttemptState
ATTEMPT_STATE_FAILED: AttemptState
ATTEMPT_STATE_CANCELLED: AttemptState
SETTLEMENT_UNSPECIFIED: Settlement
SETTLEMENT_INCLUDED: Settlement
SETTLEMENT_EXPIRED: Settlement
SETTLEMENT_CONFLICTED: Settlement
SETTLEMENT_ABANDONED: Settlement
ERROR_CATEGORY_UNSPECIFIED: ErrorCategory
ERROR_CATEGORY_VALIDATION: ErrorCategory
ERROR_CATEGORY_POLICY: ErrorCategory
ERROR_CATEGORY_RESOURCE: ErrorCategory
ERROR_CATEGORY_BUILD: ErrorCategory
ERROR_CATEGORY_SIGN: ErrorCategory
ERROR_CATEGORY_SUBMISSION: ErrorCategory
ERROR_CATEGORY_NETWORK: ErrorCategory
ERROR_CATEGORY_BACKEND_UNAVAILABLE: ErrorCategory
ERROR_CATEGORY_CONFIRMATION: ErrorCategory
ERROR_CATEGORY_ROLLBACK: ErrorCategory
ERROR_CATEGORY_PERSISTENCE: ErrorCategory
ERROR_CATEGORY_RECOVERY: ErrorCategory
ERROR_CATEGORY_CANCELLATION: ErrorCategory
ERROR_CATEGORY_INTERNAL: ErrorCategory

class ExecutionResult(_message.Message):
    __slots__ = ("execution_id", "definition_fingerprint", "state", "steps", "attempts", "error", "started_at", "completed_at", "diagnostics")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    STARTED_AT_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_AT_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    definition_fingerprint: str
    state: _run_state_pb2.RunState
    steps: _containers.RepeatedCompositeFieldContainer[StepResult]
    attempts: _containers.RepeatedCompositeFieldContainer[Attempt]
    error: ExecutionError
    started_at: _timestamp_pb2.Timestamp
    completed_at: _timestamp_pb2.Timestamp
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    def __init__(self, execution_id: _Optional[str] = ..., definition_fingerprint: _Optional[str] = ..., state: _Optional[_Union[_run_state_pb2.RunState, str]] = ..., steps: _Optional[_Iterable[_Union[StepResult, _Mapping]]] = ..., attempts: _Optional[_Iterable[_Union[Attempt, _Mapping]]] = ..., error: _Optional[_Union[ExecutionError, _Mapping]] = ..., started_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., completed_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class StepResult(_message.Message):
    __slots__ = ("step_id", "status", "transaction_hash", "produced_utxos", "spent_inputs", "observed_at", "error")
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    PRODUCED_UTXOS_FIELD_NUMBER: _ClassVar[int]
    SPENT_INPUTS_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_AT_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    step_id: str
    status: StepStatus
    transaction_hash: str
    produced_utxos: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Utxo]
    spent_inputs: _containers.RepeatedCompositeFieldContainer[_chain_pb2.OutputRef]
    observed_at: _timestamp_pb2.Timestamp
    error: ExecutionError
    def __init__(self, step_id: _Optional[str] = ..., status: _Optional[_Union[StepStatus, str]] = ..., transaction_hash: _Optional[str] = ..., produced_utxos: _Optional[_Iterable[_Union[_chain_pb2.Utxo, _Mapping]]] = ..., spent_inputs: _Optional[_Iterable[_Union[_chain_pb2.OutputRef, _Mapping]]] = ..., observed_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., error: _Optional[_Union[ExecutionError, _Mapping]] = ...) -> None: ...

class Attempt(_message.Message):
    __slots__ = ("step_id", "attempt_number", "state", "transaction_hash", "settlement", "payload_sha256", "valid_from_slot", "valid_to_slot", "inputs", "inclusions", "error_code", "fee_lovelace")
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENT_FIELD_NUMBER: _ClassVar[int]
    PAYLOAD_SHA256_FIELD_NUMBER: _ClassVar[int]
    VALID_FROM_SLOT_FIELD_NUMBER: _ClassVar[int]
    VALID_TO_SLOT_FIELD_NUMBER: _ClassVar[int]
    INPUTS_FIELD_NUMBER: _ClassVar[int]
    INCLUSIONS_FIELD_NUMBER: _ClassVar[int]
    ERROR_CODE_FIELD_NUMBER: _ClassVar[int]
    FEE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    step_id: str
    attempt_number: int
    state: AttemptState
    transaction_hash: str
    settlement: Settlement
    payload_sha256: str
    valid_from_slot: int
    valid_to_slot: int
    inputs: _containers.RepeatedCompositeFieldContainer[_chain_pb2.OutputRef]
    inclusions: _containers.RepeatedCompositeFieldContainer[Inclusion]
    error_code: str
    fee_lovelace: int
    def __init__(self, step_id: _Optional[str] = ..., attempt_number: _Optional[int] = ..., state: _Optional[_Union[AttemptState, str]] = ..., transaction_hash: _Optional[str] = ..., settlement: _Optional[_Union[Settlement, str]] = ..., payload_sha256: _Optional[str] = ..., valid_from_slot: _Optional[int] = ..., valid_to_slot: _Optional[int] = ..., inputs: _Optional[_Iterable[_Union[_chain_pb2.OutputRef, _Mapping]]] = ..., inclusions: _Optional[_Iterable[_Union[Inclusion, _Mapping]]] = ..., error_code: _Optional[str] = ..., fee_lovelace: _Optional[int] = ...) -> None: ...

class Inclusion(_message.Message):
    __slots__ = ("block", "observed_at", "rolled_back")
    BLOCK_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_AT_FIELD_NUMBER: _ClassVar[int]
    ROLLED_BACK_FIELD_NUMBER: _ClassVar[int]
    block: _chain_pb2.BlockRef
    observed_at: _timestamp_pb2.Timestamp
    rolled_back: bool
    def __init__(self, block: _Optional[_Union[_chain_pb2.BlockRef, _Mapping]] = ..., observed_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., rolled_back: _Optional[bool] = ...) -> None: ...

class ExecutionError(_message.Message):
    __slots__ = ("code", "category", "message", "step_id", "retryable")
    CODE_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    RETRYABLE_FIELD_NUMBER: _ClassVar[int]
    code: str
    category: ErrorCategory
    message: str
    step_id: str
    retryable: bool
    def __init__(self, code: _Optional[str] = ..., category: _Optional[_Union[ErrorCategory, str]] = ..., message: _Optional[str] = ..., step_id: _Optional[str] = ..., retryable: _Optional[bool] = ...) -> None: ...
