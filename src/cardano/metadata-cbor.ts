import { fieldsOf, membersOf, toHex } from "./raw-cbor.js";

/** The three bytes of tag 259, which the newest form of a transaction's auxiliary data begins with. */
const TAGGED_FORM = "d90103";
const MAJOR = { array: 4, map: 5 };

/** What a transaction's auxiliary data has under a label, still as CBOR. */
export function metadatumIn(auxiliary: Uint8Array, label: number): Uint8Array | undefined {
  const metadata = metadataIn(auxiliary);
  return metadata && fieldsOf(metadata).get(label);
}

/** The ledger takes the metadata alone, first in a list, or under key 0 of a tagged map. */
function metadataIn(auxiliary: Uint8Array): Uint8Array | undefined {
  if (toHex(auxiliary.subarray(0, 3)) === TAGGED_FORM) return fieldsOf(auxiliary.subarray(3)).get(0);
  const major = (auxiliary[0] ?? 0) >> 5;
  if (major === MAJOR.array) return membersOf(auxiliary)[0];
  return major === MAJOR.map ? auxiliary : undefined;
}
