import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EventType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVENT_TYPE_UNSPECIFIED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_STARTED: _ClassVar[EventType]
    EVENT_TYPE_NODE_ENTERED: _ClassVar[EventType]
    EVENT_TYPE_NODE_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_EDGE_FOLLOWED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_FAILED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_CANCELLED: _ClassVar[EventType]
    EVENT_TYPE_NODE_PARKED: _ClassVar[EventType]
    EVENT_TYPE_RETRY_SCHEDULED: _ClassVar[EventType]
    EVENT_TYPE_TASK_REMINDER: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_REOPENED: _ClassVar[EventType]
    EVENT_TYPE_TASK_CLAIMED: _ClassVar[EventType]
    EVENT_TYPE_TASK_RELEASED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_IMPORTED: _ClassVar[EventType]
    EVENT_TYPE_CHILD_STARTED: _ClassVar[EventType]
    EVENT_TYPE_NODE_TIMED_OUT: _ClassVar[EventType]
    EVENT_TYPE_ERROR_ROUTED: _ClassVar[EventType]
    EVENT_TYPE_ITEM_STARTED: _ClassVar[EventType]
    EVENT_TYPE_ITEM_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_ITEM_FAILED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_STOPPING: _ClassVar[EventType]
    EVENT_TYPE_COMPENSATION_STARTED: _ClassVar[EventType]
    EVENT_TYPE_COMPENSATION_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_COMPENSATION_FAILED: _ClassVar[EventType]
    EVENT_TYPE_TASK_ANSWERED: _ClassVar[EventType]
    EVENT_TYPE_WORKFLOW_MIGRATED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_CREATED: _ClassVar[EventType]
    EVENT_TYPE_COMPILATION_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_QUEUED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_STARTED: _ClassVar[EventType]
    EVENT_TYPE_STEP_STARTED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_PREPARED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_SUBMITTING: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_SUBMITTED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_IN_BLOCK: _ClassVar[EventType]
    EVENT_TYPE_CONFIRMATION_DEPTH_CHANGED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_CONFIRMED: _ClassVar[EventType]
    EVENT_TYPE_STEP_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_STEP_FAILED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_ROLLBACK_SUSPECTED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_ROLLED_BACK: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_FAILED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_CANCELLED: _ClassVar[EventType]
    EVENT_TYPE_RECOVERY_REQUIRED: _ClassVar[EventType]
    EVENT_TYPE_RECOVERY_STARTED: _ClassVar[EventType]
    EVENT_TYPE_RECOVERY_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_EXECUTION_RESUMED: _ClassVar[EventType]
    EVENT_TYPE_ATTEMPT_ABANDONED: _ClassVar[EventType]
    EVENT_TYPE_TRANSACTION_ADOPTED: _ClassVar[EventType]
    EVENT_TYPE_SIGNATURES_REQUESTED: _ClassVar[EventType]
    EVENT_TYPE_WITNESS_ADDED: _ClassVar[EventType]
    EVENT_TYPE_SIGNER_REFUSED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_DRAFTED: _ClassVar[EventType]
    EVENT_TYPE_ITEMS_ADDED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_SEALED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_STARTED: _ClassVar[EventType]
    EVENT_TYPE_BATCH_STARTED: _ClassVar[EventType]
    EVENT_TYPE_BATCH_PAID: _ClassVar[EventType]
    EVENT_TYPE_BATCH_UNPAID: _ClassVar[EventType]
    EVENT_TYPE_ITEMS_RETRIED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_RESUMED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_FAILED: _ClassVar[EventType]
    EVENT_TYPE_PAYOUT_CANCELLED: _ClassVar[EventType]
    EVENT_TYPE_BATCH_ROLLED_BACK: _ClassVar[EventType]
    EVENT_TYPE_QUEUE_OPENED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_QUEUED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_BATCHED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_BUILT: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_CANCEL_REQUESTED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_RESUMED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_ROLLED_BACK: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_FAILED: _ClassVar[EventType]
    EVENT_TYPE_PAYMENT_CANCELLED: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_STARTED: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_CREDITED: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_ROLLED_BACK: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_COMPLETED: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_FAILED: _ClassVar[EventType]
    EVENT_TYPE_DEPOSIT_CANCELLED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_ADDED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_RUN_STARTED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_TIME_SKIPPED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_PAUSED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_RESUMED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_TRIGGERED: _ClassVar[EventType]
    EVENT_TYPE_SCHEDULE_REMOVED: _ClassVar[EventType]
    EVENT_TYPE_ATTENTION_NEEDED: _ClassVar[EventType]
    EVENT_TYPE_ATTENTION_ENDED: _ClassVar[EventType]
    EVENT_TYPE_ATTENTION_DISMISSED: _ClassVar[EventType]
