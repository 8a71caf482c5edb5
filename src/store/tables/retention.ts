import type { Expiry, Upkeep } from "../../core/ports/upkeep.js";
import { hasEnded } from "../../core/run.js";
import { lastPositionIn } from "../event-rows.js";
import type { NewRow, Row } from "../schema.js";
import { type Connection, firstOf, prepare, rowsOf, type Steps } from "../statements.js";

type RetentionStore = Pick<Upkeep, "runsAfter" | "deleteRun">;
type Standing = Pick<Row<"runs">, "kind" | "state" | "needs_attention" | "updated_ms"> & { isBusy: unknown };
type Id = { id: string };

/** Owns the compactions of runs that are gone. No run has a blank id. */
const NO_RUN = "";
const RUN_TABLES = ["history", "events", "requests", "consumed_messages"] as const;

export function retentionStore({ db, read, write }: Connection): RetentionStore {
  const after = prepare(({ position, limit }: { position: number; limit: number }) =>
    db
      .selectFrom("runs")
      .select(["position", "id", "state", "created_ms as createdMs", "updated_ms as updatedMs"])
      .where("position", ">", position)
      .orderBy("position")
      .limit(limit),
  );

  const standings = db
    .selectFrom("runs")
    .select(["id", "start_key", "parent_id", "kind", "state", "needs_attention", "updated_ms"])
    .select(({ exists, or, selectFrom }) =>
      or([
        exists(selectFrom("effects").select("run_id").whereRef("run_id", "=", "runs.id")),
        exists(selectFrom("holds").select("run_id").whereRef("run_id", "=", "runs.id")),
      ]).as("isBusy"),
    );
  const standing = prepare(({ id }: Id) => standings.where("id", "=", id));
  const children = prepare(({ id }: Id) => standings.where("parent_id", "=", id));
  const removals = [
    ...RUN_TABLES.map((table) => prepare(({ id }: Id) => db.deleteFrom(table).where("run_id", "=", id))),
    prepare(({ id }: Id) =>
      db.deleteFrom("spends").where("body_hash", "in", db.selectFrom("bodies").select("hash").where("run_id", "=", id)),
    ),
    prepare(({ id }: Id) =>
      db
        .updateTable("bodies")
        .set({ body: null, is_paid: 0, fate: null, fate_height: null, is_included: 0 })
        .where("run_id", "=", id),
    ),
    prepare(({ id }: Id) => db.deleteFrom("runs").where("id", "=", id)),
  ];

  const bury = prepare(({ id, start_key, state }: NewRow<"tombstones">) =>
    db.insertInto("tombstones").values({ id, start_key, state }),
  );
  const noteLostEvents = lostEventsNoter({ db });

  return {
    runsAfter: (position, limit) => read(after({ position, limit })),
    deleteRun: (id, expiry) =>
      write(function* () {
        const run = yield* firstOf(standing({ id }));
        if (!run || (run.parent_id !== null && (yield* firstOf(standing({ id: run.parent_id }))))) return false;
        const family = [run, ...(yield* rowsOf(children({ id })))];
        if (!family.every((member) => isExpired(member, expiry))) return false;
        yield bury(run);
        yield* noteLostEvents(id);
        for (const removal of removals) yield removal({ id });
        return true;
      }),
  };
}

function isExpired(run: Standing, { kinds, beforeMs }: Expiry): boolean {
  const isAtRest = hasEnded(run.state) && !run.needs_attention && !run.isBusy;
  return isAtRest && kinds.includes(run.kind) && run.updated_ms < beforeMs;
}

/** Records a run's deletion as a compaction, which tells a follower of all runs who had yet to see its events. */
function lostEventsNoter({ db }: Pick<Connection, "db">): (id: string) => Steps<void> {
  const lastEvent = prepare(({ id }: Id) =>
    db.selectFrom("events").select("position").where("run_id", "=", id).orderBy("last_sequence", "desc").limit(1),
  );
  const disown = prepare(({ id }: Id) =>
    db.updateTable("compactions").set({ run_id: NO_RUN }).where("run_id", "=", id),
  );
  const dropThrough = prepare(({ position }: { position: number }) =>
    db.deleteFrom("compactions").where("run_id", "=", NO_RUN).where("through_position", "<=", position),
  );
  const note = prepare(({ position }: { position: number }) =>
    db.insertInto("compactions").values({ run_id: NO_RUN, through_sequence: 0, through_position: position }),
  );
  return function* (id) {
    yield disown({ id });
    const last = yield* firstOf(lastEvent({ id }));
    if (!last) return;
    // Whoever missed an earlier compaction that reaches no further has also missed this one.
    const position = lastPositionIn(last);
    yield dropThrough({ position });
    yield note({ position });
  };
}
