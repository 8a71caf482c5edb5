/** Pays the rows of a CSV file, or with `--dry-run` says what that would take. */
import { randomUUID } from "node:crypto";
import { MinAda, type Payout, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { reconnecting } from "../../../sdk/ts/src/reconnect.js";
import { Refusal } from "../../core/errors.js";
import { amountsText } from "../../payout/funds.js";
import { listDigest } from "../../payout/item.js";
import { type CallerFlags, callerOf } from "../arguments.js";
import { type Sideflow, withSidecar } from "../client.js";
import { readTextFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { readList } from "../payout/list.js";
import { printReceipts } from "../payout/receipts.js";
import { remarksOn } from "../payout/remarks.js";
import { badRows, payoutOf, sealList, type Upload } from "../payout/upload.js";
import { isOver, present } from "../runs.js";
import { InvalidDocument } from "../show/diagnostics.js";
import { previewJson, previewLines, progressBar } from "../show/payout.js";

interface PayoutFlags extends CallerFlags {
  readonly from: string;
  readonly key?: string;
  readonly minAda?: string;
  readonly dryRun?: boolean;
  readonly retry?: string[];
}

interface Order extends Upload {
  readonly fromRef: string;
  readonly minAda: MinAda;
}

const MIN_ADA = new Map([
  ["refuse", MinAda.REFUSE],
  ["top-up", MinAda.TOP_UP],
]);
const REDRAW_EVERY = { seconds: 1n };

export async function payout(invocation: Invocation<PayoutFlags>, file: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const minAda = MIN_ADA.get(options.minAda ?? "refuse");
  if (!minAda) throw new Misuse(`--min-ada must be refuse or top-up, but is ${JSON.stringify(options.minAda)}`);
  if (options.dryRun && options.retry) throw new Misuse("--retry pays, so it cannot go with --dry-run");
  const list = readList(readTextFile(file));
  output.note(remarksOn(list));
  const order = { file, list, minAda, fromRef: options.from, caller: callerOf(options) };
  // A list with bad rows is not paid, but the sidecar is still asked about its other rows.
  const hasBadRows = list.problems.length > 0;
  try {
    return await withSidecar(invocation, (sideflow) =>
      options.dryRun || hasBadRows ? dryRun(sideflow, output, order) : pay(sideflow, invocation, order),
    );
  } catch (error) {
    throw hasBadRows && !(error instanceof InvalidDocument) ? badRows(file, list.problems) : error;
  }
}

/** It uses a key of its own, so that trying a list out with the wrong payer does not stand in the way of paying it. */
async function dryRun(sideflow: Sideflow, output: Output, order: Order): Promise<ExitStatus> {
  const { fromRef, minAda, caller } = order;
  const { id } = payoutOf(
    await sideflow.payouts.draftPayout({ key: `dry-run-${randomUUID()}`, fromRef, minAda, ...caller }),
  );
  try {
    await sealList(sideflow, id, order);
    const preview = await sideflow.payouts.previewPayout({ payoutId: id });
    output.result(previewJson(preview), [...previewLines(preview), "Nothing was signed or sent"]);
    return preview.shortfall.length > 0 ? EXIT.failure : EXIT.success;
  } finally {
    await sideflow.runs.cancelRun({ runId: id, ...caller, reason: "it was a dry run" });
  }
}

async function pay(
  sideflow: Sideflow,
  { options, output }: Invocation<PayoutFlags>,
  order: Order,
): Promise<ExitStatus> {
  const { fromRef, minAda, caller, list } = order;
  const { key = listDigest(list.rows), retry: itemIds } = options;
  const drafted = await sideflow.payouts.draftPayout({ key, fromRef, minAda, ...caller });
  const { id: payoutId, phase } = payoutOf(drafted);
  const sameAs = options.key === undefined ? "list" : "key";
  const note =
    phase === PayoutPhase.EXECUTED ? "Nobody is paid again; to pay again, give a new --key" : "It has not begun to pay";
  output.note([
    drafted.created
      ? `Payout ${payoutId}`
      : `Attached to payout ${payoutId}, which already has this ${sameAs}. ${note}`,
  ]);
  const { digest } = await prepare(sideflow, output, payoutId, order, itemIds !== undefined).catch(
    async (error: unknown) => {
      // This frees the key for the corrected list.
      if (drafted.created)
        await sideflow.runs.cancelRun({ runId: payoutId, ...caller, reason: "its list was refused" });
      throw error;
    },
  );
  await sideflow.payouts.executePayout({ payoutId, digest, ...caller });
  if (itemIds) await sideflow.payouts.retryPayoutItems({ payoutId, itemIds, ...caller });
  await untilOver(sideflow, output, payoutId);
  const { state } = await printReceipts(sideflow, output, payoutId);
  if (state === RunState.COMPLETED) return EXIT.success;
  output.note([`To pay the rest: sideflow resume ${payoutId}`]);
  return EXIT.failure;
}

async function prepare(
  sideflow: Sideflow,
  output: Output,
  payoutId: string,
  order: Order,
  isRetry: boolean,
): Promise<Payout> {
  const sealed = await sealList(sideflow, payoutId, order);
  if (sealed.phase === PayoutPhase.EXECUTED) return sealed;
  if (isRetry)
    throw new Refusal(
      "wrong-state",
      "PAYOUT_NOT_EXECUTED",
      "This list has not been paid, so there is nothing to retry",
    );
  const preview = await sideflow.payouts.previewPayout({ payoutId });
  if (preview.shortfall.length > 0) {
    const message = `${order.fromRef} lacks ${amountsText(preview.shortfall)}, so nothing was paid`;
    throw new Refusal("wrong-state", "PAYOUT_INSUFFICIENT_FUNDS", message);
  }
  output.note(previewLines(preview));
  return sealed;
}

/** The payout goes on when its sidecar restarts, and so does this wait. */
async function untilOver(sideflow: Sideflow, output: Output, runId: string): Promise<void> {
  async function* standings(signal: AbortSignal): AsyncGenerator<Run> {
    for (;;) yield present((await sideflow.runs.awaitRun({ runId, timeout: REDRAW_EVERY }, { signal })).run);
  }
  try {
    for await (const run of reconnecting(sideflow, standings)) {
      if (isOver(run)) return;
      if (run.detail.case === "payout")
        output.status(progressBar(run.detail.value, run.waitingFor.at(-1)?.description ?? ""));
    }
  } finally {
    output.status("");
  }
}
