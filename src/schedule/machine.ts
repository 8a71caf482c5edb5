/** What a schedule does when a time comes, and when it has tried to start a run. */
import { invariant } from "../core/errors.js";
import { type JsonObject, jsonObject } from "../core/json/value.js";
import type { Decision, EventDraft } from "../core/run.js";
import { Calendar } from "./calendar.js";
import { isFull, MAX_PENDING, type Occasion, occasionInHand, type Schedule, timeText } from "./schedule.js";

export type ScheduleDecision = Decision<Schedule, { readonly input: JsonObject }>;

type SkipCause = "MISSED" | "PAUSED" | "OVERLAP" | "REFUSED" | "REMOVED";

/** What came of the occasion in hand. */
export type StartOutcome =
  | { readonly kind: "started"; readonly runId?: string }
  | { readonly kind: "overlap"; readonly runId: string }
  | { readonly kind: "refused"; readonly message: string }
  | { readonly kind: "removed" };

/** A time counts as missed if no sidecar has seen it come for this long. */
const MISSED_AFTER_MS = 60_000;
/** So many skipped times in a row get an event each. The rest share one, so that a long outage costs no more. */
const SKIPS_NAMED = 100;

export function add(given: Pick<Schedule, "terms" | "owner">, input: JsonObject, nowMs: number): ScheduleDecision {
  const nextDueMs = new Calendar(given.terms).next(nowMs);
  return {
    state: { ...given, status: "ACTIVE", nextDueMs, pending: [], serial: 0 },
    events: [{ type: "SCHEDULE_ADDED", details: jsonObject({ ...given.terms }) }],
    history: [{ index: 0, entry: { input } }],
  };
}

/** Deals with the due times up to now: each is skipped, or becomes an occasion. */
export function passTime(schedule: Schedule, nowMs: number): ScheduleDecision {
  const { terms, status, nextDueMs: firstMs, pending } = schedule;
  if (firstMs === undefined || firstMs > nowMs || isFull(schedule)) return decision(schedule);
  const calendar = new Calendar(terms);
  const isLate = (dueMs: number): boolean => nowMs - dueMs >= MISSED_AFTER_MS;
  if (status === "ACTIVE" && terms.catchUp === "ALL" && isLate(firstMs)) {
    // Missed times come all at once. If they overlapped each other and were skipped, only one would be caught up.
    const times = [firstMs, ...calendar.upcoming(firstMs, MAX_PENDING - pending.length - 1, nowMs)];
    const missed = times.map((dueMs) => ({ dueMs, waits: terms.overlap !== "ALLOW" }));
    return decision({
      ...schedule,
      nextDueMs: calendar.next(times.at(-1) ?? firstMs),
      pending: [...pending, ...missed],
    });
  }
  const dueMs = calendar.latest(firstMs, nowMs);
  const passed = { ...schedule, nextDueMs: calendar.next(dueMs) };
  const cause = status === "PAUSED" ? "PAUSED" : "MISSED";
  const earlier = skipsBefore(calendar, firstMs, dueMs, cause);
  if (status === "PAUSED" || (terms.catchUp === "NONE" && isLate(dueMs)))
    return decision(passed, ...earlier, skipEvent(dueMs, cause));
  const occasion = { dueMs, waits: terms.overlap === "QUEUE" };
  const ahead = occasionInHand(schedule);
  if (terms.overlap === "SKIP" && ahead?.waits) {
    const { state, events } = skipOverlap(passed, occasion, `the run for ${timeText(ahead.dueMs)} was still to come`);
    return decision(state, ...earlier, ...events);
  }
  return decision({ ...passed, pending: [...pending, occasion] }, ...earlier);
}

export function settle(schedule: Schedule, outcome: StartOutcome): ScheduleDecision {
  const occasion = occasionInHand(schedule);
  invariant(occasion, `schedule ${schedule.terms.name} has no occasion to settle`);
  const { dueMs } = occasion;
  const rest = {
    ...schedule,
    serial: schedule.serial + 1,
    pending: schedule.pending.filter((each) => each !== occasion),
  };
  switch (outcome.kind) {
    case "started": {
      const { runId } = outcome;
      const details = jsonObject({ dueAt: timeText(dueMs), runId });
      return decision({ ...rest, last: { runId, dueMs } }, { type: "SCHEDULE_RUN_STARTED", details });
    }
    case "overlap":
      return skipOverlap(rest, occasion, `run ${outcome.runId} had not ended`);
    case "refused":
      return skipInTrouble(rest, occasion, "REFUSED", "SCHEDULE_START_REFUSED", `it was refused (${outcome.message})`);
    case "removed":
      return decision(rest, skipEvent(dueMs, "REMOVED"));
  }
}

export function decision(state: Schedule, ...events: readonly EventDraft[]): ScheduleDecision {
  return { state, events, history: [] };
}

function skipOverlap(schedule: Schedule, occasion: Occasion, why: string): ScheduleDecision {
  return skipInTrouble(schedule, occasion, "OVERLAP", "SCHEDULE_OVERLAP", why);
}

function skipInTrouble(
  schedule: Schedule,
  { dueMs, extraKey }: Occasion,
  cause: SkipCause,
  code: string,
  why: string,
): ScheduleDecision {
  const command = `sideflow schedule trigger ${schedule.terms.name}${extraKey === undefined ? ` --due ${timeText(dueMs)}` : ""}`;
  const message = `No run was started for ${timeText(dueMs)}, because ${why}. To start it after all: ${command}`;
  return decision({ ...schedule, trouble: { code, message } }, skipEvent(dueMs, cause, { message }));
}

/** The events for the due times from `firstMs` up to, but without, `endMs`. */
function skipsBefore(calendar: Calendar, firstMs: number, endMs: number, cause: SkipCause): EventDraft[] {
  if (firstMs === endMs) return [];
  const times = [firstMs, ...calendar.upcoming(firstMs, SKIPS_NAMED, endMs - 1)];
  return times.map((dueMs, index) =>
    skipEvent(dueMs, cause, index < SKIPS_NAMED ? {} : { through: timeText(calendar.latest(dueMs, endMs - 1)) }),
  );
}

function skipEvent(dueMs: number, cause: SkipCause, more: { message?: string; through?: string } = {}): EventDraft {
  return { type: "SCHEDULE_TIME_SKIPPED", details: jsonObject({ dueAt: timeText(dueMs), cause, ...more }) };
}
