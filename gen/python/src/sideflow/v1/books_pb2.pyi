import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import deposit_pb2 as _deposit_pb2
from sideflow.v1 import payout_pb2 as _payout_pb2
from sideflow.v1 import run_pb2 as _run_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetBalanceRequest(_message.Message):
    __slots__ = ("ref",)
    REF_FIELD_NUMBER: _ClassVar[int]
    ref: str
    def __init__(self, ref: _Optional[str] = ...) -> None: ...

class GetBalanceResponse(_message.Message):
    __slots__ = ("address", "held", "reserved", "outgoing", "incoming", "available", "cap_left", "cap")
    class CapLeftEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class CapEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    HELD_FIELD_NUMBER: _ClassVar[int]
    RESERVED_FIELD_NUMBER: _ClassVar[int]
    OUTGOING_FIELD_NUMBER: _ClassVar[int]
    INCOMING_FIELD_NUMBER: _ClassVar[int]
    AVAILABLE_FIELD_NUMBER: _ClassVar[int]
    CAP_LEFT_FIELD_NUMBER: _ClassVar[int]
    CAP_FIELD_NUMBER: _ClassVar[int]
    address: str
    held: _deposit_pb2.Funds
    reserved: _deposit_pb2.Funds
    outgoing: _deposit_pb2.Funds
    incoming: _deposit_pb2.Funds
    available: _deposit_pb2.Funds
    cap_left: _containers.ScalarMap[str, str]
    cap: _containers.ScalarMap[str, str]
    def __init__(self, address: _Optional[str] = ..., held: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., reserved: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., outgoing: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., incoming: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., available: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., cap_left: _Optional[_Mapping[str, str]] = ..., cap: _Optional[_Mapping[str, str]] = ...) -> None: ...

class StreamStatementRequest(_message.Message):
    __slots__ = ("ref", "since", "until")
    REF_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    ref: str
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    def __init__(self, ref: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class StreamStatementResponse(_message.Message):
    __slots__ = ("movements",)
    MOVEMENTS_FIELD_NUMBER: _ClassVar[int]
    movements: _containers.RepeatedCompositeFieldContainer[Movement]
    def __init__(self, movements: _Optional[_Iterable[_Union[Movement, _Mapping]]] = ...) -> None: ...

class Movement(_message.Message):
    __slots__ = ("time", "transaction_hash", "block_height", "counterparty", "amount", "fee_lovelace", "run_id", "item_id", "approvers")
    TIME_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    BLOCK_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    COUNTERPARTY_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    FEE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    ITEM_ID_FIELD_NUMBER: _ClassVar[int]
    APPROVERS_FIELD_NUMBER: _ClassVar[int]
    time: _timestamp_pb2.Timestamp
    transaction_hash: str
    block_height: int
    counterparty: str
    amount: _deposit_pb2.Funds
    fee_lovelace: int
    run_id: str
    item_id: str
    approvers: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., transaction_hash: _Optional[str] = ..., block_height: _Optional[int] = ..., counterparty: _Optional[str] = ..., amount: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., fee_lovelace: _Optional[int] = ..., run_id: _Optional[str] = ..., item_id: _Optional[str] = ..., approvers: _Optional[_Iterable[str]] = ...) -> None: ...

class FindPaymentsRequest(_message.Message):
    __slots__ = ("text", "limit")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    text: str
    limit: int
    def __init__(self, text: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class FindPaymentsResponse(_message.Message):
    __slots__ = ("payments", "has_more")
    PAYMENTS_FIELD_NUMBER: _ClassVar[int]
    HAS_MORE_FIELD_NUMBER: _ClassVar[int]
    payments: _containers.RepeatedCompositeFieldContainer[FoundPayment]
    has_more: bool
    def __init__(self, payments: _Optional[_Iterable[_Union[FoundPayment, _Mapping]]] = ..., has_more: _Optional[bool] = ...) -> None: ...

class FoundPayment(_message.Message):
    __slots__ = ("kind", "run_id", "name", "created_at", "from_ref", "item_id", "address", "amount", "state", "transaction_hash", "output_index", "block_height")
    KIND_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    FROM_REF_FIELD_NUMBER: _ClassVar[int]
    ITEM_ID_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_INDEX_FIELD_NUMBER: _ClassVar[int]
    BLOCK_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    kind: _run_pb2.RunKind
    run_id: str
    name: str
    created_at: _timestamp_pb2.Timestamp
    from_ref: str
    item_id: str
    address: str
    amount: _deposit_pb2.Funds
    state: _payout_pb2.ItemState
    transaction_hash: str
    output_index: int
    block_height: int
    def __init__(self, kind: _Optional[_Union[_run_pb2.RunKind, str]] = ..., run_id: _Optional[str] = ..., name: _Optional[str] = ..., created_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., from_ref: _Optional[str] = ..., item_id: _Optional[str] = ..., address: _Optional[str] = ..., amount: _Optional[_Union[_deposit_pb2.Funds, _Mapping]] = ..., state: _Optional[_Union[_payout_pb2.ItemState, str]] = ..., transaction_hash: _Optional[str] = ..., output_index: _Optional[int] = ..., block_height: _Optional[int] = ...) -> None: ...
