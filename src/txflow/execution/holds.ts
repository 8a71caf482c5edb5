/** What an execution claims, or must let other runs know, of the things that they share. */
import type { Address, Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { type Hold, hasEnded } from "../../core/run.js";
import { type Attempt, currentAttempt, type Execution, firstUnfinished, isLive, type Step } from "./execution.js";
import type { AttemptRef } from "./history.js";

/** What a live attempt means for the coins that it touches. */
export type Standing =
  /** A running run needs its inputs. Its outputs do not exist yet. */
  | "reserved"
  /** A node took it and its run is running: its inputs are gone, and its outputs can be built on. */
  | "submitted"
  | "inBlock"
  /** Its run has ended, but it may be in a mempool. */
  | "stray";

export type CoinHold =
  | { readonly kind: "attempt"; readonly attempt: AttemptRef; readonly standing: Standing }
  | { readonly kind: "earmark"; readonly outputRef: string };

export function identityScope(identity: string): string {
  return `identity:${identity}`;
}

/** Holds `CoinHold`s. An address may be a sensitive value, so only a digest of it is used. */
export function coinScopeOf(address: Address): string {
  return `coins:${sha256(address).slice(0, 32)}`;
}

const QUEUE_PREFIX = "queue:";

export function coinQueueScope(coinScope: string): string {
  return QUEUE_PREFIX + coinScope;
}

export function coinScopeOfQueue(queueScope: string): string {
  return queueScope.slice(QUEUE_PREFIX.length);
}

/** Changes only when this run joins or leaves the queue, so that its leaving wakes the next run and no other. */
export function placeScope(queueScope: string, runId: string): string {
  return `place:${runId}:${queueScope}`;
}

/** Holds the `AttemptRef` of the one live attempt with this hash. Two steps that shared a body would share a payment. */
export function transactionScope(txHash: Hex): string {
  return `transaction:${txHash}`;
}

/** For a live attempt. One that has none is of no concern to other runs. */
export function standingOf(execution: Pick<Execution, "state">, step: Step, attempt: Attempt): Standing | undefined {
  if (attempt.block) return "inBlock";
  if (hasEnded(execution.state)) return attempt.mayBeOut ? "stray" : undefined;
  const isUnderWay = attempt === currentAttempt(step) && attempt.state === "SUBMITTED" && !attempt.doubt;
  return isUnderWay ? "submitted" : "reserved";
}

export function holdsOf(execution: Execution): Hold[] {
  const holds = [...tickets(execution), ...earmarks(execution)];
  const reservedInputs = new Set<string>();
  for (const step of execution.steps) {
    for (const attempt of step.attempts.filter(isLive)) {
      holds.push(...attemptHolds(execution, step, attempt));
      for (const key of attempt.reservedInputs) {
        if (!reservedInputs.has(key)) holds.push({ scope: "inputs", key, exclusive: true });
        reservedInputs.add(key);
      }
    }
  }
  return holds;
}

function tickets({ state, request, work }: Execution): Hold[] {
  if (hasEnded(state)) return [];
  const scopes = request.spendingIdentities.map(identityScope);
  if (work?.kind === "build" && work.blocker?.kind === "coins") scopes.push(work.blocker.ticket.scope);
  return ticketsOf(request.id, scopes);
}

/** A run's places in these queues. */
export function ticketsOf(runId: string, queueScopes: readonly string[]): Hold[] {
  return queueScopes
    .flatMap((scope) => [scope, placeScope(scope, runId)])
    .map((scope) => ({ scope, key: "ticket", exclusive: false }));
}

function earmarks(execution: Execution): Hold[] {
  if (hasEnded(execution.state)) return [];
  const unfinished = firstUnfinished(execution);
  return execution.steps.flatMap((step) => {
    const attempt = currentAttempt(step);
    if (!attempt) return [];
    return attempt.earmarks
      .filter(({ untilStep }) => untilStep >= unfinished)
      .map(({ coinScope, outputIndex }) => {
        const outputRef = `${attempt.txHash}#${outputIndex}`;
        return coinHold(coinScope, outputRef, { kind: "earmark", outputRef });
      });
  });
}

function attemptHolds(execution: Execution, step: Step, attempt: Attempt): Hold[] {
  const { txHash, bodyRow, coinScopes } = attempt;
  const ref: AttemptRef = { runId: execution.request.id, stepIndex: step.index, txHash, bodyRow };
  const standing = standingOf(execution, step, attempt);
  // The standing is part of the key, so that a change of it wakes the builds that wait for these coins.
  const ofCoins = standing
    ? coinScopes.map((scope) => coinHold(scope, `${txHash}:${standing}`, { kind: "attempt", attempt: ref, standing }))
    : [];
  return [{ scope: transactionScope(txHash), key: "body", exclusive: true, data: ref }, ...ofCoins];
}

function coinHold(scope: string, key: string, data: CoinHold): Hold {
  return { scope, key, exclusive: false, data };
}
