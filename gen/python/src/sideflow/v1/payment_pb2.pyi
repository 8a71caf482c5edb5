import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from sideflow.v1 import payout_pb2 as _payout_pb2
from sideflow.v1 import run_state_pb2 as _run_state_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Payment(_message.Message):
    __slots__ = ("run_id", "from_ref", "state", "receipt", "live_attempts", "error_code", "error_message")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    LIVE_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_CODE_FIELD_NUMBER: _ClassVar[int]
    ERROR_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    from_ref: str
    state: _run_state_pb2.RunState
    receipt: _payout_pb2.Receipt
    live_attempts: _containers.RepeatedScalarFieldContainer[str]
    error_code: str
    error_message: str
    def __init__(self, run_id: _Optional[str] = ..., from_ref: _Optional[str] = ..., state: _Optional[_Union[_run_state_pb2.RunState, str]] = ..., receipt: _Optional[_Union[_payout_pb2.Receipt, _Mapping]] = ..., live_attempts: _Optional[_Iterable[str]] = ..., error_code: _Optional[str] = ..., error_message: _Optional[str] = ...) -> None: ...

class SendPaymentRequest(_message.Message):
    __slots__ = ("from_ref", "item", "wait", "actor", "reason", "labels")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    item: _payout_pb2.PayoutItem
    wait: _duration_pb2.Duration
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    def __init__(self, from_ref: _Optional[str] = ..., item: _Optional[_Union[_payout_pb2.PayoutItem, _Mapping]] = ..., wait: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class SendPaymentResponse(_message.Message):
    __slots__ = ("payment", "created")
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    payment: Payment
    created: bool
    def __init__(self, payment: _Optional[_Union[Payment, _Mapping]] = ..., created: _Optional[bool] = ...) -> None: ...

class SendPaymentsRequest(_message.Message):
    __slots__ = ("from_ref", "items", "actor", "reason", "labels")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    items: _containers.RepeatedCompositeFieldContainer[_payout_pb2.PayoutItem]
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    def __init__(self, from_ref: _Optional[str] = ..., items: _Optional[_Iterable[_Union[_payout_pb2.PayoutItem, _Mapping]]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class SendPaymentsResponse(_message.Message):
    __slots__ = ("payments", "problems")
    PAYMENTS_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    payments: _containers.RepeatedCompositeFieldContainer[Payment]
    problems: _containers.RepeatedCompositeFieldContainer[_payout_pb2.ItemProblem]
    def __init__(self, payments: _Optional[_Iterable[_Union[Payment, _Mapping]]] = ..., problems: _Optional[_Iterable[_Union[_payout_pb2.ItemProblem, _Mapping]]] = ...) -> None: ...

class GetPaymentRequest(_message.Message):
    __slots__ = ("from_ref", "id")
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    from_ref: str
    id: str
    def __init__(self, from_ref: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class GetPaymentResponse(_message.Message):
    __slots__ = ("payment",)
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    payment: Payment
    def __init__(self, payment: _Optional[_Union[Payment, _Mapping]] = ...) -> None: ...

class ListWalletEntriesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListWalletEntriesResponse(_message.Message):
    __slots__ = ("entries",)
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[WalletEntry]
    def __init__(self, entries: _Optional[_Iterable[_Union[WalletEntry, _Mapping]]] = ...) -> None: ...

class WalletEntry(_message.Message):
    __slots__ = ("ref", "address", "is_pinned_by_setting", "untrusted_names")
    REF_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    IS_PINNED_BY_SETTING_FIELD_NUMBER: _ClassVar[int]
    UNTRUSTED_NAMES_FIELD_NUMBER: _ClassVar[int]
    ref: str
    address: str
    is_pinned_by_setting: bool
    untrusted_names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, ref: _Optional[str] = ..., address: _Optional[str] = ..., is_pinned_by_setting: _Optional[bool] = ..., untrusted_names: _Optional[_Iterable[str]] = ...) -> None: ...
