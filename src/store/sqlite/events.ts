import type { Store } from "../../core/ports/store.js";
import { type NewRow, runEvent } from "../rows.js";
import type { Connection } from "./open.js";

/** Writes that are part of a run's commit. */
export interface EventWrites {
  append(events: readonly NewRow<"events">[]): void;
}

type EventStore = EventWrites &
  Pick<Store, "events" | "allEvents" | "lastEventPosition" | "compactEvents" | "compactedThrough" | "compactionsAfter">;

export function eventStore({ db, prepare, group }: Connection): EventStore {
  const insert = prepare(({ run_id, sequence, time_ms, event }: NewRow<"events">) =>
    db.insertInto("events").values({ run_id, sequence, time_ms, event }),
  );
  const events = db.selectFrom("events").selectAll();
  const ofRun = prepare(({ runId, after, limit }: { runId: string; after: number; limit: number }) =>
    events.where("run_id", "=", runId).where("sequence", ">", after).orderBy("sequence").limit(limit),
  );
  const ofAll = prepare(({ after, limit }: { after: number; limit: number }) =>
    events.where("position", ">", after).orderBy("position").limit(limit),
  );
  const newest = prepare(() => db.selectFrom("events").select("position").orderBy("position", "desc").limit(1));

  const remove = prepare(({ runId, through }: { runId: string; through: number }) =>
    db.deleteFrom("events").where("run_id", "=", runId).where("sequence", "<=", through),
  );
  const noteCompaction = prepare(({ runId, through }: { runId: string; through: number }) =>
    db
      .insertInto("compactions")
      .columns(["run_id", "through_sequence", "through_position"])
      .expression(
        db
          .selectFrom("events")
          .select(["run_id", "sequence", "position"])
          .where("run_id", "=", runId)
          .where("sequence", "=", through),
      ),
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
    append(rows) {
      for (const row of rows) insert.run(row);
    },
    events: async (runId, after, limit) => ofRun.all({ runId, after, limit }).map(runEvent),
    allEvents: async (after, limit) =>
      ofAll.all({ after, limit }).map((row) => ({ ...runEvent(row), position: row.position })),
    lastEventPosition: async () => newest.get({})?.position ?? 0,

    compactEvents: (runId, through) =>
      group.add(() => {
        // Notes nothing if that event is already gone, so the watermark never moves back.
        noteCompaction.run({ runId, through });
        remove.run({ runId, through });
      }),
    compactedThrough: async (runId) => watermark.get({ runId })?.through ?? 0,
    async compactionsAfter(after) {
      const row = compactions.get({ after });
      return row?.last ? { last: row.last, throughPosition: row.through } : undefined;
    },
  };
}
