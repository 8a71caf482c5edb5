import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Deposit(_message.Message):
    __slots__ = ("address", "memo", "since", "expected", "received", "credits", "error_code", "error_message")
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    MEMO_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_FIELD_NUMBER: _ClassVar[int]
    CREDITS_FIELD_NUMBER: _ClassVar[int]
    ERROR_CODE_FIELD_NUMBER: _ClassVar[int]
    ERROR_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    address: str
    memo: str
    since: _timestamp_pb2.Timestamp
    expected: Funds
    received: Funds
    credits: _containers.RepeatedCompositeFieldContainer[Credit]
    error_code: str
    error_message: str
    def __init__(self, address: _Optional[str] = ..., memo: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., expected: _Optional[_Union[Funds, _Mapping]] = ..., received: _Optional[_Union[Funds, _Mapping]] = ..., credits: _Optional[_Iterable[_Union[Credit, _Mapping]]] = ..., error_code: _Optional[str] = ..., error_message: _Optional[str] = ...) -> None: ...

class Credit(_message.Message):
    __slots__ = ("transaction_hash", "output_index", "value", "block_height", "rolled_back")
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_INDEX_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    BLOCK_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ROLLED_BACK_FIELD_NUMBER: _ClassVar[int]
    transaction_hash: str
    output_index: int
    value: Funds
    block_height: int
    rolled_back: bool
    def __init__(self, transaction_hash: _Optional[str] = ..., output_index: _Optional[int] = ..., value: _Optional[_Union[Funds, _Mapping]] = ..., block_height: _Optional[int] = ..., rolled_back: _Optional[bool] = ...) -> None: ...

class Funds(_message.Message):
    __slots__ = ("lovelace", "tokens")
    class TokensEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    LOVELACE_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    lovelace: int
    tokens: _containers.ScalarMap[str, str]
    def __init__(self, lovelace: _Optional[int] = ..., tokens: _Optional[_Mapping[str, str]] = ...) -> None: ...
