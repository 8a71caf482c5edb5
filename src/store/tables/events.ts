import type { Store } from "../../core/ports/store.js";
import { runEvent } from "../rows.js";
import { type Connection, prepare } from "../statements.js";

type EventStore = Pick<
  Store,
  "events" | "allEvents" | "lastEventPosition" | "compactEvents" | "compactedThrough" | "compactionsAfter"
>;

export function eventStore({ db, read, write }: Connection): EventStore {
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
    events: async (runId, after, limit) => (await read(ofRun({ runId, after, limit }))).map(runEvent),
    allEvents: async (after, limit) =>
      (await read(ofAll({ after, limit }))).map((row) => ({ ...runEvent(row), position: row.position })),
    lastEventPosition: async () => (await read(newest({})))[0]?.position ?? 0,

    compactEvents: (runId, through) =>
      write(function* () {
        // Notes nothing if that event is already gone, so the watermark never moves back.
        yield noteCompaction({ runId, through });
        yield remove({ runId, through });
      }),
    compactedThrough: async (runId) => (await read(watermark({ runId })))[0]?.through ?? 0,
    async compactionsAfter(after) {
      const [row] = await read(compactions({ after }));
      return row?.last ? { last: row.last, throughPosition: row.through } : undefined;
    },
  };
}
