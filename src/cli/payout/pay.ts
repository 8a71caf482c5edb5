/** Drafts a payout or attaches to it, executes it, and waits for its end. */
import { type Payout, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { type Run, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { reconnecting } from "../../../sdk/ts/src/reconnect.js";
import { amountsText } from "../../core/chain/amounts.js";
import { Refusal } from "../../core/errors.js";
import type { Sideflow } from "../client.js";
import type { Output } from "../io.js";
import { isOver, present } from "../runs.js";
import { previewLines, progressBar } from "../show/payout.js";
import type { Earlier } from "./earlier.js";
import { checksEarlier, type Wish } from "./plan.js";
import { printReceipts } from "./receipts.js";
import { requireNoRival } from "./rivals.js";
import { type Order, payoutOf, sealList } from "./upload.js";

export interface Payment extends Order, Wish {
  /** The key to draft under, which is the caller's own `key` or is derived. */
  readonly draftKey: string;
  readonly name?: string;
  /** What the rows were checked against. */
  readonly earlier: readonly Earlier[];
  /** The ids of items to pay after all. */
  readonly retry?: string[];
}

const REDRAW_EVERY = { seconds: 1n };

/** Prints the receipts, and tells whether every item is paid. */
export async function pay(sideflow: Sideflow, output: Output, payment: Payment): Promise<boolean> {
  const { draftKey: key, name, fromRef, minAda, window, caller, retry: itemIds } = payment;
  const drafted = await sideflow.payouts.draftPayout({ key, name, fromRef, minAda, window, ...caller });
  const { id: payoutId, phase } = payoutOf(drafted);
  const sameAs = payment.key === undefined ? "list" : "key";
  const note =
    phase === PayoutPhase.EXECUTED ? "Nobody is paid again; to pay again, give a new --key" : "It has not begun to pay";
  output.note([
    drafted.created
      ? `Payout ${payoutId}`
      : `Attached to payout ${payoutId}, which already has this ${sameAs}. ${note}`,
  ]);
  const { digest } = await prepare(sideflow, output, payoutId, payment).catch(async (error: unknown) => {
    // This frees the key and the rows for the corrected list.
    if (drafted.created && !(await isExecuted(sideflow, payoutId)))
      await sideflow.runs.cancelRun({ runId: payoutId, ...caller, reason: "its list was refused" });
    throw error;
  });
  await sideflow.payouts.executePayout({ payoutId, digest, ...caller });
  if (itemIds) await sideflow.payouts.retryPayoutItems({ payoutId, itemIds, ...caller });
  await untilOver(sideflow, output, payoutId);
  const { state } = await printReceipts(sideflow, output, payoutId);
  if (state !== RunState.COMPLETED) output.note([`To pay the rest: sideflow resume ${payoutId}`]);
  return state === RunState.COMPLETED;
}

async function prepare(sideflow: Sideflow, output: Output, payoutId: string, payment: Payment): Promise<Payout> {
  const sealed = await sealList(sideflow, payoutId, payment);
  if (sealed.phase === PayoutPhase.EXECUTED) return sealed;
  if (payment.retry) throw nothingToRetry();
  if (checksEarlier(payment)) await requireNoRival(sideflow, payoutId, payment, payment.earlier);
  const preview = await sideflow.payouts.previewPayout({ payoutId });
  if (preview.shortfall.length === 0) output.note(previewLines(preview));
  else if (!(await isExecuted(sideflow, payoutId))) {
    const message = `${payment.fromRef} lacks ${amountsText(preview.shortfall)}, so nothing was paid`;
    throw new Refusal("wrong-state", "PAYOUT_INSUFFICIENT_FUNDS", message);
  }
  return sealed;
}

export function nothingToRetry(): Refusal {
  const message = "No payout has been executed with this list and key, so there is nothing to retry";
  return new Refusal("wrong-state", "PAYOUT_NOT_EXECUTED", message);
}

/** The same command, run twice at once, shares one payout. The other may have executed it, and spent the coins. */
async function isExecuted({ payouts }: Sideflow, payoutId: string): Promise<boolean> {
  return payoutOf(await payouts.getPayout({ payoutId })).phase === PayoutPhase.EXECUTED;
}

/** The payout goes on when its sidecar restarts, and so does this wait. */
async function untilOver(sideflow: Sideflow, output: Output, runId: string): Promise<void> {
  async function* standings(signal: AbortSignal): AsyncGenerator<Run> {
    for (;;) yield present((await sideflow.runs.awaitRun({ runId, timeout: REDRAW_EVERY }, { signal })).run);
  }
  let hasPointed = false;
  try {
    for await (const run of reconnecting(sideflow, standings)) {
      if (isOver(run)) return;
      if (!hasPointed && run.waitingFor.some(({ kind }) => kind === WaitKind.SIGNATURES)) {
        output.note([`It waits for signatures. To sign offline: sideflow body ${runId}`]);
        hasPointed = true;
      }
      if (run.detail.case === "payout")
        output.status(progressBar(run.detail.value, run.waitingFor.at(-1)?.description ?? ""));
    }
  } finally {
    output.status("");
  }
}
