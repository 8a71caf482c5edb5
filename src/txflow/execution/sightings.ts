/** Applies what a poll of the chain showed: inclusion, depth, absence and settlement. It goes on after the run ends. */

import { SIGNATURES_OVERDUE } from "../../core/chain/quorum.js";
import type { BlockRef, Hex } from "../../core/chain/values.js";
import type { Sighting } from "../../ledger/sighting.js";
import type { Draft } from "./draft.js";
import { fail, failOrPause, pause } from "./ending.js";
import { failure, uncertainty } from "./errors.js";
import { type Attempt, currentAttempt, type Execution, isLive, type Step } from "./execution.js";
import type { ChainReport } from "./input.js";
import { isFollowed, isSuspected } from "./resending.js";
import { applyRollbackAction, countOn, countOnLanded, discardCurrent } from "./rollback.js";
import { progressOf } from "./signatures.js";
import { copyOf } from "./step-copy.js";

/** Bounds the bodies that one step leaves behind if its signer never gets to them in time. */
const MAX_ATTEMPTS = 100;

interface Seen<Kind extends Sighting["kind"] = Sighting["kind"]> {
  readonly step: Step;
  readonly attempt: Attempt;
  readonly sighting: Sighting & { readonly kind: Kind };
}

/** Every fact is recorded before any is acted on, since ending the run must take all of them into account. */
export function applySightings(draft: Draft, { atMs, sightings }: ChainReport, tipHeight: number): void {
  const byHash = new Map(sightings.map((sighting) => [sighting.txHash, sighting]));
  const rolledBack: Step[] = [];
  const unpaid: Seen[] = [];
  for (const step of draft.execution.steps) {
    // The one that was in a block comes first, so that it has left before another of its step takes its place.
    for (const attempt of step.attempts.filter(isLive).sort((a, b) => Number(!a.block) - Number(!b.block))) {
      const sighting = byHash.get(attempt.txHash);
      if (!sighting) continue;
      if (sighting.kind === "inBlock" && sighting.valid) {
        enterBlock(draft, step, attempt, sighting.block);
        deepen(draft, step, attempt, tipHeight - sighting.block.height);
        continue;
      }
      leaveBlock(draft, step, attempt);
      if (sighting.kind === "missing") {
        if (countAbsence(draft, { step, attempt, sighting }, atMs, tipHeight)) rolledBack.push(step);
      } else {
        if (sighting.kind === "lost") settleUnpaid(attempt, sighting.settlement);
        else noteScriptFailure(draft, attempt, sighting.block, tipHeight);
        unpaid.push({ step, attempt, sighting });
      }
    }
  }
  applyRollbackAction(draft, rolledBack);
  for (const seen of unpaid) if (draft.isActive && seen.attempt === currentAttempt(seen.step)) actOnUnpaid(draft, seen);
}

/** Whether the execution needs the backend's word on an attempt that the blocks do not show. */
export function countsAbsences(execution: Execution, step: Step, attempt: Attempt): boolean {
  const wasIncluded = attempt.block !== undefined || isSuspected(attempt);
  const tracksDepth = execution.request.settings.confirmation.kind === "depth";
  return wasIncluded && tracksDepth && attempt === currentAttempt(step) && isFollowed(execution, step);
}

/** Makes settled attempts live again, so that the next poll treats them like any other that has left or entered a block. */
export function unsettle(draft: Draft, steps: readonly Step[], txHashes: readonly Hex[]): void {
  const { execution } = draft;
  draft.ensureWatch();
  const archived = steps.filter(({ index }) => !execution.steps.some((open) => open.index === index));
  execution.steps = [...execution.steps, ...archived.map(copyOf)].sort((a, b) => a.index - b.index);
  for (const txHash of txHashes) {
    const attempt = execution.steps.flatMap(({ attempts }) => attempts).findLast((known) => known.txHash === txHash);
    if (!attempt) continue;
    attempt.wasWrittenOff ||= attempt.settlement !== undefined && attempt.settlement !== "INCLUDED";
    attempt.settlement = undefined;
    attempt.reservedInputs = [];
  }
}

/** Whichever attempt lands first is its step's outcome. A second can land only if it was abandoned. */
export function enterBlock(draft: Draft, step: Step, attempt: Attempt, block: BlockRef): void {
  if (attempt.block?.hash === block.hash) return;
  const isOutcome = !step.attempts.some((other) => other !== attempt && other.block);
  const isNews = isOutcome && isFollowed(draft.execution, step);
  if (isNews && ["BUILT", "SIGNED", "SUBMITTING"].includes(attempt.state)) {
    draft.emitFor(step.id, attempt.txHash, "TRANSACTION_SUBMITTED");
  }
  if (isOutcome) countOn(draft, step, attempt);
  for (const inclusion of attempt.inclusions) inclusion.rolledBack = inclusion.block.hash !== block.hash;
  if (attempt.inclusions.every(({ rolledBack }) => rolledBack)) {
    attempt.inclusions.push({ block, observedAtMs: draft.turn.nowMs, rolledBack: false });
  }
  attempt.state = "IN_BLOCK";
  attempt.block = block;
  attempt.depth = 0;
  attempt.mayBeOut = true;
  attempt.reservedInputs = attempt.signers = [];
  attempt.doubt = attempt.errorCode = attempt.resends = attempt.witnesses = undefined;
  if (!isNews) return;
  step.status = "IN_PROGRESS";
  if (draft.settings.confirmation.kind === "depth") {
    draft.emitFor(step.id, attempt.txHash, "TRANSACTION_IN_BLOCK", { block_height: block.height });
  }
}

