from hashlib import sha512
from typing import Protocol

from nacl import bindings as sodium
from nacl import signing

from ._calling import MaybeAwaitable


class SigningKey(Protocol):
    """An Ed25519 key, wherever it is kept: a file, a KMS, a hardware module."""

    @property
    def public_key(self) -> bytes:
        """32 bytes."""

    def sign(self, tx_hash: bytes, /) -> MaybeAwaitable[bytes]:
        """Gives the 64-byte signature on a transaction's 32-byte hash."""


class PlainKey:
    def __init__(self, seed: bytes) -> None:
        self._key = signing.SigningKey(seed)
        self.public_key = bytes(self._key.verify_key)

    def sign(self, tx_hash: bytes, /) -> bytes:
        return self._key.sign(tx_hash).signature


class ExtendedKey:
    """Derived keys have no seed, so libsodium cannot load them. This is RFC 8032 from where the seed is expanded."""

    def __init__(self, scalar: bytes, nonce_key: bytes) -> None:
        self._scalar = _reduce(scalar)
        self._nonce_key = nonce_key
        self.public_key = sodium.crypto_scalarmult_ed25519_base_noclamp(self._scalar)

    def sign(self, tx_hash: bytes, /) -> bytes:
        nonce = _reduce(sha512(self._nonce_key + tx_hash).digest())
        commitment = sodium.crypto_scalarmult_ed25519_base_noclamp(nonce)
        challenge = _reduce(sha512(commitment + self.public_key + tx_hash).digest())
        product = sodium.crypto_core_ed25519_scalar_mul(challenge, self._scalar)
        return commitment + sodium.crypto_core_ed25519_scalar_add(nonce, product)


def _reduce(number: bytes) -> bytes:
    return sodium.crypto_core_ed25519_scalar_reduce(number.ljust(64, b"\0"))
