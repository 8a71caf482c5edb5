/** Takes CBOR apart without re-encoding it, since hashes cover the bytes as they were written. */
import { decode } from "cborg";
import type { Hex } from "../core/chain/values.js";

const MAJOR = { bytes: 2, text: 3, array: 4, map: 5, tag: 6 } as const;
const INDEFINITE = 31;
const BREAK = 0xff;

export function toHex(bytes: Uint8Array): Hex {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("hex");
}

export function fromHex(hex: Hex): Uint8Array {
  const bytes = Buffer.from(hex, "hex");
  if (bytes.length * 2 !== hex.length) throw new Error("The text is not hexadecimal");
  return new Uint8Array(bytes);
}

/** The members of an array or a tagged set. Those of a map alternate between key and value. */
export function membersOf(item: Uint8Array): Uint8Array[] {
  const head = headAt(item, 0);
  if (head.major === MAJOR.tag) return membersOf(item.subarray(head.end));
  if (head.major !== MAJOR.array && head.major !== MAJOR.map) throw new Error("Expected a CBOR array or map");
  const members: Uint8Array[] = [];
  let start = head.end;
  while (head.children === Infinity ? item[start] !== BREAK : members.length < head.children) {
    const end = endOfItem(item, start);
    members.push(item.subarray(start, end));
    start = end;
  }
  return members;
}

export function entriesOf(map: Uint8Array): [Uint8Array, Uint8Array][] {
  const members = membersOf(map);
  return members.flatMap((value, index) => {
    const key = members[index - 1];
    return key && index % 2 === 1 ? [[key, value]] : [];
  });
}

/** The fields of an array by position, or of a map by integer key. */
export function fieldsOf(item: Uint8Array): Map<number, Uint8Array> {
  if (headAt(item, 0).major !== MAJOR.map) return new Map(membersOf(item).entries());
  return new Map(entriesOf(item).map(([key, value]) => [Number(decode(key)), value]));
}

/** Decodes an item whose shape the caller knows. Sets, ratios and embedded CBOR lose their tags. */
export function decodeAs<Shape>(item: Uint8Array): Shape {
  const untag = (content: () => unknown): unknown => content();
  return decode(item, { useMaps: true, tags: { 24: untag, 30: untag, 258: untag } });
}

interface Head {
  readonly major: number;
  /** How many items follow as part of this one. `Infinity` means up to a break. */
  readonly children: number;
  /** Where the first child or the next item starts. */
  readonly end: number;
}

function headAt(bytes: Uint8Array, start: number): Head {
  const first = bytes[start];
  if (first === undefined) throw new Error("The CBOR ends too soon");
  const [major, minor] = [first >> 5, first & 31];
  if (minor === INDEFINITE) return { major, children: Infinity, end: start + 1 };
  let [argument, end] = [minor, start + 1];
  if (minor >= 24) {
    end += 2 ** (minor - 24);
    argument = bytes.subarray(start + 1, end).reduce((sum, byte) => sum * 256 + byte, 0);
  }
  if (major === MAJOR.bytes || major === MAJOR.text) end += argument;
  if (end > bytes.length) throw new Error("The CBOR ends too soon");
  if (major === MAJOR.array) return { major, children: argument, end };
  if (major === MAJOR.map) return { major, children: argument * 2, end };
  return { major, children: major === MAJOR.tag ? 1 : 0, end };
}

/** Keeps its own stack, because a datum may nest more deeply than calls can. */
function endOfItem(bytes: Uint8Array, start: number): number {
  const itemsLeft = [1];
  let offset = start;
  for (let left = itemsLeft.pop(); left !== undefined; left = itemsLeft.pop()) {
    if (left === Infinity && bytes[offset] === BREAK) offset++;
    else if (left > 0) {
      const head = headAt(bytes, offset);
      itemsLeft.push(left - 1, head.children);
      offset = head.end;
    }
  }
  return offset;
}
