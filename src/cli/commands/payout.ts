/** Pays the rows of a CSV file, or with `--dry-run` says what that would take. */

import { create } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { MinAda, PreviewPayoutResponseSchema } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { Refusal } from "../../core/errors.js";
import { durationArgumentMs, type StarterFlags, starterOf } from "../arguments.js";
import { type Sideflow, withSidecar } from "../client.js";
import { readTextFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { readFormat } from "../payout/columns.js";
import { isOnItsWay, readEarlier } from "../payout/earlier.js";
import { type RowProblem, readList } from "../payout/list.js";
import { nothingToRetry, pay } from "../payout/pay.js";
import { checksEarlier, planPayout, type Wish } from "../payout/plan.js";
import { printNoReceipts } from "../payout/receipts.js";
import { badRows, type Order, tryList } from "../payout/upload.js";
import { isOver, present } from "../runs.js";
import { InvalidDocument } from "../show/diagnostics.js";
import { earlierLines } from "../show/earlier.js";
import { timeText } from "../show/messages.js";
import { previewJson, previewLines } from "../show/payout.js";

interface PayoutFlags extends StarterFlags {
  readonly from: string;
  readonly key?: string;
  readonly name?: string;
  readonly onlyNew?: boolean;
  readonly columns?: string;
  readonly unit?: string;
  readonly minAda?: string;
  readonly window?: string;
  readonly dryRun?: boolean;
  readonly retry?: string[];
}

const MIN_ADA = new Map([
  ["refuse", MinAda.REFUSE],
  ["top-up", MinAda.TOP_UP],
]);

export async function payout(invocation: Invocation<PayoutFlags>, file: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const { key, onlyNew, from: fromRef } = options;
  const minAda = MIN_ADA.get(options.minAda ?? "refuse");
  if (!minAda) throw new Misuse(`--min-ada must be refuse or top-up, but is ${JSON.stringify(options.minAda)}`);
  if (options.dryRun && options.retry) throw new Misuse("--retry pays, so it cannot go with --dry-run");
  const windowMs = durationArgumentMs("--window", options.window);
  const window = windowMs === undefined ? undefined : durationFromMs(windowMs);
  const { rows, problems, otherColumns } = readList(readTextFile(file), readFormat(options));
  if (otherColumns.length > 0) output.note([`Not read: the columns ${otherColumns.join(", ")}`]);
  const order = { file, rows, key, onlyNew, minAda, window, fromRef, caller: starterOf(options) };
  if (problems.length > 0) throw await allBadRows(invocation, order, problems);
  const isDone = await withSidecar(invocation, (sideflow) => carryOut(sideflow, invocation, order));
  return isDone ? EXIT.success : EXIT.failure;
}

/** A list with bad rows is not paid, but the sidecar is still asked about its other rows, if it can be. */
async function allBadRows(invocation: Invocation, order: Order, problems: readonly RowProblem[]): Promise<Refusal> {
  const outcome = await withSidecar(invocation, (sideflow) => tryList(sideflow, order, problems)).catch(
    (error: unknown) => error,
  );
  return outcome instanceof InvalidDocument ? outcome : badRows(order.file, problems);
}

/** Tells whether every row is paid or on its way or, for a dry run, would be. */
async function carryOut(
  sideflow: Sideflow,
  { options: { dryRun, name, retry }, output }: Invocation<PayoutFlags>,
  order: Order & Wish,
): Promise<boolean> {
  const earlier = checksEarlier(order) ? await readEarlier(sideflow, order.fromRef, order.rows) : [];
  const { key: draftKey, rows, skipped, own } = planPayout(order, order.rows, earlier);
  if (own && !order.onlyNew && !retry) await requireNotOver(sideflow, own.payoutId);
  output.note(earlierLines(skipped).map((line) => `Skipped: ${line}`));
  let isDone = true;
  if (dryRun) isDone = await printDryRun(sideflow, output, { ...order, rows });
  else if (rows.length > 0) isDone = await pay(sideflow, output, { ...order, rows, draftKey, name, earlier, retry });
  else if (retry) throw nothingToRetry();
  else printNoReceipts(output);
  const stalled = skipped.filter((match) => !isOnItsWay(match.earlier)).length;
  if (stalled > 0)
    output.note([`Of the skipped rows, ${stalled} stay unpaid until their payout is resumed or executed`]);
  return isDone && stalled === 0;
}

/** With no key, nothing tells a repeated command from next month's list, whose sender must not think it paid. */
async function requireNotOver({ runs }: Sideflow, runId: string): Promise<void> {
  const run = present((await runs.getRun({ runId })).run);
  if (!isOver(run)) return;
  const when = timeText(run.updatedAt);
  const past =
    run.state === RunState.COMPLETED
      ? `paid this list on ${when}. For its receipts: sideflow receipts ${runId}`
      : `has this list, and ended as ${RunState[run.state]} on ${when}. To pay the rest: sideflow resume ${runId}`;
  const message = `Nothing was paid now. Payout ${runId} ${past}. To pay every row again, give a new --key`;
  throw new Refusal("conflict", "PAYOUT_LIST_REPEATED", message);
}

async function printDryRun(sideflow: Sideflow, output: Output, order: Order): Promise<boolean> {
  const preview = order.rows.length > 0 ? await tryList(sideflow, order) : create(PreviewPayoutResponseSchema);
  output.result(previewJson(preview), [...previewLines(preview), "Nothing was signed or sent"]);
  return preview.shortfall.length === 0;
}
