/** The writes that move a run. PostgreSQL does the same in `postgres/commit-function.ts`. */
import { sql } from "kysely";
import { CommitConflict, type QueuedEffect, RunDeleted, type Store, type WokenQueues } from "../../core/ports/store.js";
import type { EffectRef } from "../../core/run.js";
import { COMMIT_ORDER, type CommitPart } from "../commit-order.js";
import { type CommitRows, encodeCommit, FIXED, HEAD, MOVING, STEPPING } from "../rows.js";
import type { NewRow } from "../schema.js";
import { type Connection, firstOf, only, prepare, type Statement, type Steps } from "../statements.js";
import { waker } from "../tables/effects.js";

type RunRow = NewRow<"runs">;
type HoldKey = CommitRows["releasedHolds"][number];

function pick<Column extends keyof RunRow>(row: RunRow, columns: readonly Column[]): Pick<RunRow, Column> {
  return Object.fromEntries(columns.map((column) => [column, row[column]])) as Pick<RunRow, Column>;
}

export function commitStore({ db, write }: Connection): Pick<Store, "commit" | "restEffect"> {
  const admit = admitter({ db });
  const wake = waker({ db });
  const addTag = prepare(({ tag, position }: NewRow<"run_tags">) =>
    db.insertInto("run_tags").values({ tag, position }),
  );
  const removeTag = prepare(({ tag, position }: NewRow<"run_tags">) =>
    db.deleteFrom("run_tags").where("tag", "=", tag).where("position", "=", position),
  );
  const addValue = prepare(({ run_position, digest, text }: NewRow<"run_values">) =>
    db
      .insertInto("run_values")
      .values({ run_position, digest, text })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const writeEntry = prepare(
    ({ run_position, entry_index, key, entry, payer, address, tx_hash, run_id }: NewRow<"history">) =>
      db
        .insertInto("history")
        .values({ run_position, entry_index, key, entry, payer, address, tx_hash, run_id })
        .onConflict((conflict) =>
          conflict
            .columns(["run_position", "entry_index"])
            .doUpdateSet((eb) => ({ entry: eb.ref("excluded.entry"), tx_hash: eb.ref("excluded.tx_hash") })),
        ),
  );
  const addEvents = prepare(({ run_position, last_sequence, time_ms, events }: NewRow<"events">) =>
    db.insertInto("events").values({ run_position, last_sequence, time_ms, events }),
  );
  const takeHold = prepare(({ scope, key, run_id, exclusive, data, taken_ms }: NewRow<"holds">) =>
    db.insertInto("holds").values({ scope, key, run_id, exclusive, data, taken_ms }),
  );
  const releaseHold = prepare(({ scope, key, run_id }: HoldKey) =>
    db.deleteFrom("holds").where((eb) => eb.and({ scope, key, run_id })),
  );
  const writeBody = prepare(({ hash, run_id, network, created_ms, body, is_live, is_paid }: NewRow<"bodies">) =>
    db
      .insertInto("bodies")
      .values({ hash, run_id, network, created_ms, body, is_live, is_paid })
      .onConflict((conflict) => conflict.column("hash").doUpdateSet({ body, is_live, is_paid })),
  );
  const addSpend = prepare(({ output, body_hash }: NewRow<"spends">) =>
    db
      .insertInto("spends")
      .values({ output, body_hash })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const addPayee = prepare(({ body_hash, output_index, payee, amounts, created_ms }: NewRow<"payees">) =>
    db
      .insertInto("payees")
      .values({ body_hash, output_index, payee, amounts, created_ms })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const addCharge = prepare(({ wallet, serial, key, until_ms, charge }: NewRow<"charges">) =>
    db.insertInto("charges").values({ wallet, serial, key, until_ms, charge }),
  );
  const endCharge = prepare(({ key, until_ms }: CommitRows["chargeEnds"][number]) =>
    db.updateTable("charges").set({ until_ms }).where("key", "=", key),
  );
  const addRequest = prepare(({ run_id, id, reply }: NewRow<"requests">) =>
    db.insertInto("requests").values({ run_id, id, reply }),
  );
  const consume = prepare(({ message, run_id }: NewRow<"consumed_messages">) =>
    db.insertInto("consumed_messages").values({ message, run_id }),
  );
  const openEffect = prepare(
    ({ run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by }: NewRow<"effects">) =>
      db.insertInto("effects").values({ run_id, id, queue, lane, due_ms, wake_key, task_node_id, task_claimed_by }),
  );
  const closeEffect = prepare(({ runId, effectId }: EffectRef) =>
    db.deleteFrom("effects").where("run_id", "=", runId).where("id", "=", effectId),
  );
  const rest = prepare(
    ({ runId, id, wakes, cursor, blame, untilMs }: Omit<QueuedEffect, "dueMs"> & { untilMs: number | null }) =>
      db
        .updateTable("effects")
        .set({
          cursor,
          blame,
          is_lined_up: 0,
          due_ms: sql`case when wakes = ${wakes} then ${untilMs} else due_ms end`,
        })
        .where("run_id", "=", runId)
        .where("id", "=", id),
  );

  const statements: Record<Exclude<CommitPart, "wakeKeys">, (rows: CommitRows, position: number) => Statement[]> = {
    removedTags: ({ removedTags }, position) => removedTags.map((tag) => removeTag({ tag, position })),
    addedTags: ({ addedTags }, position) => addedTags.map((tag) => addTag({ tag, position })),
    values: ({ values }, run_position) => values.map((row) => addValue({ run_position, ...row })),
    history: ({ history }, run_position) => history.map((row) => writeEntry({ run_position, ...row })),
    events: ({ events }, run_position) => events.map((row) => addEvents({ run_position, ...row })),
    releasedHolds: ({ releasedHolds }) => releasedHolds.map(releaseHold),
    holds: ({ holds }) => holds.map(takeHold),
    bodies: ({ bodies }) => bodies.map(writeBody),
    spends: ({ spends }) => spends.map(addSpend),
    payees: ({ payees }) => payees.map(addPayee),
    chargeEnds: ({ chargeEnds }) => chargeEnds.map(endCharge),
    charges: ({ charges }) => charges.map(addCharge),
    request: ({ request }) => (request ? [addRequest(request)] : []),
    consumedMessage: ({ consumedMessage: message, run }) =>
      message === undefined ? [] : [consume({ message, run_id: run.id })],
    closedEffectIds: ({ closedEffectIds, run }) =>
      closedEffectIds.map((effectId) => closeEffect({ runId: run.id, effectId })),
    effects: ({ effects }) => effects.map(openEffect),
  };

  function* store(rows: CommitRows, known?: number): Steps<{ woken: WokenQueues; position: number } | CommitConflict> {
    const position = yield* admit(rows, known);
    if (position instanceof CommitConflict) return position;
    let woken: WokenQueues = [];
    for (const part of COMMIT_ORDER) {
      // Most parts of most commits are empty.
      const given = rows[part];
      if (given === undefined || (Array.isArray(given) && given.length === 0)) continue;
      if (part === "wakeKeys") woken = yield* wake(rows.wakeKeys);
      else for (const statement of statements[part](rows, position)) yield statement;
    }
    return { woken, position };
  }

  return {
    async commit(commit, footprint) {
      const { rows, headBytes, digests } = encodeCommit(commit, footprint);
      const { woken, position } = await write(() => store(rows, footprint?.position));
      return { woken, headBytes, footprint: { position, digests } };
    },
    restEffect: (effect, untilMs) => write(only(rest({ ...effect, untilMs: untilMs ?? null }))),
  };
}

/** Writes the run's own row and gives its position, unless the commit has to be refused. */
function admitter({
  db,
}: Pick<Connection, "db">): (rows: CommitRows, known?: number) => Steps<number | CommitConflict> {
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
  const rivalBody = prepare(({ hash, run_id }: NewRow<"bodies">) =>
    db.selectFrom("bodies").select("run_id").where("hash", "=", hash).where("run_id", "!=", run_id),
  );
  const rivalCharge = prepare(({ wallet, serial }: NewRow<"charges">) =>
    db.selectFrom("charges").select("key").where("wallet", "=", wallet).where("serial", ">=", serial).limit(1),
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
      .values(pick(row, [...FIXED, ...MOVING, ...HEAD]))
      .onConflict((conflict) => conflict.doNothing()),
  );
  const positionOf = prepare(({ id }: RunRow) => db.selectFrom("runs").select("position").where("id", "=", id));
  const updater = (columns: readonly (keyof RunRow)[]): ((row: RunRow) => Statement) =>
    prepare((row: RunRow) =>
      db
        .updateTable("runs")
        .set(pick(row, columns))
        .where("position", "=", row.position as number)
        .where("id", "=", row.id)
        .where("revision", "=", sql<number>`${row.revision} - 1`),
    );
  const updateRun = updater([...MOVING, ...HEAD]);
  // SQLite rewrites an index for every column that is set, even to the value that it has.
  const updateStep = updater([...STEPPING, ...HEAD]);
  const updateRecord = updater(MOVING);

  return function* ({ run, keepsStanding, holds, bodies, charges, cause }, known) {
    if (cause && !(yield* firstOf(effect(cause)))) return new CommitConflict("closed");
    for (const hold of holds)
      if (hold.exclusive && (yield* firstOf(rivalHold(hold)))) return new CommitConflict("hold");
    for (const body of bodies) if (yield* firstOf(rivalBody(body))) return new CommitConflict("body");
    for (const charge of charges) if (yield* firstOf(rivalCharge(charge))) return new CommitConflict("charge");
    if (run.revision > 1) {
      const update = run.head === "" ? updateRecord : keepsStanding ? updateStep : updateRun;
      run.position = known ?? (yield* firstOf(positionOf(run)))?.position ?? 0;
      return (yield update(run)).changes === 0 ? new CommitConflict("revision") : run.position;
    }
    const deleted = yield* firstOf(tombstone(run));
    if (deleted) return new RunDeleted(deleted.id, deleted.state);
    const inserted = yield insertRun(run);
    return inserted.changes === 0 ? new CommitConflict("duplicate") : (inserted.lastInsertRowid as number);
  };
}
