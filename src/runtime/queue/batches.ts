/** The three effects that take a queue's batch from packing to its close. */
import { causeOf } from "../../core/attention.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { invariant } from "../../core/errors.js";
import type { Effect } from "../../core/run.js";
import { batchId, batchNumberOf, paidBodyOf } from "../../payout/batch.js";
import { planOf } from "../../payout/packing.js";
import { queueLineage } from "../../payout/queue/found-payments.js";
import type { News, PaymentCommand } from "../../payout/queue/payment-machine.js";
import type { Manifest, Member, Queue, QueueBatch, StageEffect } from "../../payout/queue/queue.js";
import {
  applyTaken,
  close,
  isNews,
  noteProgress,
  progressOf,
  type QueueDecision,
  reopen,
  settle,
} from "../../payout/queue/queue-machine.js";
import { TOLD } from "../children.js";
import type { Context } from "../execution/context.js";
import { followBatch } from "../payout/follow-batch.js";
import { childWakeKey } from "../run-type.js";
import { type QueueJob, type QueuePerformer, readItem, tellAll } from "./context.js";

type BatchJob = QueueJob<Effect & { readonly batch: QueueBatch }>;

/** Payments wait for a transaction that is lost or refused until it expires, so a queue's are short-lived. */
const WINDOW_MS = 600_000;

export function takingPerformer(context: Context): QueuePerformer<StageEffect<"taking">> {
  return {
    async perform(job) {
      const { batch } = job.effect;
      const manifest = await manifestOf(context, job);
      const command: PaymentCommand = {
        kind: "take",
        batchId: idOf(job),
        wallet: manifest.wallet,
        undoes: batch.undoes,
      };
      const replies = await tellAll(
        context,
        job,
        manifest.members.map(({ runId }) => [runId, command]),
      );
      await job.apply(({ state }) => ({ decision: applyTaken(state, batch, manifest, replies.map(Boolean)) }));
    },
  };
}

export function runningPerformer(context: Context): QueuePerformer<StageEffect<"running">> {
  return {
    place: ({ batch }, queueId) => ({ wakeKey: childWakeKey(batchId(queueId, batch.number)) }),
    async perform(job) {
      const { state: queue } = job.run;
      const { batch } = job.effect;
      const { fromRef } = queue.terms;
      const { wallet, members, authority } = await manifestOf(context, job);
      const payments = members.map(({ mark }) => mark);
      const parent = { id: queue.id, askId: job.effect.id, lineage: queueLineage(wallet), payments, authority };
      const transaction = async () => planOf(fromRef, members);
      const request = { id: idOf(job), parent, fromRef, longestWindowMs: WINDOW_MS, transaction };
      const { report, untilMs } = await followBatch(context, job, request);
      if (report.kind === "live") {
        const cause = causeOf((await context.runtime.ports.store.record(request.id))?.attention);
        const progress = progressOf(queue, batch.number, report, cause);
        const { liveAttempts } = progress;
        if (isNews(batch, progress) || job.isRepeat)
          await tell(context, job, members, () => ({ kind: "live", liveAttempts, cause: progress.cause }));
        await job.apply(({ state }) => ({ decision: noteProgress(state, batch.number, progress) }));
        return { untilMs, ...TOLD };
      }
      const isMispaid =
        report.kind === "paid" && members.some(({ address }, index) => report.outputs[index]?.address !== address);
      invariant(!isMispaid, `the outputs of ${request.id} are not its payments`);
      const outcome =
        report.kind === "paid" ? { kind: report.kind, txHash: report.txHash, blockHeight: report.blockHeight } : report;
      await job.apply(({ state }) => ({ decision: settle(state, batch.number, outcome) }));
      return TOLD;
    },
  };
}

export function closingPerformer(context: Context): QueuePerformer<StageEffect<"closing">> {
  return {
    async perform(job) {
      const { number, outcome } = job.effect.batch;
      const { members } = await manifestOf(context, job);
      await tell(context, job, members, (outputIndex) =>
        outcome.kind === "paid"
          ? { kind: "paid", proof: { txHash: outcome.txHash, blockHeight: outcome.blockHeight, outputIndex } }
          : { ...outcome, size: members.length },
      );
      // The notice of a rollback is ignored while the batch is open, so one that came meanwhile is looked for here.
      await job.apply(async ({ state }) => {
        const closed = close(state, number);
        return { decision: (await reopenIfRolledBack(context, closed.state, idOf(job))) ?? closed };
      });
    },
  };
}

/** The queue keeps no members for a closed batch, so they are found by their proofs. */
export async function reopenIfRolledBack(
  { runtime, bodies: reader }: Context,
  queue: Queue,
  id: string,
): Promise<QueueDecision | undefined> {
  const { store } = runtime.ports;
  const number = batchNumberOf(id);
  const bodies = await store.bodiesOf(id);
  if (paidBodyOf(bodies) || queue.batches.some((open) => open.number === number)) return undefined;
  for (const body of bodies) {
    const byOutput = new Map<number, string>();
    for (const runId of await store.runsPaidBy(body.hash))
      byOutput.set((await readItem(store, runId))?.proof?.outputIndex ?? -1, runId);
    if (byOutput.size === 0) continue;
    // Its execution has its plan already, so the members need no marks.
    const { inputs, outputs } = await reader.transaction(body);
    const members = outputs
      .slice(0, Math.max(...byOutput.keys()) + 1)
      .map(({ address, amounts }, index) => ({ address, amounts, mark: "", runId: byOutput.get(index) }));
    return reopen(queue, number, body.hash, { wallet: credentialOf(inputs[0]?.address ?? ""), members });
  }
  return undefined;
}

function idOf({ run, effect }: BatchJob): string {
  return batchId(run.record.id, effect.batch.number);
}

async function manifestOf({ runtime }: Context, { run, effect }: BatchJob): Promise<Manifest> {
  return (await runtime.ports.store.history(run.record.id, effect.batch.number - 1, 1))[0] as Manifest;
}

async function tell(
  context: Context,
  job: BatchJob,
  members: readonly Member[],
  newsFor: (outputIndex: number) => News,
): Promise<void> {
  const batchId = idOf(job);
  await tellAll(
    context,
    job,
    members.map(({ runId }, index) => [runId, { kind: "tell", batchId, news: newsFor(index) }]),
  );
}
