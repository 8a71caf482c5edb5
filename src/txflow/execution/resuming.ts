/** Going on after a stop: a restart of the sidecar, or a resume by an operator or a parent. */

import { Refusal } from "../../core/errors.js";
import type { Draft } from "./draft.js";
import { pause } from "./ending.js";
import { networkChange, uncertainty } from "./errors.js";
import { currentAttempt, isLive, isWorthKeeping, type Step } from "./execution.js";
import type { Input } from "./input.js";
import { enqueue } from "./queueing.js";
import { countOnLanded, discardCurrent } from "./rollback.js";
import { takeUpAgain } from "./signing.js";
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

/** A transaction that may be out is waited for and sent again. Only one that cannot be out may give way to a new body. */
function reopen(draft: Draft, step: Step): void {
  countOnLanded(draft, step);
  const attempt = currentAttempt(step);
  step.error = step.coinsUntilMs = undefined;
  if (!attempt?.block || step.status !== "COMPLETED") step.status = "IN_PROGRESS";
  if (!attempt) return;
  attempt.reincludeByMs = undefined;
  if (attempt.block) return;
  if (isLive(attempt) && attempt.mayBeOut) {
    attempt.doubt = { absences: 0, isResumed: true };
    attempt.resendAtHeight = attempt.resends = 0;
  } else if (isWorthKeeping(attempt)) takeUpAgain(attempt);
  else discardCurrent(draft, step);
}
