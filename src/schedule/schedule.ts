/** The head of a schedule, and what follows from it. A schedule is a run that lasts until it is removed. */
import type { Cause } from "../core/attention.js";
import { Refusal } from "../core/errors.js";
import { type JsonObject, jsonObject } from "../core/json/value.js";
import { type Labels, SCHEDULE_LABEL_PREFIX, withInherited } from "../core/labels.js";
import type { Caller, RunState } from "../core/run.js";
import type { Wait } from "../core/wait.js";
import type { Calendar, Timing } from "./calendar.js";

/** What to do with a due time while an earlier run of the schedule has not ended. */
export type Overlap = "SKIP" | "QUEUE" | "ALLOW";
/** Which to start of the due times that passed while no sidecar was running. */
export type CatchUp = "LATEST" | "ALL" | "NONE";

/** What was asked for. The input is not here but in the history's one entry, since it may be large. */
export interface Terms extends Timing {
  readonly name: string;
  readonly workflow: string;
  readonly overlap: Overlap;
  readonly catchUp: CatchUp;
  readonly handler: string;
}

/** A time for which a run is to be started. */
export interface Occasion {
  readonly dueMs: number;
  /** The operator who asked for it, if one did. It then goes ahead even while the schedule is paused. */
  readonly triggeredBy?: Pick<Caller, "tokenName" | "actor">;
  /** Stands for the time in the start key, for an extra run that belongs to no due time. */
  readonly extraKey?: string;
  /** Whether it waits for an earlier run to end, and is not skipped because of one. */
  readonly waits: boolean;
}

export interface Schedule {
  readonly terms: Terms;
  /** Who added it. Its runs may do no more than a start by that caller could. */
  readonly owner: Pick<Caller, "tokenName" | "actor" | "role" | "wallets">;
  readonly status: "ACTIVE" | "PAUSED" | "REMOVED";
  /** The first due time that has not been dealt with. It only moves forward, so a clock that goes back repeats nothing. */
  readonly nextDueMs?: number;
  /** Oldest first, and at most `MAX_PENDING`. */
  readonly pending: readonly Occasion[];
  /** Grows whenever the occasion to be started may have changed, which gives its effect a new id. */
  readonly serial: number;
  /** It has no run id if retention had deleted that run by the time that the schedule looked for it. */
  readonly last?: { readonly runId?: string; readonly dueMs: number };
  /** Why it last failed to start a run. That stays until an operator dismisses it. */
  readonly trouble?: Cause;
}

export type ScheduleEffect =
  | { readonly kind: "due"; readonly id: string; readonly dueMs: number }
  | { readonly kind: "start"; readonly id: string; readonly occasion: Occasion; readonly label: string };

export const MAX_PENDING = 100;
/** The key of the context under which a run finds its schedule and its due time. */
const CONTEXT_KEY = "schedule";

const NAME = /^[A-Za-z0-9][\w.-]{0,99}$/;

export function checkRequest(name: string, input: JsonObject): void {
  if (!NAME.test(name)) {
    const message = `A schedule's name has up to 100 letters, digits and . _ -, but is ${JSON.stringify(name.slice(0, 200))}`;
    throw new Refusal("invalid", "INVALID_ARGUMENT", message);
  }
  if (input.has(CONTEXT_KEY)) {
    const message = `The input has the key "${CONTEXT_KEY}", under which each run is told its due time. Rename it`;
    throw new Refusal("invalid", "INVALID_ARGUMENT", message);
  }
}

/** Every key that a caller gives is stored behind another prefix, so no caller can take one of these. */
export function scheduleKey(name: string): string {
  return `schedule:${name}`;
}

/**
 * The start key of an occasion's run. The marks that keep a restored store from paying again come from it, so it
 * must depend on nothing but the name and the time.
 */
export function occasionKey(name: string, { dueMs = 0, extraKey }: Partial<Occasion>): string {
  return `${scheduleKey(name)}@${extraKey === undefined ? timeText(dueMs) : `extra:${extraKey}`}`;
}

export function labelOf(name: string): string {
  return SCHEDULE_LABEL_PREFIX + name;
}

/** Who starts an occasion's run. Whoever triggered it counts as its starter, and so cannot approve it. */
export function starterOf({ terms, owner }: Schedule, { triggeredBy }: Occasion, labels?: Labels): Caller {
  return {
    ...owner,
    ...triggeredBy,
    reason: `schedule ${terms.name}`,
    labels: withInherited([labelOf(terms.name)], labels),
  };
}

export function contextFor(name: string, calendar: Calendar, dueMs: number, input: JsonObject): JsonObject {
  const schedule = jsonObject({ name, dueAt: timeText(dueMs), localDate: calendar.localDate(dueMs) });
  return new Map(input).set(CONTEXT_KEY, schedule);
}

export function timeText(timeMs: number): string {
  return new Date(timeMs).toISOString();
}

/** A removed schedule ends once it has accounted for the occasions that were pending. */
export function runStateOf({ status, pending }: Schedule): RunState {
  return status === "REMOVED" && pending.length === 0 ? "CANCELLED" : "WAITING";
}

/** A full schedule leaves later times alone until there is room. One that is paused skips them, which takes none. */
export function isFull({ status, pending }: Schedule): boolean {
  return status !== "PAUSED" && pending.length >= MAX_PENDING;
}

export function occasionInHand({ status, pending }: Schedule): Occasion | undefined {
  return pending.find(({ triggeredBy }) => status !== "PAUSED" || triggeredBy);
}

export function effectsOf(schedule: Schedule): ScheduleEffect[] {
  const { terms, nextDueMs: dueMs, serial } = schedule;
  const effects: ScheduleEffect[] = [];
  if (dueMs !== undefined && !isFull(schedule)) effects.push({ kind: "due", id: `due-${dueMs}`, dueMs });
  const occasion = occasionInHand(schedule);
  if (occasion) effects.push({ kind: "start", id: `start-${serial}`, occasion, label: labelOf(terms.name) });
  return effects;
}

export function waitOf(effect: ScheduleEffect, { status }: Schedule): Wait {
  if (effect.kind === "start") {
    const run = `the run for ${timeText(effect.occasion.dueMs)}`;
    return effect.occasion.waits
      ? { kind: "CHILD", description: `its earlier run to end, before ${run}` }
      : { kind: "TIMER", description: `the start of ${run}` };
  }
  if (status === "PAUSED") return { kind: "OPERATOR", description: "an operator to resume it" };
  return { kind: "TIMER", description: `its next due time, ${timeText(effect.dueMs)}`, dueMs: effect.dueMs };
}

export function attentionOf({ status, pending, terms, trouble }: Schedule): Cause | undefined {
  if (status === "REMOVED") return undefined;
  // A long catch-up fills the queue by design.
  if (pending.length < MAX_PENDING || terms.catchUp === "ALL") return trouble;
  const message = `${MAX_PENDING} times are queued behind a run that has not ended, and later ones may be skipped`;
  return { code: "SCHEDULE_BACKLOG", message };
}
