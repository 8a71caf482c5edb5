import asyncio
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, TypeAlias

from sideflow.v1 import host_pb2
from sideflow.v1.chain_pb2 import Script

from ._addresses import Network, check_network, checked_address, key_address, key_hash
from ._body import Body, read_body
from ._calling import MaybeAwaitable, call, is_withdrawn
from ._exceptions import RefusedError
from ._keys import SigningKey
from ._mnemonic import keys_from_mnemonic

Approve: TypeAlias = (
    Callable[[host_pb2.SignCallback, Body], MaybeAwaitable[bool]]
    | Callable[[host_pb2.SignCallback], MaybeAwaitable[bool]]
)
Scope: TypeAlias = Literal["payment", "stake", "drep", "committee_cold", "committee_hot", "policy"]

_SCOPES: dict[Scope, host_pb2.KeyScope] = {
    "payment": host_pb2.KEY_SCOPE_PAYMENT,
    "stake": host_pb2.KEY_SCOPE_STAKE,
    "drep": host_pb2.KEY_SCOPE_DREP,
    "committee_cold": host_pb2.KEY_SCOPE_COMMITTEE_COLD,
    "committee_hot": host_pb2.KEY_SCOPE_COMMITTEE_HOT,
    "policy": host_pb2.KEY_SCOPE_POLICY,
}


class Signer:
    """A resource that signs with its keys.

    Args:
        network: `testnet` covers preprod, preview and the devnet.
        keys: One key or several for each scope.
        approve: Sees each request before a key does and, if it takes a second argument, the `Body` that the kit has
            read. Anything but `True` refuses it; raise a `RefusedError` to say why. A body that the kit cannot read is
            refused without asking.
        address: Where the funds are. The default is the enterprise address of the first payment key.
        own_addresses: Your other addresses, such as a cold wallet's. Like `address`, they do not count as outflow.
        script: For a minting policy or a script account.
    """

    def __init__(
        self,
        *,
        network: Network,
        keys: Mapping[Scope, SigningKey | Sequence[SigningKey]],
        approve: Approve | None = None,
        address: str | None = None,
        own_addresses: Iterable[str] = (),
        script: Script | None = None,
    ) -> None:
        check_network(network)
        self._keys = [entry for scope, given in keys.items() for entry in _list_keys(scope, given)]
        self._approve: Callable[..., MaybeAwaitable[bool]] | None = approve
        self._script = script
        payers = [key for scope, key in self._keys if scope == host_pb2.KEY_SCOPE_PAYMENT]
        self.address = address or (key_address(network, payers[0].public_key) if payers else "")
        others = (checked_address(f"own_addresses[{place}]", text) for place, text in enumerate(own_addresses))
        self._own_addresses = {self.address.lower(), *others}

    @classmethod
    def from_mnemonic(
        cls,
        phrase: str | bytes,
        *,
        network: Network,
        passphrase: str = "",
        account: int = 0,
        index: int = 0,
        approve: Approve | None = None,
        address: str | None = None,
        own_addresses: Iterable[str] = (),
        script: Script | None = None,
    ) -> "Signer":
        """A signer with the keys of `keys_from_mnemonic`. Its funds are at their base address, as in a wallet."""
        check_network(network)
        payment, stake = keys_from_mnemonic(phrase, passphrase=passphrase, account=account, index=index)
        return cls(
            network=network,
            keys={"payment": payment, "stake": stake},
            approve=approve,
            address=address or key_address(network, payment.public_key, stake.public_key),
            own_addresses=own_addresses,
            script=script,
        )

    async def describe(self, ref: str, /) -> host_pb2.Resource:
        keys = [host_pb2.ResourceKey(scope=scope, key_hash=key_hash(key.public_key).hex()) for scope, key in self._keys]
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
        if not await self._is_approved(request):
            # A hook that gave up because it was withdrawn has not refused.
            _raise_if_withdrawn()
            raise RefusedError(f"The host did not approve transaction {request.tx_hash}")
        witnesses = []
        for public_key, key in wanted.items():
            # Meanwhile others may have signed, or the run been cancelled.
            _raise_if_withdrawn()
            witnesses.append(host_pb2.Witness(public_key=public_key, signature=await call(key.sign, tx_hash)))
        return witnesses

    async def _is_approved(self, request: host_pb2.SignCallback) -> bool:
        if self._approve is None:
            return True
        try:
            body = read_body(request.body_cbor, self._own_addresses)
        except ValueError as error:
            raise RefusedError(f"The host cannot read transaction {request.tx_hash}: {error}") from error
        arguments = (request, body) if _wants_body(self._approve) else (request,)
        return await call(self._approve, *arguments) is True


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


def _wants_body(approve: Callable[..., object]) -> bool:
    """A second parameter that has a default is the hook's own affair, as in `lambda request, limit=limit: ...`."""
    try:
        signature = inspect.signature(approve)
    except ValueError:
        # Some built-in functions have no signature.
        return False
    positional = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return sum(each.kind in positional and each.default is each.empty for each in signature.parameters.values()) > 1
