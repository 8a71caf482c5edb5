/** Tells what has become of a forgotten transaction that a queue's batch has adopted. */
import type { Hex } from "../../core/chain/values.js";
import type { Store } from "../../core/ports/store.js";
import { batchNumberOf, paidBodyOf } from "../../payout/batch.js";
import type { Proof } from "../../payout/item.js";
import type { Queue } from "../../payout/queue/queue.js";

/** With `open`, the batch may yet pay or fail to. With `deleted`, retention has taken it. */
export type Adoption = "open" | "unpaid" | "deleted" | Omit<Proof, "outputIndex">;

export async function adoptionBy(store: Store, batchId: string): Promise<Adoption> {
  const queueId = (await store.record(batchId))?.parentId;
  const queue = queueId === undefined ? undefined : ((await store.run(queueId))?.head as Queue | undefined);
  if (queue?.batches.some(({ number }) => number === batchNumberOf(batchId))) return "open";
  const bodies = await store.bodiesOf(batchId);
  if (bodies.length === 0) return "deleted";
  // If the transaction was rolled back, its batch may have paid the same outputs with another.
  const paid = paidBodyOf(bodies);
  if (paid?.fate) return { txHash: paid.hash, blockHeight: paid.fate.height };
  // A batch whose transaction has just been rolled back is about to be opened again.
  return bodies.some(({ settlement = "INCLUDED" }) => settlement === "INCLUDED") ? "open" : "unpaid";
}

/** Gives a forgotten transaction with any of these payments, if another batch has adopted it and has not given it up. */
export async function adoptedElsewhere(
  store: Store,
  payments: readonly Hex[],
  batchId: string,
): Promise<Hex | undefined> {
  for (const { transaction } of await store.foundPaying(payments)) {
    const ownerId = (await store.bodyOwner(transaction.hash)) ?? batchId;
    if (ownerId !== batchId && (await adoptionBy(store, ownerId)) !== "unpaid") return transaction.hash;
  }
  return undefined;
}
