import json
import re
import traceback
from pathlib import Path

import pytest

from sideflow.sdk import Signer, keys_from_mnemonic

VECTORS = json.loads((Path(__file__).parents[3] / "test/sdk/vectors/mnemonics.json").read_bytes())
FIRST = VECTORS["keys"][0]


def name_of(vector):
    return vector["name"]


@pytest.mark.parametrize("vector", VECTORS["keys"])
def test_derives_the_vectors_keys_and_addresses(vector):
    options = {name: vector[name] for name in ("passphrase", "account", "index")}
    for scope, key in keys_from_mnemonic(vector["phrase"], **options)._asdict().items():
        assert key.public_key.hex() == vector[f"{scope}PublicKey"]
        assert key.sign(bytes.fromhex(VECTORS["signedHash"])).hex() == vector[f"{scope}Signature"]
    for network in "mainnet", "testnet":
        assert Signer.from_mnemonic(vector["phrase"], network=network, **options).address == vector[f"{network}Address"]


@pytest.mark.parametrize("vector", VECTORS["spellings"], ids=name_of)
def test_reads_a_file_as_people_save_it(vector):
    assert Signer.from_mnemonic(vector["text"].encode(), network="testnet").address == FIRST["testnetAddress"]


@pytest.mark.parametrize("vector", VECTORS["refused"], ids=name_of)
def test_refuses_a_bad_phrase_without_quoting_it(vector):
    with pytest.raises(ValueError, match=vector["error"]) as raised:
        keys_from_mnemonic(vector["text"])
    printed = "".join(traceback.format_exception(raised.type, raised.value, None))
    assert not set(re.findall("[a-z]{2,}", printed)) & set(re.findall("[a-z]+", vector["text"]))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"phrase": None}, "not NoneType"),
        ({"phrase": FIRST["phrase"].encode("utf-16")}, "UTF-16"),
        ({"account": -1}, "account must be a whole number"),
        ({"index": 2**31}, "index must be a whole number"),
        ({"network": "preview"}, "write 'mainnet' or 'testnet'"),
    ],
)
def test_refuses_bad_arguments(changes, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        Signer.from_mnemonic(**{"phrase": FIRST["phrase"], "network": "testnet"} | changes)
