/** Runs a batch as the child of a payout or a queue, resumes it whenever it stops, and reports it until it is settled. */

import { invariant } from "../../core/errors.js";
import type { ChildAnswer } from "../../core/run.js";
import { type BatchReport, orderFor, paidBodyOf, unpaidReportOf } from "../../payout/batch.js";
import { quorumWaitOf } from "../../txflow/execution/waits.js";
import { type ChildJob, callerFor, followChild, NEVER_STARTED } from "../children.js";
import { type BatchRequest, batchChild } from "../execution/as-child.js";
import type { Context } from "../execution/context.js";

/** `untilMs` is when to look again, even if the batch has not moved. */
export async function followBatch(
  context: Context,
  job: ChildJob,
  batch: BatchRequest,
): Promise<{ readonly report: BatchReport; readonly untilMs?: number }> {
  const { runtime } = context;
  const answer = await followChild(runtime, job, batchChild(context, batch));
  const report = await reportOn(context, batch.id, answer);
  const isWanted = job.effect.want === "run";
  const { command, untilMs } =
    answer.kind === "report" ? orderFor(report, answer.report, isWanted, runtime.ports.clock.nowMs()) : {};
  const reason = command === "cancel" ? `its ${job.run.record.kind} took the items back` : undefined;
  if (command) await runtime.commands.submit(batch.id, { kind: command }, callerFor(job, reason));
  if (report.kind !== "live" || !report.isPresented || batch.parent.round === undefined) return { report, untilMs };
  const signing = await runtime.runs.read(context.type, batch.id, ({ state }) => quorumWaitOf(state));
  return { report: { ...report, signing }, untilMs };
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
