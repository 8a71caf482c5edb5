import { sql } from "kysely";
import type { Expiry, Upkeep } from "../../core/ports/upkeep.js";
import type { RunState } from "../../core/run.js";
import { FOR_GOOD } from "../../core/run.js";
import { indexedTags } from "../../core/tags.js";
import { lastPositionIn } from "../event-rows.js";
import { runLock } from "../locks.js";
import { FIXED, MOVING, runRecord } from "../rows.js";
import type { NewRow } from "../schema.js";
import { type Connection, firstOf, prepare, type Statement, type Steps } from "../statements.js";
import { COMPACTING } from "./events.js";

type RetentionStore = Pick<Upkeep, "runsAfter" | "deleteRun">;
type Id = { id: string };
type Position = { position: number };

/** Owns the compactions of runs that are gone. No run has a blank id. */
const NO_RUN = "";
const TABLES_BY_ID = ["requests", "consumed_messages"] as const;
const TABLES_BY_POSITION = ["events", "run_values"] as const;
const UNENDED: readonly RunState[] = ["QUEUED", "RUNNING", "WAITING"];

export function retentionStore({ db, read, write }: Connection): RetentionStore {
  const after = prepare(({ position, limit }: { position: number; limit: number }) =>
    db
      .selectFrom("runs")
      .select(["position", "id", "state", "created_ms as createdMs", "updated_ms as updatedMs"])
      .where("position", ">", position)
      .orderBy("position")
      .limit(limit),
  );

  const runOf = prepare(({ id }: Id) =>
    db
      .selectFrom("runs")
      .select(["position", ...FIXED, ...MOVING])
      .where("id", "=", id),
  );
  // A wallet's queue never ends, so its batch goes once the queue has stopped following it.
  const needyParent = prepare(({ id, parentId }: Id & { parentId: string }) => {
    const following = db.selectFrom("effects").select("id").where("wake_key", "=", sql<string>`'child:' || ${id}`);
    return db
      .selectFrom("runs")
      .select("id")
      .where("id", "=", parentId)
      .where((eb) => eb("kind", "!=", "queue").or(eb.exists(following)));
  });
  const neededRun = neededRunFinder({ db });
  const removals: ((run: Id & Position) => Statement)[] = [
    ...TABLES_BY_POSITION.map((table) =>
      prepare(({ position }: Position) => db.deleteFrom(table).where("run_position", "=", position)),
    ),
    ...TABLES_BY_ID.map((table) => prepare(({ id }: Id) => db.deleteFrom(table).where("run_id", "=", id))),
    // A payout's paid items stay, so that a later list cannot pay them again unasked.
    prepare(({ position }: Position) =>
      db.deleteFrom("history").where("run_position", "=", position).where("tx_hash", "is", null),
    ),
    prepare(({ id }: Id) =>
      db.deleteFrom("spends").where("body_hash", "in", db.selectFrom("bodies").select("hash").where("run_id", "=", id)),
    ),
    // Whom a TxFlow has paid can still be looked up.
    prepare(({ id }: Id) => {
      const unpaid = db.selectFrom("bodies").select("hash").where("run_id", "=", id).where("is_paid", "=", 0);
      return db.deleteFrom("payees").where("body_hash", "in", unpaid);
    }),
    prepare(({ id }: Id) =>
      db
        .updateTable("bodies")
        .set({ body: null, is_paid: 0, fate: null, fate_height: null, is_included: 0 })
        .where("run_id", "=", id),
    ),
    prepare(({ id }: Id) => db.deleteFrom("runs").where("id", "=", id)),
  ];

  const untag = prepare(({ tag, position }: NewRow<"run_tags">) =>
    db.deleteFrom("run_tags").where("tag", "=", tag).where("position", "=", position),
  );
  const bury = prepare(({ id, start_key, state, created_ms, position }: NewRow<"tombstones">) =>
    db.insertInto("tombstones").values({ id, start_key, state, created_ms, position }),
  );
  const dropEndedCharges = endedChargesDropper({ db });
  const noteLostEvents = lostEventsNoter({ db });

  return {
    runsAfter: (position, limit) => read(after({ position, limit })),
    deleteRun: (id, expiry) =>
      write(
        function* () {
          const run = yield* firstOf(runOf({ id }));
          if (!run || (run.parent_id !== null && (yield* firstOf(needyParent({ id, parentId: run.parent_id })))))
            return false;
          if (yield* firstOf(neededRun({ id, ...expiry }))) return false;
          yield bury(run);
          yield* noteLostEvents(run);
          for (const tag of indexedTags(runRecord(run))) yield untag({ tag, position: run.position });
          for (const removal of removals) yield removal(run);
          yield dropEndedCharges({ id, beforeMs: expiry.beforeMs });
          return true;
        },
        [COMPACTING, runLock(id)],
      ),
  };
}

