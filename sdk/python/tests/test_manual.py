"""The manual's first two programs run with the host scenarios."""

import json
import re
from hashlib import blake2b
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from sideflow.sdk import Client, RefusedError, Signer
from sideflow.v1.host_pb2 import KEY_SCOPE_PAYMENT, SignCallback
from sideflow.v1.payment_pb2 import Payment

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/kit-python.md").read_text(encoding="utf-8")
BODIES = json.loads((ROOT / "test/sdk/vectors/bodies.json").read_bytes())["bodies"]
SHOP_TEST = """
import shop
from sideflow.v1.workflow_pb2 import RegisterWorkflowRequest

ORDER = '''
id: order
name: Order
nodes: [{id: a, type: start}, {id: b, type: end}]
edges: [{id: e, source: a, target: b}]
'''

def test_order(sideflow):
    shop.sideflow = sideflow
    sideflow.workflows.RegisterWorkflow(RegisterWorkflowRequest(document=ORDER))
    assert shop.place_order("1") == shop.place_order("1") != shop.place_order("2")
"""

pytest_plugins = ["pytester"]


def code_under(heading):
    return re.search(rf"## {heading}\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]


class FakeKms:
    key = Ed25519PrivateKey.generate()

    def public_key_der(self, key_id):
        return self.key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)

    def sign(self, key_id, message):
        return self.key.sign(message)


async def test_the_refund_is_paid_under_its_orders_id():
    example = {}
    exec(code_under("Paying"), example)
    client = AsyncMock(Client)
    client.pay.return_value = Payment(receipt={"transaction_hash": "ab"})
    assert await example["refund"](client, "17", "addr_test1", 2_000_000) == "ab"
    assert client.pay.await_args.args[0].item.id == "refund-17"


async def test_the_kms_key_gives_a_witness_that_verifies():
    example = {}
    exec(code_under("A key in a KMS"), example)
    signer = Signer(network="testnet", keys={"payment": example["KmsKey"](FakeKms(), "treasury")})
    tx_hash = blake2b(b"body", digest_size=32).digest()
    [witness] = await signer.sign(SignCallback(body_cbor=b"body", tx_hash=tx_hash.hex(), scopes=[KEY_SCOPE_PAYMENT]))
    Ed25519PublicKey.from_public_bytes(witness.public_key).verify(witness.signature, tx_hash)


async def test_the_limit_passes_a_small_payment_and_refuses_tokens_and_a_large_deposit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "treasury.words").write_text("test walk nut penalty hip pave soap entry language right filter choice\n")
    example = {}
    exec(
        code_under("Keys").replace("approve=", "address=address, approve="), {"address": BODIES[0]["address"]}, example
    )

    async def sign(name):
        [vector] = [each for each in BODIES if each["name"] == name]
        request = SignCallback(
            body_cbor=bytes.fromhex(vector["bodyCbor"]), tx_hash=vector["txHash"], scopes=[KEY_SCOPE_PAYMENT]
        )
        return await example["treasury"].sign(request)

    assert len(await sign("a payment with change")) == 1
    for name in "tokens to two recipients", "a DRep's registration":
        with pytest.raises(RefusedError):
            await sign(name)


def test_the_fixture_gives_a_sidecar_on_which_an_order_is_placed_once(pytester, monkeypatch):
    monkeypatch.setenv("SIDEFLOW", str(ROOT))
    pytester.makeconftest(code_under("Testing your application"))
    pytester.makepyfile(shop=code_under("Django, Flask and scripts"), test_shop=SHOP_TEST)
    pytester.runpytest_subprocess("-p", "no:asyncio").assert_outcomes(passed=1)
