/** Sends a payment to a wallet's queue, or looks one up. */
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import type { Payment } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { invariant } from "../../core/errors.js";
import { type CallerFlags, callerOf, durationArgumentMs, type StarterFlags, starterOf } from "../arguments.js";
import { type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, type Output } from "../io.js";
import { type AmountFlags, amountsOf } from "../payment-flags.js";
import { withProgress } from "../progress.js";
import { deepestWaitsOf, present } from "../runs.js";
import { paymentJson, paymentLines } from "../show/payment.js";
import { attentionText } from "../show/run.js";

interface PaymentFlags extends CallerFlags {
  readonly from: string;
  readonly id: string;
  readonly wait?: string;
}

/** A batch that has no body gives a payment up in moments, so by then it is known whether a cancel came in time. */
const CANCEL_WAIT_MS = 2_000;

export function pay(
  invocation: Invocation<PaymentFlags & StarterFlags & AmountFlags & { to: string }>,
): Promise<ExitStatus> {
  const { options, output } = invocation;
  const waitMs = durationArgumentMs("--wait", options.wait);
  const item = { id: options.id, address: options.to.trim(), amounts: amountsOf(options) };
  const request = { fromRef: options.from, item, ...starterOf(options) };
  return withSidecar(invocation, async (sideflow) => {
    const sent = await sideflow.payments.sendPayment(request);
    if (!sent.created) output.note(["An earlier call sent this payment; nothing new was sent"]);
    const last = await awaited(sideflow, invocation, paymentIn(sent), waitMs);
    // What a payment waits for in its first moments is of no interest.
    await printPayment(sideflow, output, last, { tellsWaits: !sent.created || waitMs !== undefined });
    return statusOf(last, waitMs);
  });
}

export function payment(invocation: Invocation<PaymentFlags & { cancel?: true }>): Promise<ExitStatus> {
  const { options, output } = invocation;
  const waitMs = durationArgumentMs("--wait", options.wait);
  if (!options.cancel && (options.actor ?? options.reason) !== undefined)
    throw new Misuse("--actor and --reason go with --cancel");
  return withSidecar(invocation, async (sideflow) => {
    const found = await lookUp(sideflow, options);
    if (options.cancel) return cancel(sideflow, invocation, found, waitMs);
    const last = await awaited(sideflow, invocation, found, waitMs);
    await printPayment(sideflow, output, last);
    return waitMs === undefined ? EXIT.success : statusOf(last, waitMs);
  });
}

/** It succeeds only if the payment is sure to stay unpaid. */
async function cancel(
  sideflow: Sideflow,
  invocation: Invocation<PaymentFlags>,
  found: Payment,
  waitMs: number | undefined,
): Promise<ExitStatus> {
  const { options, output } = invocation;
  if (isUnderWay(found)) await sideflow.runs.cancelRun({ runId: found.runId, ...callerOf(options) });
  const last = await awaited(sideflow, invocation, found, waitMs ?? (found.liveAttempts[0] ? 0 : CANCEL_WAIT_MS));
  await printPayment(sideflow, output, last);
  if (isUnderWay(last)) output.note(["A transaction may have it already. It is cancelled only if that never lands"]);
  else if (last.state === RunState.COMPLETED) output.note(["It has been paid, so it cannot be cancelled"]);
  else return EXIT.success;
  return EXIT.failure;
}

/** A repeat under another reference ends early, and the wait then goes on for the payment that it repeats. */
async function awaited(
  sideflow: Sideflow,
  invocation: Invocation<PaymentFlags>,
  known: Payment,
  waitMs: number | undefined,
): Promise<Payment> {
  if (waitMs === undefined || !isUnderWay(known)) return known;
  const { runId } = known;
  const untilMs = Date.now() + waitMs;
  const ended = sideflow.runs.awaitRun({ runId, timeout: durationFromMs(waitMs) });
  await withProgress(sideflow, invocation.output, runId, ended);
  const later = await lookUp(sideflow, invocation.options);
  return later.runId === runId ? later : awaited(sideflow, invocation, later, Math.max(0, untilMs - Date.now()));
}

async function lookUp({ payments }: Sideflow, { from: fromRef, id }: PaymentFlags): Promise<Payment> {
  return paymentIn(await payments.getPayment({ fromRef, id }));
}

async function printPayment(
  sideflow: Sideflow,
  output: Output,
  shown: Payment,
  { tellsWaits = true } = {},
): Promise<void> {
  const { runId, fromRef } = shown;
  output.result(paymentJson(shown), [`Payment from ${fromRef}, run ${runId}`, ...paymentLines(shown)]);
  if (shown.state === RunState.FAILED)
    output.note([`Sending it again changes nothing. To try it again, an operator runs: sideflow resume ${runId}`]);
  if (!tellsWaits || !isUnderWay(shown)) return;
  const run = present((await sideflow.runs.getRun({ runId })).run);
  output.note([
    ...(run.attention ? [`Needs attention: ${attentionText(run)}`] : []),
    ...(await deepestWaitsOf(sideflow, run)).map(({ description }) => `Waiting for ${description}`),
  ]);
}

function statusOf(last: Payment, waitMs: number | undefined): ExitStatus {
  if (isUnderWay(last)) return waitMs === undefined ? EXIT.success : EXIT.unfinished;
  return last.state === RunState.COMPLETED ? EXIT.success : EXIT.failure;
}

function isUnderWay({ state }: Payment): boolean {
  return state === RunState.RUNNING;
}

function paymentIn(reply: { readonly payment?: Payment }): Payment {
  invariant(reply.payment, "the sidecar's reply has no payment");
  return reply.payment;
}
