"""Judges our transactions with a library that did not build them.

Usage: pycardano_host.py sign ADDRESS EXTENDED_KEY_FILE, or pycardano_host.py decode TRANSACTION_HEX
"""

import json
import sys

import pycardano

from sideflow import sdk
from sideflow.v1.host_pb2 import KEY_SCOPE_PAYMENT, Resource, ResourceKey, SignCallback, Witness


class PycardanoSigner:
    def __init__(self, path: str) -> None:
        self._key = pycardano.PaymentExtendedSigningKey.load(path)
        self._public_key = self._key.to_verification_key().to_non_extended()

    def describe(self, ref: str, /) -> Resource:
        key_hash = self._public_key.hash()
        address = pycardano.Address(key_hash, network=pycardano.Network.TESTNET)
        return Resource(address=str(address), keys=[ResourceKey(scope=KEY_SCOPE_PAYMENT, key_hash=str(key_hash))])

    def sign(self, request: SignCallback, /) -> list[Witness]:
        # This hashes the decoded body as pycardano encodes it, so the two libraries must agree on every byte.
        tx_hash = pycardano.TransactionBody.from_cbor(request.body_cbor).hash()
        if tx_hash.hex() != request.tx_hash:
            raise sdk.RefusedError(f"pycardano gets the hash {tx_hash.hex()}")
        return [Witness(public_key=self._public_key.payload, signature=self._key.sign(tx_hash))]


def decode(cbor_hex: str) -> sdk.JsonObject:
    transaction = pycardano.Transaction.from_cbor(cbor_hex)
    body = transaction.transaction_body
    return {
        "hash": str(transaction.id),
        "feeLovelace": body.fee,
        "outputs": [{"address": str(output.address), "lovelace": output.lovelace} for output in body.outputs],
        "witnesses": len(transaction.transaction_witness_set.vkey_witnesses or []),
    }


match sys.argv[1:]:
    case ["sign", sidecar_address, key_file]:
        host = sdk.Host("pycardano")
        host.add_resource("account://pycardano", PycardanoSigner(key_file))
        host.run(sidecar_address)
    case ["decode", transaction_hex]:
        print(json.dumps(decode(transaction_hex)))
    case _:
        sys.exit(__doc__)
