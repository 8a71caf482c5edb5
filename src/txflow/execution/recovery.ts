/** Going on after a stop: a restart, and an operator's resume, recover and abandon. */
import { Refusal } from "../../core/errors.js";
import { hasEnded } from "../../core/run.js";
import type { Draft } from "./draft.js";
import { pause } from "./ending.js";
import { networkChange, uncertainty } from "./errors.js";
import { type Attempt, type AttemptState, currentAttempt, type Execution, isLive, type Step } from "./execution.js";
import type { AttemptKey, Finding, Input } from "./input.js";
import { enqueue } from "./queueing.js";
import { discardCurrent } from "./rollback.js";
import { enterBlock } from "./sightings.js";
import { hasLostStep, releasesKey } from "./summary.js";

type Of<Kind extends Input["kind"]> = Input & { readonly kind: Kind };

export function restart(draft: Draft, { driverId, goesOn, network }: Of<"restarted">): void {
  const { execution } = draft;
  execution.driverId = driverId;
  if (!draft.isActive) return;
  // One network's signers must not be shown a body that was built for another.
  const obstacle =
    networkChange(execution.request.network, network) ??
    (goesOn ? undefined : "The sidecar restarted, and is set to wait until its executions are resumed");
  if (obstacle && !execution.cancellation) {
    pause(draft, undefined, uncertainty(obstacle));
    return;
  }
  // A wait keeps its deadline, and a signer's answer stays welcome. What would be sent or built needs a look first.
  const { work } = execution;
  const isSending = work?.kind === "submit" || work?.kind === "lookUp";
  if (isSending) execution.work = undefined;
  if (isSending || (work?.kind === "build" && work.blocker?.kind !== "coins"))
    execution.staleSinceMs = draft.turn.nowMs;
}

export function resume(draft: Draft, { driverId, askId }: Of<"resume">): void {
  const { execution } = draft;
  execution.askId = askId ?? execution.askId;
  if (draft.isActive || (execution.state === "COMPLETED" && !hasLostStep(execution))) return;
  if (releasesKey(execution)) {
    const message = "This execution gave up its key, which another may have used since. Start it again instead";
    throw new Refusal("wrong-state", "TXFLOW_KEY_RELEASED", message);
  }
  for (const step of execution.steps) reopen(draft, step);
  execution.error = execution.completedAtMs = undefined;
  execution.driverId = driverId;
  execution.recoveryCycles = 0;
  execution.staleSinceMs = draft.turn.nowMs;
  draft.emit("EXECUTION_RESUMED");
  enqueue(draft);
}

/** A transaction that may be out is waited for and sent again. Only one that cannot be out gives way to a new body. */
function reopen(draft: Draft, step: Step): void {
  const attempt = currentAttempt(step);
  step.error = step.coinsUntilMs = undefined;
  if (!attempt?.block || step.status !== "COMPLETED") step.status = "IN_PROGRESS";
  if (!attempt) return;
  attempt.reincludeByMs = undefined;
  if (attempt.block) return;
  if (isLive(attempt) && attempt.mayBeOut) {
    attempt.doubt = { absences: 0, isResumed: true };
    attempt.resendAtHeight = attempt.resends = 0;
  } else discardCurrent(draft, step);
}

export function abandon(draft: Draft, key: AttemptKey): void {
  const found = find(draft, key);
  if (found && !isLive(found.attempt) && !found.attempt.block) return;
  requireEnded(draft.execution, "abandon an attempt");
  if (!found || found.attempt.block) {
    const message = `Attempt ${key.attemptNumber} of step ${key.stepId} is on the chain, so it cannot be abandoned`;
    throw new Refusal("wrong-state", "TXFLOW_ATTEMPT_INCLUDED", message);
  }
  const { step, attempt } = found;
  attempt.settlement = "ABANDONED";
  draft.emitFor(step.id, attempt.txHash, "ATTEMPT_ABANDONED", { attempt: attempt.number });
}

export function beginRecovery(draft: Draft, input: Of<"recoveryStarted">): void {
  requireEnded(draft.execution, "recover an attempt");
  const attempt = find(draft, input)?.attempt;
  if (attempt?.settlement === "ABANDONED") {
    const message = "This attempt was abandoned. Nothing guards against it any more, so it is never sent again";
    throw new Refusal("wrong-state", "TXFLOW_ATTEMPT_ABANDONED", message);
  }
  // The bytes may leave before the next commit.
  if (attempt?.signedRow !== undefined && isLive(attempt)) attempt.mayBeOut = true;
  draft.emitFor(input.stepId, input.txHash, "RECOVERY_STARTED", { attempt: input.attemptNumber });
}

export function endRecovery(draft: Draft, input: Of<"recovered">): void {
  const { stepId, attemptNumber, txHash, finding } = input;
  const state = stateAfter(finding);
  const found = find(draft, input);
  // What the blocks have shown outranks one answer of an index.
  if (found && !draft.isActive && isLive(found.attempt) && !found.attempt.block) {
    if (finding.kind === "inBlock") enterBlock(draft, found.step, found.attempt, finding.block);
    found.attempt.state = state;
    found.attempt.errorCode = finding.kind === "unresolved" ? finding.error.code : undefined;
  }
  const details = { attempt: attemptNumber, state, resubmitted: finding.kind === "resent" };
  draft.emitFor(stepId, txHash, finding.kind === "unresolved" ? "RECOVERY_REQUIRED" : "RECOVERY_COMPLETED", details);
}

export function stateAfter({ kind }: Finding): AttemptState {
  if (kind === "unresolved") return "RECOVERY_REQUIRED";
  return kind === "inBlock" ? "IN_BLOCK" : "SUBMITTED";
}

/** Gives nothing for an attempt of a step that has left the head, which is paid and settled. */
function find({ execution }: Draft, key: AttemptKey): { step: Step; attempt: Attempt } | undefined {
  const step = execution.steps.find(({ id }) => id === key.stepId);
  const attempt = step?.attempts[key.attemptNumber - 1];
  return step && attempt && { step, attempt };
}

function requireEnded({ state }: Execution, what: string): void {
  if (hasEnded(state)) return;
  const message = `The execution is ${state}, and looks after its attempts itself. Cancel it first to ${what}`;
  throw new Refusal("wrong-state", "TXFLOW_EXECUTION_RUNNING", message);
}
