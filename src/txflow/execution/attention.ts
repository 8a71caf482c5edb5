/** When an execution needs a person: the chain contradicts what it reported, or it cannot go on unasked. */

import type { Cause } from "../../core/attention.js";
import { SIGNATURES_OVERDUE } from "../../core/chain/quorum.js";
import { hasEnded } from "../../core/run.js";
import { type Attempt, currentAttempt, type Execution, isLive, restoreHoldOf, type Step } from "./execution.js";
import { LONGEST_PATIENCE_MS } from "./retry.js";
import { awaitingSignatures } from "./signing.js";

/** The gravest cause comes first. */
export function attentionOf(execution: Execution): Cause | undefined {
  return troubleOf(execution) ?? restoreHoldOf(execution) ?? turnedAway(execution) ?? overdue(execution);
}

/** Waiting for people is no trouble, until a whole window has passed without them. */
function overdue(execution: Execution): Cause | undefined {
  const isMissed = ({ settlement, signedRow }: Attempt): boolean => settlement === "EXPIRED" && signedRow === undefined;
  const late = awaitingSignatures(execution).find(
    ({ step, attempt }) => attempt.quorum && step.attempts.some(isMissed),
  );
  if (!late) return undefined;
  const message = `Step ${late.step.id} did not get enough signatures before its body expired. They are needed anew, on transaction ${late.attempt.txHash}`;
  return { code: SIGNATURES_OVERDUE, message };
}

function turnedAway({ work }: Execution): Cause | undefined {
  if (!work || !("turnedAway" in work) || !work.turnedAway?.isTooLong) return undefined;
  const message = `The backend has turned it away for ${LONGEST_PATIENCE_MS / 60_000} minutes. Its wait says why, and it goes on once that is mended`;
  return { code: "CHAIN_TURNS_AWAY", message };
}

function troubleOf(execution: Execution): Cause | undefined {
  const { steps, state, request } = execution;
  if (request.settings.recoveredBy === "parent") return causeAmong(steps, [paidTwice]) ?? forParent(execution);
  if (state === "RECOVERY_REQUIRED") return causeAmong(steps, [paidTwice, rolledBack]) ?? awaitsResume(execution);
  const paidLate = (step: Step): Cause | undefined => (hasEnded(state) ? paidAfterAll(state, step) : undefined);
  return causeAmong(steps, [paidTwice, rolledBack, paidLate]);
}

/** A parent that recovers its child deals with all that happens while it follows that child. These two come afterwards. */
function forParent({ steps, state }: Execution): Cause | undefined {
  const landed = steps.flatMap(({ attempts }) => attempts).find((attempt) => attempt.wasWrittenOff && attempt.block);
  // The parent's resume or cancel shows that it has heard of the rollback.
  if (!landed) return state === "COMPLETED" ? causeAmong(steps, [rolledBack]) : undefined;
  const message = `Transaction ${landed.txHash} was taken for unpaid, but is on the chain. What it pays may have been paid again. If not, its items still count as unpaid, and must not be retried`;
  return { code: "TXFLOW_PAID_AFTER_ENDING", message };
}

function paidTwice(step: Step): Cause | undefined {
  const landed = step.attempts.filter(isInBlock);
  if (landed.length < 2) return undefined;
  const hashes = landed.map(({ txHash }) => txHash).join(" and ");
  return { code: "TXFLOW_PAID_TWICE", message: `Step ${step.id} is paid more than once, by ${hashes}` };
}

function rolledBack(step: Step): Cause | undefined {
  if (step.status !== "COMPLETED" || step.attempts.some(isInBlock)) return undefined;
  const outlook = step.attempts.some(isLive)
    ? "It may land again, so do not pay another way"
    : "It can no longer land. Resuming builds the step again";
  const message = `Step ${step.id} was reported as paid, but transaction ${currentAttempt(step)?.txHash} was rolled back. ${outlook}`;
  return { code: "TXFLOW_ROLLED_BACK", message };
}

function paidAfterAll(state: Execution["state"], step: Step): Cause | undefined {
  const landed = step.status === "COMPLETED" ? undefined : step.attempts.find(isInBlock);
  if (!landed) return undefined;
  const message = `The execution is ${state}, but transaction ${landed.txHash} of step ${step.id} is on the chain. Resuming records that, and runs any steps that remain`;
  return { code: "TXFLOW_PAID_AFTER_ENDING", message };
}

function awaitsResume({ error, steps }: Execution): Cause {
  const step = steps.find(({ id }) => id === error?.stepId);
  const landed = step?.attempts.find(isInBlock);
  const reason = landed
    ? `Transaction ${landed.txHash} of step ${step?.id} is on the chain. Resuming is safe`
    : (error?.message ?? "It waits to be resumed");
  // Other steps may have been sent before it stopped. Counting those that land makes each one news after a dismissal.
  const others = steps.filter(
    (other) => other !== step && other.status !== "COMPLETED" && other.attempts.some(isInBlock),
  );
  const news = others.length > 0 ? `. The chain has ${others.length} more of its steps, which resuming records` : "";
  return { code: "TXFLOW_RECOVERY_REQUIRED", message: reason + news };
}

function isInBlock({ block }: Attempt): boolean {
  return block !== undefined;
}

/** Gives the first check's cause, and counts the others, so that one which arises after a dismissal is news. */
function causeAmong(steps: readonly Step[], checks: readonly ((step: Step) => Cause | undefined)[]): Cause | undefined {
  const [first, ...others] = checks.flatMap((check) => steps.flatMap((step) => check(step) ?? []));
  if (!first || others.length === 0) return first;
  return { ...first, message: `${first.message}. The chain contradicts ${others.length} more of its steps` };
}
