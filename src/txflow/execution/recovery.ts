/** What an operator can do to one attempt of an execution that has ended: recover it, or abandon it. */
import { invariant, Refusal } from "../../core/errors.js";
import { hasEnded } from "../../core/run.js";
import type { Draft } from "./draft.js";
import { type Attempt, type AttemptState, type Execution, isLive, type Recovery, type Step } from "./execution.js";
import type { RecoveryResult } from "./history.js";
import type { AttemptKey, Finding } from "./input.js";
import { enterBlock } from "./sightings.js";

const STATES: Record<Finding["kind"], AttemptState> = {
  inBlock: "IN_BLOCK",
  inMempool: "SUBMITTED",
  resent: "SUBMITTED",
  unresolved: "RECOVERY_REQUIRED",
};

/** Of the attempts that match, gives the one with the highest number, and among equal numbers that of the later step. */
export function chooseAttempt(
  executionId: string,
  steps: readonly Step[],
  { stepId, attemptNumber }: Partial<AttemptKey>,
): { stepId: string; attempt: Attempt } {
  const best = steps
    .filter(({ id }) => id === (stepId ?? id))
    .flatMap(({ id, attempts }) => attempts.map((attempt) => ({ stepId: id, attempt })))
    .filter(({ attempt }) => attempt.number === (attemptNumber ?? attempt.number))
    .sort((a, b) => a.attempt.number - b.attempt.number)
    .at(-1);
  if (best) return best;
  const wanted = `attempt${attemptNumber === undefined ? "" : ` ${attemptNumber}`}${stepId ? ` of step ${stepId}` : ""}`;
  throw new Refusal("not-found", "TXFLOW_ATTEMPT_NOT_FOUND", `Execution ${executionId} has no ${wanted}`);
}

export function abandon(draft: Draft, key: AttemptKey): void {
  const found = find(draft, key);
  if (found && !isLive(found.attempt) && !found.attempt.block) return;
  requireEnded(draft.execution, "abandon an attempt");
  const name = `Attempt ${key.attemptNumber} of step ${key.stepId}`;
  if (!found || found.attempt.block)
    throw new Refusal("wrong-state", "TXFLOW_ATTEMPT_INCLUDED", `${name} is on the chain, so it cannot be abandoned`);
  const { step, attempt } = found;
  if (draft.execution.recoveries?.some((recovery) => recovery.attempt.txHash === attempt.txHash)) {
    const message = `${name} is being recovered, and may be sent at any moment, so it cannot be abandoned now`;
    throw new Refusal("wrong-state", "TXFLOW_RECOVERY_UNDER_WAY", message);
  }
  attempt.settlement = "ABANDONED";
  draft.emitFor(step.id, attempt.txHash, "ATTEMPT_ABANDONED", { attempt: attempt.number });
}

export function beginRecovery(draft: Draft, { stepId, attempt, options, caller }: Omit<Recovery, "row">): void {
  const { execution } = draft;
  requireEnded(execution, "recover an attempt");
  if (attempt.settlement === "ABANDONED") {
    const message = "This attempt was abandoned. Nothing guards against it any more, so it is never sent again";
    throw new Refusal("wrong-state", "TXFLOW_ATTEMPT_ABANDONED", message);
  }
  const own = find(draft, { stepId, attemptNumber: attempt.number })?.attempt;
  // The bytes may leave before the next commit.
  if (own?.signedRow !== undefined && isLive(own)) own.mayBeOut = true;
  const row = draft.append({ kind: "recovery" });
  execution.recoveries = [...(execution.recoveries ?? []), { row, stepId, attempt, options, caller }];
  draft.emitFor(stepId, attempt.txHash, "RECOVERY_STARTED", { attempt: attempt.number });
}

export function endRecovery(draft: Draft, { row, finding }: { readonly row: number; readonly finding: Finding }): void {
  const { execution, turn } = draft;
  const recovery = execution.recoveries?.find((open) => open.row === row);
  invariant(recovery, `no recovery is under way for row ${row}`);
  execution.recoveries = execution.recoveries?.filter((open) => open !== recovery);
  const {
    stepId,
    attempt: { number: attemptNumber, txHash, inclusions },
  } = recovery;
  const state = STATES[finding.kind];
  const error = finding.kind === "unresolved" ? { ...finding.error, stepId } : undefined;
  const found = find(draft, { stepId, attemptNumber });
  // What the blocks have shown outranks one answer of an index.
  if (found && !draft.isActive && isLive(found.attempt) && !found.attempt.block) {
    if (finding.kind === "inBlock") enterBlock(draft, found.step, found.attempt, finding.block);
    found.attempt.state = state;
    found.attempt.errorCode = error?.code;
  }
  const resubmitted = finding.kind === "resent";
  const isNew = finding.kind === "inBlock" && !inclusions.some(({ block }) => block.hash === finding.block.hash);
  const inclusion = isNew ? { block: finding.block, observedAtMs: turn.nowMs, rolledBack: false } : undefined;
  const result: RecoveryResult = {
    stepId,
    attemptNumber,
    state,
    transactionHash: txHash,
    resubmitted,
    error,
    inclusion,
  };
  draft.replace(row, { kind: "recovery", result });
  draft.emitFor(stepId, txHash, error ? "RECOVERY_REQUIRED" : "RECOVERY_COMPLETED", {
    attempt: attemptNumber,
    state,
    resubmitted,
  });
}

/** Gives nothing for an attempt of a step that has been archived, which is paid and settled. */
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