EVENT_TYPE_UNSPECIFIED: EventType
EVENT_TYPE_WORKFLOW_STARTED: EventType
EVENT_TYPE_NODE_ENTERED: EventType
EVENT_TYPE_NODE_COMPLETED: EventType
EVENT_TYPE_EDGE_FOLLOWED: EventType
EVENT_TYPE_WORKFLOW_COMPLETED: EventType
EVENT_TYPE_WORKFLOW_FAILED: EventType
EVENT_TYPE_WORKFLOW_CANCELLED: EventType
EVENT_TYPE_NODE_PARKED: EventType
EVENT_TYPE_RETRY_SCHEDULED: EventType
EVENT_TYPE_TASK_REMINDER: EventType
EVENT_TYPE_WORKFLOW_REOPENED: EventType
EVENT_TYPE_TASK_CLAIMED: EventType
EVENT_TYPE_TASK_RELEASED: EventType
EVENT_TYPE_WORKFLOW_IMPORTED: EventType
EVENT_TYPE_CHILD_STARTED: EventType
EVENT_TYPE_NODE_TIMED_OUT: EventType
EVENT_TYPE_ERROR_ROUTED: EventType
EVENT_TYPE_ITEM_STARTED: EventType
EVENT_TYPE_ITEM_COMPLETED: EventType
EVENT_TYPE_ITEM_FAILED: EventType
EVENT_TYPE_WORKFLOW_STOPPING: EventType
EVENT_TYPE_COMPENSATION_STARTED: EventType
EVENT_TYPE_COMPENSATION_COMPLETED: EventType
EVENT_TYPE_COMPENSATION_FAILED: EventType
EVENT_TYPE_TASK_ANSWERED: EventType
EVENT_TYPE_WORKFLOW_MIGRATED: EventType
EVENT_TYPE_EXECUTION_CREATED: EventType
EVENT_TYPE_COMPILATION_COMPLETED: EventType
EVENT_TYPE_EXECUTION_QUEUED: EventType
EVENT_TYPE_EXECUTION_STARTED: EventType
EVENT_TYPE_STEP_STARTED: EventType
EVENT_TYPE_TRANSACTION_PREPARED: EventType
EVENT_TYPE_TRANSACTION_SUBMITTING: EventType
EVENT_TYPE_TRANSACTION_SUBMITTED: EventType
EVENT_TYPE_TRANSACTION_IN_BLOCK: EventType
EVENT_TYPE_CONFIRMATION_DEPTH_CHANGED: EventType
EVENT_TYPE_TRANSACTION_CONFIRMED: EventType
EVENT_TYPE_STEP_COMPLETED: EventType
EVENT_TYPE_STEP_FAILED: EventType
EVENT_TYPE_TRANSACTION_ROLLBACK_SUSPECTED: EventType
EVENT_TYPE_TRANSACTION_ROLLED_BACK: EventType
EVENT_TYPE_EXECUTION_COMPLETED: EventType
EVENT_TYPE_EXECUTION_FAILED: EventType
EVENT_TYPE_EXECUTION_CANCELLED: EventType
EVENT_TYPE_RECOVERY_REQUIRED: EventType
EVENT_TYPE_RECOVERY_STARTED: EventType
EVENT_TYPE_RECOVERY_COMPLETED: EventType
EVENT_TYPE_EXECUTION_RESUMED: EventType
EVENT_TYPE_ATTEMPT_ABANDONED: EventType
EVENT_TYPE_TRANSACTION_ADOPTED: EventType
EVENT_TYPE_SIGNATURES_REQUESTED: EventType
EVENT_TYPE_WITNESS_ADDED: EventType
EVENT_TYPE_SIGNER_REFUSED: EventType
EVENT_TYPE_PAYOUT_DRAFTED: EventType
EVENT_TYPE_ITEMS_ADDED: EventType
EVENT_TYPE_PAYOUT_SEALED: EventType
EVENT_TYPE_PAYOUT_STARTED: EventType
EVENT_TYPE_BATCH_STARTED: EventType
EVENT_TYPE_BATCH_PAID: EventType
EVENT_TYPE_BATCH_UNPAID: EventType
EVENT_TYPE_ITEMS_RETRIED: EventType
EVENT_TYPE_PAYOUT_RESUMED: EventType
EVENT_TYPE_PAYOUT_COMPLETED: EventType
EVENT_TYPE_PAYOUT_FAILED: EventType
EVENT_TYPE_PAYOUT_CANCELLED: EventType
EVENT_TYPE_BATCH_ROLLED_BACK: EventType
EVENT_TYPE_QUEUE_OPENED: EventType
EVENT_TYPE_PAYMENT_QUEUED: EventType
EVENT_TYPE_PAYMENT_BATCHED: EventType
EVENT_TYPE_PAYMENT_BUILT: EventType
EVENT_TYPE_PAYMENT_CANCEL_REQUESTED: EventType
EVENT_TYPE_PAYMENT_RESUMED: EventType
EVENT_TYPE_PAYMENT_ROLLED_BACK: EventType
EVENT_TYPE_PAYMENT_COMPLETED: EventType
EVENT_TYPE_PAYMENT_FAILED: EventType
EVENT_TYPE_PAYMENT_CANCELLED: EventType
EVENT_TYPE_DEPOSIT_STARTED: EventType
EVENT_TYPE_DEPOSIT_CREDITED: EventType
EVENT_TYPE_DEPOSIT_ROLLED_BACK: EventType
EVENT_TYPE_DEPOSIT_COMPLETED: EventType
EVENT_TYPE_DEPOSIT_FAILED: EventType
EVENT_TYPE_DEPOSIT_CANCELLED: EventType
EVENT_TYPE_SCHEDULE_ADDED: EventType
EVENT_TYPE_SCHEDULE_RUN_STARTED: EventType
EVENT_TYPE_SCHEDULE_TIME_SKIPPED: EventType
EVENT_TYPE_SCHEDULE_PAUSED: EventType
EVENT_TYPE_SCHEDULE_RESUMED: EventType
EVENT_TYPE_SCHEDULE_TRIGGERED: EventType
EVENT_TYPE_SCHEDULE_REMOVED: EventType
EVENT_TYPE_ATTENTION_NEEDED: EventType
EVENT_TYPE_ATTENTION_ENDED: EventType
EVENT_TYPE_ATTENTION_DISMISSED: EventType

