/** What an execution claims, or must let other runs know, of the things that they share. */
import type { Address } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import type { StoredHold } from "../../core/ports/store.js";
import { type Hold, hasEnded, TICKET } from "../../core/run.js";
import type { AddressFacts } from "../../ledger/commitments.js";
import { standingOf } from "./bodies.js";
import { currentAttempt, type Execution, firstUnfinished, isLive, restoreHoldOf } from "./execution.js";

export function identityScope(identity: string): string {
  return `identity:${identity}`;
}

/** Lists the live bodies and the earmarks at an address. An address may be a sensitive value, so only a digest of it is used. */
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

/** An earmark's key is `<hash>#<index>`, and a body's is `<hash>:<standing>`. */
export function readCoinHolds(holds: readonly StoredHold[]): Pick<AddressFacts, "bodyHashes" | "earmarks"> {
  const isEarmark = ({ key }: StoredHold): boolean => key.includes("#");
  return {
    bodyHashes: holds.filter((hold) => !isEarmark(hold)).map(({ key }) => key.slice(0, key.indexOf(":"))),
    earmarks: holds.filter(isEarmark).map(({ key, runId }) => ({ outputRef: key, runId })),
  };
}

export function holdsOf(execution: Execution): Hold[] {
  const holds = [...tickets(execution), ...earmarks(execution)];
  const reservedInputs = new Set<string>();
  for (const step of execution.steps) {
    for (const attempt of step.attempts.filter(isLive)) {
      const standing = standingOf(execution, step, attempt);
      // The standing is part of the key, so that a change of it wakes the builds that wait for these coins.
      for (const scope of standing ? attempt.coinScopes : [])
        holds.push({ scope, key: `${attempt.txHash}:${standing}`, exclusive: false });
      for (const key of attempt.reservedInputs) {
        if (!reservedInputs.has(key)) holds.push({ scope: "inputs", key, exclusive: true });
        reservedInputs.add(key);
      }
    }
  }
  return holds;
}

function tickets(execution: Execution): Hold[] {
  const { state, request, work } = execution;
  if (hasEnded(state) || restoreHoldOf(execution)) return [];
  const scopes = request.spendingIdentities.map(identityScope);
  if (work?.kind === "build" && work.blocker?.kind === "coins") scopes.push(work.blocker.ticket.scope);
  return ticketsOf(request.id, scopes);
}

/** A run's places in these queues. */
export function ticketsOf(runId: string, queueScopes: readonly string[]): Hold[] {
  return queueScopes
    .flatMap((scope) => [scope, placeScope(scope, runId)])
    .map((scope) => ({ scope, key: TICKET, exclusive: false }));
}

function earmarks(execution: Execution): Hold[] {
  if (hasEnded(execution.state)) return [];
  const unfinished = firstUnfinished(execution);
  return execution.steps.flatMap((step) => {
    const attempt = currentAttempt(step);
    if (!attempt) return [];
    return attempt.earmarks
      .filter(({ untilStep }) => untilStep >= unfinished)
      .map(({ coinScope, outputIndex }) => ({
        scope: coinScope,
        key: `${attempt.txHash}#${outputIndex}`,
        exclusive: false,
      }));
  });
}
