import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import type { SigningKey } from "./signer.js";

const { BASE, Fn } = ed25519.Point;

/**
 * Takes a scalar and a nonce key, of 32 bytes each. Derived keys have no seed, so Ed25519 libraries cannot load them.
 * This is RFC 8032 from the point where the seed is expanded.
 */
export function extendedKey(secret: Uint8Array): SigningKey {
  const scalar = scalarOf(secret.subarray(0, 32));
  const nonceKey = secret.slice(32, 64);
  const publicKey = BASE.multiply(scalar).toBytes();
  return {
    publicKey,
    sign(txHash: Uint8Array): Uint8Array {
      const nonce = scalarOf(sha512(concatBytes(nonceKey, txHash)));
      const commitment = BASE.multiply(nonce).toBytes();
      const challenge = scalarOf(sha512(concatBytes(commitment, publicKey, txHash)));
      return concatBytes(commitment, numberToBytesLE(Fn.create(nonce + challenge * scalar), 32));
    },
  };
}

function scalarOf(bytes: Uint8Array): bigint {
  return Fn.create(bytesToNumberLE(bytes));
}
