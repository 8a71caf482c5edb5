/** Transaction outputs and their scripts, to and from the ledger's CBOR. */
import { encode, Tagged } from "cborg";
import { type Amount, type Hex, LOVELACE, type OutputRef, type Script } from "../core/chain/values.js";
import type { ResolvedUtxo } from "../core/ports/chain.js";
import { addressFromBytes, addressToBytes } from "./address-bytes.js";
import { blake2b224 } from "./blake2b.js";
import { decodeAs, fieldsOf, fromHex, membersOf, toHex } from "./raw-cbor.js";

/** Each language's position is its tag. */
export const SCRIPT_LANGUAGES = ["native", "plutusV1", "plutusV2", "plutusV3"] as const;

const POLICY_ID_CHARACTERS = 56;
const EMBEDDED_CBOR = 24;

type Quantity = number | bigint;
type Value = Quantity | [Quantity, Map<Uint8Array, Map<Uint8Array, Quantity>>];

export function scriptHash({ language, cbor }: Script): Hex {
  return blake2b224(Buffer.concat([Uint8Array.of(SCRIPT_LANGUAGES.indexOf(language)), fromHex(cbor)]));
}

/** Reads a script as a witness set or an output holds it. */
export function decodeScript(languageTag: number, item: Uint8Array): Script {
  const language = SCRIPT_LANGUAGES[languageTag];
  if (!language) throw new Error(`There is no script language ${languageTag}`);
  return { language, cbor: toHex(language === "native" ? item : decodeAs(item)) };
}

export function decodeRef(item: Uint8Array): OutputRef {
  const [txHash, outputIndex] = decodeAs<[Uint8Array, number]>(item);
  return { txHash: toHex(txHash), outputIndex };
}

export function decodeOutput(ref: OutputRef, item: Uint8Array): ResolvedUtxo {
  const fields = fieldsOf(item);
  const [address, value, datum, script] = [0, 1, 2, 3].map((key) => fields.get(key));
  if (!address || !value) throw new Error("An output lacks its address or its value");
  return {
    ...ref,
    address: addressFromBytes(decodeAs(address)),
    amounts: amountsOf(decodeAs(value)),
    ...(datum && datumOf(decodeAs(datum))),
    ...(script && referenceScriptOf(decodeAs(script))),
  };
}

export function amountsOf(value: Value): Amount[] {
  const [lovelace, policies] = Array.isArray(value) ? value : [value, []];
  const tokens = [...policies].flatMap(([policyId, assets]) =>
    [...assets].map(([name, quantity]) => ({ unit: toHex(policyId) + toHex(name), quantity: BigInt(quantity) })),
  );
  return [{ unit: LOVELACE, quantity: BigInt(lovelace) }, ...tokens];
}

function datumOf(datum: Uint8Array | [0 | 1, Uint8Array]): Partial<ResolvedUtxo> {
  // An output in array form holds a bare hash.
  const [isInline, bytes] = Array.isArray(datum) ? datum : [0, datum];
  return isInline ? { inlineDatum: toHex(bytes) } : { datumHash: toHex(bytes) };
}

function referenceScriptOf(embedded: Uint8Array): Partial<ResolvedUtxo> {
  const [languageTag, item] = membersOf(embedded);
  if (!languageTag || !item) throw new Error("A reference script lacks its language or its body");
  const referenceScript = decodeScript(decodeAs(languageTag), item);
  return { referenceScript, referenceScriptHash: scriptHash(referenceScript) };
}

/** Writes the map from input to output that Scalus takes as a ledger's unspent outputs. */
export function encodeUtxos(utxos: readonly ResolvedUtxo[]): Uint8Array {
  // The map's head is that of an integer with another major type. The library cannot sort keys that are arrays.
  const head = encode(utxos.length).map((byte, index) => (index === 0 ? byte | 0xa0 : byte));
  const entries = utxos.flatMap((utxo) => [encode([fromHex(utxo.txHash), utxo.outputIndex]), encodeOutput(utxo)]);
  return new Uint8Array(Buffer.concat([head, ...entries]));
}

export function encodeOutput({ address, amounts, datumHash, inlineDatum, referenceScript }: ResolvedUtxo): Uint8Array {
  const fields = new Map<number, unknown>().set(0, addressToBytes(address)).set(1, toValue(amounts));
  if (datumHash) fields.set(2, [0, fromHex(datumHash)]);
  if (inlineDatum) fields.set(2, [1, new Tagged(EMBEDDED_CBOR, fromHex(inlineDatum))]);
  if (referenceScript) fields.set(3, new Tagged(EMBEDDED_CBOR, encodeScript(referenceScript)));
  return encode(fields);
}

function encodeScript({ language, cbor }: Script): Uint8Array {
  const item = language === "native" ? fromHex(cbor) : encode(fromHex(cbor));
  return Buffer.concat([Uint8Array.of(0x82, SCRIPT_LANGUAGES.indexOf(language)), item]);
}

function toValue(amounts: readonly Amount[]): Value {
  let lovelace = 0n;
  const policies = new Map<Hex, Map<Uint8Array, Quantity>>();
  for (const { unit, quantity } of amounts) {
    if (unit === LOVELACE) lovelace = quantity;
    else {
      const policyId = unit.slice(0, POLICY_ID_CHARACTERS);
      const assets = policies.get(policyId) ?? new Map();
      policies.set(policyId, assets.set(fromHex(unit.slice(POLICY_ID_CHARACTERS)), quantity));
    }
  }
  if (policies.size === 0) return lovelace;
  return [lovelace, new Map([...policies].map(([policyId, assets]) => [fromHex(policyId), assets]))];
}
