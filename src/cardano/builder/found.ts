/** Reads transactions that come from the chain, and so may have been made by anybody. */
import { MARK_LABEL } from "../../core/chain/restore.js";
import { formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import { decodeOutput, decodeRef } from "../output-cbor.js";
import { decodeAs, fieldsOf, fromHex, membersOf, toHex } from "../raw-cbor.js";
import { bodyOf } from "./body.js";

const FIELD = { inputs: 0, outputs: 1, fee: 2, validTo: 3, validFrom: 8, collateral: 13, referenceInputs: 18 } as const;
/** The three bytes of tag 259, which the newest form of a transaction's auxiliary data begins with. */
const TAGGED_FORM = "d90103";
const MAJOR = { array: 4, map: 5 };

/** Gives `null` for a value that cannot be decoded, and nothing if the label is not there. */
export function metadatumOfMark(txCbor: Hex): unknown {
  const auxiliary = bodyOf(txCbor) && membersOf(fromHex(txCbor))[3];
  const metadata = auxiliary && metadataIn(auxiliary);
  const item = metadata && fieldsOf(metadata).get(MARK_LABEL);
  try {
    return item && decodeAs(item);
  } catch {
    return null;
  }
}

/** The ledger takes the metadata alone, first in a list, or under key 0 of a tagged map. */
function metadataIn(auxiliary: Uint8Array): Uint8Array | undefined {
  if (toHex(auxiliary.subarray(0, 3)) === TAGGED_FORM) return fieldsOf(auxiliary.subarray(3)).get(0);
  const major = (auxiliary[0] ?? 0) >> 5;
  if (major === MAJOR.array) return membersOf(auxiliary)[0];
  return major === MAJOR.map ? auxiliary : undefined;
}

export function describeSigned(txCbor: Hex, resolved: readonly Utxo[]): BuiltTransaction {
  const body = bodyOf(txCbor);
  invariant(body, "the backend gave bytes that are no transaction");
  const fields = fieldsOf(fromHex(body.bodyCbor));
  const read = <Value>(key: number, reader: (item: Uint8Array) => Value): Value | undefined => {
    const item = fields.get(key);
    return item && reader(item);
  };
  const refs = (key: number): OutputRef[] => (read(key, membersOf) ?? []).map(decodeRef);
  const byRef = new Map(resolved.map((utxo) => [formatOutputRef(utxo), utxo]));
  const utxos = (key: number): Utxo[] => refs(key).flatMap((ref) => byRef.get(formatOutputRef(ref)) ?? []);
  const slot = (item: Uint8Array): number => Number(decodeAs(item));
  const outputs = (read(FIELD.outputs, membersOf) ?? []).map((item, outputIndex) =>
    decodeOutput({ txHash: body.hash, outputIndex }, item),
  );
  return {
    ...body,
    unsignedCbor: txCbor,
    inputs: utxos(FIELD.inputs),
    referenceInputs: refs(FIELD.referenceInputs),
    collateral: utxos(FIELD.collateral),
    outputs: outputs.map(({ referenceScript: _, ...utxo }) => utxo),
    topUps: [],
    referenceScripts: outputs.flatMap(({ referenceScript: script, referenceScriptHash: hash }) =>
      script && hash ? { hash, script } : [],
    ),
    feeLovelace: BigInt(read(FIELD.fee, decodeAs<number | bigint>) ?? 0),
    validFromSlot: read(FIELD.validFrom, slot),
    validToSlot: read(FIELD.validTo, slot) ?? Number.MAX_SAFE_INTEGER,
    requiredKeyHashes: [],
    paidWitnessCount: 0,
    summary: "Found on the chain after a restore",
  };
}
