import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import run_state_pb2 as _run_state_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PayoutPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PAYOUT_PHASE_UNSPECIFIED: _ClassVar[PayoutPhase]
    PAYOUT_PHASE_DRAFT: _ClassVar[PayoutPhase]
    PAYOUT_PHASE_SEALED: _ClassVar[PayoutPhase]
    PAYOUT_PHASE_EXECUTED: _ClassVar[PayoutPhase]

class MinAda(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MIN_ADA_UNSPECIFIED: _ClassVar[MinAda]
    MIN_ADA_REFUSE: _ClassVar[MinAda]
    MIN_ADA_TOP_UP: _ClassVar[MinAda]

class ItemState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ITEM_STATE_UNSPECIFIED: _ClassVar[ItemState]
    ITEM_STATE_PENDING: _ClassVar[ItemState]
    ITEM_STATE_PAID: _ClassVar[ItemState]
    ITEM_STATE_EXPIRED: _ClassVar[ItemState]
    ITEM_STATE_CANCELLED: _ClassVar[ItemState]
    ITEM_STATE_RECOVERY_REQUIRED: _ClassVar[ItemState]
    ITEM_STATE_FAILED: _ClassVar[ItemState]
PAYOUT_PHASE_UNSPECIFIED: PayoutPhase
PAYOUT_PHASE_DRAFT: PayoutPhase
PAYOUT_PHASE_SEALED: PayoutPhase
PAYOUT_PHASE_EXECUTED: PayoutPhase
MIN_ADA_UNSPECIFIED: MinAda
MIN_ADA_REFUSE: MinAda
MIN_ADA_TOP_UP: MinAda
ITEM_STATE_UNSPECIFIED: ItemState
ITEM_STATE_PENDING: ItemState
ITEM_STATE_PAID: ItemState
ITEM_STATE_EXPIRED: ItemState
ITEM_STATE_CANCELLED: ItemState
ITEM_STATE_RECOVERY_REQUIRED: ItemState
ITEM_STATE_FAILED: ItemState

class Payout(_message.Message):
    __slots__ = ("id", "state", "phase", "from_ref", "min_ada", "digest", "item_count", "counts", "totals", "transaction_count", "fee_lovelace", "live_attempts", "error_code", "error_message", "name", "paid_amounts", "owed_amounts", "cancel_message")
    ID_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    MIN_ADA_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    FEE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    LIVE_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_CODE_FIELD_NUMBER: _ClassVar[int]
    ERROR_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PAID_AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    OWED_AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    CANCEL_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    id: str
    state: _run_state_pb2.RunState
    phase: PayoutPhase
    from_ref: str
    min_ada: MinAda
    digest: str
    item_count: int
    counts: ItemCounts
    totals: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    transaction_count: int
    fee_lovelace: int
    live_attempts: _containers.RepeatedScalarFieldContainer[str]
    error_code: str
    error_message: str
    name: str
    paid_amounts: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    owed_amounts: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    cancel_message: str
    def __init__(self, id: _Optional[str] = ..., state: _Optional[_Union[_run_state_pb2.RunState, str]] = ..., phase: _Optional[_Union[PayoutPhase, str]] = ..., from_ref: _Optional[str] = ..., min_ada: _Optional[_Union[MinAda, str]] = ..., digest: _Optional[str] = ..., item_count: _Optional[int] = ..., counts: _Optional[_Union[ItemCounts, _Mapping]] = ..., totals: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., transaction_count: _Optional[int] = ..., fee_lovelace: _Optional[int] = ..., live_attempts: _Optional[_Iterable[str]] = ..., error_code: _Optional[str] = ..., error_message: _Optional[str] = ..., name: _Optional[str] = ..., paid_amounts: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., owed_amounts: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., cancel_message: _Optional[str] = ...) -> None: ...

class ItemCounts(_message.Message):
    __slots__ = ("pending", "paid", "expired", "cancelled", "recovery_required")
    PENDING_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    EXPIRED_FIELD_NUMBER: _ClassVar[int]
    CANCELLED_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_REQUIRED_FIELD_NUMBER: _ClassVar[int]
    pending: int
    paid: int
    expired: int
    cancelled: int
    recovery_required: int
    def __init__(self, pending: _Optional[int] = ..., paid: _Optional[int] = ..., expired: _Optional[int] = ..., cancelled: _Optional[int] = ..., recovery_required: _Optional[int] = ...) -> None: ...

class PayoutItem(_message.Message):
    __slots__ = ("id", "address", "amounts")
    ID_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    id: str
    address: str
    amounts: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    def __init__(self, id: _Optional[str] = ..., address: _Optional[str] = ..., amounts: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ...) -> None: ...

class DraftPayoutRequest(_message.Message):
    __slots__ = ("key", "from_ref", "min_ada", "actor", "reason", "labels", "window", "name")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    KEY_FIELD_NUMBER: _ClassVar[int]
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    MIN_ADA_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    WINDOW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    key: str
    from_ref: str
    min_ada: MinAda
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    window: _duration_pb2.Duration
    name: str
    def __init__(self, key: _Optional[str] = ..., from_ref: _Optional[str] = ..., min_ada: _Optional[_Union[MinAda, str]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., window: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., name: _Optional[str] = ...) -> None: ...

class DraftPayoutResponse(_message.Message):
    __slots__ = ("payout", "created")
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    payout: Payout
    created: bool
    def __init__(self, payout: _Optional[_Union[Payout, _Mapping]] = ..., created: _Optional[bool] = ...) -> None: ...

class AddPayoutItemsRequest(_message.Message):
    __slots__ = ("payout_id", "items", "actor", "reason")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    items: _containers.RepeatedCompositeFieldContainer[PayoutItem]
    actor: str
    reason: str
    def __init__(self, payout_id: _Optional[str] = ..., items: _Optional[_Iterable[_Union[PayoutItem, _Mapping]]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class AddPayoutItemsResponse(_message.Message):
    __slots__ = ("problems", "item_count")
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    problems: _containers.RepeatedCompositeFieldContainer[ItemProblem]
    item_count: int
    def __init__(self, problems: _Optional[_Iterable[_Union[ItemProblem, _Mapping]]] = ..., item_count: _Optional[int] = ...) -> None: ...

class ItemProblem(_message.Message):
    __slots__ = ("index", "code", "message")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    index: int
    code: str
    message: str
    def __init__(self, index: _Optional[int] = ..., code: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class SealPayoutRequest(_message.Message):
    __slots__ = ("payout_id", "item_count", "actor", "reason")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    item_count: int
    actor: str
    reason: str
    def __init__(self, payout_id: _Optional[str] = ..., item_count: _Optional[int] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class SealPayoutResponse(_message.Message):
    __slots__ = ("payout",)
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    payout: Payout
    def __init__(self, payout: _Optional[_Union[Payout, _Mapping]] = ...) -> None: ...

class PreviewPayoutRequest(_message.Message):
    __slots__ = ("payout_id",)
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    def __init__(self, payout_id: _Optional[str] = ...) -> None: ...

class PreviewPayoutResponse(_message.Message):
    __slots__ = ("digest", "item_count", "transaction_count", "fee_lovelace", "totals", "top_up_lovelace", "shortfall")
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    FEE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    TOP_UP_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    SHORTFALL_FIELD_NUMBER: _ClassVar[int]
    digest: str
    item_count: int
    transaction_count: int
    fee_lovelace: int
    totals: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    top_up_lovelace: int
    shortfall: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Amount]
    def __init__(self, digest: _Optional[str] = ..., item_count: _Optional[int] = ..., transaction_count: _Optional[int] = ..., fee_lovelace: _Optional[int] = ..., totals: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ..., top_up_lovelace: _Optional[int] = ..., shortfall: _Optional[_Iterable[_Union[_chain_pb2.Amount, _Mapping]]] = ...) -> None: ...

class DryRunPayoutRequest(_message.Message):
    __slots__ = ("from_ref", "min_ada", "items", "window")
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    MIN_ADA_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    WINDOW_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    min_ada: MinAda
    items: _containers.RepeatedCompositeFieldContainer[PayoutItem]
    window: _duration_pb2.Duration
    def __init__(self, from_ref: _Optional[str] = ..., min_ada: _Optional[_Union[MinAda, str]] = ..., items: _Optional[_Iterable[_Union[PayoutItem, _Mapping]]] = ..., window: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class DryRunPayoutResponse(_message.Message):
    __slots__ = ("problems", "preview")
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    PREVIEW_FIELD_NUMBER: _ClassVar[int]
    problems: _containers.RepeatedCompositeFieldContainer[ItemProblem]
    preview: PreviewPayoutResponse
    def __init__(self, problems: _Optional[_Iterable[_Union[ItemProblem, _Mapping]]] = ..., preview: _Optional[_Union[PreviewPayoutResponse, _Mapping]] = ...) -> None: ...

class ListEarlierItemsRequest(_message.Message):
    __slots__ = ("from_ref", "item_ids", "addresses", "page_size", "page_token")
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ITEM_IDS_FIELD_NUMBER: _ClassVar[int]
    ADDRESSES_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    item_ids: _containers.RepeatedScalarFieldContainer[str]
    addresses: _containers.RepeatedScalarFieldContainer[str]
    page_size: int
    page_token: str
    def __init__(self, from_ref: _Optional[str] = ..., item_ids: _Optional[_Iterable[str]] = ..., addresses: _Optional[_Iterable[str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListEarlierItemsResponse(_message.Message):
    __slots__ = ("payouts", "next_page_token")
    PAYOUTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    payouts: _containers.RepeatedCompositeFieldContainer[EarlierPayout]
    next_page_token: str
    def __init__(self, payouts: _Optional[_Iterable[_Union[EarlierPayout, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class EarlierPayout(_message.Message):
    __slots__ = ("payout_id", "key", "phase", "item_count", "created_at", "receipts")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    ITEM_COUNT_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    key: str
    phase: PayoutPhase
    item_count: int
    created_at: _timestamp_pb2.Timestamp
    receipts: _containers.RepeatedCompositeFieldContainer[Receipt]
    def __init__(self, payout_id: _Optional[str] = ..., key: _Optional[str] = ..., phase: _Optional[_Union[PayoutPhase, str]] = ..., item_count: _Optional[int] = ..., created_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., receipts: _Optional[_Iterable[_Union[Receipt, _Mapping]]] = ...) -> None: ...

class ExecutePayoutRequest(_message.Message):
    __slots__ = ("payout_id", "digest", "actor", "reason")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    digest: str
    actor: str
    reason: str
    def __init__(self, payout_id: _Optional[str] = ..., digest: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class ExecutePayoutResponse(_message.Message):
    __slots__ = ("payout", "started")
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    payout: Payout
    started: bool
    def __init__(self, payout: _Optional[_Union[Payout, _Mapping]] = ..., started: _Optional[bool] = ...) -> None: ...

class GetPayoutRequest(_message.Message):
    __slots__ = ("payout_id",)
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    def __init__(self, payout_id: _Optional[str] = ...) -> None: ...

class GetPayoutResponse(_message.Message):
    __slots__ = ("payout",)
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    payout: Payout
    def __init__(self, payout: _Optional[_Union[Payout, _Mapping]] = ...) -> None: ...

class ListReceiptsRequest(_message.Message):
    __slots__ = ("payout_id", "page_size", "page_token", "states")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    page_size: int
    page_token: str
    states: _containers.RepeatedScalarFieldContainer[ItemState]
    def __init__(self, payout_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., states: _Optional[_Iterable[_Union[ItemState, str]]] = ...) -> None: ...

class ListReceiptsResponse(_message.Message):
    __slots__ = ("receipts", "next_page_token")
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    receipts: _containers.RepeatedCompositeFieldContainer[Receipt]
    next_page_token: str
    def __init__(self, receipts: _Optional[_Iterable[_Union[Receipt, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExportReceiptsRequest(_message.Message):
    __slots__ = ("page",)
    PAGE_FIELD_NUMBER: _ClassVar[int]
    page: ListReceiptsRequest
    def __init__(self, page: _Optional[_Union[ListReceiptsRequest, _Mapping]] = ...) -> None: ...

class ExportReceiptsResponse(_message.Message):
    __slots__ = ("csv", "next_page_token")
    CSV_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    csv: str
    next_page_token: str
    def __init__(self, csv: _Optional[str] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ("item", "top_up_lovelace", "state", "transaction_hash", "output_index", "block_height", "live_attempts")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    TOP_UP_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_INDEX_FIELD_NUMBER: _ClassVar[int]
    BLOCK_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LIVE_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    item: PayoutItem
    top_up_lovelace: int
    state: ItemState
    transaction_hash: str
    output_index: int
    block_height: int
    live_attempts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, item: _Optional[_Union[PayoutItem, _Mapping]] = ..., top_up_lovelace: _Optional[int] = ..., state: _Optional[_Union[ItemState, str]] = ..., transaction_hash: _Optional[str] = ..., output_index: _Optional[int] = ..., block_height: _Optional[int] = ..., live_attempts: _Optional[_Iterable[str]] = ...) -> None: ...

class RetryPayoutItemsRequest(_message.Message):
    __slots__ = ("payout_id", "item_ids", "request_id", "actor", "reason")
    PAYOUT_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_IDS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    payout_id: str
    item_ids: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    actor: str
    reason: str
    def __init__(self, payout_id: _Optional[str] = ..., item_ids: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class RetryPayoutItemsResponse(_message.Message):
    __slots__ = ("payout",)
    PAYOUT_FIELD_NUMBER: _ClassVar[int]
    payout: Payout
    def __init__(self, payout: _Optional[_Union[Payout, _Mapping]] = ...) -> None: ...
