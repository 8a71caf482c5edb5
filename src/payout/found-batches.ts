/** After a restore, a payout first takes up the batches that it finds on the chain, and only then packs new ones. */

import type { FoundTransaction } from "../core/chain/restore.js";
import type { Address, Hex } from "../core/chain/values.js";
import { sizeOf, union, without } from "../core/ranges.js";
import { fulfils, markOf, type Subject } from "../ledger/marks.js";
import { paymentOf } from "./item.js";
import type { SealedList } from "./list.js";
import type { PackOutcome } from "./machine.js";
import { planOf } from "./packing.js";
import type { Payout } from "./payout.js";

export interface Evidence {
  readonly secret: Hex;
  readonly subject: Subject;
  readonly payer: Address;
  /** The transactions with this payout's mark that no batch has adopted, oldest first. */
  readonly found: readonly FoundTransaction[];
}

/** Gives nothing if nothing was found. A batch of the very same items will adopt the transaction instead of building. */
export async function nextAdoption(
  { terms, queued, expired, cancelled, batches }: Payout,
  list: SealedList,
  { secret, subject, payer, found: [found] }: Evidence,
): Promise<PackOutcome | undefined> {
  if (!found) return undefined;
  const { items = [] } = found.mark;
  const plan = planOf(terms.fromRef, (await list.read(items)).map(paymentOf));
  const mark = markOf(secret, { ...subject, items }, plan);
  const made = `Transaction ${found.transaction.hash} was made for this payout before a restore`;
  const isListed = without(items, [[0, list.tally.itemCount]]).length === 0;
  if (!isListed || !fulfils(found, { mark, plan, fundingAddresses: [payer] })) {
    const message = `${made}, but does not pay what its list says. So nothing more is paid. Compare the two, and pay the rest under a new key`;
    return { kind: "failed", problem: { code: "PAYOUT_RESTORE_MISMATCH", message } };
  }
  // The store that paid them may have retried items that have expired or been cancelled here.
  const taken = without(items, union(queued, expired, cancelled));
  const paidCount = sizeOf(without(taken, union(...batches.map((batch) => batch.items))));
  if (paidCount === 0) return taken.length === 0 ? { kind: "found", items } : { kind: "heldUp", holdUp: "batch" };
  const message = `${made}, and another has also paid ${paidCount} of its items. So nothing more is paid. Compare it with the receipts, and pay what neither has paid under a new key`;
  return { kind: "failed", problem: { code: "PAYOUT_PAID_TWICE", message } };
}
