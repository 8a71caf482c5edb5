import { formatOutputRef } from "../../core/chain/values.js";
import { type Blueprint, outputsOf } from "./layout.js";
import type { Output } from "./output.js";
import type { Candidate } from "./pricing.js";
import { amountsOf, heldBy, tokensIn, type Value } from "./value.js";

/** What a transaction does, for whoever signs it. Datums and metadata are named but not shown: they may be sensitive. */
export function summarize({ draft }: Blueprint, { layout, witnessing }: Candidate): string {
  const { collateral, dustLovelace } = layout;
  const { fromSlot, toSlot } = witnessing.validity;
  return [
    ...layout.inputs.map(
      (utxo) => `Spend ${describeValue(heldBy([utxo]))} from ${utxo.address} (${formatOutputRef(utxo)})`,
    ),
    ...outputsOf(layout).flatMap((output, index) => [
      `${layout.change.includes(output) ? "Return change of" : "Pay"} ${describeOutput(output)}`,
      output.topUpLovelace &&
        `Output ${index} includes a top-up of ${output.topUpLovelace} lovelace, to reach the minimum ada`,
    ]),
    ...tokensIn(draft.minted).map(
      ({ unit, quantity }) => `${quantity > 0n ? `Mint ${quantity}` : `Burn ${-quantity}`} ${unit}`,
    ),
    ...draft.notes,
    draft.depositLovelace > 0n && `Deposit ${draft.depositLovelace} lovelace`,
    draft.metadata.size > 0 && `Attach metadata under label ${[...draft.metadata.keys()].join(", ")}`,
    collateral && `Put up ${collateral.totalLovelace} lovelace as collateral`,
    `Pay a fee of ${layout.feeLovelace} lovelace`,
    dustLovelace > 0n && `The fee includes ${dustLovelace} lovelace that is too little to return as change`,
    fromSlot !== undefined && `Valid from slot ${fromSlot}`,
    `Expires at slot ${toSlot}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describeOutput({ address, value, datum, referenceScript }: Output): string {
  const withDatum = datum ? `, with ${"hash" in datum ? "a datum hash" : "an inline datum"}` : "";
  const withScript = referenceScript ? `, with reference script ${referenceScript.hash}` : "";
  return `${describeValue(value)} to ${address.text}${withDatum}${withScript}`;
}

function describeValue(value: Value): string {
  return amountsOf(value)
    .map(({ unit, quantity }) => `${quantity} ${unit}`)
    .join(" + ");
}
