/** The execution machine: a pure function from a head and one input to the next head, its events and history rows. */

import type { Decision, Turn } from "../../core/run.js";
import { Draft, type Outline } from "./draft.js";
import { cancel, pause } from "./ending.js";
import { uncertainty } from "./errors.js";
import type { Execution } from "./execution.js";
import type { PlanRow, Row, StepRow } from "./history.js";
import type { ChainReport, Input } from "./input.js";
import { applyBuildOutcome } from "./preparing.js";
import { applyQueueOutcome, enqueue } from "./queueing.js";
import { abandon, beginRecovery, endRecovery } from "./recovery.js";
import { scheduleResend } from "./resending.js";
import { restart, resume } from "./resuming.js";
import { advance, confirmationDeadlineMs } from "./schedule.js";
import { applyLookUpOutcome, applySubmitOutcome } from "./sending.js";
import { applySightings, unsettle } from "./sightings.js";
import { applyAnswer, askAgainLater } from "./signing.js";
import { hasLostStep } from "./summary.js";

export type Start = Pick<Execution, "request" | "driverId" | "askId">;

export function begin(start: Start, rows: readonly (StepRow | PlanRow)[], turn: Turn): Decision<Execution, Row> {
  const counters = { nextStep: 0, historyLength: 0, serial: 0, watchSerial: 0, recoveryCycles: 0 };
  const execution: Execution = { ...start, ...counters, state: "QUEUED", startedAtMs: turn.nowMs, steps: [] };
  const draft = new Draft({ steps: rows.flatMap((row) => (row.kind === "step" ? row.step : [])) }, execution, turn);
  for (const row of rows) draft.append(row);
  draft.emit("EXECUTION_CREATED");
  draft.emit("COMPILATION_COMPLETED", { fingerprint: start.request.definitionFingerprint });
  enqueue(draft);
  advance(draft);
  return draft.finish();
}

/** Throws a `Refusal` for a command that the execution cannot take as it stands. */
export function decide(outline: Outline, execution: Execution, input: Input, turn: Turn): Decision<Execution, Row> {
  const draft = new Draft(outline, execution, turn);
  apply(draft, input);
  advance(draft);
  return draft.finish();
}

function apply(draft: Draft, input: Input): void {
  const { execution } = draft;
  switch (input.kind) {
    case "queued":
      applyQueueOutcome(draft, input.outcome);
      break;
    case "built":
      applyBuildOutcome(draft, input.outcome);
      break;
    case "signed":
      applyAnswer(draft, input);
      break;
    case "signerUnavailable":
      askAgainLater(draft, input.ref);
      break;
    case "parentsSent":
      draft.attemptAt(draft.work("parents").step).attempt.awaitsParents = undefined;
      break;
    case "submitted":
      applySubmitOutcome(draft, input.outcome);
      break;
    case "lookedUp":
      applyLookUpOutcome(draft, input.outcome);
      break;
    case "resent":
      execution.resend = undefined;
      break;
    case "polled":
      applyReport(draft, input.report);
      break;
    case "contradicted":
      unsettle(draft, input.steps, input.txHashes);
      break;
    case "restarted":
      restart(draft, input);
      break;
    case "cancel":
      if (draft.isActive) execution.cancellation ??= { reason: input.reason };
      else if (awaitsParent(execution)) cancel(draft, input.reason);
      break;
    case "resume":
      resume(draft, input);
      break;
    case "abandon":
      abandon(draft, input);
      break;
    case "recover":
      beginRecovery(draft, input);
      break;
    case "recovered":
      endRecovery(draft, input);
      break;
  }
}

/** Whether it has stopped with its step unpaid, and only its parent can say what is to follow. */
function awaitsParent(execution: Execution): boolean {
  const { state, request } = execution;
  return (
    request.settings.recoveredBy === "parent" &&
    (state === "RECOVERY_REQUIRED" || (state === "COMPLETED" && hasLostStep(execution)))
  );
}

function applyReport(draft: Draft, report: ChainReport): void {
  const { execution } = draft;
  const { atMs, tipHeight, isPartial } = report;
  if (tipHeight !== undefined) applySightings(draft, report, tipHeight);
  if (isPartial) return;
  if (tipHeight !== undefined) {
    const { work, staleSinceMs = atMs } = execution;
    // A time that is yet to come means that the clock was set back. The poll after this one will do.
    execution.staleSinceMs = atMs >= staleSinceMs ? undefined : Math.min(staleSinceMs, draft.turn.nowMs);
    const blocker = work?.kind === "build" ? work.blocker : undefined;
    if (blocker?.kind === "earlierAttempt" && blocker.height !== tipHeight) execution.work = undefined;
  }
  // Only a poll can time a wait out, so that one that ran out while the sidecar was down gets a last look.
  advance(draft);
  if (atMs >= (confirmationDeadlineMs(execution) ?? Number.POSITIVE_INFINITY)) timeOut(draft);
  if (tipHeight !== undefined) scheduleResend(draft, tipHeight);
}

function timeOut(draft: Draft): void {
  const { step, attempt } = draft.attemptAt(draft.work("confirm").step);
  const { confirmation, rollback } = draft.settings;
  const problem =
    attempt.reincludeByMs === undefined
      ? `was not confirmed within ${confirmation.timeoutMs} ms`
      : `was rolled back, and not confirmed again within ${rollback.reinclusionWindowMs} ms`;
  const category = attempt.inclusions.length > 0 ? "RECOVERY" : "CONFIRMATION";
  pause(draft, step, uncertainty(`Transaction ${attempt.txHash} ${problem}, and may still land`, category));
}
