"""The standard library's JSON is exact already: an `int` has any size, and `2.0` stays a `float`."""

import json
from typing import Any, TypeAlias

JsonObject: TypeAlias = dict[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def write_json(value: object) -> str:
    return encodable(_ENCODER.encode(value))


def encodable(text: str) -> str:
    """Escapes lone surrogates, which a `str` may hold and a protobuf string may not. JSON reads the same escape."""
    return text.encode(errors="backslashreplace").decode()
