import type { PlutusData } from "../../core/chain/transaction-plan.js";
import type { Hex } from "../../core/chain/values.js";
import type { Json } from "../../core/json/value.js";
import { exactlyOne, listOf, needs, type Place, type Reader, record, refine, required } from "../document/reader.js";
import { hex, hexOrEmpty, integer, nonNegative, text } from "./scalars.js";

const MAX_STRING_BYTES = 64;
const [BYTE_STRING, TEXT_STRING] = [2, 3];

/** Data given as CBOR stays opaque, so that it keeps its hash. */
export const cborData: Reader<PlutusData> = refine(hex, (cbor, place) => {
  const sizeBytes = longestByteString(cbor);
  if (sizeBytes <= MAX_STRING_BYTES) return { kind: "cbor", cbor };
  const rule =
    `holds a string of ${sizeBytes} bytes, and the ledger takes at most ${MAX_STRING_BYTES} in one piece. ` +
    "Encode it in chunks, or write the data as an object, whose bytes are split for you";
  return place.fail("value", rule);
});

/** CBOR is a run of heads, so no nesting need be followed. What is malformed is left for the builder to refuse. */
function longestByteString(cbor: Hex): number {
  const bytes = Buffer.from(cbor, "hex");
  let longest = 0;
  for (let offset = 0; offset < bytes.length; ) {
    const head = bytes.readUInt8(offset++);
    const [major, minor] = [head >> 5, head & 31];
    if (minor > 27) continue;
    const width = minor < 24 ? 0 : 2 ** (minor - 24);
    const argument = width === 0 ? minor : Number(`0x${bytes.toString("hex", offset, offset + width)}`);
    offset += width + (major === BYTE_STRING || major === TEXT_STRING ? argument : 0);
    if (major === BYTE_STRING && offset <= bytes.length) longest = Math.max(longest, argument);
  }
  return longest;
}

const comment = { "@name": text };

const entry = refine(
  record({ k: required(plutusData), v: required(plutusData), ...comment }),
  ({ k, v }) => [k, v] as const,
);

const node = record(
  {
    int: integer,
    bytes: hexOrEmpty,
    list: listOf(plutusData),
    map: listOf(entry),
    constructor: nonNegative,
    fields: listOf(plutusData),
    ...comment,
  },
  exactlyOne("int", "bytes", "list", "map", "constructor"),
  needs("constructor", "fields"),
  needs("fields", "constructor"),
);

export function plutusData(value: Json, place: Place): PlutusData | undefined {
  const written = node(value, place);
  if (!written) return undefined;
  const { int, bytes, list, map, fields } = written;
  if (int !== undefined) return { kind: "int", value: int };
  if (bytes !== undefined) return { kind: "bytes", bytes };
  if (list) return { kind: "list", items: list };
  if (map) return { kind: "map", entries: map };
  const index = written.constructor;
  return fields && index !== undefined ? { kind: "constructor", index, fields } : undefined;
}
