import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sideflow.v1 import chain_pb2 as _chain_pb2
from sideflow.v1 import chain_provider_pb2 as _chain_provider_pb2
from sideflow.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ResolutionAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RESOLUTION_ACTION_UNSPECIFIED: _ClassVar[ResolutionAction]
    RESOLUTION_ACTION_FAIL: _ClassVar[ResolutionAction]
    RESOLUTION_ACTION_RETRY: _ClassVar[ResolutionAction]
    RESOLUTION_ACTION_TRANSITION: _ClassVar[ResolutionAction]

class ListenerCall(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LISTENER_CALL_UNSPECIFIED: _ClassVar[ListenerCall]
    LISTENER_CALL_WORKFLOW_STARTED: _ClassVar[ListenerCall]
    LISTENER_CALL_NODE_ENTERED: _ClassVar[ListenerCall]
    LISTENER_CALL_NODE_COMPLETED: _ClassVar[ListenerCall]
    LISTENER_CALL_EDGE_FOLLOWED: _ClassVar[ListenerCall]
    LISTENER_CALL_WORKFLOW_COMPLETED: _ClassVar[ListenerCall]
    LISTENER_CALL_WORKFLOW_FAILED: _ClassVar[ListenerCall]
    LISTENER_CALL_WORKFLOW_CANCELLED: _ClassVar[ListenerCall]

class KeyScope(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    KEY_SCOPE_UNSPECIFIED: _ClassVar[KeyScope]
    KEY_SCOPE_PAYMENT: _ClassVar[KeyScope]
    KEY_SCOPE_STAKE: _ClassVar[KeyScope]
    KEY_SCOPE_DREP: _ClassVar[KeyScope]
    KEY_SCOPE_COMMITTEE_COLD: _ClassVar[KeyScope]
    KEY_SCOPE_COMMITTEE_HOT: _ClassVar[KeyScope]
    KEY_SCOPE_POLICY: _ClassVar[KeyScope]

class ResolvePurpose(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RESOLVE_PURPOSE_UNSPECIFIED: _ClassVar[ResolvePurpose]
    RESOLVE_PURPOSE_SECRET: _ClassVar[ResolvePurpose]
    RESOLVE_PURPOSE_PAYLOAD: _ClassVar[ResolvePurpose]
RESOLUTION_ACTION_UNSPECIFIED: ResolutionAction
RESOLUTION_ACTION_FAIL: ResolutionAction
RESOLUTION_ACTION_RETRY: ResolutionAction
RESOLUTION_ACTION_TRANSITION: ResolutionAction
LISTENER_CALL_UNSPECIFIED: ListenerCall
LISTENER_CALL_WORKFLOW_STARTED: ListenerCall
LISTENER_CALL_NODE_ENTERED: ListenerCall
LISTENER_CALL_NODE_COMPLETED: ListenerCall
LISTENER_CALL_EDGE_FOLLOWED: ListenerCall
LISTENER_CALL_WORKFLOW_COMPLETED: ListenerCall
LISTENER_CALL_WORKFLOW_FAILED: ListenerCall
LISTENER_CALL_WORKFLOW_CANCELLED: ListenerCall
KEY_SCOPE_UNSPECIFIED: KeyScope
KEY_SCOPE_PAYMENT: KeyScope
KEY_SCOPE_STAKE: KeyScope
KEY_SCOPE_DREP: KeyScope
KEY_SCOPE_COMMITTEE_COLD: KeyScope
KEY_SCOPE_COMMITTEE_HOT: KeyScope
KEY_SCOPE_POLICY: KeyScope
RESOLVE_PURPOSE_UNSPECIFIED: ResolvePurpose
RESOLVE_PURPOSE_SECRET: ResolvePurpose
RESOLVE_PURPOSE_PAYLOAD: ResolvePurpose

class AttachRequest(_message.Message):
    __slots__ = ("hello", "answers")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ...) -> None: ...

class AttachResponse(_message.Message):
    __slots__ = ("host_id", "callbacks", "withdrawn_callback_ids", "superseded_callback_ids")
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    CALLBACKS_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_CALLBACK_IDS_FIELD_NUMBER: _ClassVar[int]
    SUPERSEDED_CALLBACK_IDS_FIELD_NUMBER: _ClassVar[int]
    host_id: str
    callbacks: _containers.RepeatedCompositeFieldContainer[Callback]
    withdrawn_callback_ids: _containers.RepeatedScalarFieldContainer[str]
    superseded_callback_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, host_id: _Optional[str] = ..., callbacks: _Optional[_Iterable[_Union[Callback, _Mapping]]] = ..., withdrawn_callback_ids: _Optional[_Iterable[str]] = ..., superseded_callback_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("name", "max_concurrent", "action_types", "executor_provider", "error_handlers", "listener", "resource_refs", "chain_provider", "chain_history", "max_queued")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MAX_CONCURRENT_FIELD_NUMBER: _ClassVar[int]
    ACTION_TYPES_FIELD_NUMBER: _ClassVar[int]
    EXECUTOR_PROVIDER_FIELD_NUMBER: _ClassVar[int]
    ERROR_HANDLERS_FIELD_NUMBER: _ClassVar[int]
    LISTENER_FIELD_NUMBER: _ClassVar[int]
    RESOURCE_REFS_FIELD_NUMBER: _ClassVar[int]
    CHAIN_PROVIDER_FIELD_NUMBER: _ClassVar[int]
    CHAIN_HISTORY_FIELD_NUMBER: _ClassVar[int]
    MAX_QUEUED_FIELD_NUMBER: _ClassVar[int]
    name: str
    max_concurrent: int
    action_types: _containers.RepeatedScalarFieldContainer[str]
    executor_provider: bool
    error_handlers: _containers.RepeatedScalarFieldContainer[str]
    listener: bool
    resource_refs: _containers.RepeatedScalarFieldContainer[str]
    chain_provider: bool
    chain_history: bool
    max_queued: int
    def __init__(self, name: _Optional[str] = ..., max_concurrent: _Optional[int] = ..., action_types: _Optional[_Iterable[str]] = ..., executor_provider: _Optional[bool] = ..., error_handlers: _Optional[_Iterable[str]] = ..., listener: _Optional[bool] = ..., resource_refs: _Optional[_Iterable[str]] = ..., chain_provider: _Optional[bool] = ..., chain_history: _Optional[bool] = ..., max_queued: _Optional[int] = ...) -> None: ...

class Callback(_message.Message):
    __slots__ = ("id", "execute", "handle_error", "notify", "describe", "sign", "resolve", "chain", "traceparent")
    ID_FIELD_NUMBER: _ClassVar[int]
    EXECUTE_FIELD_NUMBER: _ClassVar[int]
    HANDLE_ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTIFY_FIELD_NUMBER: _ClassVar[int]
    DESCRIBE_FIELD_NUMBER: _ClassVar[int]
    SIGN_FIELD_NUMBER: _ClassVar[int]
    RESOLVE_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    TRACEPARENT_FIELD_NUMBER: _ClassVar[int]
    id: str
    execute: ExecuteCallback
    handle_error: HandleErrorCallback
    notify: NotifyCallback
    describe: DescribeCallback
    sign: SignCallback
    resolve: ResolveCallback
    chain: _chain_provider_pb2.ChainCallback
    traceparent: str
    def __init__(self, id: _Optional[str] = ..., execute: _Optional[_Union[ExecuteCallback, _Mapping]] = ..., handle_error: _Optional[_Union[HandleErrorCallback, _Mapping]] = ..., notify: _Optional[_Union[NotifyCallback, _Mapping]] = ..., describe: _Optional[_Union[DescribeCallback, _Mapping]] = ..., sign: _Optional[_Union[SignCallback, _Mapping]] = ..., resolve: _Optional[_Union[ResolveCallback, _Mapping]] = ..., chain: _Optional[_Union[_chain_provider_pb2.ChainCallback, _Mapping]] = ..., traceparent: _Optional[str] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("callback_id", "executed", "no_executor", "handled", "notified", "described", "signed", "resolved", "chain", "declined", "thrown", "fatal")
    CALLBACK_ID_FIELD_NUMBER: _ClassVar[int]
    EXECUTED_FIELD_NUMBER: _ClassVar[int]
    NO_EXECUTOR_FIELD_NUMBER: _ClassVar[int]
    HANDLED_FIELD_NUMBER: _ClassVar[int]
    NOTIFIED_FIELD_NUMBER: _ClassVar[int]
    DESCRIBED_FIELD_NUMBER: _ClassVar[int]
    SIGNED_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    DECLINED_FIELD_NUMBER: _ClassVar[int]
    THROWN_FIELD_NUMBER: _ClassVar[int]
    FATAL_FIELD_NUMBER: _ClassVar[int]
    callback_id: str
    executed: Executed
    no_executor: NoExecutor
    handled: Handled
    notified: Notified
    described: Resource
    signed: Signed
    resolved: str
    chain: _chain_provider_pb2.ChainAnswer
    declined: Declined
    thrown: _common_pb2.Thrown
    fatal: _common_pb2.Thrown
    def __init__(self, callback_id: _Optional[str] = ..., executed: _Optional[_Union[Executed, _Mapping]] = ..., no_executor: _Optional[_Union[NoExecutor, _Mapping]] = ..., handled: _Optional[_Union[Handled, _Mapping]] = ..., notified: _Optional[_Union[Notified, _Mapping]] = ..., described: _Optional[_Union[Resource, _Mapping]] = ..., signed: _Optional[_Union[Signed, _Mapping]] = ..., resolved: _Optional[str] = ..., chain: _Optional[_Union[_chain_provider_pb2.ChainAnswer, _Mapping]] = ..., declined: _Optional[_Union[Declined, _Mapping]] = ..., thrown: _Optional[_Union[_common_pb2.Thrown, _Mapping]] = ..., fatal: _Optional[_Union[_common_pb2.Thrown, _Mapping]] = ...) -> None: ...

class ExecuteCallback(_message.Message):
    __slots__ = ("action_type", "node_id", "node_json", "inputs_json", "run_id", "visit_id", "attempt", "idempotency_key")
    ACTION_TYPE_FIELD_NUMBER: _ClassVar[int]
    NODE_ID_FIELD_NUMBER: _ClassVar[int]
    NODE_JSON_FIELD_NUMBER: _ClassVar[int]
    INPUTS_JSON_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    VISIT_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENCY_KEY_FIELD_NUMBER: _ClassVar[int]
    action_type: str
    node_id: str
    node_json: str
    inputs_json: str
    run_id: str
    visit_id: str
    attempt: int
    idempotency_key: str
    def __init__(self, action_type: _Optional[str] = ..., node_id: _Optional[str] = ..., node_json: _Optional[str] = ..., inputs_json: _Optional[str] = ..., run_id: _Optional[str] = ..., visit_id: _Optional[str] = ..., attempt: _Optional[int] = ..., idempotency_key: _Optional[str] = ...) -> None: ...

class Executed(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: _common_pb2.NodeResult
    def __init__(self, result: _Optional[_Union[_common_pb2.NodeResult, _Mapping]] = ...) -> None: ...

class NoExecutor(_message.Message):
    __slots__ = ("thrown",)
    THROWN_FIELD_NUMBER: _ClassVar[int]
    thrown: _common_pb2.Thrown
    def __init__(self, thrown: _Optional[_Union[_common_pb2.Thrown, _Mapping]] = ...) -> None: ...

class HandleErrorCallback(_message.Message):
    __slots__ = ("handler", "instance_json", "node_json", "result", "error", "attempt", "policy_json")
    HANDLER_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_JSON_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    POLICY_JSON_FIELD_NUMBER: _ClassVar[int]
    handler: str
    instance_json: str
    node_json: str
    result: _common_pb2.NodeResult
    error: _common_pb2.WorkflowError
    attempt: int
    policy_json: str
    def __init__(self, handler: _Optional[str] = ..., instance_json: _Optional[str] = ..., node_json: _Optional[str] = ..., result: _Optional[_Union[_common_pb2.NodeResult, _Mapping]] = ..., error: _Optional[_Union[_common_pb2.WorkflowError, _Mapping]] = ..., attempt: _Optional[int] = ..., policy_json: _Optional[str] = ...) -> None: ...

class Handled(_message.Message):
    __slots__ = ("resolution",)
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    resolution: Resolution
    def __init__(self, resolution: _Optional[_Union[Resolution, _Mapping]] = ...) -> None: ...

class Resolution(_message.Message):
    __slots__ = ("action", "target_node_id")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TARGET_NODE_ID_FIELD_NUMBER: _ClassVar[int]
    action: ResolutionAction
    target_node_id: str
    def __init__(self, action: _Optional[_Union[ResolutionAction, str]] = ..., target_node_id: _Optional[str] = ...) -> None: ...

class NotifyCallback(_message.Message):
    __slots__ = ("call", "instance_json", "node_json", "edge_json", "result", "error")
    CALL_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_JSON_FIELD_NUMBER: _ClassVar[int]
    NODE_JSON_FIELD_NUMBER: _ClassVar[int]
    EDGE_JSON_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    call: ListenerCall
    instance_json: str
    node_json: str
    edge_json: str
    result: _common_pb2.NodeResult
    error: _common_pb2.WorkflowError
    def __init__(self, call: _Optional[_Union[ListenerCall, str]] = ..., instance_json: _Optional[str] = ..., node_json: _Optional[str] = ..., edge_json: _Optional[str] = ..., result: _Optional[_Union[_common_pb2.NodeResult, _Mapping]] = ..., error: _Optional[_Union[_common_pb2.WorkflowError, _Mapping]] = ...) -> None: ...

class Notified(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DescribeCallback(_message.Message):
    __slots__ = ("ref",)
    REF_FIELD_NUMBER: _ClassVar[int]
    ref: str
    def __init__(self, ref: _Optional[str] = ...) -> None: ...

class Resource(_message.Message):
    __slots__ = ("address", "keys", "script")
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    address: str
    keys: _containers.RepeatedCompositeFieldContainer[ResourceKey]
    script: _chain_pb2.Script
    def __init__(self, address: _Optional[str] = ..., keys: _Optional[_Iterable[_Union[ResourceKey, _Mapping]]] = ..., script: _Optional[_Union[_chain_pb2.Script, _Mapping]] = ...) -> None: ...

class ResourceKey(_message.Message):
    __slots__ = ("scope", "key_hash")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    KEY_HASH_FIELD_NUMBER: _ClassVar[int]
    scope: KeyScope
    key_hash: str
    def __init__(self, scope: _Optional[_Union[KeyScope, str]] = ..., key_hash: _Optional[str] = ...) -> None: ...

class SignCallback(_message.Message):
    __slots__ = ("ref", "scopes", "body_cbor", "tx_hash", "run_id", "step_id", "attempt", "summary", "valid_to_slot")
    REF_FIELD_NUMBER: _ClassVar[int]
    SCOPES_FIELD_NUMBER: _ClassVar[int]
    BODY_CBOR_FIELD_NUMBER: _ClassVar[int]
    TX_HASH_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    VALID_TO_SLOT_FIELD_NUMBER: _ClassVar[int]
    ref: str
    scopes: _containers.RepeatedScalarFieldContainer[KeyScope]
    body_cbor: bytes
    tx_hash: str
    run_id: str
    step_id: str
    attempt: int
    summary: str
    valid_to_slot: int
    def __init__(self, ref: _Optional[str] = ..., scopes: _Optional[_Iterable[_Union[KeyScope, str]]] = ..., body_cbor: _Optional[bytes] = ..., tx_hash: _Optional[str] = ..., run_id: _Optional[str] = ..., step_id: _Optional[str] = ..., attempt: _Optional[int] = ..., summary: _Optional[str] = ..., valid_to_slot: _Optional[int] = ...) -> None: ...

class Signed(_message.Message):
    __slots__ = ("witnesses",)
    WITNESSES_FIELD_NUMBER: _ClassVar[int]
    witnesses: _containers.RepeatedCompositeFieldContainer[Witness]
    def __init__(self, witnesses: _Optional[_Iterable[_Union[Witness, _Mapping]]] = ...) -> None: ...

class Witness(_message.Message):
    __slots__ = ("public_key", "signature")
    PUBLIC_KEY_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    public_key: bytes
    signature: bytes
    def __init__(self, public_key: _Optional[bytes] = ..., signature: _Optional[bytes] = ...) -> None: ...

class ResolveCallback(_message.Message):
    __slots__ = ("purpose", "ref")
    PURPOSE_FIELD_NUMBER: _ClassVar[int]
    REF_FIELD_NUMBER: _ClassVar[int]
    purpose: ResolvePurpose
    ref: str
    def __init__(self, purpose: _Optional[_Union[ResolvePurpose, str]] = ..., ref: _Optional[str] = ...) -> None: ...

class Declined(_message.Message):
    __slots__ = ("refused", "unavailable")
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    UNAVAILABLE_FIELD_NUMBER: _ClassVar[int]
    refused: str
    unavailable: str
    def __init__(self, refused: _Optional[str] = ..., unavailable: _Optional[str] = ...) -> None: ...

class ListHostsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListHostsResponse(_message.Message):
    __slots__ = ("hosts", "next_page_token")
    HOSTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    hosts: _containers.RepeatedCompositeFieldContainer[AttachedHost]
    next_page_token: str
    def __init__(self, hosts: _Optional[_Iterable[_Union[AttachedHost, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AttachedHost(_message.Message):
    __slots__ = ("id", "hello", "attached_at", "unanswered")
    ID_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    ATTACHED_AT_FIELD_NUMBER: _ClassVar[int]
    UNANSWERED_FIELD_NUMBER: _ClassVar[int]
    id: str
    hello: Hello
    attached_at: _timestamp_pb2.Timestamp
    unanswered: int
    def __init__(self, id: _Optional[str] = ..., hello: _Optional[_Union[Hello, _Mapping]] = ..., attached_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., unanswered: _Optional[int] = ...) -> None: ...
