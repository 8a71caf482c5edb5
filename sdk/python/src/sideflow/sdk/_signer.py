import asyncio
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, Protocol, TypeAlias

import bech32

from sideflow.v1 import host_pb2
from sideflow.v1.chain_pb2 import Script

from ._calling import MaybeAwaitable, call, is_withdrawn
from ._exceptions import RefusedError


class SigningKey(Protocol):
    """An Ed25519 key, wherever it is kept: a file, a KMS, a hardware module."""

    @property
    def public_key(self) -> bytes:
        """32 bytes."""

    def sign(self, tx_hash: bytes, /) -> MaybeAwaitable[bytes]:
        """Gives the 64-byte signature on a transaction's 32-byte hash."""


Scope: TypeAlias = Literal["payment", "stake", "drep", "committee_cold", "committee_hot", "policy"]

_SCOPES: dict[Scope, host_pb2.KeyScope] = {
    "payment": host_pb2.KEY_SCOPE_PAYMENT,
    "stake": host_pb2.KEY_SCOPE_STAKE,
    "drep": host_pb2.KEY_SCOPE_DREP,
    "committee_cold": host_pb2.KEY_SCOPE_COMMITTEE_COLD,
    "committee_hot": host_pb2.KEY_SCOPE_COMMITTEE_HOT,
    "policy": host_pb2.KEY_SCOPE_POLICY,
}

# An enterprise address's prefix, and its first byte, which holds its kind and its network.
_NETWORKS = {"mainnet": ("addr", 0x61), "testnet": ("addr_test", 0x60)}


class Signer:
    """A resource that signs with its keys.

    Args:
        network: `testnet` covers preprod, preview and the devnet.
        keys: One key or several for each scope.
        approve: Sees each request before a key does. Anything but `True` refuses it; raise a `RefusedError` to say why.
        address: Where the funds are. The default is the enterprise address of the first payment key.
        script: For a minting policy or a script account.
    """

    def __init__(
        self,
        *,
        network: Literal["mainnet", "testnet"],
        keys: Mapping[Scope, SigningKey | Sequence[SigningKey]],
        approve: Callable[[host_pb2.SignCallback], MaybeAwaitable[bool]] | None = None,
        address: str | None = None,
        script: Script | None = None,
    ) -> None:
        if network not in _NETWORKS:
            raise ValueError(f"network is {network!r}; write 'mainnet' or 'testnet'")
        self._keys = [entry for scope, given in keys.items() for entry in _list_keys(scope, given)]
        self._approve = approve
        self._script = script
        payers = [key for scope, key in self._keys if scope == host_pb2.KEY_SCOPE_PAYMENT]
        self.address = address or (_enterprise_address(payers[0], network) if payers else "")

    async def describe(self, ref: str, /) -> host_pb2.Resource:
        keys = [host_pb2.ResourceKey(scope=scope, key_hash=_key_hash(key).hex()) for scope, key in self._keys]
        return host_pb2.Resource(address=self.address, keys=keys, script=self._script)

    async def sign(self, request: host_pb2.SignCallback, /) -> list[host_pb2.Witness]:
        # What is signed is our own hash of the bytes that `approve` sees, never a hash that we were told.
        tx_hash = blake2b(request.body_cbor, digest_size=32).digest()
        if tx_hash.hex() != request.tx_hash:
            raise RefusedError(f"The body hashes to {tx_hash.hex()}, not to {request.tx_hash}")
        wanted = {key.public_key: key for scope, key in self._keys if scope in request.scopes}
        if not wanted:
            scopes = " or ".join(name for name, scope in _SCOPES.items() if scope in request.scopes)
            raise RefusedError(f"{request.ref} has no {scopes} key")
        if self._approve is not None and await call(self._approve, request) is not True:
            # A hook that gave up because it was withdrawn has not refused.
            _raise_if_withdrawn()
            raise RefusedError(f"The host did not approve transaction {request.tx_hash}")
        witnesses = []
        for public_key, key in wanted.items():
            # Meanwhile others may have signed, or the run been cancelled.
            _raise_if_withdrawn()
            witnesses.append(host_pb2.Witness(public_key=public_key, signature=await call(key.sign, tx_hash)))
        return witnesses


def _raise_if_withdrawn() -> None:
    """A task is cancelled only once, and the application's code may have swallowed that."""
    if is_withdrawn():
        raise asyncio.CancelledError


def _list_keys(scope: Scope, given: SigningKey | Sequence[SigningKey]) -> list[tuple[host_pb2.KeyScope, SigningKey]]:
    if scope not in _SCOPES:
        raise ValueError(f"The key scope {scope!r} is not one of {', '.join(_SCOPES)}")
    keys = given if isinstance(given, Sequence) else [given]
    if any(len(getattr(key, "public_key", b"")) != 32 for key in keys):
        raise ValueError(f"A {scope} key needs a public_key of 32 bytes")
    return [(_SCOPES[scope], key) for key in keys]


def _key_hash(key: SigningKey) -> bytes:
    return blake2b(key.public_key, digest_size=28).digest()


def _enterprise_address(key: SigningKey, network: str) -> str:
    prefix, header = _NETWORKS[network]
    return bech32.bech32_encode(prefix, bech32.convertbits([header, *_key_hash(key)], 8, 5) or [])
