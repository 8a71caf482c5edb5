/** The writes that move a run. PostgreSQL does the same in functions of its own. */
import { sql } from "kysely";
import { CommitConflict, type QueuedEffect, RunDeleted, type Store, type WokenQueues } from "../../core/ports/store.js";
import type { EffectRef } from "../../core/run.js";
import { type CommitRows, commitRows, FIXED, MOVING, type NewRow } from "../rows.js";
import { type Connection, firstOf, only, prepare, type Steps } from "../statements.js";
import { waker } from "../tables/effects.js";

type RunRow = NewRow<"runs">;
type HoldKey = CommitRows["releasedHolds"][number];

function pick<Column extends keyof RunRow>(row: RunRow, columns: readonly Column[]): Pick<RunRow, Column> {
  return Object.fromEntries(columns.map((column) => [column, row[column]])) as Pick<RunRow, Column>;
}

export function commitStore({ db, write }: Connection): Pick<Store, "commit" | "restEffect"> {
  const admit = admitter({ db });
  const wake = waker({ db });
  const writeEntry = prepare(({ run_id, entry_index, key, entry }: NewRow<"history">) =>
    db
      .insertInto("history")
      .values({ run_id, entry_index, key, entry })
      .onConflict((conflict) =>
        conflict.columns(["run_id", "entry_index"]).doUpdateSet((eb) => ({ entry: eb.ref("excluded.entry") })),
      ),
  );
  const addEvents = prepare(({ run_id, last_sequence, time_ms, events }: NewRow<"events">) =>
    db.insertInto("events").values({ run_id, last_sequence, time_ms, events }),
  );
  const takeHold = prepare(({ scope, key, run_id, exclusive, data, taken_ms }: NewRow<"holds">) =>
    db.insertInto("holds").values({ scope, key, run_id, exclusive, data, taken_ms }),
  );
  const releaseHold = prepare(({ scope, key, run_id }: HoldKey) =>
    db.deleteFrom("holds").where((eb) => eb.and({ scope, key, run_id })),
  );
  const addRequest = prepare(({ run_id, id, reply }: NewRow<"requests">) =>
    db.insertInto("requests").values({ run_id, id, reply }),
  );
  const consume = prepare(({ message, run_id }: NewRow<"consumed_messages">) =>
    db.insertInto("consumed_messages").values({ message, run_id }),
  );
  const openEffect = prepare(
    ({ run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by }: NewRow<"effects">) =>
      db.insertInto("effects").values({ run_id, id, queue, due_ms, wake_key, task_node_id, task_claimed_by }),
  );
  const closeEffect = prepare(({ runId, effectId }: EffectRef) =>
    db.deleteFrom("effects").where("run_id", "=", runId).where("id", "=", effectId),
  );
  const rest = prepare(
    ({ runId, id, wakes, cursor, untilMs }: Omit<QueuedEffect, "dueMs"> & { untilMs: number | null }) =>
      db
        .updateTable("effects")
        .set({ cursor, due_ms: sql`case when wakes = ${wakes} then ${untilMs} else due_ms end` })
        .where("run_id", "=", runId)
        .where("id", "=", id),
  );

  function* store(rows: CommitRows): Steps<WokenQueues | CommitConflict> {
    const conflict = yield* admit(rows);
    if (conflict) return conflict;
    const runId = rows.run.id;
    for (const entry of rows.history) yield writeEntry(entry);
    for (const row of rows.events) yield addEvents(row);
    for (const hold of rows.releasedHolds) yield releaseHold(hold);
    for (const hold of rows.holds) yield takeHold(hold);
    if (rows.request) yield addRequest(rows.request);
    if (rows.consumedMessage !== undefined) yield consume({ message: rows.consumedMessage, run_id: runId });
    const woken = yield* wake(rows.wakeKeys);
    for (const effectId of rows.closedEffectIds) yield closeEffect({ runId, effectId });
    for (const effect of rows.effects) yield openEffect(effect);
    return woken;
  }

  return {
    async commit(commit) {
      const rows = commitRows(commit);
      return write(() => store(rows));
    },
    restEffect: (effect, untilMs) => write(only(rest({ ...effect, untilMs: untilMs ?? null }))),
  };
}

/** Writes the run's own row, unless the commit has to be refused. */
function admitter({ db }: Pick<Connection, "db">): (rows: CommitRows) => Steps<CommitConflict | undefined> {
  const effect = prepare(({ runId, effectId }: EffectRef) =>
    db.selectFrom("effects").select("id").where("run_id", "=", runId).where("id", "=", effectId),
  );
  const rivalHold = prepare(({ scope, key, run_id }: HoldKey) =>
    db
      .selectFrom("holds")
      .select("run_id")
      .where((eb) => eb.and({ scope, key, exclusive: 1 }))
      .where("run_id", "!=", run_id),
  );
  const tombstone = prepare(({ id, start_key }: RunRow) =>
    db
      .selectFrom("tombstones")
      .selectAll()
      .where((eb) => eb.or({ id, start_key })),
  );
  const insertRun = prepare((row: RunRow) =>
    db
      .insertInto("runs")
      .values(pick(row, [...FIXED, ...MOVING, "head"]))
      .onConflict((conflict) => conflict.doNothing()),
  );
  const updateRun = prepare((row: RunRow) =>
    db
      .updateTable("runs")
      .set(pick(row, [...MOVING, "head"]))
      .where("id", "=", row.id)
      .where("revision", "=", sql<number>`${row.revision} - 1`),
  );

  return function* ({ run, holds, cause }) {
    if (cause && !(yield* firstOf(effect(cause)))) return new CommitConflict("closed");
    for (const hold of holds)
      if (hold.exclusive && (yield* firstOf(rivalHold(hold)))) return new CommitConflict("hold");
    if (run.revision > 1) return (yield updateRun(run)).changes === 0 ? new CommitConflict("revision") : undefined;
    const deleted = yield* firstOf(tombstone(run));
    if (deleted) return new RunDeleted(deleted.id, deleted.state);
    return (yield insertRun(run)).changes === 0 ? new CommitConflict("duplicate") : undefined;
  };
}
