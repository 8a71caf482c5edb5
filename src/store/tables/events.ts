import type { Store } from "../../core/ports/store.js";
import {
  encodeEvents,
  eventsIn,
  lastPositionIn,
  positionedEventsIn,
  type ReadEventsRow,
  rowThrough,
} from "../event-rows.js";
import { turnLock } from "../locks.js";
import type { NewRow } from "../schema.js";
import { type Connection, firstOf, prepare } from "../statements.js";
import { positionOf } from "./runs.js";

type EventStore = Pick<
  Store,
  "events" | "allEvents" | "lastEventPosition" | "compactEvents" | "compactedThrough" | "compactionsAfter"
>;

/** Cursors go through the compactions by position, so those are stored one at a time. */
export const COMPACTING = turnLock("compactions");

export function eventStore({ db, read, lastSettled, write }: Connection): EventStore {
  const events = db
    .selectFrom("events")
    .innerJoin("runs", "runs.position", "run_position")
    .select(["events.position", "runs.id as run_id", "events.last_sequence", "time_ms", "events.events"]);
  const ofRun = prepare(({ runId, after, limit }: { runId: string; after: number; limit: number }) =>
    events
      .where("run_position", "=", positionOf(db, runId))
      .where("events.last_sequence", ">", after)
      .orderBy("events.last_sequence")
      .limit(limit),
  );
  const ofAll = prepare(({ after, through, limit }: { after: number; through: number; limit: number }) =>
    events
      .where("events.position", ">", after)
      .where("events.position", "<=", through)
      .orderBy("events.position")
      .limit(limit),
  );

  const remove = prepare(({ runId, through }: { runId: string; through: number }) =>
    db.deleteFrom("events").where("run_position", "=", positionOf(db, runId)).where("last_sequence", "<=", through),
  );
  const rewrite = prepare(({ position, text }: { position: number; text: string }) =>
    db.updateTable("events").set({ events: text }).where("position", "=", position),
  );
  const noteCompaction = prepare(({ run_id, through_sequence, through_position }: NewRow<"compactions">) =>
    db.insertInto("compactions").values({ run_id, through_sequence, through_position }),
  );
  const watermark = prepare(({ runId }: { runId: string }) =>
    db
      .selectFrom("compactions")
      .select(db.fn.max<number | null>("through_sequence").as("through"))
      .where("run_id", "=", runId),
  );
  const compactions = prepare(({ after }: { after: number }) =>
    db
      .selectFrom("compactions")
      .select([db.fn.max<number | null>("position").as("last"), db.fn.max<number>("through_position").as("through")])
      .where("position", ">", after),
  );

  return {
    async events(runId, after, limit) {
      const rows = await read(ofRun({ runId, after, limit }));
      return upTo(limit, rows, (row) => eventsIn(row).filter(({ sequence }) => sequence > after));
    },
    async allEvents(after, limit) {
      const rows = await read(ofAll({ after: rowThrough(after), through: await lastSettled("events"), limit }));
      return upTo(limit, rows, (row) => positionedEventsIn(row).filter(({ position }) => position > after));
    },
    lastEventPosition: async () => lastPositionIn({ position: await lastSettled("events") }),

    compactEvents: (runId, through) =>
      write(
        function* () {
          const row = yield* firstOf(ofRun({ runId, after: through - 1, limit: 1 }));
          yield remove({ runId, through });
          const last = row && positionedEventsIn(row).find(({ sequence }) => sequence === through);
          // Notes nothing if that event is already gone, so the watermark never moves back.
          if (!last) return;
          yield noteCompaction({ run_id: runId, through_sequence: through, through_position: last.position });
          const rest = eventsIn(row).filter(({ sequence }) => sequence > through);
          if (rest.length > 0) yield rewrite({ position: row.position, text: encodeEvents(rest) });
        },
        [COMPACTING],
      ),
    compactedThrough: async (runId) => (await read(watermark({ runId })))[0]?.through ?? 0,
    async compactionsAfter(after) {
      const [row] = await read(compactions({ after }));
      return row?.last ? { last: row.last, throughPosition: row.through } : undefined;
    },
  };
}

/** Decodes no more rows than it needs. */
function upTo<Event>(
  limit: number,
  rows: readonly ReadEventsRow[],
  wantedIn: (row: ReadEventsRow) => Event[],
): Event[] {
  const events: Event[] = [];
  for (const row of rows) if (events.push(...wantedIn(row)) >= limit) break;
  return events.slice(0, limit);
}
