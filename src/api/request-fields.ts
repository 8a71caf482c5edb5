/**
 * Counts the fields of a large request before it is decoded. An empty message takes two bytes on the wire and hundreds in
 * memory, so 16 MiB of them would fill the heap before any handler could refuse them.
 */
import { type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";

/** A message, a list or an unknown field takes about as much memory as this many plain fields. */
const NESTED_WEIGHT = 4;

/** No smaller request can pass the limit. */
export const COUNTED_FROM_BYTES = LIMITS.requestFields / NESTED_WEIGHT;

const [QUOTE, BACKSLASH, COMMA, BRACE, BRACKET] = Buffer.from('"\\,{[');

export function checkBinaryFields(schema: DescMessage, bytes: Uint8Array): void {
  if (bytes.length < COUNTED_FROM_BYTES) return;
  const reader = new BinaryReader(bytes);
  // The messages that are open, each with its end. A map's entries have no schema.
  const open: { readonly schema?: DescMessage; readonly end: number }[] = [{ schema, end: bytes.length }];
  let count = 0;
  try {
    for (let top = open.at(-1); top && count <= LIMITS.requestFields; top = open.at(-1)) {
      if (reader.pos >= top.end) {
        open.pop();
        continue;
      }
      const [number, wireType] = reader.tag();
      const field = top.schema?.fields.find((known) => known.number === number);
      const isNested = wireType === WireType.LengthDelimited && (field?.message || field?.fieldKind === "map");
      if (isNested) {
        const length = reader.uint32();
        open.push({ schema: field.fieldKind === "map" ? undefined : field.message, end: reader.pos + length });
        count += NESTED_WEIGHT;
        continue;
      }
      const { length } = reader.skip(wireType, number);
      const isPacked =
        field?.fieldKind === "list" && field.scalar !== ScalarType.STRING && field.scalar !== ScalarType.BYTES;
      count += isPacked ? length : field ? 1 : NESTED_WEIGHT;
    }
  } catch {
    // The decoder stops at the same place, and says why.
  }
  refuseOver(count);
}

export function checkJsonFields(bytes: Uint8Array): void {
  if (bytes.length < COUNTED_FROM_BYTES) return;
  let count = 0;
  let isInString = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === COMMA) count++;
    else if (byte === BRACE || byte === BRACKET) count += NESTED_WEIGHT;
  }
  refuseOver(count);
}

function refuseOver(count: number): void {
  if (count <= LIMITS.requestFields) return;
  const message = `The request has more fields than the limit of ${LIMITS.requestFields}. Send it in parts`;
  throw new Refusal("invalid", "INVALID_ARGUMENT", message);
}
