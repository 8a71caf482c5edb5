/** Submission. From here on the hash is known, so every retry is of the same bytes. */

import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { SubmitOutcome } from "../../core/ports/chain.js";
import { withAdvice } from "./advice.js";
import type { Draft } from "./draft.js";
import { completeSteps, failOrPause, pause, stop } from "./ending.js";
import { type ErrorCategory, failure, uncertainty } from "./errors.js";
import type { Attempt, SendTask, Step } from "./execution.js";
import type { LookUpOutcome } from "./input.js";
import { nextTry, nextTryAfter } from "./retry.js";
import { countOn } from "./rollback.js";

/** Sends an attempt that is `SIGNED`, or reconciles one whose sending was cut short. */
export function beginSending(draft: Draft, step: Step, attempt: Attempt): void {
  const task = { step: step.index, txHash: attempt.txHash, failures: 0, isUncertain: attempt.mayBeOut };
  if (attempt.state === "SIGNED") submit(draft, { ...task, kind: "submit", isReconciling: false });
  else draft.begin({ ...task, kind: "lookUp", isReconciling: true });
}

export function applySubmitOutcome(draft: Draft, outcome: SubmitOutcome): void {
  const task = draft.work("submit");
  const { step, attempt } = draft.attemptAt(task.step);
  draft.execution.work = undefined;
  switch (outcome.kind) {
    case "accepted": {
      if (outcome.txHash === attempt.txHash) {
        noteFound(draft, step, attempt.txHash);
        break;
      }
      const message = `The backend took transaction ${attempt.txHash}, but gave its hash as ${outcome.txHash}`;
      completeSteps(draft, "all");
      stop(draft, { ...failure("SUBMISSION", message), stepId: step.id });
      break;
    }
    case "rejected":
      refused(draft, task, "SUBMISSION", "TXFLOW_SUBMISSION_REJECTED", `was rejected: ${withAdvice(outcome.reason)}`);
      break;
    case "busy": {
      const tries = nextTry(draft, task, outcome);
      if (tries) {
        submit(draft, { ...task, ...tries });
        break;
      }
      const problem = `was turned away by the backend: ${outcome.reason}`;
      refused(draft, task, "BACKEND_UNAVAILABLE", "TXFLOW_RETRY_EXHAUSTED", problem);
      break;
    }
    case "unknown": {
      const isFirstDoubt = !task.isReconciling && outcome.retryAfterMs === undefined;
      const tries = isFirstDoubt ? { notBeforeMs: undefined } : nextTry(draft, task, outcome);
      if (tries) draft.begin({ ...task, ...tries, kind: "lookUp", isUncertain: true, isReconciling: true });
      else unresolved(draft, task, `was sent again with no clear answer: ${outcome.reason}`);
      break;
    }
  }
}

export function applyLookUpOutcome(draft: Draft, outcome: LookUpOutcome): void {
  const task = draft.work("lookUp");
  switch (outcome.kind) {
    case "found":
      noteFound(draft, draft.step(task.step), outcome.txHash);
      break;
    case "absent":
      // A cancellation that came meanwhile takes effect here, ahead of the resend.
      if (!draft.execution.cancellation) submit(draft, { ...task, kind: "submit", notBeforeMs: undefined });
      break;
    case "backendFault": {
      const tries = nextTryAfter(draft, task, outcome);
      if (tries) draft.begin({ ...task, ...tries });
      else unresolved(draft, task, `could not be looked up: ${outcome.message}`);
      break;
    }
  }
}

/** The backend has this attempt, so it is the one to wait for, whichever the step was about to send. */
export function noteFound(draft: Draft, step: Step, txHash: Hex): void {
  const attempt = step.attempts.findLast((known) => known.txHash === txHash);
  invariant(attempt, `step ${step.id} has no attempt ${txHash}`);
  countOn(draft, step, attempt);
  attempt.state = "SUBMITTED";
  attempt.mayBeOut = true;
  attempt.doubt = attempt.errorCode = undefined;
  draft.emitFor(step.id, txHash, "TRANSACTION_SUBMITTED");
}

/** The state is committed before the effect is performed, so no bytes leave unrecorded. */
function submit(draft: Draft, task: SendTask): void {
  const { step, attempt } = draft.attemptAt(task.step);
  attempt.state = "SUBMITTING";
  attempt.mayBeOut = true;
  draft.emitFor(step.id, attempt.txHash, "TRANSACTION_SUBMITTING", { attempt: attempt.number });
  draft.begin(task);
}

function refused(draft: Draft, task: SendTask, category: ErrorCategory, code: string, problem: string): void {
  if (task.isUncertain) {
    unresolved(draft, task, `may have been taken before it ${problem}`);
    return;
  }
  const { step, attempt } = draft.attemptAt(task.step);
  attempt.state = "FAILED";
  attempt.errorCode = code;
  attempt.mayBeOut = false;
  // The last signature came too late. The step goes on as it would have without it, once the blocks show the expiry.
  if (category === "SUBMISSION" && draft.turn.nowMs >= (attempt.expiresAtMs ?? Number.POSITIVE_INFINITY)) return;
  failOrPause(draft, step, failure(category, `Transaction ${attempt.txHash} ${problem}`));
}

function unresolved(draft: Draft, task: SendTask, problem: string): void {
  const { step, attempt } = draft.attemptAt(task.step);
  attempt.errorCode = "TXFLOW_SUBMISSION_UNKNOWN";
  pause(draft, step, uncertainty(`Transaction ${attempt.txHash} ${problem}`));
}
