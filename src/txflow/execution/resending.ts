/** Sending the same bytes again when blocks keep coming without them. That is always safe, but not always wanted. */
import { hasEnded } from "../../core/run.js";
import { mayBeResent } from "./bodies.js";
import type { Draft } from "./draft.js";
import { type Attempt, currentAttempt, type Execution, type Step } from "./execution.js";

export const RESEND_AFTER_BLOCKS = 3;
const LONGEST_RESEND_PAUSE_BLOCKS = 60;

/** Whether what happens to this step's transaction still concerns the execution. */
export function isFollowed({ state, request }: Execution, step: Step): boolean {
  const { confirmation, rollback } = request.settings;
  const watchesToTheEnd = confirmation.kind === "depth" && rollback.monitoringHorizon === "UNTIL_FLOW_TERMINAL";
  return !hasEnded(state) && (step.status !== "COMPLETED" || watchesToTheEnd);
}

/** Whether it has left a block, and no rollback has been established. */
export function isSuspected({ state, block }: Attempt): boolean {
  return !block && (state === "IN_BLOCK" || state === "CONFIRMED");
}

export function scheduleResend(draft: Draft, tipHeight: number): void {
  const { execution } = draft;
  if (execution.resend) return;
  const txHashes = [];
  for (const step of execution.steps) {
    const attempt = currentAttempt(step);
    if (!attempt || attempt.resendAtHeight > tipHeight || !wantsResend(execution, step, attempt)) continue;
    // Each look costs a call to the backend, so an attempt that stays in a full mempool is looked for less and less.
    attempt.resends = (attempt.resends ?? 0) + 1;
    attempt.resendAtHeight = tipHeight + Math.min(RESEND_AFTER_BLOCKS * attempt.resends, LONGEST_RESEND_PAUSE_BLOCKS);
    txHashes.push(attempt.txHash);
  }
  if (txHashes.length > 0) execution.resend = { serial: ++execution.serial, txHashes };
}

function wantsResend(execution: Execution, step: Step, attempt: Attempt): boolean {
  if (attempt.block || !mayBeResent(execution, step, attempt)) return false;
  // A step that was reported as paid should stay paid, though no rollback action applies to it any more.
  if (!isFollowed(execution, step)) return step.status === "COMPLETED";
  if (attempt.doubt?.isResumed || (attempt.doubt && execution.request.settings.recoveredBy === "parent")) return true;
  // What to do about a vanished transaction is for the rollback action to say.
  return attempt.state === "SUBMITTED" || attempt.state === "ROLLED_BACK" || attempt.state === "RECOVERY_REQUIRED";
}
