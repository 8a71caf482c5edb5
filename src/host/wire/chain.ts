/** Chain values, to and from their messages. What a host sends is checked here, before any of it is stored. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../../../gen/ts/sideflow/v1/chain_pb.js";
import { KeyScope, type Resource as ResourceMessage } from "../../../gen/ts/sideflow/v1/host_pb.js";
import type * as chain from "../../core/chain/values.js";
import { LOVELACE } from "../../core/chain/values.js";
import { keyOf } from "./enums.js";

/** An answer with a field missing or malformed. */
export class MalformedAnswer extends Error {
  override readonly name = "MalformedAnswer";
}

export const KEY_SCOPES: Record<chain.KeyScope, KeyScope> = {
  payment: KeyScope.PAYMENT,
  stake: KeyScope.STAKE,
  drep: KeyScope.DREP,
  committeeCold: KeyScope.COMMITTEE_COLD,
  committeeHot: KeyScope.COMMITTEE_HOT,
  policy: KeyScope.POLICY,
};

const LANGUAGES: Record<chain.ScriptLanguage, pb.ScriptLanguage> = {
  native: pb.ScriptLanguage.NATIVE,
  plutusV1: pb.ScriptLanguage.PLUTUS_V1,
  plutusV2: pb.ScriptLanguage.PLUTUS_V2,
  plutusV3: pb.ScriptLanguage.PLUTUS_V3,
};

export const HASH_BYTES = 32;
const KEY_HASH_BYTES = 28;

export function required<Value>(field: string, value: Value | undefined): Value {
  if (value === undefined) throw new MalformedAnswer(`${field} is missing`);
  return value;
}

export function readHex(field: string, text: string, sizeBytes = Math.floor(text.length / 2)): chain.Hex {
  if (text.length === 2 * sizeBytes && !/[^0-9a-f]/i.test(text)) return text.toLowerCase();
  throw new MalformedAnswer(`${field} is not ${sizeBytes} bytes in hex: ${JSON.stringify(text.slice(0, 80))}`);
}

export function readScript({ language, cborHex }: pb.Script): chain.Script {
  return { language: required("language", keyOf(LANGUAGES, language)), cbor: readHex("cbor_hex", cborHex) };
}

export function scriptMessage({ language, cbor }: chain.Script): MessageInitShape<typeof pb.ScriptSchema> {
  return { language: LANGUAGES[language], cborHex: cbor };
}

export function readResource({ address, keys, script }: ResourceMessage): chain.Resource {
  return {
    address: address || undefined,
    keys: keys.map(({ scope, keyHash }) => ({
      scope: required("scope", keyOf(KEY_SCOPES, scope)),
      keyHash: readHex("key_hash", keyHash, KEY_HASH_BYTES),
    })),
    script: script && readScript(script),
  };
}

export function readUtxo(utxo: pb.Utxo): chain.Utxo {
  const optionalHex = (field: string, text: string): chain.Hex | undefined => (text ? readHex(field, text) : undefined);
  const lovelace = required(
    "The lovelace of an output",
    utxo.amounts.find(({ unit }) => unit === LOVELACE),
  );
  const tokens = utxo.amounts.filter((amount) => amount !== lovelace);
  return {
    txHash: readHex("tx_hash", utxo.txHash, HASH_BYTES),
    outputIndex: utxo.outputIndex,
    address: utxo.address,
    amounts: [
      { unit: LOVELACE, quantity: lovelace.quantity },
      ...tokens.map(({ unit, quantity }) => ({ unit: readHex("unit", unit), quantity })),
    ],
    datumHash: optionalHex("datum_hash", utxo.datumHash),
    inlineDatum: optionalHex("inline_datum_hex", utxo.inlineDatumHex),
    referenceScriptHash: optionalHex("reference_script_hash", utxo.referenceScriptHash),
  };
}

export function utxoMessage({ amounts, inlineDatum, ...utxo }: chain.Utxo): MessageInitShape<typeof pb.UtxoSchema> {
  return { ...utxo, amounts: [...amounts], inlineDatumHex: inlineDatum };
}

export function readBlockRef({ hash, height, slot }: Pick<pb.BlockRef, "hash" | "height" | "slot">): chain.BlockRef {
  return { hash: readHex("A block's hash", hash, HASH_BYTES), height: Number(height), slot: Number(slot) };
}

export function blockRefMessage({ hash, height, slot }: chain.BlockRef): MessageInitShape<typeof pb.BlockRefSchema> {
  return { hash, height: BigInt(height), slot: BigInt(slot) };
}
