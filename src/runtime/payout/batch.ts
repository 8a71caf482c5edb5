/** Runs a payout's batch as its child, resumes it whenever it stops, and reports it until it is settled. */
import { invariant } from "../../core/errors.js";
import { first, without } from "../../core/ranges.js";
import type { ChildAnswer, HistoryWrite } from "../../core/run.js";
import { rootLineage } from "../../ledger/marks.js";
import { type BatchReport, batchId, batchNumberOf, orderFor, paidBodyOf, unpaidReportOf } from "../../payout/batch.js";
import type { BatchEffect } from "../../payout/effects.js";
import type { PayoutDecision } from "../../payout/events.js";
import type { StoredItem } from "../../payout/item.js";
import { applyBatchReport, reopenBatch } from "../../payout/machine.js";
import { planOf } from "../../payout/packing.js";
import { itemsIn, type Payout } from "../../payout/payout.js";
import { callerFor, followChild, NEVER_STARTED, TOLD } from "../children.js";
import { batchChild } from "../execution/as-child.js";
import type { Context } from "../execution/context.js";
import { childWakeKey } from "../run-type.js";
import { type PayoutPerformer, readItems, storedList } from "./context.js";

const ITEMS_AT_ONCE = 1_000;

export function batchPerformer(context: Context): PayoutPerformer<BatchEffect> {
  const { runtime } = context;
  const { store, clock } = runtime.ports;
  return {
    place: ({ number }, payoutId) => ({ wakeKey: childWakeKey(batchId(payoutId, number)) }),
    async perform(job) {
      const {
        run: { record, state: payout },
        effect,
      } = job;
      const { fromRef } = payout.terms;
      const id = batchId(payout.id, effect.number);
      const transaction = async () => planOf(fromRef, await storedList(store, payout).read(effect.items));
      const parent = { id: payout.id, askId: effect.id, lineage: rootLineage(record), items: effect.items };
      const child = batchChild(context, { id, parent, fromRef, transaction });
      const answer = await followChild(runtime, job, child);
      const report = await reportOn(context, id, answer);
      const isWanted = effect.want === "run";
      const { command, untilMs } =
        answer.kind === "report" ? orderFor(report, answer.report, isWanted, clock.nowMs()) : {};
      const reason = command === "cancel" ? "its payout took the items back" : undefined;
      if (command) await runtime.commands.submit(id, { kind: command }, callerFor(job, reason));
      const items = report.kind === "paid" ? await readItems(store, payout.id, effect.items) : [];
      await job.apply(({ state }) => ({ decision: applyBatchReport(state, effect.number, report, items) }));
      return { untilMs, ...TOLD };
    },
  };
}

async function reportOn({ runtime, bodies: reader }: Context, id: string, answer: ChildAnswer): Promise<BatchReport> {
  // The id may be a stranger's, and so may any bodies under it.
  if (answer.kind !== "refused" && (answer.kind !== "report" || answer.report === NEVER_STARTED))
    return { kind: "unpaid", cause: "lost" };
  const bodies = await runtime.ports.store.bodiesOf(id);
  if (answer.kind === "refused") {
    invariant(bodies.length === 0, `${id} has built a transaction, and refuses to go on: ${answer.message}`);
    return { kind: "unpaid", cause: "refused", error: { code: answer.code ?? "", message: answer.message } };
  }
  const paid = paidBodyOf(bodies);
  if (!paid?.fate) return unpaidReportOf(answer.report, bodies);
  const { feeLovelace, outputs } = await reader.transaction(paid);
  return { kind: "paid", txHash: paid.hash, blockHeight: paid.fate.height, feeLovelace, outputs };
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
  for (let left = itemsIn(payout, "PAID"); left.length > 0; left = without(left, first(left, ITEMS_AT_ONCE))) {
    const page = await readItems(store, payout.id, first(left, ITEMS_AT_ONCE));
    items.push(...page.filter(({ entry }) => bodies.some(({ hash }) => hash === entry.proof?.txHash)));
    await giveWay();
  }
  const body = bodies.find(({ hash }) => hash === items[0]?.entry.proof?.txHash);
  return body && reopenBatch(payout, number, items, (await reader.transaction(body)).feeLovelace);
}
