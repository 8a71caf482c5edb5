/** Waiting in turn: for spending identities before the first step, and for coins that other runs have taken. */
import { invariant } from "../../core/errors.js";
import type { Draft } from "./draft.js";
import { fail, failOrPause } from "./ending.js";
import { busy, type ExecutionError } from "./errors.js";
import { type BuildTask, isLive, type Ticket } from "./execution.js";
import { coinQueueScope, identityScope } from "./holds.js";
import type { QueueOutcome } from "./input.js";

export function enqueue(draft: Draft): void {
  enqueueUntil(draft, deadlineMs(draft));
}

/** All the runs that a restore has held come back at once, so a deadline would turn most of them away. */
export function enqueueAfterHold(draft: Draft): void {
  enqueueUntil(draft, undefined);
}

export function hasRunOut({ untilMs = Number.POSITIVE_INFINITY }: Ticket, nowMs: number): boolean {
  return nowMs >= untilMs;
}

function enqueueUntil(draft: Draft, untilMs: number | undefined): void {
  const { execution } = draft;
  const resources = execution.request.spendingIdentities;
  execution.state = "QUEUED";
  if (resources.length > 0) draft.emit("EXECUTION_QUEUED", { resources });
  awaitIdentity(draft, 0, untilMs);
}

export function applyQueueOutcome(draft: Draft, outcome: QueueOutcome): void {
  const { work, request } = draft.execution;
  if (work?.kind === "queue") {
    const { identity, ticket } = work;
    if (outcome.kind === "first") awaitIdentity(draft, identity + 1, ticket.untilMs);
    else if (!hasRunOut(ticket, draft.turn.nowMs))
      draft.begin({ ...work, ticket: { ...ticket, behind: outcome.runId } });
    else {
      const name = JSON.stringify(request.spendingIdentities[identity]);
      turnAway(draft, busy(`Another execution holds the spending identity ${name}${waited(draft)}`));
    }
    return;
  }
  const task = draft.work("build");
  invariant(task.blocker?.kind === "coins", "a queue's outcome came for a build that is in no queue");
  const { ticket } = task.blocker;
  if (outcome.kind === "first") draft.begin({ ...task, blocker: { kind: "coins", ticket, isFirst: true } });
  else waitOrFail(draft, task, { ...ticket, behind: outcome.runId });
}

export function awaitCoins(draft: Draft, task: BuildTask, coinScope: string): void {
  const step = draft.step(task.step);
  step.coinsUntilMs ??= deadlineMs(draft);
  waitOrFail(draft, task, { scope: coinQueueScope(coinScope), untilMs: step.coinsUntilMs });
}

/** A resumed execution may have a transaction out, and "busy" would invite its caller to pay again. */
function turnAway(draft: Draft, error: ExecutionError): void {
  const open = draft.execution.steps.filter(({ status }) => status !== "COMPLETED");
  const step = open.find(({ attempts }) => attempts.some((attempt) => isLive(attempt) && attempt.mayBeOut));
  if (step) failOrPause(draft, step, error);
  else fail(draft, undefined, error);
}

function waitOrFail(draft: Draft, task: BuildTask, ticket: Ticket): void {
  if (!hasRunOut(ticket, draft.turn.nowMs))
    draft.begin({ ...task, blocker: { kind: "coins", ticket, isFirst: false } });
  else
    failOrPause(draft, draft.step(task.step), busy(`Other executions have taken the coins it needs${waited(draft)}`));
}

/** A run's tickets are stored together, so the oldest run is first in all its queues and none can wait in a circle. */
function awaitIdentity(draft: Draft, identity: number, untilMs: number | undefined): void {
  const { execution } = draft;
  const name = execution.request.spendingIdentities[identity];
  if (name !== undefined) {
    draft.begin({ kind: "queue", identity, ticket: { scope: identityScope(name), untilMs } });
    return;
  }
  execution.state = "RUNNING";
  execution.work = undefined;
  draft.emit("EXECUTION_STARTED");
}

function deadlineMs({ execution: { request }, turn }: Draft): number {
  return request.contention === "REJECT" ? 0 : turn.nowMs + request.maxQueueWaitMs;
}

function waited({ execution: { request } }: Draft): string {
  return request.contention === "REJECT" ? "" : `, and the wait of ${request.maxQueueWaitMs} ms ran out`;
}
