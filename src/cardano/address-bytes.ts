import { bech32 } from "bech32";
import type { Address } from "../core/chain/values.js";
import { MAX_ADDRESS_CHARACTERS } from "../core/chain/wallet.js";
import { fromHex, toHex } from "./raw-cbor.js";

const BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const BYRON_TYPE = 8;
const MAINNET_ID = 1;

/** The bytes that stand for a payment address in an output. Throws if the text is not such an address. */
export function addressToBytes(address: Address): Uint8Array {
  const words = bech32.decodeUnsafe(address, MAX_ADDRESS_CHARACTERS)?.words;
  const bytes = words ? Uint8Array.from(bech32.fromWordsUnsafe(words) ?? []) : fromBase58(address);
  if (bytes.length < 29 || typeOf(bytes) > BYRON_TYPE || addressFromBytes(bytes) !== address) {
    throw new Error(`${JSON.stringify(address.slice(0, MAX_ADDRESS_CHARACTERS))} is not a payment address`);
  }
  return bytes;
}

export function addressFromBytes(bytes: Uint8Array): Address {
  if (typeOf(bytes) === BYRON_TYPE) return toBase58(bytes);
  const prefix = ((bytes[0] ?? 0) & 15) === MAINNET_ID ? "addr" : "addr_test";
  return bech32.encode(prefix, bech32.toWords(bytes), MAX_ADDRESS_CHARACTERS);
}

function typeOf(bytes: Uint8Array): number {
  return (bytes[0] ?? 0) >> 4;
}

// A Byron address starts with the byte 0x82, so neither direction meets leading zeros.
function toBase58(bytes: Uint8Array): string {
  let text = "";
  for (let rest = BigInt(`0x${toHex(bytes)}`); rest > 0n; rest /= 58n) text = BASE58[Number(rest % 58n)] + text;
  return text;
}

function fromBase58(text: string): Uint8Array {
  const digits = [...text.slice(0, MAX_ADDRESS_CHARACTERS)].map((character) => BASE58.indexOf(character));
  const hex = digits.reduce((sum, digit) => sum * 58n + BigInt(digit), 0n).toString(16);
  return digits.includes(-1) || hex.length % 2 === 1 ? new Uint8Array() : fromHex(hex);
}
