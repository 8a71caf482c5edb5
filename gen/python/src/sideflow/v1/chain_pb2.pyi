from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ScriptLanguage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCRIPT_LANGUAGE_UNSPECIFIED: _ClassVar[ScriptLanguage]
    SCRIPT_LANGUAGE_NATIVE: _ClassVar[ScriptLanguage]
    SCRIPT_LANGUAGE_PLUTUS_V1: _ClassVar[ScriptLanguage]
    SCRIPT_LANGUAGE_PLUTUS_V2: _ClassVar[ScriptLanguage]
    SCRIPT_LANGUAGE_PLUTUS_V3: _ClassVar[ScriptLanguage]
SCRIPT_LANGUAGE_UNSPECIFIED: ScriptLanguage
SCRIPT_LANGUAGE_NATIVE: ScriptLanguage
SCRIPT_LANGUAGE_PLUTUS_V1: ScriptLanguage
SCRIPT_LANGUAGE_PLUTUS_V2: ScriptLanguage
SCRIPT_LANGUAGE_PLUTUS_V3: ScriptLanguage

class Amount(_message.Message):
    __slots__ = ("unit", "quantity")
    UNIT_FIELD_NUMBER: _ClassVar[int]
    QUANTITY_FIELD_NUMBER: _ClassVar[int]
    unit: str
    quantity: int
    def __init__(self, unit: _Optional[str] = ..., quantity: _Optional[int] = ...) -> None: ...

class OutputRef(_message.Message):
    __slots__ = ("tx_hash", "output_index")
    TX_HASH_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_INDEX_FIELD_NUMBER: _ClassVar[int]
    tx_hash: str
    output_index: int
    def __init__(self, tx_hash: _Optional[str] = ..., output_index: _Optional[int] = ...) -> None: ...

class Utxo(_message.Message):
    __slots__ = ("tx_hash", "output_index", "address", "amounts", "datum_hash", "inline_datum_hex", "reference_script_hash")
    TX_HASH_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_INDEX_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    AMOUNTS_FIELD_NUMBER: _ClassVar[int]
    DATUM_HASH_FIELD_NUMBER: _ClassVar[int]
    INLINE_DATUM_HEX_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_SCRIPT_HASH_FIELD_NUMBER: _ClassVar[int]
    tx_hash: str
    output_index: int
    address: str
    amounts: _containers.RepeatedCompositeFieldContainer[Amount]
    datum_hash: str
    inline_datum_hex: str
    reference_script_hash: str
    def __init__(self, tx_hash: _Optional[str] = ..., output_index: _Optional[int] = ..., address: _Optional[str] = ..., amounts: _Optional[_Iterable[_Union[Amount, _Mapping]]] = ..., datum_hash: _Optional[str] = ..., inline_datum_hex: _Optional[str] = ..., reference_script_hash: _Optional[str] = ...) -> None: ...

class Script(_message.Message):
    __slots__ = ("language", "cbor_hex")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CBOR_HEX_FIELD_NUMBER: _ClassVar[int]
    language: ScriptLanguage
    cbor_hex: str
    def __init__(self, language: _Optional[_Union[ScriptLanguage, str]] = ..., cbor_hex: _Optional[str] = ...) -> None: ...

class BlockRef(_message.Message):
    __slots__ = ("hash", "height", "slot")
    HASH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    hash: str
    height: int
    slot: int
    def __init__(self, hash: _Optional[str] = ..., height: _Optional[int] = ..., slot: _Optional[int] = ...) -> None: ...
