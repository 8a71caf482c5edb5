/** Runs a payout's batch as its child, resumes it whenever it stops, and reports it until it is settled. */

import { pagesOf } from "../../core/ranges.js";
import type { HistoryWrite } from "../../core/run.js";
import { rootLineage } from "../../ledger/marks.js";
import { batchId, batchNumberOf, paidBodyOf } from "../../payout/batch.js";
import type { BatchEffect } from "../../payout/effects.js";
import type { PayoutDecision } from "../../payout/events.js";
import type { StoredItem } from "../../payout/item.js";
import { paymentOf } from "../../payout/item.js";
import { applyBatchReport, reopenBatch } from "../../payout/machine.js";
import { planOf } from "../../payout/packing.js";
import { itemsIn, type Payout } from "../../payout/payout.js";
import { TOLD } from "../children.js";
import type { Context } from "../execution/context.js";
import { childWakeKey } from "../run-type.js";
import { type PayoutPerformer, readItems, storedList } from "./context.js";
import { followBatch } from "./follow-batch.js";

const ITEMS_AT_ONCE = 1_000;

export function batchPerformer(context: Context): PayoutPerformer<BatchEffect> {
  const { store } = context.runtime.ports;
  return {
    place: ({ number }, payoutId) => ({ wakeKey: childWakeKey(batchId(payoutId, number)) }),
    async perform(job) {
      const {
        run: { record, state: payout },
        effect,
      } = job;
      const { fromRef } = payout.terms;
      const { authority, reservation, windowMs, isOneRound } = payout;
      const transaction = async () =>
        planOf(fromRef, (await storedList(store, payout).read(effect.items)).map(paymentOf));
      const parent = {
        id: payout.id,
        askId: effect.id,
        lineage: rootLineage(record),
        items: effect.items,
        authority,
        reservation,
        round: isOneRound ? payout.id : undefined,
      };
      const id = batchId(payout.id, effect.number);
      const { report, untilMs } = await followBatch(context, job, { id, parent, fromRef, windowMs, transaction });
      const items = report.kind === "paid" ? await readItems(store, payout.id, effect.items) : [];
      await job.apply(({ state }) => ({ decision: applyBatchReport(state, effect.number, report, items) }));
      return { untilMs, ...TOLD };
    },
  };
}

/** A batch that the payout has closed is heard of again only if its transaction was rolled back after it had settled. */
export async function reopenIfRolledBack(
  { runtime, bodies: reader }: Context,
  payout: Payout,
  id: string,
): Promise<PayoutDecision | undefined> {
  const { store, giveWay } = runtime.ports;
  const number = batchNumberOf(id);
  const bodies = await store.bodiesOf(id);
  if (paidBodyOf(bodies) || payout.batches.some((open) => open.number === number)) return undefined;
  // The payout keeps no ranges for a closed batch, so its items are found by their proofs.
  const items: HistoryWrite<StoredItem>[] = [];
  for (const numbers of pagesOf(itemsIn(payout, "PAID"), ITEMS_AT_ONCE)) {
    const page = await readItems(store, payout.id, numbers);
    items.push(...page.filter(({ entry }) => bodies.some(({ hash }) => hash === entry.proof?.txHash)));
    await giveWay();
  }
  const body = bodies.find(({ hash }) => hash === items[0]?.entry.proof?.txHash);
  return body && reopenBatch(payout, number, items, (await reader.transaction(body)).feeLovelace);
}