/** Finds one run, among a run and its descendants, that is too recent or is not at rest. */
function neededRunFinder({ db }: Pick<Connection, "db">): (given: Id & Expiry) => Statement {
  const runs = db.selectFrom("runs").select(["runs.id", "runs.state", "runs.needs_attention", "runs.updated_ms"]);
  const tipHeight = db
    .selectFrom("blocks")
    .select(({ fn }) => fn.max("height").as("height"))
    .whereRef("network", "=", sql.ref("bodies.network"));
  const ownRows = (table: "effects" | "holds" | "bodies") =>
    db.selectFrom(table).select("run_id").whereRef("run_id", "=", sql.ref("family.id"));
  return prepare(({ id, beforeMs, rollbackDepth }: Id & Expiry) => {
    // A body with no fate may still land, even if its run has abandoned it.
    const mayChange = sql<boolean>`(fate is null or is_live = 1 or is_paid != is_included
      or fate_height + ${rollbackDepth} > ${tipHeight})`;
    return db
      .withRecursive("family", () =>
        runs
          .where("id", "=", id)
          .unionAll(
            runs.innerJoin(sql`family`.as("parent"), (join) => join.onRef("parent_id", "=", sql.ref("parent.id"))),
          ),
      )
      .selectFrom("family")
      .select("id")
      .where((eb) =>
        eb.or([
          eb("state", "in", UNENDED),
          eb("needs_attention", "=", 1),
          eb("updated_ms", ">=", beforeMs),
          eb.exists(ownRows("effects")),
          eb.exists(ownRows("holds").where("scope", "!=", FOR_GOOD)),
          eb.exists(ownRows("bodies").where(mayChange)),
        ]),
      )
      .limit(1);
  });
}

/**
 * A run's charges may count for a day after it has ended, so each deletion clears what has run out on the wallets that the
 * run spent from. A wallet's last charge stays, because the next takes its number from it.
 */
function endedChargesDropper({ db }: Pick<Connection, "db">): (given: Id & Pick<Expiry, "beforeMs">) => Statement {
  const later = db
    .selectFrom("charges as later")
    .select("later.serial")
    .whereRef("later.wallet", "=", sql.ref("charges.wallet"))
    .whereRef("later.serial", ">", sql.ref("charges.serial"));
  // A deep rollback can make the charge of a body count again, for as long as its run is there.
  const body = db
    .selectFrom("bodies")
    .select("hash")
    .whereRef("hash", "=", sql.ref("charges.key"))
    .where("body", "is not", null);
  return prepare(({ id, beforeMs }: Id & Pick<Expiry, "beforeMs">) => {
    const hashes = db.selectFrom("bodies").select("hash").where("run_id", "=", id);
    return db
      .deleteFrom("charges")
      .where("wallet", "in", db.selectFrom("charges as own").select("own.wallet").where("own.key", "in", hashes))
      .where("until_ms", "<", beforeMs)
      .where(({ and, exists, not }) => and([exists(later), not(exists(body))]));
  });
}

/** Records a run's deletion as a compaction, so that a follower of all runs learns if it has missed any of its events. */
function lostEventsNoter({ db }: Pick<Connection, "db">): (run: Id & Position) => Steps<void> {
  const lastEvent = prepare(({ position }: Position) =>
    db
      .selectFrom("events")
      .select("position")
      .where("run_position", "=", position)
      .orderBy("last_sequence", "desc")
      .limit(1),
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
  return function* (run) {
    yield disown(run);
    const last = yield* firstOf(lastEvent(run));
    if (!last) return;
    // Whoever missed an earlier compaction that reaches no further has also missed this one.
    const position = lastPositionIn(last);
    yield dropThrough({ position });
    yield note({ position });
  };
}
