import dataclasses
import json
import random
import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import pytest

from sideflow.sdk import RefusedError, Signer
from sideflow.v1.host_pb2 import KEY_SCOPE_PAYMENT, SignCallback

VECTORS = json.loads((Path(__file__).parents[3] / "test/sdk/vectors/bodies.json").read_bytes())
PAYMENT = VECTORS["bodies"][0]


class EchoingKey:
    public_key = bytes(32)

    async def sign(self, tx_hash):
        return tx_hash


async def sign(body_hex, **options):
    """Gives the hash that the key was asked to sign."""
    body = bytes.fromhex(body_hex)
    request = SignCallback(
        body_cbor=body, tx_hash=blake2b(body, digest_size=32).hexdigest(), scopes=[KEY_SCOPE_PAYMENT]
    )
    [witness] = await Signer(network="testnet", keys={"payment": EchoingKey()}, **options).sign(request)
    return witness.signature.hex()


def as_in_vectors(item, name=""):
    if dataclasses.is_dataclass(item):
        return {
            re.sub("_(.)", lambda found: found[1].upper(), key): as_in_vectors(value, key)
            for key, value in vars(item).items()
        }
    if isinstance(item, dict):
        return {key: as_in_vectors(value) for key, value in item.items()}
    if isinstance(item, tuple):
        return [as_in_vectors(member) for member in item]
    return str(item) if type(item) is int and not name.endswith("_count") else item


@pytest.mark.parametrize("vector", VECTORS["bodies"], ids=lambda vector: vector["name"])
async def test_the_hook_sees_what_the_body_does(vector):
    seen = []

    def approve(request, body):
        seen.append((request.tx_hash, as_in_vectors(body)))
        return True

    signed = await sign(
        vector["bodyCbor"], address=vector["address"], own_addresses=vector["ownAddresses"], approve=approve
    )
    assert seen == [(vector["txHash"], vector["body"])]
    assert signed == vector["txHash"]


@pytest.mark.parametrize(
    "vector", [*VECTORS["unreadable"], {"name": "deep", "bodyCbor": "81" * 16_000}], ids=lambda vector: vector["name"]
)
async def test_an_unreadable_body_is_refused_without_asking(vector):
    with pytest.raises(RefusedError, match="cannot read transaction"):
        await sign(vector["bodyCbor"], approve=lambda _: pytest.fail("The hook was asked"))


async def test_an_address_that_is_longer_than_any_real_one_is_refused():
    with pytest.raises(RefusedError, match="an address is too long"):
        await sign(f"a30080018182590101{'82' * 257}010201", approve=lambda _: True)


async def test_a_damaged_body_is_read_or_refused_and_never_counts_as_an_outage():
    async def approve(_):
        return True

    dice = random.Random(1)
    for vector in VECTORS["bodies"] * 50:
        body = bytearray.fromhex(vector["bodyCbor"])
        body[dice.randrange(len(body))] = dice.randrange(256)
        with suppress(RefusedError):
            assert await sign(body.hex(), approve=approve) == blake2b(body, digest_size=32).hexdigest()


@pytest.mark.parametrize("approve", [lambda request, limit=5: limit == 5, lambda *arguments: len(arguments) == 1, bool])
async def test_a_hook_that_needs_one_argument_gets_only_the_request(approve):
    assert await sign(PAYMENT["bodyCbor"], approve=approve) == PAYMENT["txHash"]


async def test_an_own_address_is_checked():
    base_address = PAYMENT["body"]["outputs"][1]["address"]
    await sign(
        PAYMENT["bodyCbor"], own_addresses=[base_address.upper()], approve=lambda _, body: body.outputs[1].is_own
    )
    with pytest.raises(ValueError, match=r"own_addresses\[0\] is not"):
        await sign(PAYMENT["bodyCbor"], own_addresses=[base_address[:-1]])
