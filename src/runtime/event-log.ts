import { sha256 } from "../core/digest.js";
import { Refusal } from "../core/errors.js";
import { writeJson } from "../core/json/write.js";
import { LIMITS } from "../core/limits.js";
import { hasEnded, type RunEvent } from "../core/run.js";
import type { Signal } from "../core/signal.js";
import { ANY_RUN } from "./commit-feed.js";
import type { Runtime } from "./runtime.js";

/** A consumer's place among all runs' events, and the last compaction that it is known not to have missed events to. */
export interface EventCursor {
  readonly position: number;
  readonly compaction: number;
  /** A digest of the event at `position`. A restored store gives positions out again, and this is how that shows. */
  readonly witness?: string;
}

export const CURSOR_BEFORE_RESTORE = new Refusal(
  "out-of-range",
  "INVALID_CURSOR",
  "The cursor is from before this store was restored, or from another store; begin again without one",
);

export interface EventBatch {
  readonly events: readonly RunEvent[];
  readonly cursor: EventCursor;
}

/** Events in one message of a stream. The store is a slow consumer's only buffer. */
const BATCH = 256;

/** Reads and follows runs' events. From any cursor they are in order with no gap, or the answer is `EVENTS_COMPACTED`. */
export class EventLog {
  constructor(private readonly runtime: Runtime) {}

  async read(runId: string, afterSequence: number, limit: number, afterTimeMs?: number): Promise<RunEvent[]> {
    return (await this.#page(runId, afterSequence, limit, afterTimeMs)).events;
  }

  /** Ends once the run has ended and all its events are out, or when `signal` is aborted. */
  async *follow(
    runId: string,
    afterSequence: number,
    signal: Signal,
    afterTimeMs?: number,
  ): AsyncGenerator<readonly RunEvent[]> {
    const unpin = this.runtime.runs.pin(runId);
    let [after, timeMs] = [afterSequence, afterTimeMs];
    try {
      for await (const _ of this.runtime.feed.changes(runId, signal)) {
        for (let more = true; more && !signal.aborted; ) {
          const { events, lastSequence, ended } = await this.#page(runId, after, BATCH, timeMs);
          after += events.length;
          timeMs = events.at(-1)?.timeMs ?? timeMs;
          more = after < lastSequence;
          if (events.length > 0) yield events;
          if (ended && !more) return;
        }
      }
    } finally {
      unpin();
    }
  }

  /** A cursor before the oldest event that is kept, or after the newest. */
  async cursorAt(end: "oldest" | "newest"): Promise<EventCursor> {
    const { store } = this.runtime.ports;
    const compaction = (await store.compactionsAfter(0))?.last ?? 0;
    const position = end === "oldest" ? 0 : await store.lastEventPosition();
    const [event] = position > 0 ? await store.allEvents(position - 1, 1) : [];
    return { compaction, position, witness: event?.position === position ? witnessOf(event) : undefined };
  }

  /** The first batch comes at once, even if it is empty, so that the consumer has a cursor to keep. */
  async *followAll(from: EventCursor, signal: Signal): AsyncGenerator<EventBatch> {
    await this.#refuseUnreached(from);
    let cursor = from;
    let isFirst = true;
    for await (const _ of this.runtime.feed.changes(ANY_RUN, signal)) {
      // The commit's callbacks and replies leave first, so this reads while hosts and callers are at work.
      await this.runtime.ports.giveWay();
      for (let more = true; more && !signal.aborted; isFirst = false) {
        const batch = await this.#batchAfter(cursor);
        cursor = batch.cursor;
        more = batch.events.length > 0;
        if (isFirst || batch.events.length > 0) yield batch;
      }
    }
  }

  /** Gives the sequence number through which the run's events are now gone. */
  compact(runId: string, throughSequence: number): Promise<number> {
    const { store } = this.runtime.ports;
    return this.runtime.runs.read(undefined, runId, async ({ record }) => {
      if (!hasEnded(record.state) || record.state === "RECOVERY_REQUIRED") {
        const code = record.kind === "execution" ? "TXFLOW_COMPACTION_NOT_TERMINAL" : "COMPACTION_NOT_TERMINAL";
        throw new Refusal("wrong-state", code, `Run ${runId} is ${record.state}, so its events are still needed`);
      }
      await store.compactEvents(runId, Math.min(throughSequence, record.lastSequence));
      return store.compactedThrough(runId);
    });
  }

  /** With `afterTimeMs`, it refuses to go on unless the event `after` happened at that time, or has been compacted. */
  #page(
    runId: string,
    after: number,
    limit: number,
    afterTimeMs?: number,
  ): Promise<{ events: RunEvent[]; lastSequence: number; ended: boolean }> {
    const { store } = this.runtime.ports;
    return this.runtime.runs.read(undefined, runId, async ({ record: { lastSequence, state } }) => {
      if (after > lastSequence) {
        const message = `The cursor ${after} is past the last event of run ${runId}, which is ${lastSequence}`;
        throw new Refusal("out-of-range", "INVALID_CURSOR", message);
      }
      const overlap = afterTimeMs !== undefined && after > 0 ? 1 : 0;
      const read = await store.events(runId, after - overlap, limit + overlap);
      const handled = read[0]?.sequence === after ? read.shift() : undefined;
      if (handled && handled.timeMs !== afterTimeMs) throw CURSOR_BEFORE_RESTORE;
      const events = fitting(read.slice(0, limit));
      if (after < lastSequence && events[0]?.sequence !== after + 1) {
        const through = await store.compactedThrough(runId);
        throw compacted(`The events of run ${runId} through ${through} are gone; get the run and go on from there`);
      }
      return { events, lastSequence, ended: hasEnded(state) };
    });
  }

