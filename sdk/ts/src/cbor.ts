/** Decodes CBOR, and checks the shape of what comes out. Each check is told what it reads, for its error. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { decode } from "cborg";

const content = (decodeContent: () => unknown): unknown => decodeContent();
/** The tags that a transaction's body may have: embedded CBOR, a ratio and a set. */
const TAGS = { 24: content, 30: content, 258: content };

export function decodeCbor(bytes: Uint8Array): unknown {
  return decode(bytes, { useMaps: true, rejectDuplicateMapKeys: true, tags: TAGS });
}

export function asList(item: unknown, what: string): unknown[] {
  if (Array.isArray(item)) return item;
  throw new Error(`${what} is not a list`);
}

export function asMap(item: unknown, what: string): Map<unknown, unknown> {
  if (item instanceof Map) return item;
  throw new Error(`${what} is not a map`);
}

/** A map with numbers for keys. One that we do not know could move money unseen. */
export function asFields(item: unknown, what: string, known: readonly unknown[]): Map<unknown, unknown> {
  const fields = asMap(item, what);
  for (const key of fields.keys()) {
    if (!known.includes(key)) throw new Error(`${what} has the unknown field ${key}`);
  }
  return fields;
}

/** A map with byte strings for keys, whose repeats the decoder does not notice. */
export function asEntries(item: unknown, what: string): [key: Uint8Array, value: unknown][] {
  const entries = [...asMap(item, what)].map(([key, value]): [Uint8Array, unknown] => [asBytes(key, what), value]);
  if (new Set(entries.map(([key]) => bytesToHex(key))).size < entries.length) throw new Error(`${what} repeats a key`);
  return entries;
}

export function asBytes(item: unknown, what: string): Uint8Array {
  if (item instanceof Uint8Array) return item;
  throw new Error(`${what} is not a byte string`);
}

export function asInteger(item: unknown, what: string): bigint {
  if (typeof item === "bigint" || Number.isSafeInteger(item)) return BigInt(item as bigint | number);
  throw new Error(`${what} is not an integer`);
}

export function asUnsigned(item: unknown, what: string): bigint {
  const integer = asInteger(item, what);
  if (integer < 0n) throw new Error(`${what} is negative`);
  return integer;
}
