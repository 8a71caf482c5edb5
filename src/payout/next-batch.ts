/** Decides how many of the queued items go into the next batch, or why none can. */

import { amountsText } from "../core/chain/amounts.js";
import type { Utxo } from "../core/chain/values.js";
import type { PackOutcome } from "./machine.js";
import type { Packer } from "./packer.js";
import type { Payout } from "./payout.js";
import { type Cost, Rehearsal } from "./rehearsal.js";

export interface Purse {
  /** The sets of coins that a batch's build would choose from, in turn, for as long as it lacks funds. */
  readonly choices: readonly (readonly Utxo[])[];
  /** Whether other runs have coins there that will come free, or come back as change. */
  readonly isContended: boolean;
}

const WAIT_FOR_COINS: PackOutcome = { kind: "heldUp", holdUp: "coins" };

export async function packNext(
  payout: Payout,
  packer: Packer,
  { choices, isContended }: Purse,
  giveWay: () => Promise<void>,
): Promise<PackOutcome> {
  const rehearsal = new Rehearsal(packer, choices.at(-1) ?? [], giveWay);
  if (isUntouched(payout) && !(await rehearsal.hasPlenty())) {
    if (isContended && !rehearsal.coversTotals()) return WAIT_FOR_COINS;
    const cost = await rehearsal.costOf(payout.queued);
    if (cost.kind === "failed") return unbuildable(cost);
    if (cost.shortfall.length > 0) return isContended ? WAIT_FOR_COINS : lacks(payout, cost, "nothing was paid");
  }
  const packed = await packer.pack(payout.queued, payout.overheadBytes, choices);
  if (packed.kind === "packed") return packed;
  if (packed.cause !== "insufficientFunds") return unbuildable(packed);
  if (isContended || payout.batches.length > 0) return WAIT_FOR_COINS;
  const cost = await rehearsal.costOf(payout.queued);
  return cost.kind === "failed" ? unbuildable(cost) : lacks(payout, cost, "the rest is unpaid");
}

/** Whether all of the list is yet to be paid. A payer who cannot afford it then pays nobody, rather than some. */
function isUntouched({ queued: [range], tally }: Payout): boolean {
  return range?.[0] === 0 && range[1] === tally.itemCount;
}

function lacks({ terms }: Payout, { shortfall }: Cost, outcome: string): PackOutcome {
  const message = `${terms.fromRef} lacks ${amountsText(shortfall)}, so ${outcome}. Fund it, and resume`;
  return { kind: "failed", problem: { code: "PAYOUT_INSUFFICIENT_FUNDS", message } };
}

function unbuildable({ message }: { readonly message: string }): PackOutcome {
  return { kind: "failed", problem: { code: "PAYOUT_BUILD_FAILED", message } };
}