  /** A cursor from another store, or from after the backup that this one was restored from, would skip events. */
  async #refuseUnreached({ position, compaction }: EventCursor): Promise<void> {
    const { store } = this.runtime.ports;
    const newest = await store.lastEventPosition();
    const { last, throughPosition } = (await store.compactionsAfter(0)) ?? { last: 0, throughPosition: 0 };
    if (position <= Math.max(newest, throughPosition) && compaction <= last) return;
    throw CURSOR_BEFORE_RESTORE;
  }

  /** The witness is checked with every batch, since a database can fail over while a stream stays open. */
  async #batchAfter({ position, compaction, witness }: EventCursor): Promise<EventBatch> {
    const { store } = this.runtime.ports;
    const overlap = position > 0 ? 1 : 0;
    const read = await store.allEvents(position - overlap, BATCH + overlap);
    const handled = read[0]?.position === position ? read.shift() : undefined;
    if (witness !== undefined) {
      const isSound = handled ? witnessOf(handled) === witness : await this.#mayBeCompacted(position);
      if (!isSound) throw CURSOR_BEFORE_RESTORE;
    }
    const events = fitting(read);
    // Read second, so that a compaction between the two reads is seen.
    const compactions = await store.compactionsAfter(compaction);
    if (compactions && compactions.throughPosition > position) {
      throw compacted(
        "Events after this cursor are gone; begin again without one, and pass over those that you have seen",
      );
    }
    const last = events.at(-1) ?? handled;
    const cursor = {
      position: last?.position ?? position,
      compaction: compactions?.last ?? compaction,
      witness: last && witnessOf(last),
    };
    return { events, cursor };
  }

  async #mayBeCompacted(position: number): Promise<boolean> {
    return position <= ((await this.runtime.ports.store.compactionsAfter(0))?.throughPosition ?? 0);
  }
}

function witnessOf({ runId, sequence, timeMs }: RunEvent): string {
  return sha256(`${runId} ${sequence} ${timeMs}`).slice(0, 12);
}

/** The leading events that one message has room for, and always the first. */
function fitting<Event extends RunEvent>(events: Event[]): Event[] {
  let characters = 0;
  const overflow = events.findIndex((event, index) => {
    characters += charactersIn(event);
    return index > 0 && characters > LIMITS.pageCharacters;
  });
  return overflow < 0 ? events : events.slice(0, overflow);
}

function charactersIn(event: RunEvent): number {
  let characters = event.details ? writeJson(event.details).length : 0;
  for (const name in event) {
    const field = event[name as keyof RunEvent];
    if (typeof field === "string") characters += field.length;
  }
  return characters;
}

function compacted(message: string): Refusal {
  return new Refusal("out-of-range", "EVENTS_COMPACTED", message);
}
