/** Works out what an execution does next from how its steps stand. This is where the three modes differ. */

import { hasEnded } from "../../core/run.js";
import type { Draft } from "./draft.js";
import { cancel, complete, completeSteps } from "./ending.js";
import {
  type Attempt,
  currentAttempt,
  type Execution,
  firstUnfinished,
  isLive,
  liveAttempts,
  type Step,
} from "./execution.js";
import { isFollowed } from "./resending.js";
import { beginSending } from "./sending.js";
import { askSigners } from "./signing.js";

type Need = "build" | "sign" | "send" | "confirm";

export function advance(draft: Draft): void {
  const { execution } = draft;
  if (draft.isActive) completeSteps(draft, "inOrder");
  else if (hasLearnedItIsDone(draft)) {
    for (const step of execution.steps) step.error = undefined;
    completeSteps(draft, "all");
    complete(draft);
  }
  if (draft.isActive && !isCallUnderWay(draft)) {
    const isDone = firstUnfinished(execution) === draft.outline.steps.length;
    if (execution.cancellation && !isDone) cancel(draft, execution.cancellation.reason);
    else if (execution.state === "RUNNING") chooseWork(draft);
  }
  archiveSettledSteps(draft);
}

/**
 * When the wait for a confirmation runs out, if that is what the execution is doing. A flow with no `confirmation` has no
 * such time: it waits until its transaction lands or expires.
 */
export function confirmationDeadlineMs({ work, steps, request }: Execution): number | undefined {
  if (work?.kind !== "confirm" || request.settings.confirmation.kind === "polling") return undefined;
  const step = steps.find(({ index }) => index === work.step);
  const attempt = step && currentAttempt(step);
  // One that was signed too late waits only to be settled as expired.
  return attempt?.state === "FAILED" ? undefined : (attempt?.reincludeByMs ?? work.untilMs);
}

/** The height at which the next attempt settles, if the execution has ended and each live attempt is in a block. */
export function settlingHeight(execution: Execution): number | undefined {
  if (!hasEnded(execution.state)) return undefined;
  const heights = liveAttempts(execution).map(({ state, block }) =>
    state === "CONFIRMED" ? block?.height : undefined,
  );
  if (heights.length === 0 || !heights.every((height) => height !== undefined)) return undefined;
  return Math.min(...heights) + execution.request.settlementDepth;
}

/** Whether it stopped only because it did not know what became of a transaction, and the blocks now show them all. */
function hasLearnedItIsDone({ execution, outline, settings }: Draft): boolean {
  const { state, error, steps, nextStep } = execution;
  if (state !== "RECOVERY_REQUIRED" || error?.stepId === undefined || nextStep < outline.steps.length) return false;
  const attempts = steps.map(currentAttempt);
  const wasAskedToPause =
    settings.rollback.action === "PAUSE_FOR_RECOVERY" &&
    steps.some(
      ({ id, attempts }) =>
        id === error.stepId && attempts.some(({ inclusions }) => inclusions.some(({ rolledBack }) => rolledBack)),
    );
  return !wasAskedToPause && attempts.every((attempt) => attempt?.block && attempt.state === "CONFIRMED");
}

/** A submit is never cut short, since its answer is the only sure word on whether the bytes were taken. */
function isCallUnderWay(draft: Draft): boolean {
  const { work } = draft.execution;
  if (work?.kind !== "submit" || (work.notBeforeMs ?? 0) > draft.turn.nowMs) return false;
  const attempt = currentAttempt(draft.step(work.step));
  return attempt?.txHash === work.txHash && attempt.state === "SUBMITTING";
}

function chooseWork(draft: Draft): void {
  const { execution } = draft;
  if (execution.staleSinceMs !== undefined && liveAttempts(execution).length > 0) {
    if (execution.work?.kind !== "look") draft.begin({ kind: "look" });
    return;
  }
  execution.staleSinceMs = undefined;
  const step = nextStep(draft);
  if (step) drive(draft, step);
  else complete(draft);
}

