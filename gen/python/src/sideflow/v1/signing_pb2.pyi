import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import host_pb2 as _host_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SigningState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SIGNING_STATE_UNSPECIFIED: _ClassVar[SigningState]
    SIGNING_STATE_MISSING: _ClassVar[SigningState]
    SIGNING_STATE_SIGNED: _ClassVar[SigningState]
    SIGNING_STATE_REFUSED: _ClassVar[SigningState]

class WitnessOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    WITNESS_OUTCOME_UNSPECIFIED: _ClassVar[WitnessOutcome]
    WITNESS_OUTCOME_ADDED: _ClassVar[WitnessOutcome]
    WITNESS_OUTCOME_REPEATED: _ClassVar[WitnessOutcome]
    WITNESS_OUTCOME_NOT_NEEDED: _ClassVar[WitnessOutcome]
SIGNING_STATE_UNSPECIFIED: SigningState
SIGNING_STATE_MISSING: SigningState
SIGNING_STATE_SIGNED: SigningState
SIGNING_STATE_REFUSED: SigningState
WITNESS_OUTCOME_UNSPECIFIED: WitnessOutcome
WITNESS_OUTCOME_ADDED: WitnessOutcome
WITNESS_OUTCOME_REPEATED: WitnessOutcome
WITNESS_OUTCOME_NOT_NEEDED: WitnessOutcome

class WaitingBody(_message.Message):
    __slots__ = ("execution_id", "step_id", "attempt_number", "transaction_hash", "cbor_hex", "summary", "valid_to_slot", "expires_at", "needs", "parties")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    CBOR_HEX_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    VALID_TO_SLOT_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    PARTIES_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    step_id: str
    attempt_number: int
    transaction_hash: str
    cbor_hex: str
    summary: str
    valid_to_slot: int
    expires_at: _timestamp_pb2.Timestamp
    needs: str
    parties: _containers.RepeatedCompositeFieldContainer[SigningParty]
    def __init__(self, execution_id: _Optional[str] = ..., step_id: _Optional[str] = ..., attempt_number: _Optional[int] = ..., transaction_hash: _Optional[str] = ..., cbor_hex: _Optional[str] = ..., summary: _Optional[str] = ..., valid_to_slot: _Optional[int] = ..., expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., needs: _Optional[str] = ..., parties: _Optional[_Iterable[_Union[SigningParty, _Mapping]]] = ...) -> None: ...

class SigningParty(_message.Message):
    __slots__ = ("ref", "key_hash", "state", "refusal")
    REF_FIELD_NUMBER: _ClassVar[int]
    KEY_HASH_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    ref: str
    key_hash: str
    state: SigningState
    refusal: str
    def __init__(self, ref: _Optional[str] = ..., key_hash: _Optional[str] = ..., state: _Optional[_Union[SigningState, str]] = ..., refusal: _Optional[str] = ...) -> None: ...

class ListWaitingBodiesRequest(_message.Message):
    __slots__ = ("run_id",)
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    def __init__(self, run_id: _Optional[str] = ...) -> None: ...

class ListWaitingBodiesResponse(_message.Message):
    __slots__ = ("bodies", "has_more")
    BODIES_FIELD_NUMBER: _ClassVar[int]
    HAS_MORE_FIELD_NUMBER: _ClassVar[int]
    bodies: _containers.RepeatedCompositeFieldContainer[WaitingBody]
    has_more: bool
    def __init__(self, bodies: _Optional[_Iterable[_Union[WaitingBody, _Mapping]]] = ..., has_more: _Optional[bool] = ...) -> None: ...

class AddWitnessRequest(_message.Message):
    __slots__ = ("run_id", "witness", "actor", "reason")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    run_id: str
    witness: _host_pb2.Witness
    actor: str
    reason: str
    def __init__(self, run_id: _Optional[str] = ..., witness: _Optional[_Union[_host_pb2.Witness, _Mapping]] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class AddWitnessResponse(_message.Message):
    __slots__ = ("outcome", "execution_id", "transaction_hash", "key_hash", "body")
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_HASH_FIELD_NUMBER: _ClassVar[int]
    KEY_HASH_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    outcome: WitnessOutcome
    execution_id: str
    transaction_hash: str
    key_hash: str
    body: WaitingBody
    def __init__(self, outcome: _Optional[_Union[WitnessOutcome, str]] = ..., execution_id: _Optional[str] = ..., transaction_hash: _Optional[str] = ..., key_hash: _Optional[str] = ..., body: _Optional[_Union[WaitingBody, _Mapping]] = ...) -> None: ...
