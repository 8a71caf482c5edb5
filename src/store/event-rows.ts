/** The events of one commit share a row, because a row costs far more to write and read than the event in it. */
import type { Positioned } from "../core/ports/store.js";
import type { RunEvent } from "../core/run.js";
import { decode, encode } from "./codec.js";
import type { NewRow, Row } from "./schema.js";

/** Each row stands for this many positions, of which its events take the last. Cursors depend on it. */
const EVENTS_PER_ROW = 8;

/** `events` must be of one run and one time, and follow each other. */
export function eventRows(events: readonly RunEvent[]): NewRow<"events">[] {
  const rows = [];
  for (let from = 0; from < events.length; from += EVENTS_PER_ROW) {
    const some = events.slice(from, from + EVENTS_PER_ROW);
    const { runId, sequence, timeMs } = some.at(-1) as RunEvent;
    rows.push({ run_id: runId, last_sequence: sequence, time_ms: timeMs, events: encodeEvents(some) });
  }
  return rows;
}

/** Leaves out what the row's columns say. */
export function encodeEvents(events: readonly RunEvent[]): string {
  return encode(events.map(storedFields));
}

/** Every step has a few events. Copying only the fields that are set spares each later pass over them. */
function storedFields(event: RunEvent): object {
  const stored: Record<string, unknown> = {};
  for (const field in event) {
    const value = event[field as keyof RunEvent];
    if (value !== undefined && field !== "runId" && field !== "sequence" && field !== "timeMs") stored[field] = value;
  }
  return stored;
}

export function eventsIn(row: Row<"events">): RunEvent[] {
  const events = decode(row.events) as { -readonly [Field in keyof RunEvent]: RunEvent[Field] }[];
  let sequence = row.last_sequence - events.length;
  for (const event of events) {
    event.runId = row.run_id;
    event.sequence = ++sequence;
    event.timeMs = row.time_ms;
  }
  return events;
}

export function positionedEventsIn(row: Row<"events">): Positioned<RunEvent>[] {
  const offset = lastPositionIn(row) - row.last_sequence;
  return eventsIn(row).map((event) => Object.assign(event, { position: offset + event.sequence }));
}

export function lastPositionIn(row: { readonly position: number }): number {
  return row.position * EVENTS_PER_ROW;
}

/** The position of the last row that holds no event after this position. */
export function rowThrough(eventPosition: number): number {
  return Math.floor(eventPosition / EVENTS_PER_ROW);
}