function nextStep(draft: Draft): Step | undefined {
  const { execution } = draft;
  const open = execution.steps.filter(({ status }) => status !== "COMPLETED");
  // Nothing goes on past a transaction that is in doubt.
  const firstThat = (...needs: Need[]): Step | undefined =>
    open.find((step) => needs.includes(needOf(step)) || (currentAttempt(step)?.doubt && isFollowed(execution, step)));
  switch (draft.settings.mode) {
    case "SEQUENTIAL":
      return open[0] ?? beginStep(draft);
    case "PIPELINED":
      return firstThat("build", "sign", "send") ?? beginStep(draft) ?? open[0];
    case "BATCH":
      return firstThat("build", "sign") ?? beginStep(draft) ?? firstThat("send") ?? open[0];
  }
}

function beginStep(draft: Draft): Step | undefined {
  const { execution, outline } = draft;
  const index = execution.nextStep;
  const id = outline.steps[index]?.id;
  if (id === undefined) return undefined;
  const step: Step = { index, id, status: "IN_PROGRESS", attempts: [] };
  execution.steps.push(step);
  execution.nextStep++;
  draft.emitFor(id, undefined, "STEP_STARTED", { index, total: outline.steps.length });
  return step;
}

function needOf(step: Step): Need {
  const attempt = currentAttempt(step);
  if (!attempt) return "build";
  if (attempt.doubt) return "confirm";
  if (attempt.state === "BUILT") return "sign";
  return attempt.state === "SIGNED" || attempt.state === "SUBMITTING" ? "send" : "confirm";
}

/** Work that is still wanted is left as it is, with its effect, its tries and its deadline. */
function drive(draft: Draft, step: Step): void {
  const { work } = draft.execution;
  const attempt = currentAttempt(step);
  if (attempt) driveAttempt(draft, step, attempt);
  else if (work?.kind !== "build" || work.step !== step.index || isWaitingForNothing(step, work.blocker?.kind)) {
    draft.begin({ kind: "build", step: step.index, failures: 0 });
  }
}

function isWaitingForNothing({ attempts }: Step, blocker: string | undefined): boolean {
  return blocker === "earlierAttempt" && !attempts.some(isLive);
}

function driveAttempt(draft: Draft, step: Step, attempt: Attempt): void {
  const { work } = draft.execution;
  const { txHash } = attempt;
  const doing = work && "txHash" in work && work.txHash === txHash ? work.kind : undefined;
  const need = needOf(step);
  if (need === "sign") askSigners(draft, step, attempt);
  // A node refuses a transaction whose parent it does not have.
  const isEarly = attempt.state === "SIGNED" && attempt.awaitsParents;
  if (need === "send" && isEarly && doing !== "parents") draft.begin({ kind: "parents", step: step.index, txHash });
  if (need === "send" && !isEarly && doing !== "submit" && doing !== "lookUp") beginSending(draft, step, attempt);
  if (need === "confirm" && doing !== "confirm") {
    const untilMs = draft.turn.nowMs + draft.settings.confirmation.timeoutMs;
    draft.begin({ kind: "confirm", step: step.index, txHash, untilMs });
  }
}

function archiveSettledSteps(draft: Draft): void {
  const { execution } = draft;
  const unfinished = firstUnfinished(execution);
  execution.steps = execution.steps.filter((step) => {
    const attempt = currentAttempt(step);
    const isPaid = step.status === "COMPLETED" && attempt?.settlement === "INCLUDED";
    // A step that is paid twice stays, since that is how the execution goes on needing attention.
    const isOpen = step.attempts.some((other) => isLive(other) || (other !== attempt && other.block));
    if (!isPaid || isOpen || attempt.earmarks.some(({ untilStep }) => untilStep >= unfinished)) {
      return true;
    }
    draft.archive(step);
    return false;
  });
}
