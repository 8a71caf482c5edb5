/** An operator's commands for a run that cannot go on by itself. */
import { AttemptState } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { RecoverAttemptResponseSchema } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { type CallerFlags, callerOf, countArgument, integerArgument, POSITION } from "../arguments.js";
import { type BulkFlags, oneOrMany } from "../bulk.js";
import { type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { present, printRun, statusOf } from "../runs.js";
import { messageJson } from "../show/messages.js";
import { executionErrorLine } from "../show/run.js";

interface AttemptFlags extends CallerFlags {
  readonly step?: string;
  readonly attempt?: string;
}

interface RecoverFlags extends AttemptFlags {
  readonly currentSlot?: string;
  readonly safetyMargin?: string;
  readonly payloadRef?: string;
}

export async function recover(invocation: Invocation<RecoverFlags>, executionId: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const request = {
    ...attemptOf(executionId, options),
    currentSlot: integerArgument("--current-slot", options.currentSlot, POSITION),
    resubmitSafetyMargin: integerArgument("--safety-margin", options.safetyMargin, POSITION),
    payloadRef: options.payloadRef,
  };
  const found = await withSidecar(invocation, ({ recovery }) => recovery.recoverAttempt(request));
  const { stepId, attemptNumber, state, transactionHash, resubmitted, error } = found;
  const isResolved = !error && state !== AttemptState.RECOVERY_REQUIRED;
  output.result(messageJson(RecoverAttemptResponseSchema, found), [
    `Step ${stepId}, attempt ${attemptNumber}: ${AttemptState[state]} ${transactionHash}`,
    ...(resubmitted ? ["The same transaction was sent again"] : []),
    ...(error ? [executionErrorLine(error)] : []),
    ...(isResolved ? [`To go on: sideflow resume ${executionId}`] : []),
  ]);
  return isResolved ? EXIT.success : EXIT.failure;
}

export async function abandon(invocation: Invocation<AttemptFlags>, executionId: string): Promise<ExitStatus> {
  const request = attemptOf(executionId, invocation.options);
  await change(invocation, ({ recovery }) => recovery.abandonAttempt(request));
  return EXIT.success;
}

export function dismiss(invocation: Invocation<CallerFlags & BulkFlags>, id?: string): Promise<ExitStatus> {
  const send = ({ recovery }: Sideflow, runId: string): Promise<{ run?: Run }> =>
    recovery.dismissAttention({ runId, ...callerOf(invocation.options) });
  async function dismissOne(runId: string): Promise<ExitStatus> {
    await change(invocation, (sideflow) => send(sideflow, runId));
    return EXIT.success;
  }
  return oneOrMany(invocation, id, dismissOne, {
    verb: "dismiss",
    done: "dismissed",
    scope: { needsAttention: true },
    reachesChild: () => true,
    apply: (sideflow, run) => send(sideflow, run.id).then(() => true),
  });
}

export async function resume(invocation: Invocation<CallerFlags>, executionId: string): Promise<ExitStatus> {
  const request = { executionId, ...callerOf(invocation.options) };
  return statusOf(await change(invocation, ({ recovery }) => recovery.resumeExecution(request)));
}

export function retry(
  invocation: Invocation<CallerFlags & BulkFlags & { redirect?: string }>,
  id?: string,
): Promise<ExitStatus> {
  const send = ({ recovery }: Sideflow, runId: string): Promise<{ run?: Run }> =>
    recovery.retryWorkflow({ runId, targetNodeId: invocation.options.redirect, ...callerOf(invocation.options) });
  const retryOne = async (runId: string): Promise<ExitStatus> =>
    statusOf(await change(invocation, (sideflow) => send(sideflow, runId)));
  // A run whose compensation is held or stuck is waiting, and only its attention tells it from a healthy one.
  const states = invocation.options.attention ? [RunState.FAILED, RunState.WAITING] : [RunState.FAILED];
  return oneOrMany(invocation, id, retryOne, {
    verb: "retry",
    done: "reopened",
    scope: { kind: RunKind.WORKFLOW, states },
    reachesChild: ({ state }) => state === RunState.FAILED,
    harmlessCodes: ["RUN_NOT_FAILED"],
    apply: (sideflow, run) => send(sideflow, run.id).then(() => true),
  });
}

function attemptOf(
  executionId: string,
  options: AttemptFlags,
): CallerFlags & { executionId: string; stepId?: string; attemptNumber?: number } {
  const attemptNumber = countArgument("--attempt", options.attempt);
  return { executionId, stepId: options.step, attemptNumber, ...callerOf(options) };
}

function change(invocation: Invocation, call: (sideflow: Sideflow) => Promise<{ run?: Run }>): Promise<Run> {
  return withSidecar(invocation, async (sideflow) => {
    const run = present((await call(sideflow)).run);
    await printRun(sideflow, invocation.output, run);
    return run;
  });
}
