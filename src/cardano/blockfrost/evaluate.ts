/** The server's own evaluator. Hosted Blockfrost and Yaci Store have one, and both answer as Ogmios 5 does. */
import { z } from "zod";
import type { Hex } from "../../core/chain/values.js";
import type { RedeemerCost } from "../../core/ports/chain.js";
import { type Client, jsonOf } from "./client.js";

const UNITS = z.int().nonnegative().transform(BigInt);
const EVALUATED = z.object({
  result: z.object({ EvaluationResult: z.record(z.string(), z.object({ memory: UNITS, steps: UNITS })) }),
});

/** Yaci Store passes on the names that Ogmios 6 uses. */
const PURPOSES: Readonly<Record<string, RedeemerCost["purpose"]>> = {
  spend: "spend",
  mint: "mint",
  certificate: "certificate",
  publish: "certificate",
  withdrawal: "withdrawal",
  withdraw: "withdrawal",
  vote: "vote",
  propose: "proposal",
};

/**
 * Gives no costs if the server has no evaluator, or its evaluator fails. Inputs that are in no block yet are not sent
 * along, because the servers do not agree on how to write them.
 */
export async function askForCosts(client: Client, txCbor: Hex): Promise<RedeemerCost[]> {
  // The plain route wants hex on one server and bytes on the other.
  const reply = await client.send("/utils/txs/evaluate/utxos", JSON.stringify({ cbor: txCbor, additionalUtxoSet: [] }));
  const unitsByRedeemer = EVALUATED.safeParse(jsonOf(reply.text)).data?.result.EvaluationResult ?? {};
  return Object.entries(unitsByRedeemer).flatMap(([redeemer, units]) => {
    const [name = "", index] = redeemer.split(":");
    const purpose = PURPOSES[name];
    return purpose ? { purpose, index: Number(index), units } : [];
  });
}
