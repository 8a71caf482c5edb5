/** Reads transactions that come from the chain, and so may have been made by anybody. */

import { MARK_LABEL } from "../../core/chain/restore.js";
import { formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import { metadatumIn } from "../metadata-cbor.js";
import { decodeOutput, decodeRef } from "../output-cbor.js";
import { decodeAs, fieldsOf, fromHex, membersOf } from "../raw-cbor.js";
import { bodyOf } from "./body.js";

const FIELD = { inputs: 0, outputs: 1, fee: 2, validTo: 3, validFrom: 8, collateral: 13, referenceInputs: 18 } as const;

/** Gives `null` for a value that cannot be decoded, and nothing if the label is not there. */
export function metadatumOfMark(txCbor: Hex): unknown {
  const auxiliary = bodyOf(txCbor) && membersOf(fromHex(txCbor))[3];
  const item = auxiliary && metadatumIn(auxiliary, MARK_LABEL);
  try {
    return item && decodeAs(item);
  } catch {
    return null;
  }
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
