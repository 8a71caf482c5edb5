/** What an operator may ask of a schedule. */
import { Refusal } from "../core/errors.js";
import { jsonObject } from "../core/json/value.js";
import type { Caller } from "../core/run.js";
import { Calendar } from "./calendar.js";
import { decision, passTime, type ScheduleDecision } from "./machine.js";
import { MAX_PENDING, occasionKey, type Schedule, timeText } from "./schedule.js";

/** Names a due time that has passed, or else the key of an extra run. */
export type Trigger =
  | { readonly kind: "trigger"; readonly dueMs: number; readonly extraKey?: undefined }
  | { readonly kind: "trigger"; readonly dueMs?: undefined; readonly extraKey: string };

export type ScheduleCommand = { readonly kind: "pauseSchedule" | "resumeSchedule" | "removeSchedule" } | Trigger;

/** It takes no `cancel`, so that neither a host nor a filter can remove a schedule in passing. */
export const COMMANDS: readonly ScheduleCommand["kind"][] = [
  "pauseSchedule",
  "resumeSchedule",
  "removeSchedule",
  "trigger",
];

export interface Circumstances {
  readonly nowMs: number;
  readonly caller: Caller;
  /** A run of the schedule that has not ended. Only a trigger needs it. */
  readonly liveRunId?: string;
}

/** Gives nothing if the schedule is as asked already. */
export function obey(before: Schedule, command: ScheduleCommand, given: Circumstances): ScheduleDecision | undefined {
  if (before.status === "REMOVED" && command.kind !== "removeSchedule") throw notFound(before.terms.name);
  if (command.kind === "resumeSchedule" || command.kind === "trigger")
    requireOwnersWallets(before, given.caller.wallets);
  // The times that came before the command are dealt with as the schedule stood then.
  const { state, events } = passTime(before, given.nowMs);
  const change = changeFor(state, command, given);
  return change && decision(change.state, ...events, ...change.events);
}

export function notFound(name: string): Refusal {
  return new Refusal("not-found", "SCHEDULE_NOT_FOUND", `There is no schedule named ${JSON.stringify(name)}`);
}

/** For a trigger that has just been dealt with, and has no run to show for it. */
export function whyNoRun({ terms, status, last, trouble }: Schedule): Refusal {
  if (status === "REMOVED") return notFound(terms.name);
  if (trouble && (!last || last.runId)) return new Refusal("wrong-state", trouble.code, trouble.message);
  return new Refusal(
    "conflict",
    "RUN_DELETED",
    "It has had its run, which retention has deleted. It will not run again",
  );
}

function changeFor(schedule: Schedule, command: ScheduleCommand, given: Circumstances): ScheduleDecision | undefined {
  switch (command.kind) {
    case "pauseSchedule":
      return withStatus(schedule, "PAUSED", "SCHEDULE_PAUSED");
    case "resumeSchedule":
      return withStatus(schedule, "ACTIVE", "SCHEDULE_RESUMED");
    case "removeSchedule":
      return withStatus({ ...schedule, nextDueMs: undefined }, "REMOVED", "SCHEDULE_REMOVED");
    case "trigger":
      return trigger(schedule, command, given);
  }
}

function withStatus(schedule: Schedule, status: Schedule["status"], type: string): ScheduleDecision | undefined {
  return schedule.status === status
    ? undefined
    : decision({ ...schedule, status, serial: schedule.serial + 1 }, { type });
}

function trigger(
  schedule: Schedule,
  asked: Trigger,
  { nowMs, caller, liveRunId }: Circumstances,
): ScheduleDecision | undefined {
  const { terms, pending } = schedule;
  const { dueMs = nowMs, extraKey } = asked;
  if (extraKey === undefined && (dueMs > nowMs || new Calendar(terms).next(dueMs - 1) !== dueMs)) {
    const message = `${timeText(dueMs)} is not a due time of schedule ${terms.name} that has passed`;
    throw new Refusal("invalid", "NOT_A_DUE_TIME", message);
  }
  const occasion = {
    dueMs,
    extraKey,
    triggeredBy: { tokenName: caller.tokenName, actor: caller.actor },
    waits: terms.overlap === "QUEUE",
  };
  if (pending.some((each) => occasionKey(terms.name, each) === occasionKey(terms.name, occasion))) return undefined;
  if (terms.overlap === "SKIP" && (liveRunId !== undefined || pending.length > 0)) {
    const rival = liveRunId === undefined ? "An earlier run is still to come" : `Run ${liveRunId} has not ended`;
    throw new Refusal("wrong-state", "SCHEDULE_OVERLAP", `${rival}, and schedule ${terms.name} lets no runs overlap`);
  }
  if (pending.length >= MAX_PENDING - 1) {
    throw new Refusal(
      "exhausted",
      "SCHEDULE_BACKLOG",
      `Schedule ${terms.name} has ${pending.length} times queued already`,
    );
  }
  const details = jsonObject({ dueAt: timeText(dueMs) });
  return decision({ ...schedule, pending: [...pending, occasion] }, { type: "SCHEDULE_TRIGGERED", details });
}

/** Otherwise a token that is limited to some wallets could make a schedule pay from others. */
function requireOwnersWallets({ owner, terms }: Schedule, wallets: Caller["wallets"]): void {
  if (!wallets || owner.wallets?.every((wallet) => wallets.includes(wallet))) return;
  const message = `The runs of schedule ${terms.name} may spend from wallets that this token may not`;
  throw new Refusal("forbidden", "WALLET_NOT_PERMITTED", message);
}
