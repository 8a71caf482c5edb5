/** What an execution tells the ledger, and so every other run, about its attempts. */
import type { BodyRecord, Standing } from "../../core/chain/body.js";
import { hasEnded } from "../../core/run.js";
import { type Attempt, currentAttempt, type Execution, isLive, isWorthKeeping, type Step } from "./execution.js";

type Status = Pick<Execution, "state" | "request">;

export function bodyOf(execution: Status, step: Step, attempt: Attempt): BodyRecord {
  const { id: runId, network, settlementDepth, round } = execution.request;
  const { txHash: hash, bodyRow, signedRow, parents, fromHeight, settlement } = attempt;
  return {
    hash,
    runId,
    stepIndex: step.index,
    network,
    bodyRow,
    signedRow,
    parents,
    fromHeight,
    settlementDepth,
    standing: standingOf(execution, step, attempt),
    // A body that is settled unpaid is never written again, because a migrated store may have given it to another run.
    isCurrent: attempt === currentAttempt(step) && (isLive(attempt) || settlement === "INCLUDED"),
    round,
    mayBeResent: mayBeResent(execution, step, attempt),
    isAdopted: attempt.isAdopted,
    settlement,
  };
}

export function standingOf(execution: Pick<Status, "state">, step: Step, attempt: Attempt): Standing | undefined {
  if (attempt.block) return "inBlock";
  if (!isLive(attempt)) return undefined;
  // Another run that spent its coins during the pause would void the signatures that it has.
  const isPaused = execution.state === "RECOVERY_REQUIRED" && attempt === currentAttempt(step);
  if (isPaused && isWorthKeeping(attempt)) return "reserved";
  if (hasEnded(execution.state)) return attempt.mayBeOut ? "stray" : undefined;
  const isUnderWay = attempt === currentAttempt(step) && attempt.state === "SUBMITTED" && !attempt.doubt;
  return isUnderWay ? "submitted" : "reserved";
}

/** The bodies of a run that is paused or cancelled are left alone, since sending them would go against its operator. */
export function mayBeResent({ state }: Pick<Status, "state">, step: Step, attempt: Attempt): boolean {
  const isStopped = state === "RECOVERY_REQUIRED" || state === "CANCELLED" || step.status === "FAILED";
  return !isStopped && attempt === currentAttempt(step) && isLive(attempt) && attempt.mayBeOut;
}
