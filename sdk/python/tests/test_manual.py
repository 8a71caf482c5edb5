"""The manual's other programs need a sidecar, and run with the host scenarios."""

import re
from hashlib import blake2b
from pathlib import Path
from unittest.mock import AsyncMock

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from sideflow.sdk import Client, Signer
from sideflow.v1.host_pb2 import KEY_SCOPE_PAYMENT, SignCallback
from sideflow.v1.payment_pb2 import Payment

MANUAL = (Path(__file__).parents[3] / "docs/kit-python.md").read_text(encoding="utf-8")


class FakeKms:
    key = Ed25519PrivateKey.generate()

    def public_key_der(self, key_id):
        return self.key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)

    def sign(self, key_id, message):
        return self.key.sign(message)


async def test_the_refund_is_paid_under_its_orders_id():
    example = {}
    exec(re.search(r"## Paying.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1], example)
    client = AsyncMock(Client)
    client.pay.return_value = Payment(receipt={"transaction_hash": "ab"})
    assert await example["refund"](client, "17", "addr_test1", 2_000_000) == "ab"
    assert client.pay.await_args.args[0].item.id == "refund-17"


async def test_the_kms_key_gives_a_witness_that_verifies():
    example = {}
    exec(re.search(r"### A key in a KMS.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1], example)
    signer = Signer(network="testnet", keys={"payment": example["KmsKey"](FakeKms(), "treasury")})
    tx_hash = blake2b(b"body", digest_size=32).digest()
    [witness] = await signer.sign(SignCallback(body_cbor=b"body", tx_hash=tx_hash.hex(), scopes=[KEY_SCOPE_PAYMENT]))
    Ed25519PublicKey.from_public_bytes(witness.public_key).verify(witness.signature, tx_hash)
