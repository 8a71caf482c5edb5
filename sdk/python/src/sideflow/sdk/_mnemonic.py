"""From a recovery phrase to the keys that a wallet derives from it."""

import hmac
from functools import reduce
from hashlib import pbkdf2_hmac
from typing import NamedTuple

from ._keys import ExtendedKey, SigningKey
from ._phrase import entropy_of

_HARDENED = 2**31
_PURPOSE = _HARDENED + 1852
_COIN_TYPE = _HARDENED + 1815
_PAYMENT_ROLE = 0
_STAKE_ROLE = 2


class WalletKeys(NamedTuple):
    payment: SigningKey
    stake: SigningKey


def keys_from_mnemonic(phrase: str | bytes, *, passphrase: str = "", account: int = 0, index: int = 0) -> WalletKeys:
    """Derives keys by CIP-1852 from the Icarus master key. No error quotes the phrase.

    Args:
        phrase: Text, or the bytes of a file.
        passphrase: The phrase's optional second factor, not a wallet's spending password. A wrong one gives another,
            empty wallet.
        account: From 0.
        index: Which of the account's payment keys, from 0. They all share the account's first stake key.
    """
    for name, value in ("account", account), ("index", index):
        if not isinstance(value, int) or not 0 <= value < _HARDENED:
            raise ValueError(f"{name} must be a whole number from 0 to {_HARDENED - 1}")
    account_node = reduce(_child, [_PURPOSE, _COIN_TYPE, _HARDENED + account], _master(entropy_of(phrase), passphrase))
    return WalletKeys(
        payment=_key_of(reduce(_child, [_PAYMENT_ROLE, index], account_node)),
        stake=_key_of(reduce(_child, [_STAKE_ROLE, 0], account_node)),
    )


def _master(entropy: bytes, passphrase: str) -> bytes:
    """CIP-3. A node of the key tree is a scalar, a nonce key and a chain code, of 32 bytes each."""
    node = bytearray(pbkdf2_hmac("sha512", passphrase.encode(), entropy, 4096, 96))
    node[0] &= 0b1111_1000
    node[31] = node[31] & 0b0001_1111 | 0b0100_0000
    return bytes(node)


def _child(node: bytes, index: int) -> bytes:
    """BIP32-Ed25519, as Cardano has used it since Icarus."""
    parent, tag = (node[:64], 0) if index >= _HARDENED else (_key_of(node).public_key, 2)

    def mac(first_byte: int) -> bytes:
        return hmac.digest(node[64:], bytes([first_byte]) + parent + index.to_bytes(4, "little"), "sha512")

    tweak = mac(tag)
    scalar = _number(node[:32]) + 8 * _number(tweak[:28])
    nonce_key = (_number(node[32:64]) + _number(tweak[32:])) % 2**256
    return scalar.to_bytes(32, "little") + nonce_key.to_bytes(32, "little") + mac(tag + 1)[32:]


def _key_of(node: bytes) -> ExtendedKey:
    return ExtendedKey(scalar=node[:32], nonce_key=node[32:64])


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
