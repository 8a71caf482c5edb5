import { sql } from "kysely";
import { CommitConflict, type RunCommit, type Store, type WokenQueues } from "../../core/ports/store.js";
import { decode, encode } from "../codec.js";
import { effectRow, eventRow, holdRow, type NewRow, runRecord, runRow, storedHold, storedRun } from "../rows.js";
import type { EffectWrites } from "./effects.js";
import type { EventWrites } from "./events.js";
import type { MessageWrites } from "./messages.js";
import type { Connection } from "./open.js";
import type { Tombstones } from "./retention.js";

type RunStore = Pick<
  Store,
  "commit" | "run" | "runByKey" | "listRuns" | "history" | "historyByKeys" | "reply" | "holds"
>;
type RunRow = NewRow<"runs">;
type HoldKey = Pick<NewRow<"holds">, "scope" | "key" | "run_id">;

const FIXED = ["id", "kind", "name", "definition_digest", "request_digest", "traceparent", "created_ms"] as const;
const MOVING = [
  "start_key",
  "parent_id",
  "state",
  "needs_attention",
  "revision",
  "last_sequence",
  "history_length",
  "updated_ms",
] as const;

/** A start key begins with its kind of run and a colon, which no caller wrote. */
const SEARCHED = sql`concat_ws(char(10), id, name, substr(start_key, instr(start_key, ':') + 1))`;

function pick<Column extends keyof RunRow>(row: RunRow, columns: readonly Column[]): Pick<RunRow, Column> {
  return Object.fromEntries(columns.map((column) => [column, row[column]])) as Pick<RunRow, Column>;
}

export function runStore(
  { db, prepare, group }: Connection,
  others: EffectWrites & EventWrites & MessageWrites & Tombstones,
): RunStore {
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
  const runs = db.selectFrom("runs");
  const byId = prepare(({ id }: { id: string }) => runs.selectAll().where("id", "=", id));
  const byKey = prepare(({ key }: { key: string }) => runs.selectAll().where("start_key", "=", key));

  const writeEntry = prepare(({ run_id, entry_index, key, entry }: NewRow<"history">) =>
    db
      .insertInto("history")
      .values({ run_id, entry_index, key, entry })
      .onConflict((conflict) =>
        conflict.columns(["run_id", "entry_index"]).doUpdateSet((eb) => ({ entry: eb.ref("excluded.entry") })),
      ),
  );
  const entries = prepare(({ runId, from, limit }: { runId: string; from: number; limit: number }) =>
    db
      .selectFrom("history")
      .select("entry")
      .where("run_id", "=", runId)
      .where("entry_index", ">=", from)
      .orderBy("entry_index")
      .limit(limit),
  );
  const keyedEntry = prepare(({ runId, key }: { runId: string; key: string }) =>
    db.selectFrom("history").select(["entry_index", "entry"]).where("run_id", "=", runId).where("key", "=", key),
  );

  const insertRequest = prepare(({ run_id, id, reply }: NewRow<"requests">) =>
    db.insertInto("requests").values({ run_id, id, reply }),
  );
  const request = prepare(({ runId, id }: { runId: string; id: string }) =>
    db.selectFrom("requests").select("reply").where("run_id", "=", runId).where("id", "=", id),
  );

  const takeHold = prepare(({ scope, key, run_id, exclusive, data, taken_ms }: NewRow<"holds">) =>
    db.insertInto("holds").values({ scope, key, run_id, exclusive, data, taken_ms }),
  );
  const releaseHold = prepare(({ scope, key, run_id }: HoldKey) =>
    db.deleteFrom("holds").where((eb) => eb.and({ scope, key, run_id })),
  );
  const rivalHold = prepare(({ scope, key, run_id }: HoldKey) =>
    db
      .selectFrom("holds")
      .select("run_id")
      .where((eb) => eb.and({ scope, key, exclusive: 1 }))
      .where("run_id", "!=", run_id),
  );
  const holdsIn = prepare(({ scope }: { scope: string }) =>
    db.selectFrom("holds").selectAll().where("scope", "=", scope).orderBy("position"),
  );

  /** Encodes first, outside the transaction, so that a state that cannot be stored fails no other run's commit. */
  function writeOf(commit: RunCommit): () => WokenQueues | CommitConflict {
    const run_id = commit.record.id;
    const run = runRow(commit);
    const history = commit.history.map(({ index, key = null, entry }) => ({
      run_id,
      entry_index: index,
      key,
      entry: encode(entry),
    }));
    const events = commit.events.map(eventRow);
    const effects = commit.openedEffects.map((effect) => effectRow(run_id, effect));
    const holds = commit.takenHolds.map((hold) => holdRow(run_id, hold, run.updated_ms));
    const request = commit.request && { run_id, id: commit.request.id, reply: encode({ reply: commit.request.reply }) };
    return () => {
      if (holds.some((hold) => hold.exclusive && rivalHold.get(hold))) return new CommitConflict("hold");
      const isNew = run.revision === 1;
      const deleted = isNew && others.findTombstone(run);
      if (deleted) return deleted;
      if ((isNew ? insertRun : updateRun).run(run) === 0) return new CommitConflict(isNew ? "duplicate" : "revision");
      for (const entry of history) writeEntry.run(entry);
      others.append(events);
      for (const { scope, key } of commit.releasedHolds) releaseHold.run({ scope, key, run_id });
      for (const hold of holds) takeHold.run(hold);
      if (request) insertRequest.run(request);
      if (commit.consumedMessage !== undefined) others.consume(run_id, commit.consumedMessage);
      const woken = others.wake(commit.wakeKeys);
      others.change(run_id, commit.closedEffectIds, effects);
      return woken;
    };
  }

  return {
    commit: async (commit) => group.add(writeOf(commit)),
    run: async (id) => storedRun(byId.get({ id })),
    runByKey: async (key) => storedRun(byKey.get({ key })),
    async listRuns(filter, beforePosition, limit) {
      const { kind, name, parentId, states = [], needsAttention, search = "", afterPosition = 0 } = filter;
      const rows = await runs
        .select(["position", ...FIXED, ...MOVING])
        .where("position", "<", beforePosition)
        .$if(afterPosition > 0, (query) => query.where("position", ">", afterPosition))
        .where((eb) => eb.and({ kind, name, parent_id: parentId }))
        .$if(states.length > 0, (query) => query.where("state", "in", states))
        // A literal, so that the planner can tell that the partial index applies.
        .$if(needsAttention !== undefined, (query) =>
          query.where("needs_attention", "=", sql.lit(needsAttention ? 1 : 0)),
        )
        .$if(search !== "", (query) => query.where(sql<boolean>`instr(lower(${SEARCHED}), lower(${search})) > 0`))
        .orderBy("position", "desc")
        .limit(limit)
        .execute();
      return rows.map((row) => ({ ...runRecord(row), position: row.position }));
    },
    history: async (runId, from, limit) => entries.all({ runId, from, limit }).map(({ entry }) => decode(entry)),
    historyByKeys: async (runId, keys) =>
      keys.flatMap((key) => {
        const row = keyedEntry.get({ runId, key });
        return row ? [{ index: row.entry_index, key, entry: decode(row.entry) }] : [];
      }),
    async reply(runId, id) {
      const row = request.get({ runId, id });
      return row && (decode(row.reply) as { reply: unknown });
    },
    holds: async (scope) => holdsIn.all({ scope }).map(storedHold),
  };
}
