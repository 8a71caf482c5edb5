/** What an execution does once a rollback is established, and to the steps that built on what was lost. */
import type { Draft } from "./draft.js";
import { fail, pause } from "./ending.js";
import { failure, uncertainty } from "./errors.js";
import { type Attempt, currentAttempt, isLive, type Step } from "./execution.js";

/** `steps` are those whose attempts one poll showed to be rolled back. Together they take one recovery cycle. */
export function applyRollbackAction(draft: Draft, steps: readonly Step[]): void {
  const [first] = steps;
  if (!first) return;
  const { action, maxRecoveryCycles, reinclusionWindowMs } = draft.settings.rollback;
  const lost = new Set([...steps, ...invalidateDependants(draft, steps)]);
  const cycle = ++draft.execution.recoveryCycles;
  const problem = `Transaction ${currentAttempt(first)?.txHash} was rolled back`;
  const exhausted = `${problem}, and all ${maxRecoveryCycles} recovery cycles are used`;
  switch (action) {
    case "FAIL":
      fail(draft, first, failure("ROLLBACK", problem));
      break;
    case "PAUSE_FOR_RECOVERY":
      pause(draft, first, uncertainty(problem));
      break;
    case "WAIT_FOR_REINCLUSION":
      // Asking for this action asks for one wait at least.
      if (cycle > Math.max(1, maxRecoveryCycles)) {
        pause(draft, first, uncertainty(exhausted));
        break;
      }
      for (const step of steps)
        draft.attemptAt(step.index).attempt.reincludeByMs ??= draft.turn.nowMs + reinclusionWindowMs;
      break;
    case "RECONCILE_AND_REBUILD":
      if (cycle > maxRecoveryCycles) {
        fail(draft, first, failure("ROLLBACK", exhausted));
        break;
      }
      // Both rebuild scopes come to this: a spender of a lost output cannot keep its transaction.
      for (const step of lost) step.current = undefined;
      break;
  }
}

/** Makes this the attempt that the step counts on. Steps that built on the one before it need new bodies. */
export function countOn(draft: Draft, step: Step, attempt: Attempt): void {
  if (step.current === attempt.number) return;
  discardCurrent(draft, step);
  step.current = attempt.number;
  step.coinsUntilMs = undefined;
  for (const other of step.attempts) {
    const hasOwnEnding = other.state === "FAILED" || other.state === "CANCELLED";
    if (other !== attempt && isLive(other) && !hasOwnEnding) other.state = "SUPERSEDED";
  }
}

/**
 * A recovery can see one attempt in a block before a poll has shown that another has left its own. The one that is still
 * there is then the step's outcome, or the step would be built again.
 */
export function countOnLanded(draft: Draft, step: Step): void {
  const landed = currentAttempt(step)?.block ? undefined : step.attempts.find(({ block }) => block);
  if (landed) countOn(draft, step, landed);
}

/** Leaves the step, and each step that built on its attempt, in need of a body. */
export function discardCurrent(draft: Draft, step: Step): void {
  if (step.current === undefined) return;
  for (const stale of [step, ...invalidateDependants(draft, [step])]) stale.current = undefined;
}

/** Marks every step that spends or reads an output of these steps' attempts, directly or not, and gives them. */
function invalidateDependants(draft: Draft, producers: readonly Step[]): Step[] {
  const producerOf = new Map(producers.map((step) => [currentAttempt(step)?.txHash, step.id]));
  const dependants: Step[] = [];
  for (const step of draft.execution.steps) {
    const attempt = currentAttempt(step);
    const producer = attempt?.parents.map((txHash) => producerOf.get(txHash)).find((id) => id !== undefined);
    if (!attempt || producer === undefined) continue;
    producerOf.set(attempt.txHash, producer);
    dependants.push(step);
    if (!attempt.mayBeOut || !isLive(attempt)) continue;
    attempt.state = "RECOVERY_REQUIRED";
    attempt.errorCode = "TXFLOW_ROLLBACK_INVALIDATED";
    attempt.doubt ??= { absences: 0 };
    if (!draft.isActive) continue;
    step.status = "IN_PROGRESS";
    draft.emitFor(step.id, attempt.txHash, "RECOVERY_REQUIRED", { rolled_back_producer: producer });
  }
  return dependants;
}
