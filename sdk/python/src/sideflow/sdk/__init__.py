"""Clients and a host kit for the Sideflow sidecar. The generated messages are in `sideflow.v1`."""

from ._attachment import Attachment
from ._blocking_client import BlockingClient
from ._body import Body, Output, Value
from ._calling import is_withdrawn, traceparent
from ._chain import ChainHistory, ChainProvider
from ._client import Client
from ._connection import CHANNEL_OPTIONS, Tls
from ._dev_sidecar import DevSidecar
from ._exceptions import FatalError, RefusedError, RemoteError, WorkflowError
from ._executors import Action, Executor, NamedExecutor, Provider
from ._handlers import DefaultErrorHandler, ErrorHandler, Failure, Resolution
from ._host import Host
from ._json import JsonObject
from ._key_file import read_key_file
from ._keys import SigningKey
from ._listeners import Listener
from ._mnemonic import WalletKeys, keys_from_mnemonic
from ._paying import NotPaidError
from ._reconnect import error_detail
from ._resources import Resolver, Resource
from ._results import Result, completed, failed, pending
from ._signer import Signer

__all__ = [
    "CHANNEL_OPTIONS",
    "Action",
    "Attachment",
    "BlockingClient",
    "Body",
    "ChainHistory",
    "ChainProvider",
    "Client",
    "DefaultErrorHandler",
    "DevSidecar",
    "ErrorHandler",
    "Executor",
    "Failure",
    "FatalError",
    "Host",
    "JsonObject",
    "Listener",
    "NamedExecutor",
    "NotPaidError",
    "Output",
    "Provider",
    "RefusedError",
    "RemoteError",
    "Resolution",
    "Resolver",
    "Resource",
    "Result",
    "Signer",
    "SigningKey",
    "Tls",
    "Value",
    "WalletKeys",
    "WorkflowError",
    "completed",
    "error_detail",
    "failed",
    "is_withdrawn",
    "keys_from_mnemonic",
    "pending",
    "read_key_file",
    "traceparent",
]
