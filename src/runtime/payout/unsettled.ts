/** What the transactions of a payout or a payment will have paid, once they are settled. */
import { sumOf } from "../../core/chain/amounts.js";
import type { StoredBody } from "../../core/chain/body.js";
import type { Amount, Hex } from "../../core/chain/values.js";
import { sizeOf } from "../../core/ranges.js";
import { paymentOf, totalOf } from "../../payout/item.js";
import type { Payout } from "../../payout/payout.js";
import { type Payment, reportOf } from "../../payout/queue/payment.js";
import type { Context } from "../execution/context.js";
import { readItems } from "./context.js";

export interface UnsettledBatch {
  readonly transactionHash: Hex;
  readonly isInBlock: boolean;
  readonly itemCount: number;
  readonly amounts: Amount[];
}

/** A batch's items are its transaction's first outputs, which are in memory, so mostly no item is read. */
export async function unsettledOfPayout(
  { runtime, bodies }: Context,
  { id, batches }: Payout,
): Promise<UnsettledBatch[]> {
  const hashes = batches.flatMap(({ liveAttempts }) => liveAttempts);
  const stored = hashes.length > 0 ? await runtime.ports.store.bodies(hashes) : [];
  const unsettled: UnsettledBatch[] = [];
  for (const { items, liveAttempts } of batches) {
    const body = foremostOf(stored, liveAttempts);
    if (!body) continue;
    const itemCount = sizeOf(items);
    const amounts = await bodies.transaction(body).then(
      ({ outputs }) => sumOf(outputs.slice(0, itemCount).flatMap((output) => output.amounts)),
      // A body that cannot be read must not hide the payout, which is then the one that needs a person.
      async () => totalOf(await readItems(runtime.ports.store, id, items)),
    );
    unsettled.push({ transactionHash: body.hash, isInBlock: isInBlock(body), itemCount, amounts });
  }
  return unsettled;
}

export async function unsettledOfPayment({ runtime }: Context, payment: Payment): Promise<UnsettledBatch[]> {
  const { liveAttempts } = reportOf(payment);
  const body = liveAttempts.length > 0 && foremostOf(await runtime.ports.store.bodies(liveAttempts), liveAttempts);
  if (!body) return [];
  const amounts = [...paymentOf(payment.item).amounts];
  return [{ transactionHash: body.hash, isInBlock: isInBlock(body), itemCount: 1, amounts }];
}

/** Of a batch's attempts, at most one can land: the one that is in a block, or else most likely the latest. */
function foremostOf(bodies: readonly StoredBody[], hashes: readonly Hex[]): StoredBody | undefined {
  const own = bodies.filter(({ hash }) => hashes.includes(hash));
  return own.find(isInBlock) ?? own.find(({ hash }) => hash === hashes.at(-1));
}

function isInBlock({ fate }: StoredBody): boolean {
  return fate?.kind === "included";
}
