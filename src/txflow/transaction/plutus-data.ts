import type { PlutusData } from "../../core/chain/transaction-plan.js";
import type { Json } from "../../core/json/value.js";
import { exactlyOne, listOf, needs, type Place, type Reader, record, refine, required } from "../document/reader.js";
import { hex, hexOrEmpty, integer, nonNegative, text } from "./scalars.js";

/** Data given as CBOR stays opaque, so that it keeps its hash. */
export const cborData: Reader<PlutusData> = refine(hex, (cbor) => ({ kind: "cbor", cbor }));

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
