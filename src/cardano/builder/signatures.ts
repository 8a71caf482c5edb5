import { createPublicKey, verify } from "node:crypto";
import type { Hex, Witness } from "../../core/chain/values.js";
import { fromHex } from "../raw-cbor.js";
import { refuse } from "./build-error.js";
import { isHex } from "./bytes.js";
import { csl, withCsl } from "./csl.js";
import { sortedByKey } from "./order.js";

const PUBLIC_KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;

/** Adds the required witnesses, and as many of the others as the fee was worked out for. */
export function addWitnesses(
  unsignedCbor: Hex,
  witnesses: readonly Witness[],
  requiredKeyHashes: readonly Hex[],
  paidWitnessCount: number,
): Hex {
  return withCsl("The transaction", () => {
    // This class keeps the bytes that it read, where `Transaction` would encode them again.
    const transaction = csl.FixedTransaction.from_hex(unsignedCbor);
    const hash = transaction.transaction_hash().to_hex();
    const byKeyHash = new Map(witnesses.map((witness) => [verifiedKeyHash(witness, hash), witness]));
    const required = new Set(requiredKeyHashes);
    const needed = [...required].map((key) => byKeyHash.get(key) ?? refuse(`No signer gave a witness for key ${key}`));
    const spare = sortedByKey(byKeyHash).flatMap(([keyHash, witness]) => (required.has(keyHash) ? [] : witness));
    for (const { publicKey, signature } of [...needed, ...spare].slice(0, Math.max(needed.length, paidWitnessCount))) {
      const key = csl.Vkey.new(csl.PublicKey.from_hex(publicKey));
      transaction.add_vkey_witness(csl.Vkeywitness.new(key, csl.Ed25519Signature.from_hex(signature)));
    }
    return transaction.to_hex();
  });
}

export function verifiedKeyHash({ publicKey, signature }: Witness, txHash: Hex): Hex {
  if (!isHex(publicKey) || publicKey.length !== PUBLIC_KEY_BYTES * 2) {
    refuse(`A witness's public key is not ${PUBLIC_KEY_BYTES} bytes in hex`);
  }
  const keyHash = csl.PublicKey.from_hex(publicKey).hash().to_hex();
  const jwk = { kty: "OKP", crv: "Ed25519", x: Buffer.from(publicKey, "hex").toString("base64url") };
  const isWellFormed = isHex(signature) && signature.length === SIGNATURE_BYTES * 2;
  if (
    !isWellFormed ||
    !verify(null, fromHex(txHash), createPublicKey({ key: jwk, format: "jwk" }), fromHex(signature))
  ) {
    refuse(`The signature of key ${keyHash} is not valid for transaction ${txHash}`);
  }
  return keyHash;
}
