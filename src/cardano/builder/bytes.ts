import type { Hex } from "../../core/chain/values.js";
import { LIMITS } from "../../core/limits.js";
import { fromHex } from "../raw-cbor.js";
import { refuse } from "./build-error.js";

export const KEY_HASH_BYTES = 28;
export const HASH_BYTES = 32;
/** The ledger's limit on a mint. An output may hold twice as much, but Scalus and many other tools cannot read that. */
export const MAX_INT64 = 2n ** 63n - 1n;
export const MAX_UINT64 = 2n ** 64n - 1n;

const [BYTES, TEXT, ARRAY, MAP, TAG] = [2, 3, 4, 5, 6];
const INDEFINITE = 31;
const BREAK = 0xff;

export function isHex(text: string): boolean {
  return text.length % 2 === 0 && /^[0-9a-f]*$/i.test(text);
}

export function readHash(field: string, text: string, byteCount: number): Hex {
  if (!isHex(text) || text.length !== byteCount * 2) {
    refuse(`${field} must be ${byteCount * 2} hex digits, but is "${text}"`);
  }
  return text.toLowerCase();
}

/**
 * Checks that `text` is exactly one CBOR item of bounded depth. Outside bytes must pass here before CSL sees them: it
 * overlooks trailing bytes, and a stack overflow inside WebAssembly would leave it broken for every later build.
 */
export function readCbor(field: string, text: string, maxDepth: number = LIMITS.nestingDepth): Hex {
  if (!isHex(text)) refuse(`${field} is not hex`);
  const bytes = fromHex(text);
  const malformed = (): never => refuse(`${field} is not one whole CBOR item`);
  let offset = 0;

  const readArgument = (info: number): number => {
    if (info < 24) return info;
    const end = offset + 2 ** (info - 24);
    if (info > 27 || end > bytes.length) malformed();
    const argument = bytes.subarray(offset, end).reduce((sum, byte) => sum * 256 + byte, 0);
    offset = end;
    return argument;
  };

  const skipItem = (depth: number): void => {
    if (depth > maxDepth) refuse(`${field} is nested more than ${maxDepth} levels deep`);
    const head = bytes[offset++] ?? malformed();
    const [major, info] = [head >> 5, head & 31];
    if (info === INDEFINITE && major >= BYTES && major <= MAP) {
      while (bytes[offset] !== BREAK) skipItem(depth + 1);
      offset++;
      return;
    }
    const argument = readArgument(info);
    if (major === BYTES || major === TEXT) offset += argument;
    const children = { [ARRAY]: argument, [MAP]: argument * 2, [TAG]: 1 }[major] ?? 0;
    for (let child = 0; child < children; child++) skipItem(depth + 1);
  };

  skipItem(0);
  if (offset !== bytes.length) malformed();
  return text.toLowerCase();
}
