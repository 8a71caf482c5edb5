import { createBLAKE2b } from "hash-wasm";
import type { Hex } from "../core/chain/values.js";

const [hasher224, hasher256] = await Promise.all([createBLAKE2b(224), createBLAKE2b(256)]);

/** The hash of keys and scripts. */
export function blake2b224(content: Uint8Array | string): Hex {
  return hasher224.init().update(content).digest();
}

/** The hash of transaction bodies and datums. */
export function blake2b256(content: Uint8Array | string): Hex {
  return hasher256.init().update(content).digest();
}
