"""Decodes CBOR, and checks the shape of what comes out. Each check is told what it reads, for its error."""

from collections.abc import Container, Iterator
from io import BytesIO
from typing import Any

import cbor2

_LIST, _MAP, _TAG = 4, 5, 6
_INDEFINITE = 31
_BREAK = 0xFF
# The tags that a transaction's body may have: embedded CBOR, a ratio and a set.
_TAGS = (24, 30, 258)


def decode_cbor(data: bytes) -> object:
    """Lists and sets become tuples, and tags are dropped."""
    stream = BytesIO(data)
    try:
        item = _read_item(stream)
    except (cbor2.CBORDecodeError, RecursionError, TypeError) as error:
        raise ValueError(f"it is not well-formed CBOR ({error})") from error
    if stream.read(1):
        raise ValueError("there are bytes after its end")
    return item


def _read_item(stream: BytesIO) -> object:
    """Lists and maps are put together here, because cbor2 5 lets a repeated key win and loses the order of a set."""
    major, minor = divmod(_peek(stream), 32)
    if major not in (_LIST, _MAP, _TAG):
        return cbor2.load(stream)
    stream.read(1)
    argument = None if minor == _INDEFINITE else _read_argument(stream, minor)
    if major == _TAG:
        if argument not in _TAGS:
            raise ValueError(f"it has the unknown tag {argument}")
        return _read_item(stream)
    if major == _LIST:
        return tuple(_read_item(stream) for _ in _members(stream, argument))
    pairs = [(_read_item(stream), _read_item(stream)) for _ in _members(stream, argument)]
    if len(entries := dict(pairs)) < len(pairs):
        raise ValueError("a map repeats a key")
    return entries


def _read_argument(stream: BytesIO, minor: int) -> int:
    """A length or a tag's number is written like an unsigned integer."""
    following = stream.read(2 ** (minor - 24)) if minor >= 24 else b""
    return as_unsigned(cbor2.loads(bytes([minor]) + following), "a length")


def _members(stream: BytesIO, count: int | None) -> Iterator[object]:
    """Yields before each member is to be read."""
    if count is not None:
        yield from range(count)
        return
    while _peek(stream) != _BREAK:
        yield None
    stream.read(1)


def _peek(stream: BytesIO) -> int:
    byte = stream.read(1)
    if not byte:
        raise ValueError("it is cut short")
    stream.seek(-1, 1)
    return byte[0]


def as_list(item: object, what: str, *, at_least: int = 0) -> tuple[Any, ...]:
    if not isinstance(item, tuple):
        raise ValueError(f"{what} is not a list")
    if len(item) < at_least:
        raise ValueError(f"{what} is too short")
    return item


def as_map(item: object, what: str) -> dict[Any, Any]:
    if isinstance(item, dict):
        return item
    raise ValueError(f"{what} is not a map")


def as_fields(item: object, what: str, known: Container[int]) -> dict[int, Any]:
    """A map with numbers for keys. One that we do not know could move money unseen."""
    fields = as_map(item, what)
    for key in fields:
        if key not in known:
            raise ValueError(f"{what} has the unknown field {key!r}")
    return fields


def as_bytes(item: object, what: str) -> bytes:
    if isinstance(item, bytes):
        return item
    raise ValueError(f"{what} is not a byte string")


def as_integer(item: object, what: str) -> int:
    if type(item) is int:
        return item
    raise ValueError(f"{what} is not an integer")


def as_unsigned(item: object, what: str) -> int:
    if (integer := as_integer(item, what)) < 0:
        raise ValueError(f"{what} is negative")
    return integer
