import { RunDeleted } from "../../core/ports/store.js";
import type { Expiry, Upkeep } from "../../core/ports/upkeep.js";
import { hasEnded } from "../../core/run.js";
import { type NewRow, type Row, storedHold } from "../rows.js";
import type { Connection } from "./open.js";

/** Reads that are part of a run's first commit. */
export interface Tombstones {
  /** Says so if a deleted run had this id or key. */
  findTombstone(run: Pick<NewRow<"runs">, "id" | "start_key">): RunDeleted | undefined;
}

type RetentionStore = Tombstones & Pick<Upkeep, "runsAfter" | "holdsUnder" | "deleteRun">;
type Standing = Pick<Row<"runs">, "kind" | "state" | "needs_attention" | "updated_ms"> & { isBusy: unknown };
type Id = { id: string };

/** Owns the compactions of runs that are gone. No run has a blank id. */
const NO_RUN = "";
const RUN_TABLES = ["history", "events", "requests", "consumed_messages"] as const;

export function retentionStore({ db, prepare, group }: Connection): RetentionStore {
  const after = prepare(({ position, limit }: { position: number; limit: number }) =>
    db
      .selectFrom("runs")
      .select(["position", "id", "state", "created_ms as createdMs", "updated_ms as updatedMs"])
      .where("position", ">", position)
      .orderBy("position")
      .limit(limit),
  );
  const holdsBetween = prepare(({ from, to }: { from: string; to: string }) =>
    db.selectFrom("holds").selectAll().where("scope", ">=", from).where("scope", "<", to),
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
    prepare(({ id }: Id) => db.deleteFrom("runs").where("id", "=", id)),
  ];

  const bury = prepare(({ id, start_key, state }: NewRow<"tombstones">) =>
    db.insertInto("tombstones").values({ id, start_key, state }),
  );
  const tombstone = prepare(({ id, key }: { id: string; key: string | null }) =>
    db
      .selectFrom("tombstones")
      .selectAll()
      .where((eb) => eb.or({ id, start_key: key })),
  );
  // Spares every start a look-up in a store from which nothing was ever deleted.
  let hasTombstones =
    prepare(() => db.selectFrom("tombstones").select("id").where("id", ">", "").limit(1)).get({}) !== undefined;
  const noteLostEvents = lostEventsNoter({ db, prepare });

  return {
    runsAfter: async (position, limit) => after.all({ position, limit }),
    holdsUnder: async (prefix) => holdsBetween.all({ from: prefix, to: `${prefix}\u{10ffff}` }).map(storedHold),
    deleteRun: (id, expiry) =>
      group.add(() => {
        const run = standing.get({ id });
        if (!run || (run.parent_id !== null && standing.get({ id: run.parent_id }))) return false;
        if (!isExpired(run, expiry) || !children.all({ id }).every((child) => isExpired(child, expiry))) return false;
        hasTombstones = true;
        bury.run(run);
        noteLostEvents(id);
        for (const removal of removals) removal.run({ id });
        return true;
      }),
    findTombstone({ id, start_key }) {
      const found = hasTombstones ? tombstone.get({ id, key: start_key ?? null }) : undefined;
      return found && new RunDeleted(found.id, found.state);
    },
  };
}

function isExpired(run: Standing, { kinds, beforeMs }: Expiry): boolean {
  const isAtRest = hasEnded(run.state) && !run.needs_attention && !run.isBusy;
  return isAtRest && kinds.includes(run.kind) && run.updated_ms < beforeMs;
}

/** Records a run's deletion as a compaction, which tells a follower of all runs who had yet to see its events. */
function lostEventsNoter({ db, prepare }: Pick<Connection, "db" | "prepare">): (id: string) => void {
  const lastEvent = prepare(({ id }: Id) =>
    db.selectFrom("events").select("position").where("run_id", "=", id).orderBy("sequence", "desc").limit(1),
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
  return (id) => {
    disown.run({ id });
    const last = lastEvent.get({ id });
    if (!last) return;
    // Whoever missed an earlier compaction that reaches no further has also missed this one.
    dropThrough.run(last);
    note.run(last);
  };
}