function deepen(draft: Draft, step: Step, attempt: Attempt, depth: number): void {
  const { confirmation } = draft.settings;
  if (attempt.state !== "CONFIRMED") {
    if (confirmation.kind === "depth" && depth !== attempt.depth && isFollowed(draft.execution, step)) {
      attempt.depth = depth;
      draft.emitFor(step.id, attempt.txHash, "CONFIRMATION_DEPTH_CHANGED", { depth });
    }
    if (confirmation.kind === "polling" || depth >= confirmation.minConfirmations) {
      attempt.state = "CONFIRMED";
      attempt.reincludeByMs = undefined;
    }
  }
  if (depth >= draft.execution.request.settlementDepth) attempt.settlement = "INCLUDED";
}

function leaveBlock(draft: Draft, step: Step, attempt: Attempt): void {
  const { block } = attempt;
  if (!block) return;
  attempt.block = undefined;
  attempt.doubt = { absences: 0 };
  attempt.resendAtHeight = 0;
  for (const inclusion of attempt.inclusions) inclusion.rolledBack = true;
  countOnLanded(draft, step);
  if (!isFollowed(draft.execution, step)) return;
  step.status = "IN_PROGRESS";
  draft.emitFor(step.id, attempt.txHash, "TRANSACTION_ROLLBACK_SUSPECTED", { previous_block_height: block.height });
}

/** Tells whether this absence establishes a rollback. */
function countAbsence(draft: Draft, seen: Seen<"missing">, atMs: number, tipHeight: number): boolean {
  const { step, attempt, sighting } = seen;
  const { confirmation, rollback } = draft.settings;
  const { doubt } = attempt;
  const previous = attempt.inclusions.at(-1)?.block;
  if (!doubt || !previous || !countsAbsences(draft.execution, step, attempt)) return false;
  if (!sighting.isAbsent) {
    doubt.absences = 0;
    return false;
  }
  // Another run may make the shared observer poll faster than this one asked for.
  const isTooSoon = Math.abs(atMs - (doubt.lastAbsenceMs ?? Number.NEGATIVE_INFINITY)) < confirmation.checkIntervalMs;
  if (tipHeight < previous.height || isTooSoon) return false;
  doubt.lastAbsenceMs = atMs;
  if (++doubt.absences < rollback.requiredAbsences) return false;
  attempt.state = "ROLLED_BACK";
  attempt.errorCode = "TXFLOW_ROLLBACK";
  draft.emitFor(step.id, attempt.txHash, "TRANSACTION_ROLLED_BACK", { previous_block_height: previous.height });
  return true;
}

function settleUnpaid(attempt: Attempt, settlement: "EXPIRED" | "CONFLICTED"): void {
  attempt.settlement = settlement;
  if (["SUPERSEDED", "CANCELLED", "FAILED"].includes(attempt.state)) return;
  attempt.state = attempt.inclusions.length > 0 ? "ROLLED_BACK" : "FAILED";
  attempt.errorCode = settlement === "EXPIRED" ? "TXFLOW_VALIDITY_WINDOW_EXPIRED" : "TXFLOW_INPUT_CONFLICT";
}

function noteScriptFailure(draft: Draft, attempt: Attempt, { height }: BlockRef, tipHeight: number): void {
  attempt.state = "FAILED";
  attempt.errorCode = "TXFLOW_SCRIPT_FAILED";
  attempt.mayBeOut = false;
  if (tipHeight - height < draft.execution.request.settlementDepth) return;
  settleUnpaid(attempt, "CONFLICTED");
}

function actOnUnpaid(draft: Draft, { step, attempt, sighting }: Seen): void {
  const { txHash } = attempt;
  if (sighting.kind !== "lost") {
    fail(draft, step, failure("SUBMISSION", `A script of transaction ${txHash} failed, and its collateral was taken`));
    return;
  }
  const isExpired = sighting.settlement === "EXPIRED";
  const problem = isExpired ? "expired" : "lost an input to another transaction";
  if (attempt.mayBeOut && !attempt.doubt?.isResumed) {
    const message = `Transaction ${txHash} ${problem} and can no longer land. Resuming builds the step again`;
    pause(draft, step, uncertainty(message, attempt.inclusions.length > 0 ? "RECOVERY" : "CONFIRMATION"));
  } else if (isExpired && draft.execution.request.round !== undefined) {
    // Its window has closed. Whether people are asked for another round is for its payout's operator to say.
    const signatures = attempt.signedRow === undefined ? ` unsigned (${progressOf(attempt)})` : "";
    failOrPause(draft, step, failure("CONFIRMATION", `Transaction ${txHash} expired${signatures}`));
  } else if (isExpired && attempt.signers.some(({ refusal }) => refusal)) {
    // A new body would only put the same question to a signer that has said no.
    failOrPause(draft, step, failure("SIGN", `Transaction ${txHash} expired unsigned (${progressOf(attempt)})`));
  } else if (draft.execution.request.payments !== undefined) {
    // One of its payments may have been cancelled since, so it is for its queue to say which go into the next body.
    const isOverdue = isExpired && attempt.quorum && attempt.signedRow === undefined;
    const error = isOverdue
      ? failure("CONFIRMATION", `Transaction ${txHash} expired unsigned (${progressOf(attempt)})`, SIGNATURES_OVERDUE)
      : failure("CONFIRMATION", `Transaction ${txHash} ${problem}`);
    failOrPause(draft, step, error);
  } else if (step.attempts.length >= MAX_ATTEMPTS) {
    fail(draft, step, failure("SIGN", `Transaction ${txHash} ${problem}, and the step has had ${MAX_ATTEMPTS} bodies`));
  } else {
    step.status = "IN_PROGRESS";
    discardCurrent(draft, step);
  }
}
