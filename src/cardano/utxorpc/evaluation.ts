import type { Hex } from "../../core/chain/values.js";
import type { RedeemerCost } from "../../core/ports/chain.js";
import { fromHex } from "../raw-cbor.js";
import { REDEEMER_PURPOSES } from "../redeemers.js";
import { type Client, required } from "./client.js";

/**
 * Has the server price a transaction's scripts. Its errors are prose, and a script that fails cannot be told from an input
 * that is in no block yet. So any error gives no costs.
 */
export function askEvaluator(client: Client, txCbor: Hex): Promise<RedeemerCost[]> {
  return client.call("EvalTx", async (options) => {
    const { report } = await client.submit.evalTx({ tx: { type: { case: "raw", value: fromHex(txCbor) } } }, options);
    const { errors = [], redeemers = [] } = report?.chain.value ?? {};
    if (errors.length > 0) return [];
    return redeemers.map(({ purpose, index, exUnits }) => {
      const { memory, steps } = required(exUnits, "a redeemer's units");
      // The protocol numbers the purposes from 1.
      const named = required(REDEEMER_PURPOSES[purpose - 1], "a redeemer's purpose");
      return { purpose: named, index, units: { memory, steps } };
    });
  });
}
