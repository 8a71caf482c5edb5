import datetime

from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from sideflow.v1 import execution_pb2 as _execution_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class UnknownFields(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    UNKNOWN_FIELDS_UNSPECIFIED: _ClassVar[UnknownFields]
    UNKNOWN_FIELDS_REJECT: _ClassVar[UnknownFields]
    UNKNOWN_FIELDS_WARN: _ClassVar[UnknownFields]
    UNKNOWN_FIELDS_IGNORE: _ClassVar[UnknownFields]

class StartOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    START_OUTCOME_UNSPECIFIED: _ClassVar[StartOutcome]
    START_OUTCOME_CREATED: _ClassVar[StartOutcome]
    START_OUTCOME_EXISTING: _ClassVar[StartOutcome]
    START_OUTCOME_REFUSED: _ClassVar[StartOutcome]
UNKNOWN_FIELDS_UNSPECIFIED: UnknownFields
UNKNOWN_FIELDS_REJECT: UnknownFields
UNKNOWN_FIELDS_WARN: UnknownFields
UNKNOWN_FIELDS_IGNORE: UnknownFields
START_OUTCOME_UNSPECIFIED: StartOutcome
START_OUTCOME_CREATED: StartOutcome
START_OUTCOME_EXISTING: StartOutcome
START_OUTCOME_REFUSED: StartOutcome

class RegisterTxFlowRequest(_message.Message):
    __slots__ = ("document",)
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    document: str
    def __init__(self, document: _Optional[str] = ...) -> None: ...

class RegisterTxFlowResponse(_message.Message):
    __slots__ = ("name", "digest", "diagnostics")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    name: str
    digest: str
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    def __init__(self, name: _Optional[str] = ..., digest: _Optional[str] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ...) -> None: ...

class ParseTxFlowRequest(_message.Message):
    __slots__ = ("document", "unknown_fields")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELDS_FIELD_NUMBER: _ClassVar[int]
    document: str
    unknown_fields: UnknownFields
    def __init__(self, document: _Optional[str] = ..., unknown_fields: _Optional[_Union[UnknownFields, str]] = ...) -> None: ...

class ParseTxFlowResponse(_message.Message):
    __slots__ = ("valid", "diagnostics", "name", "step_ids")
    VALID_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    STEP_IDS_FIELD_NUMBER: _ClassVar[int]
    valid: bool
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    name: str
    step_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, valid: _Optional[bool] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ..., name: _Optional[str] = ..., step_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class PreflightTxFlowRequest(_message.Message):
    __slots__ = ("name", "document", "bindings_json")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    BINDINGS_JSON_FIELD_NUMBER: _ClassVar[int]
    name: str
    document: str
    bindings_json: str
    def __init__(self, name: _Optional[str] = ..., document: _Optional[str] = ..., bindings_json: _Optional[str] = ...) -> None: ...

class PreflightTxFlowResponse(_message.Message):
    __slots__ = ("valid", "diagnostics", "definition_fingerprint", "spending_identities")
    VALID_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    SPENDING_IDENTITIES_FIELD_NUMBER: _ClassVar[int]
    valid: bool
    diagnostics: _containers.RepeatedCompositeFieldContainer[_common_pb2.Diagnostic]
    definition_fingerprint: str
    spending_identities: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, valid: _Optional[bool] = ..., diagnostics: _Optional[_Iterable[_Union[_common_pb2.Diagnostic, _Mapping]]] = ..., definition_fingerprint: _Optional[str] = ..., spending_identities: _Optional[_Iterable[str]] = ...) -> None: ...

