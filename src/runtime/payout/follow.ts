/** The effect that starts a batch's execution, resumes it whenever it stops, and reports it until it is settled. */
import { type BatchReport, childRunId, type EffectRef } from "../../core/run.js";
import type { BatchEffect } from "../../payout/effects.js";
import { paymentOf } from "../../payout/item.js";
import { applyBatchReport } from "../../payout/machine.js";
import { sizeOf } from "../../payout/ranges.js";
import type { BatchStatus } from "../execution/batches.js";
import { childWakeKey, type Rest } from "../run-type.js";
import { type Context, type PayoutJob, type PayoutPerformer, readItems } from "./context.js";

type BatchJob = PayoutJob<BatchEffect>;

/** How long a batch that has stopped is left alone, so that a backend that is down is not asked without end. */
const RESUME_PAUSE_MS = 5_000;
/** The cursor of an effect that has acted once. Before that, it overrides an obstacle, as its operator asked. */
const TOLD = 1;
const NEVER_STARTED: BatchReport = { kind: "unpaid", cause: "lost" };

export function batchId(payoutId: string, number: number): string {
  return childRunId(payoutId, `batch-${number}`);
}

export function batchPerformer(context: Context): PayoutPerformer<BatchEffect> {
  return {
    place: ({ number }, payoutId) => ({ wakeKey: childWakeKey(batchId(payoutId, number)) }),
    perform: (job) => follow(context, job),
    describe({ number, items, want }, { record, state }) {
      const { liveAttempts = [], isSent } = state.batches.find((batch) => batch.number === number) ?? {};
      const size = sizeOf(items);
      const settles = isSent || want === "cancel";
      return {
        kind: settles ? "SETTLEMENT" : "CHILD",
        description: `batch ${number}, of ${size === 1 ? "1 item" : `${size} items`}, to ${settles ? "settle" : "be signed and sent"}`,
        subject: batchId(record.id, number),
        transactionHash: liveAttempts.at(-1),
      };
    },
  };
}

async function follow(context: Context, job: BatchJob): Promise<Rest> {
  const { batches, ports } = context;
  const { number, items: ranges } = job.effect;
  const payoutId = job.run.record.id;
  const id = batchId(payoutId, number);
  const status = await batches.status(id, payoutId);
  const { report, untilMs } = status
    ? await steer(context, job, id, status)
    : { report: await begin(context, job, id), untilMs: undefined };
  if (report) {
    const items = report.kind === "paid" ? await readItems(ports.store, payoutId, ranges) : [];
    await job.apply(({ state }) => ({ decision: applyBatchReport(state, number, report, items) }));
  }
  if (status && status.report.kind !== "live") await batches.forget(id);
  return { cursor: TOLD, untilMs };
}

function causeOf({ run, effect }: Pick<BatchJob, "run" | "effect">): EffectRef {
  return { runId: run.record.id, effectId: effect.id };
}

/** Gives no report if the batch has begun: its first commit wakes this effect. */
async function begin(
  { batches, ports }: Context,
  { run, effect }: BatchJob,
  id: string,
): Promise<BatchReport | undefined> {
  if (effect.want === "cancel") return NEVER_STARTED;
  const payments = (await readItems(ports.store, run.record.id, effect.items)).map(({ entry }) => paymentOf(entry));
  return batches.start(id, causeOf({ run, effect }), run.state.terms.fromRef, payments);
}

async function steer(
  { batches, ports }: Context,
  { run, effect, cursor }: BatchJob,
  id: string,
  { report, stoppedAtMs }: BatchStatus,
): Promise<{ readonly report?: BatchReport; readonly untilMs?: number }> {
  const cause = causeOf({ run, effect });
  if (report.kind === "paid") {
    // An execution that was paid after it had stopped has nothing left to do but say so.
    if (stoppedAtMs !== undefined) await batches.resume(id, cause);
    return { report };
  }
  if (report.kind === "unpaid" || effect.want === "cancel") {
    await batches.cancel(
      id,
      cause,
      report.kind === "unpaid" ? "its payout took the items back" : "its payout was cancelled",
    );
    return { report };
  }
  if (stoppedAtMs === undefined || (report.obstacle && cursor === TOLD)) return { report };
  const untilMs = stoppedAtMs + RESUME_PAUSE_MS;
  const nowMs = ports.clock.nowMs();
  if (cursor === TOLD && stoppedAtMs <= nowMs && nowMs < untilMs) return { report, untilMs };
  await batches.resume(id, cause);
  return {};
}
