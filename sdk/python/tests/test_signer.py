import asyncio
import json
from contextlib import suppress
from pathlib import Path

import pytest

from sideflow.sdk import RefusedError, Signer, read_key_file
from sideflow.v1.host_pb2 import KEY_SCOPE_PAYMENT, KEY_SCOPE_STAKE, Callback, ResourceKey, SignCallback

# Made with cardano-serialization-lib 15. The extended key is derived at m/1852'/1815'/0'/0/0.
VECTORS = json.loads(Path(__file__).with_name("csl-vectors.json").read_text())
PLAIN, EXTENDED = VECTORS["plain"], VECTORS["extended"]


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "key.skey"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return read_key_file(path)

    return load


def request(**changes):
    fields = {"body_cbor": bytes.fromhex(VECTORS["body"]), "tx_hash": VECTORS["txHash"], "scopes": [KEY_SCOPE_PAYMENT]}
    return SignCallback(ref="account://treasury", **fields | changes)


class UntouchableKey:
    public_key = bytes(32)

    def sign(self, tx_hash):
        pytest.fail("The key was used")


@pytest.mark.parametrize("network", ["mainnet", "testnet"])
@pytest.mark.parametrize("vector", [PLAIN, EXTENDED], ids=["plain", "extended"])
async def test_describes_and_signs_as_csl_does(load, vector, network):
    signer = Signer(network=network, keys={"payment": load(vector["file"])})
    described = await signer.describe("account://treasury")
    assert described.address == vector[network]
    assert list(described.keys) == [ResourceKey(scope=KEY_SCOPE_PAYMENT, key_hash=vector["keyHash"])]
    [witness] = await signer.sign(request())
    assert (witness.public_key.hex(), witness.signature.hex()) == (vector["publicKey"], vector["signature"])


async def test_signs_once_with_each_key_of_the_scopes_asked_for(load):
    plain, extended = load(PLAIN["file"]), load(EXTENDED["file"])
    signer = Signer(network="testnet", keys={"payment": plain, "stake": [plain, extended], "drep": UntouchableKey()})
    witnesses = await signer.sign(request(scopes=[KEY_SCOPE_PAYMENT, KEY_SCOPE_STAKE]))
    assert [witness.public_key for witness in witnesses] == [plain.public_key, extended.public_key]


@pytest.mark.parametrize(
    ("changes", "approve", "reason"),
    [
        ({"body_cbor": b"another body"}, None, "The body hashes to"),
        ({"scopes": [KEY_SCOPE_STAKE]}, None, "has no stake key"),
        ({}, lambda _: False, "did not approve"),
        ({}, lambda _: None, "did not approve"),
        ({}, lambda _: "no", "did not approve"),
    ],
)
async def test_refuses_before_a_key_is_used(changes, approve, reason):
    signer = Signer(network="testnet", keys={"payment": UntouchableKey()}, approve=approve)
    with pytest.raises(RefusedError, match=reason):
        await signer.sign(request(**changes))


@pytest.mark.parametrize("verdict", [True, False])
async def test_neither_signs_nor_refuses_if_the_hook_swallows_a_withdrawal(sidecar, host, client, verdict):
    async def approve(_):
        sidecar.send(withdrawn_callback_ids=["late"])
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        return verdict

    host.add_resource("*", Signer(network="testnet", keys={"payment": UntouchableKey()}, approve=approve))
    async with host.attach(client):
        sidecar.send(callbacks=[Callback(id="late", sign=request())])
        assert (await sidecar.answers.get()).thrown.type == "CancelledError"


@pytest.mark.parametrize(
    ("network", "keys", "reason"),
    [
        ("preview", {}, "write 'mainnet' or 'testnet'"),
        ("testnet", {"pay": UntouchableKey()}, "'pay' is not one of payment"),
        ("testnet", {"payment": "treasury.skey"}, "public_key of 32 bytes"),
    ],
)
def test_refuses_bad_settings(network, keys, reason):
    with pytest.raises(ValueError, match=reason):
        Signer(network=network, keys=keys)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (PLAIN["file"]["cborHex"] + "!", "not a cardano-cli key file"),
        (PLAIN["file"] | {"type": "PaymentVerificationKeyShelley_ed25519"}, "give an Ed25519 signing key"),
        (PLAIN["file"] | {"cborHex": PLAIN["file"]["cborHex"][:-2]}, "has 32 bytes"),
        (EXTENDED["file"] | {"cborHex": "5880" + "01" * 128}, "does not belong to its secret key"),
    ],
)
def test_refuses_a_bad_key_file_without_quoting_it(load, content, reason):
    with pytest.raises(ValueError, match=reason) as raised:
        load(content)
    assert "010101" not in str(raised.value)
    assert raised.value.__context__ is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_a_key_file_that_has_a_byte_order_mark(load, tmp_path, encoding):
    path = tmp_path / "marked.skey"
    path.write_text(json.dumps(PLAIN["file"]), encoding=encoding)
    assert read_key_file(path).public_key == load(PLAIN["file"]).public_key
