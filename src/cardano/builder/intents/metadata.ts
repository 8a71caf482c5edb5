/** Refusals here give a place and a size, never the text itself, which may be a sensitive parameter. */
import type { Intent } from "../../../core/chain/transaction-plan.js";
import type { Hex } from "../../../core/chain/values.js";
import { describeType, isArray, isObject, type Json } from "../../../core/json/value.js";
import { fromHex } from "../../raw-cbor.js";
import { refuse } from "../build-error.js";
import { isHex, MAX_UINT64, readCbor } from "../bytes.js";
import { csl, filled, withCsl } from "../csl.js";
import type { Draft } from "../draft.js";

const MAX_STRING_BYTES = 64;

type Labelled = readonly [label: bigint, cbor: Hex];

export function addMetadata(draft: Draft, { metadata }: Intent<"metadata">): void {
  const entries = withCsl("the metadata", () =>
    "cbor" in metadata ? fromCbor(metadata.cbor) : fromJson(metadata.labels),
  );
  for (const [label, cbor] of entries) {
    if (draft.metadata.has(label)) refuse(`label ${label} is written twice`);
    draft.metadata.set(label, cbor);
  }
}

function fromCbor(cbor: Hex): Labelled[] {
  const metadata = csl.GeneralTransactionMetadata.from_hex(readCbor("the metadata", cbor));
  const labels = metadata.keys();
  return Array.from({ length: labels.len() }, (_, index) => labels.get(index)).flatMap((label): Labelled[] => {
    const value = metadata.get(label);
    return value ? [[BigInt(label.to_str()), value.to_hex()]] : [];
  });
}

function fromJson(labels: Json): Labelled[] {
  if (!isObject(labels)) refuse(`the metadata is ${describeType(labels)}, but must map labels to values`);
  return [...labels].map(([label, value]) => {
    if (!/^\d{1,20}$/.test(label) || BigInt(label) > MAX_UINT64) {
      refuse(`label "${label}" is not an integer from 0 to ${MAX_UINT64}`);
    }
    return [BigInt(label), metadatum(value, label).to_hex()];
  });
}

function metadatum(value: Json, path: string): csl.TransactionMetadatum {
  if (typeof value === "string") return fromText(value, `at ${path}`);
  if (typeof value === "bigint" || (typeof value === "number" && Number.isSafeInteger(value))) {
    if (value > MAX_UINT64 || value < -MAX_UINT64) refuse(`the integer at ${path} does not fit in 64 bits`);
    return csl.TransactionMetadatum.new_int(csl.Int.from_str(BigInt(value).toString()));
  }
  if (isArray(value)) {
    const items = value.map((item, index) => metadatum(item, `${path}[${index}]`));
    return csl.TransactionMetadatum.new_list(filled(csl.MetadataList.new(), items));
  }
  if (!isObject(value)) {
    refuse(`the value at ${path} is ${describeType(value)}; metadata holds only integers, text, bytes, lists and maps`);
  }
  const map = csl.MetadataMap.new();
  for (const [key, item] of value) map.insert(fromText(key, `in a key of ${path}`), metadatum(item, `${path}.${key}`));
  return csl.TransactionMetadatum.new_map(map);
}

function fromText(text: string, place: string): csl.TransactionMetadatum {
  const hex = text.startsWith("0x") ? text.slice(2) : undefined;
  if (hex !== undefined && !isHex(hex)) refuse(`the text ${place} starts with 0x, but is not whole bytes in hex`);
  const bytes = hex === undefined ? Buffer.from(text) : fromHex(hex);
  if (bytes.length > MAX_STRING_BYTES) {
    refuse(`the string ${place} is ${bytes.length} bytes, and the limit is ${MAX_STRING_BYTES}; split it into a list`);
  }
  return hex === undefined ? csl.TransactionMetadatum.new_text(text) : csl.TransactionMetadatum.new_bytes(bytes);
}