class StartTxFlowRequest(_message.Message):
    __slots__ = ("name", "document", "bindings_json", "execution_id", "key_namespace", "key", "spending_identities", "allow_concurrent_spending", "secure_binding_refs", "retry_on_timeout", "retry_on_network_error", "wait", "actor", "reason", "labels")
    class SecureBindingRefsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    BINDINGS_JSON_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    KEY_NAMESPACE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    SPENDING_IDENTITIES_FIELD_NUMBER: _ClassVar[int]
    ALLOW_CONCURRENT_SPENDING_FIELD_NUMBER: _ClassVar[int]
    SECURE_BINDING_REFS_FIELD_NUMBER: _ClassVar[int]
    RETRY_ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    RETRY_ON_NETWORK_ERROR_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    name: str
    document: str
    bindings_json: str
    execution_id: str
    key_namespace: str
    key: str
    spending_identities: _containers.RepeatedScalarFieldContainer[str]
    allow_concurrent_spending: bool
    secure_binding_refs: _containers.ScalarMap[str, str]
    retry_on_timeout: bool
    retry_on_network_error: bool
    wait: _duration_pb2.Duration
    actor: str
    reason: str
    labels: _containers.ScalarMap[str, str]
    def __init__(self, name: _Optional[str] = ..., document: _Optional[str] = ..., bindings_json: _Optional[str] = ..., execution_id: _Optional[str] = ..., key_namespace: _Optional[str] = ..., key: _Optional[str] = ..., spending_identities: _Optional[_Iterable[str]] = ..., allow_concurrent_spending: _Optional[bool] = ..., secure_binding_refs: _Optional[_Mapping[str, str]] = ..., retry_on_timeout: _Optional[bool] = ..., retry_on_network_error: _Optional[bool] = ..., wait: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ...) -> None: ...

class StartTxFlowResponse(_message.Message):
    __slots__ = ("result", "outcome")
    RESULT_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    result: _execution_pb2.ExecutionResult
    outcome: StartOutcome
    def __init__(self, result: _Optional[_Union[_execution_pb2.ExecutionResult, _Mapping]] = ..., outcome: _Optional[_Union[StartOutcome, str]] = ...) -> None: ...

class GetExecutionRequest(_message.Message):
    __slots__ = ("execution_id",)
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    def __init__(self, execution_id: _Optional[str] = ...) -> None: ...

class GetExecutionResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: _execution_pb2.ExecutionResult
    def __init__(self, result: _Optional[_Union[_execution_pb2.ExecutionResult, _Mapping]] = ...) -> None: ...

class GetChainTipRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetChainTipResponse(_message.Message):
    __slots__ = ("network", "tip", "slot_length", "tip_time")
    NETWORK_FIELD_NUMBER: _ClassVar[int]
    TIP_FIELD_NUMBER: _ClassVar[int]
    SLOT_LENGTH_FIELD_NUMBER: _ClassVar[int]
    TIP_TIME_FIELD_NUMBER: _ClassVar[int]
    network: str
    tip: _chain_pb2.BlockRef
    slot_length: _duration_pb2.Duration
    tip_time: _timestamp_pb2.Timestamp
    def __init__(self, network: _Optional[str] = ..., tip: _Optional[_Union[_chain_pb2.BlockRef, _Mapping]] = ..., slot_length: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., tip_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetWalletRequest(_message.Message):
    __slots__ = ("ref",)
    REF_FIELD_NUMBER: _ClassVar[int]
    ref: str
    def __init__(self, ref: _Optional[str] = ...) -> None: ...

class GetWalletResponse(_message.Message):
    __slots__ = ("address", "payment_key_hashes", "lovelace", "token_count")
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_KEY_HASHES_FIELD_NUMBER: _ClassVar[int]
    LOVELACE_FIELD_NUMBER: _ClassVar[int]
    TOKEN_COUNT_FIELD_NUMBER: _ClassVar[int]
    address: str
    payment_key_hashes: _containers.RepeatedScalarFieldContainer[str]
    lovelace: int
    token_count: int
    def __init__(self, address: _Optional[str] = ..., payment_key_hashes: _Optional[_Iterable[str]] = ..., lovelace: _Optional[int] = ..., token_count: _Optional[int] = ...) -> None: ...
