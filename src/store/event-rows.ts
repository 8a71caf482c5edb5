/** The events of one commit share a row, because a row costs far more to write and read than the event in it. */
import type { Positioned } from "../core/ports/store.js";
import type { RunEvent } from "../core/run.js";
import { decode, encode } from "./codec.js";
import type { NewRow, Row } from "./schema.js";

/** Each row stands for this many positions, of which its events take the last. Cursors depend on it. */
const EVENTS_PER_ROW = 8;

/** Nearly all events are of these types, which are stored as their place in this list. So it may only grow at its end. */
const COMMON_TYPES = ["WORKFLOW_STARTED", "NODE_ENTERED", "NODE_COMPLETED", "EDGE_FOLLOWED", "WORKFLOW_COMPLETED"];

export type EventsRow = Omit<NewRow<"events">, "run_position">;
/** A row with its run's id. */
export type ReadEventsRow = Omit<Row<"events">, "run_position"> & { readonly run_id: string };

/** `events` must be of one run and one time, and follow each other. */
export function eventRows(events: readonly RunEvent[]): EventsRow[] {
  const rows = [];
  for (let from = 0; from < events.length; from += EVENTS_PER_ROW) {
    const some = events.slice(from, from + EVENTS_PER_ROW);
    const { sequence, timeMs } = some.at(-1) as RunEvent;
    rows.push({ last_sequence: sequence, time_ms: timeMs, events: encodeEvents(some) });
  }
  return rows;
}

/** Leaves out what the row's columns say. */
export function encodeEvents(events: readonly RunEvent[]): string {
  return encode(events.map(storedFields));
}

function storedFields(event: RunEvent): Record<Exclude<keyof RunEvent, "runId" | "sequence" | "timeMs">, unknown> {
  const { type, nodeId, visitId, edgeId, stepId, transactionHash, details, actor, reason, tokenName } = event;
  const place = COMMON_TYPES.indexOf(type);
  return {
    type: place < 0 ? type : place,
    nodeId,
    visitId,
    edgeId,
    stepId,
    transactionHash,
    details,
    actor,
    reason,
    tokenName,
  };
}

export function eventsIn(row: ReadEventsRow): RunEvent[] {
  const events = decode(row.events) as { -readonly [Field in keyof RunEvent]: RunEvent[Field] }[];
  let sequence = row.last_sequence - events.length;
  for (const event of events) {
    if (typeof event.type === "number") event.type = COMMON_TYPES[event.type] as string;
    event.runId = row.run_id;
    event.sequence = ++sequence;
    event.timeMs = row.time_ms;
  }
  return events;
}

export function positionedEventsIn(row: ReadEventsRow): Positioned<RunEvent>[] {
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
