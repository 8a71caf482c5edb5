"""Addresses by CIP-19. The first byte holds the kind in its high half, and the network in its low half."""

from hashlib import blake2b
from typing import Literal, TypeAlias

import base58
import bech32

Network: TypeAlias = Literal["mainnet", "testnet"]

_NETWORK_IDS = {"mainnet": 1, "testnet": 0}
_BASE = 0
_ENTERPRISE = 6
_BYRON = 8
_REWARDS = (14, 15)
# The header and one hash.
_MIN_BYTES = 29
# Far more than any real address has. Writing one in base58 takes time by the square of its length.
_MAX_BYTES = 256


def check_network(network: Network) -> None:
    if network not in _NETWORK_IDS:
        raise ValueError(f"network is {network!r}; write 'mainnet' or 'testnet'")


def key_hash(public_key: bytes) -> bytes:
    return blake2b(public_key, digest_size=28).digest()


def key_address(network: Network, payment: bytes, stake: bytes | None = None) -> str:
    """The base address of two public keys, or the enterprise address of one."""
    header = (_BASE if stake else _ENTERPRISE) << 4 | _NETWORK_IDS[network]
    return address_text(bytes([header]) + key_hash(payment) + (key_hash(stake) if stake else b""))


def address_text(address: bytes) -> str:
    if len(address) < _MIN_BYTES or ((kind := address[0] >> 4) > _BYRON and kind not in _REWARDS):
        raise ValueError("an address is of no known kind")
    if len(address) > _MAX_BYTES:
        raise ValueError("an address is too long")
    if kind == _BYRON:
        return base58.b58encode(address).decode()
    prefix = "stake" if kind in _REWARDS else "addr"
    suffix = "" if address[0] & 15 == _NETWORK_IDS["mainnet"] else "_test"
    return bech32.bech32_encode(prefix + suffix, bech32.convertbits(address, 8, 5) or [])


def checked_address(name: str, text: str) -> str:
    """Gives a Shelley payment address as `address_text` spells it."""
    # The library's own decoder has a length limit, which a base address is over.
    prefix, _, data = text.lower().rpartition("1")
    words = [bech32.CHARSET.find(character) for character in data]
    if prefix in ("addr", "addr_test") and -1 not in words and bech32.bech32_verify_checksum(prefix, words):
        return text.lower()
    raise ValueError(f"{name} is not a payment address in bech32")


def is_script_address(address: bytes) -> bool:
    return (address[0] >> 4) % 2 == 1
