/** The ways in which an execution stops. None of them settles an attempt: those stay watched. */
import type { RunState } from "../../core/run.js";
import type { Draft } from "./draft.js";
import { type ExecutionError, failure, uncertainty } from "./errors.js";
import { currentAttempt, isLive, type Step } from "./execution.js";

/** Completes the steps that are confirmed: in order, or all of them if the execution is about to stop. */
export function completeSteps(draft: Draft, which: "inOrder" | "all"): void {
  for (const step of draft.execution.steps) {
    if (step.status === "COMPLETED") continue;
    const attempt = currentAttempt(step);
    if (attempt?.state === "CONFIRMED" && attempt.block) {
      step.status = "COMPLETED";
      step.observedAtMs = draft.turn.nowMs;
      draft.emitFor(step.id, attempt.txHash, "TRANSACTION_CONFIRMED");
      draft.emitFor(step.id, attempt.txHash, "STEP_COMPLETED");
    } else if (which === "inOrder") return;
  }
}

export function complete(draft: Draft): void {
  end(draft, "COMPLETED");
  draft.emit("EXECUTION_COMPLETED");
}

/** Fails a step, unless one of its transactions may still land, in which case nobody can say that it has failed. */
export function failOrPause(draft: Draft, step: Step, error: ExecutionError): void {
  const out = step.attempts.find((attempt) => isLive(attempt) && attempt.mayBeOut);
  if (!out) fail(draft, step, error);
  else pause(draft, step, uncertainty(`${error.message}. Transaction ${out.txHash} of this step may still land`));
}

export function fail(draft: Draft, step: Step | undefined, cause: ExecutionError): void {
  const error = { ...cause, stepId: step?.id };
  completeSteps(draft, "all");
  if (step) {
    blame(draft, step, "FAILED", error);
    draft.emitFor(step.id, currentAttempt(step)?.txHash, "STEP_FAILED", { message: error.message });
  }
  stop(draft, error);
}

/** Ends in failure without blaming a step. */
export function stop(draft: Draft, error: ExecutionError): void {
  const { steps, nextStep } = draft.execution;
  const hasCompletedStep = steps.length < nextStep || steps.some(({ status }) => status === "COMPLETED");
  end(draft, hasCompletedStep ? "PARTIALLY_COMPLETED" : "FAILED", error);
  draft.emit("EXECUTION_FAILED", { code: error.code, message: error.message });
}

/** Stops until an operator acts. */
export function pause(draft: Draft, step: Step | undefined, cause: ExecutionError): void {
  const error = { ...cause, stepId: step?.id };
  const { message } = error;
  completeSteps(draft, "all");
  if (step) {
    blame(draft, step, "IN_PROGRESS", error);
    draft.emitFor(step.id, currentAttempt(step)?.txHash, "RECOVERY_REQUIRED", { message });
  }
  end(draft, "RECOVERY_REQUIRED", error);
  draft.emit("RECOVERY_REQUIRED", { message });
}

export function cancel(draft: Draft, reason: string | undefined): void {
  const { work } = draft.execution;
  completeSteps(draft, "all");
  const step = work && "step" in work ? draft.step(work.step) : undefined;
  if (step && !hasLeft(step)) step.status = "CANCELLED";
  const message = reason ? `The execution was cancelled: ${reason}` : "The execution was cancelled";
  end(draft, "CANCELLED", failure("CANCELLATION", message, "TXFLOW_CANCELLED"));
  draft.emit("EXECUTION_CANCELLED", { reason });
}

function blame(draft: Draft, step: Step, status: Step["status"], error: ExecutionError): void {
  step.status = status;
  step.error = error;
  step.observedAtMs = draft.turn.nowMs;
}

function end({ execution, turn }: Draft, state: RunState, error?: ExecutionError): void {
  execution.state = state;
  execution.error = error;
  execution.completedAtMs = turn.nowMs;
  execution.work = execution.resend = execution.cancellation = execution.staleSinceMs = undefined;
  for (const step of execution.steps) {
    // A step that was only built is left out of the result.
    if (step.status === "IN_PROGRESS" && !step.error && !hasLeft(step)) step.status = "PENDING";
    for (const attempt of step.attempts) {
      attempt.reservedInputs = [];
      const isUnsent = !attempt.mayBeOut && (attempt.state === "BUILT" || attempt.state === "SIGNED");
      if (isUnsent) attempt.state = "CANCELLED";
    }
  }
}

function hasLeft({ attempts }: Step): boolean {
  return attempts.some(({ mayBeOut }) => mayBeOut);
}
