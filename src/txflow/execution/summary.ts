/** What others need to know of an execution, from its head alone. */
import type { ChildReport } from "../../core/run.js";
import { RESOURCE_BUSY } from "./errors.js";
import { currentAttempt, type Execution, isLive, liveAttempts, type Step } from "./execution.js";

/** Whether a step was reported as completed, but its transaction was rolled back for good. */
export function hasLostStep({ steps }: Execution): boolean {
  return steps.some((step) => step.status === "COMPLETED" && !step.attempts.some(isLive) && !isPaid(step));
}

/** Whether it was turned away for want of funds before it had built anything, so that starting afresh is safe. */
export function wasTurnedAway({ state, error, steps }: Execution): boolean {
  return state === "FAILED" && error?.code === RESOURCE_BUSY && steps.every(({ attempts }) => attempts.length === 0);
}

export function releasesKey(execution: Execution): boolean {
  return execution.request.hasKey && wasTurnedAway(execution);
}

/** All of a child's report but its output. */
export function reportOf(execution: Execution): ChildReport {
  const { state, error, steps, nextStep, completedAtMs } = execution;
  const live = liveAttempts(execution).map(({ txHash }) => txHash);
  return {
    state,
    liveAttempts: live,
    mayHavePaid: live.length > 0 || steps.length < nextStep || steps.some(isPaid),
    endedMs: completedAtMs,
    error: error && { code: error.code, category: error.category, message: error.message, retryable: error.retryable },
  };
}

function isPaid(step: Step): boolean {
  return currentAttempt(step)?.settlement === "INCLUDED";
}
