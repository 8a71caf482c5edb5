import type { Hex } from "../../core/chain/values.js";
import type { Evaluation, RedeemerCost } from "../../core/ports/chain.js";
import { fromHex } from "../raw-cbor.js";
import { type Client, required } from "./client.js";

/** The protocol numbers these from 1. */
const PURPOSES: readonly RedeemerCost["purpose"][] = ["spend", "mint", "certificate", "withdrawal", "vote", "proposal"];

/**
 * Has the server price a transaction's scripts. Its errors are prose, and a script that fails cannot be told from an input
 * that is in no block yet. So any error gives nothing.
 */
export function askEvaluator(client: Client, txCbor: Hex): Promise<Evaluation | undefined> {
  return client.call("EvalTx", async (options) => {
    const { report } = await client.submit.evalTx({ tx: { type: { case: "raw", value: fromHex(txCbor) } } }, options);
    const { errors = [], redeemers = [] } = report?.chain.value ?? {};
    if (errors.length > 0 || redeemers.length === 0) return undefined;
    const costs = redeemers.map(({ purpose, index, exUnits }) => {
      const { memory, steps } = required(exUnits, "a redeemer's units");
      return { purpose: required(PURPOSES[purpose - 1], "a redeemer's purpose"), index, units: { memory, steps } };
    });
    return { kind: "evaluated", costs };
  });
}
