"""Clients and a host kit for the Sideflow sidecar. The generated messages are in `sideflow.v1`."""

from ._attachment import Attachment
from ._calling import is_withdrawn, traceparent
from ._chain import ChainHistory, ChainProvider
from ._client import CHANNEL_OPTIONS, Client, Tls
from ._exceptions import FatalError, RefusedError, RemoteError, WorkflowError
from ._executors import Action, Executor, NamedExecutor, Provider
from ._handlers import DefaultErrorHandler, ErrorHandler, Failure, Resolution
from ._host import Host
from ._json import JsonObject
from ._key_file import read_key_file
from ._listeners import Listener
from ._paying import NotPaidError
from ._reconnect import error_detail
from ._resources import Resolver, Resource
from ._results import Result, completed, failed, pending
from ._signer import Signer, SigningKey

__all__ = [
    "CHANNEL_OPTIONS",
    "Action",
    "Attachment",
    "ChainHistory",
    "ChainProvider",
    "Client",
    "DefaultErrorHandler",
    "ErrorHandler",
    "Executor",
    "Failure",
    "FatalError",
    "Host",
    "JsonObject",
    "Listener",
    "NamedExecutor",
    "NotPaidError",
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
    "WorkflowError",
    "completed",
    "error_detail",
    "failed",
    "is_withdrawn",
    "pending",
    "read_key_file",
    "traceparent",
]
