/** Addresses by CIP-19. The first byte holds the kind in its high half, and the network in its low half. */
import { bytesToNumberBE } from "@noble/curves/utils.js";
import { blake2b } from "@noble/hashes/blake2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { bech32 } from "bech32";

/** `testnet` covers preprod, preview and the devnet. */
export type Network = "mainnet" | "testnet";

const NETWORK_IDS = { mainnet: 1, testnet: 0 };
const KINDS = { base: 0, enterprise: 6, byron: 8, keyRewards: 14, scriptRewards: 15 };
/** The header and one hash. */
const MIN_BYTES = 29;
/** Far more than any real address has. Writing one in base58 takes time by the square of its length. */
const MAX_BYTES = 256;
/** More than any address has. The library's own limit is less than a base address needs. */
const MAX_CHARACTERS = 1023;
const BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

export function checkNetwork(network: Network): void {
  if (!Object.hasOwn(NETWORK_IDS, network))
    throw new TypeError(`network is "${network}"; write "mainnet" or "testnet"`);
}

export function keyHashOf(publicKey: Uint8Array): Uint8Array {
  return blake2b(publicKey, { dkLen: 28 });
}

/** The base address of two public keys, or the enterprise address of one. */
export function keyAddress(network: Network, payment: Uint8Array, stake?: Uint8Array): string {
  const header = ((stake ? KINDS.base : KINDS.enterprise) << 4) | NETWORK_IDS[network];
  return addressText(concatBytes(Uint8Array.of(header), keyHashOf(payment), ...(stake ? [keyHashOf(stake)] : [])));
}

export function addressText(bytes: Uint8Array): string {
  const kind = kindOf(bytes);
  const isRewards = kind === KINDS.keyRewards || kind === KINDS.scriptRewards;
  if (bytes.length < MIN_BYTES || (kind > KINDS.byron && !isRewards)) throw new Error("an address is of no known kind");
  if (bytes.length > MAX_BYTES) throw new Error("an address is too long");
  if (kind === KINDS.byron) return base58(bytes);
  const suffix = ((bytes[0] ?? 0) & 15) === NETWORK_IDS.mainnet ? "" : "_test";
  return bech32.encode((isRewards ? "stake" : "addr") + suffix, bech32.toWords(bytes), MAX_CHARACTERS);
}

/** Gives a Shelley payment address as `addressText` spells it. */
export function checkedAddress(name: string, text: string): string {
  const decoded = bech32.decodeUnsafe(text, MAX_CHARACTERS);
  if (decoded?.prefix === "addr" || decoded?.prefix === "addr_test") return text.toLowerCase();
  throw new TypeError(`${name} is not a payment address in bech32`);
}

export function isScriptAddress(bytes: Uint8Array): boolean {
  return kindOf(bytes) % 2 === 1;
}

function kindOf(bytes: Uint8Array): number {
  return (bytes[0] ?? 0) >> 4;
}

/** A Byron address never starts with a zero byte, which base58 would treat apart. */
function base58(bytes: Uint8Array): string {
  let text = "";
  for (let rest = bytesToNumberBE(bytes); rest > 0n; rest /= 58n) text = BASE58[Number(rest % 58n)] + text;
  return text;
}
