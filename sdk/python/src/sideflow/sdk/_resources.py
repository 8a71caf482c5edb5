from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeAlias

from sideflow.v1 import host_pb2

from ._calling import MaybeAwaitable, T
from ._exceptions import RefusedError

Resolver: TypeAlias = Callable[[str], MaybeAwaitable[str]]
"""Gives a secret's text, or a payload's CBOR in hex, for a reference."""


class Resource(Protocol):
    """What stands behind a reference such as `account://treasury`. `Signer` makes one from keys."""

    def describe(self, ref: str, /) -> MaybeAwaitable[host_pb2.Resource]: ...

    def sign(self, request: host_pb2.SignCallback, /) -> MaybeAwaitable[Iterable[host_pb2.Witness]]:
        """Hash `request.body_cbor` yourself, and sign that hash."""


def find_by_ref(offered: Mapping[str, T], what: str, ref: str) -> T:
    """Takes the exact reference if it is offered, and otherwise the longest pattern that covers it."""
    if ref in offered:
        return offered[ref]
    covering = [pattern for pattern in offered if pattern.endswith("*") and ref.startswith(pattern[:-1])]
    if not covering:
        raise RefusedError(f"This host has no {what} for {ref}")
    return offered[max(covering, key=len)]
