from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class GetAccessRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetAccessResponse(_message.Message):
    __slots__ = ("token_name", "role", "allowed_methods")
    TOKEN_NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_METHODS_FIELD_NUMBER: _ClassVar[int]
    token_name: str
    role: str
    allowed_methods: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, token_name: _Optional[str] = ..., role: _Optional[str] = ..., allowed_methods: _Optional[_Iterable[str]] = ...) -> None: ...
