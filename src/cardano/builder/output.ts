import type { Hex, ProtocolParameters, Utxo } from "../../core/chain/values.js";
import { fromHex } from "../raw-cbor.js";
import type { DecodedAddress } from "./address.js";
import { bigNum, csl, withCsl } from "./csl.js";
import type { Datum } from "./plutus-data.js";
import { cslScriptRef, type HashedScript } from "./script.js";
import { amountsOf, byPolicy, lovelace, lovelaceIn, plus, tokensIn, type Value } from "./value.js";

export interface Output {
  readonly address: DecodedAddress;
  readonly value: Value;
  readonly datum?: Datum;
  readonly referenceScript?: HashedScript;
  /** The part of its ada that the builder added to what was written. */
  readonly topUpLovelace?: bigint;
  /** Set on the output that returns a deposit. */
  readonly isRefund?: boolean;
}

/** Where an output goes, whatever it holds. */
export type Target = Pick<Output, "address" | "datum">;

/** The least lovelace that the ledger lets this output hold. */
export function minimumLovelace(output: Output, parameters: ProtocolParameters): bigint {
  return withCsl("An output", () => {
    const cost = csl.DataCost.new_coins_per_byte(bigNum(parameters.utxoCostPerByteLovelace));
    return BigInt(csl.min_ada_for_output(cslOutput(output), cost).to_str());
  });
}

export function raisedToMinimum(output: Output, parameters: ProtocolParameters): Output {
  const lacking = minimumLovelace(output, parameters) - lovelaceIn(output.value);
  return lacking > 0n ? withMoreLovelace(output, lacking) : output;
}

export function withMoreLovelace(output: Output, quantity: bigint): Output {
  return { ...output, value: plus(output.value, lovelace(quantity)) };
}

export function valueBytes(value: Value): number {
  return withCsl("A value", () => cslValue(value).to_bytes().length);
}

export function asUtxo({ address, value, datum, referenceScript }: Output, txHash: Hex, outputIndex: number): Utxo {
  return {
    txHash,
    outputIndex,
    address: address.text,
    amounts: amountsOf(value),
    ...(datum && ("hash" in datum ? { datumHash: datum.hash } : { inlineDatum: datum.inline })),
    ...(referenceScript && { referenceScriptHash: referenceScript.hash }),
  };
}

export function cslOutput({ address, value, datum, referenceScript }: Output): csl.TransactionOutput {
  const output = csl.TransactionOutput.new(csl.Address.from_hex(address.bytes), cslValue(value));
  if (datum && "hash" in datum) output.set_data_hash(csl.DataHash.from_hex(datum.hash));
  if (datum && "inline" in datum) output.set_plutus_data(csl.PlutusData.from_hex(datum.inline));
  if (referenceScript) output.set_script_ref(cslScriptRef(referenceScript.script));
  return output;
}

function cslValue(value: Value): csl.Value {
  const policies = csl.MultiAsset.new();
  for (const [policyId, tokens] of byPolicy(tokensIn(value))) {
    const assets = csl.Assets.new();
    for (const { assetName, quantity } of tokens)
      assets.insert(csl.AssetName.new(fromHex(assetName)), bigNum(quantity));
    policies.insert(csl.ScriptHash.from_hex(policyId), assets);
  }
  return csl.Value.new_with_assets(bigNum(lovelaceIn(value)), policies);
}