class RunEvent(_message.Message):
    __slots__ = ("run_id", "sequence", "type", "time", "node_id", "visit_id", "edge_id", "step_id", "transaction_hash", "details_json", "actor", "reason", "token_name")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    EDGE_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    DETAILS_JSON_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TOKEN_NAME_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    sequence: int
    type: EventType
    time: _timestamp_pb2.Timestamp
    node_id: str
    visit_id: str
    edge_id: str
    step_id: str
    transaction_hash: str
    details_json: str
    actor: str
    reason: str
    token_name: str
    def __init__(self, run_id: _Optional[str] = ..., sequence: _Optional[int] = ..., type: _Optional[_Union[EventType, str]] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., node_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., edge_id: _Optional[str] = ..., step_id: _Optional[str] = ..., transaction_hash: _Optional[str] = ..., details_json: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., token_name: _Optional[str] = ...) -> None: ...

class ReadEventsRequest(_message.Message):
    __slots__ = ("run_id", "after_sequence", "page_size", "after_time")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    AFTER_TIME_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    after_sequence: int
    page_size: int
    after_time: _timestamp_pb2.Timestamp
    def __init__(self, run_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., page_size: _Optional[int] = ..., after_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReadEventsResponse(_message.Message):
    __slots__ = ("events", "next_after_sequence")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[RunEvent]
    next_after_sequence: int
    def __init__(self, events: _Optional[_Iterable[_Union[RunEvent, _Mapping]]] = ..., next_after_sequence: _Optional[int] = ...) -> None: ...

class StreamRunEventsRequest(_message.Message):
    __slots__ = ("run_id", "after_sequence", "after_time")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    AFTER_TIME_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    after_sequence: int
    after_time: _timestamp_pb2.Timestamp
    def __init__(self, run_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., after_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class StreamRunEventsResponse(_message.Message):
    __slots__ = ("events",)
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[RunEvent]
    def __init__(self, events: _Optional[_Iterable[_Union[RunEvent, _Mapping]]] = ...) -> None: ...

class StreamAllEventsRequest(_message.Message):
    __slots__ = ("cursor", "from_now")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    FROM_NOW_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    from_now: bool
    def __init__(self, cursor: _Optional[str] = ..., from_now: _Optional[bool] = ...) -> None: ...

class StreamAllEventsResponse(_message.Message):
    __slots__ = ("events", "cursor")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[RunEvent]
    cursor: str
    def __init__(self, events: _Optional[_Iterable[_Union[RunEvent, _Mapping]]] = ..., cursor: _Optional[str] = ...) -> None: ...

class WatchChangesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class WatchChangesResponse(_message.Message):
    __slots__ = ("version", "time", "takes_writes", "payments_held")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    TAKES_WRITES_FIELD_NUMBER: _ClassVar[int]
    PAYMENTS_HELD_FIELD_NUMBER: _ClassVar[int]
    version: str
    time: _timestamp_pb2.Timestamp
    takes_writes: bool
    payments_held: bool
    def __init__(self, version: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., takes_writes: _Optional[bool] = ..., payments_held: _Optional[bool] = ...) -> None: ...

class CompactEventsRequest(_message.Message):
    __slots__ = ("run_id", "through_sequence", "actor", "reason")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    THROUGH_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    through_sequence: int
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., through_sequence: _Optional[int] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class CompactEventsResponse(_message.Message):
    __slots__ = ("compacted_through",)
    COMPACTED_THROUGH_FIELD_NUMBER: _ClassVar[int]
    compacted_through: int
    def __init__(self, compacted_through: _Optional[int] = ...) -> None: ...
