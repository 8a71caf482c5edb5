/** Says what paying a whole list would take, against the payer's coins as they are now. */
import type { Amount } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import type { Signal } from "../../core/signal.js";
import type { Tally } from "../../payout/payout.js";
import { callIdOf } from "../run-type.js";
import type { Context, SealedList } from "./context.js";
import { Packer } from "./packer.js";
import { type Cost, Rehearsal } from "./rehearsal.js";

export interface Preview extends Pick<Tally, "digest" | "itemCount" | "topUpLovelace">, Omit<Cost, "kind"> {
  readonly totals: readonly Amount[];
}

export async function preview(context: Context, list: SealedList, signal: Signal): Promise<Preview> {
  const { digest, itemCount, topUpLovelace, totals } = list.tally;
  const packer = await Packer.open(context, list, {
    id: callIdOf(list.id, `preview-${context.ports.newId()}`),
    signal,
  });
  if (packer.kind !== "ready") {
    const [kind, code] =
      packer.kind === "refused"
        ? (["invalid", "PAYOUT_PAYER_REFUSED"] as const)
        : (["unavailable", "PAYOUT_PAYER_UNAVAILABLE"] as const);
    throw new Refusal(kind, code, `${list.terms.fromRef} cannot pay: ${packer.reason}`);
  }
  const coins = (await context.batches.freeCoins(list.id, packer.address)).choices.at(-1) ?? [];
  const cost = await new Rehearsal(context, packer, coins, signal).costOf([[0, itemCount]]);
  if (cost.kind === "failed") throw new Refusal("invalid", "PAYOUT_BUILD_FAILED", cost.message);
  const { transactionCount, feeLovelace, shortfall } = cost;
  return { digest, itemCount, topUpLovelace, totals, transactionCount, feeLovelace, shortfall };
}
