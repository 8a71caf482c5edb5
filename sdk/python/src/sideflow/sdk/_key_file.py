import json
import re
from pathlib import Path

from ._keys import ExtendedKey, PlainKey, SigningKey

# A verification key has the same length as a plain signing key, so only the type tells them apart.
_SIGNING_KEY_TYPE = re.compile(r"\w*SigningKey(Shelley)?_ed25519(_bip32)?")
# A CBOR byte string with a 32-byte seed.
_PLAIN_KEY = re.compile(r"5820([0-9a-fA-F]{64})")
# A CBOR byte string with a scalar, a nonce key, the public key and a chain code, of 32 bytes each.
_EXTENDED_KEY = re.compile(r"5880([0-9a-fA-F]{256})")


def read_key_file(path: Path | str) -> SigningKey:
    """Reads a signing key, plain or extended, as `cardano-cli` writes it. No error quotes the key."""
    match _read_json(Path(path)):
        case {"type": str(key_type), "cborHex": str(cbor_hex)}:
            pass
        case _:
            raise ValueError(f'{path} is not a cardano-cli key file, which is JSON with a "type" and a "cborHex"')
    if not _SIGNING_KEY_TYPE.fullmatch(key_type):
        raise ValueError(f"{path} holds a {key_type}; give an Ed25519 signing key (.skey)")
    is_extended = key_type.endswith("_bip32")
    found = (_EXTENDED_KEY if is_extended else _PLAIN_KEY).fullmatch(cbor_hex)
    if not found:
        raise ValueError(f"{path} is damaged: a {key_type} has {128 if is_extended else 32} bytes in its cborHex")
    secret = bytes.fromhex(found[1])
    if not is_extended:
        return PlainKey(secret)
    key = ExtendedKey(scalar=secret[:32], nonce_key=secret[32:64])
    if key.public_key != secret[64:96]:
        raise ValueError(f"{path} is damaged: its public key does not belong to its secret key")
    return key


def _read_json(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        # The parser's exception holds the whole file.
        return None
