import { type Expression, sql } from "kysely";
import type { LoadedRun, RunList, RunStore } from "../../core/ports/store.js";
import { decode, type Gap } from "../codec.js";
import { FIXED, MOVING, runRecord, storedHold } from "../rows.js";
import type { Row } from "../schema.js";
import { gapFiller } from "../shared-values.js";
import { type Connection, prepare, prepareForList } from "../statements.js";

/** One query always takes this many keys, so that it is prepared once. */
const KEYS_AT_ONCE = 64;

/** A run's history, events and values are keyed by this, and not by its id. Paid items are still there once it is deleted. */
export function positionOf(db: Connection["db"], runId: string): Expression<number> {
  const living = db.selectFrom("runs as own").select("own.position").where("own.id", "=", runId);
  const deleted = db.selectFrom("tombstones").select("tombstones.position").where("tombstones.id", "=", runId);
  return sql`coalesce(${living}, ${deleted})`;
}

export function runStore({ db, read }: Connection): Omit<RunStore, "commit" | "countRuns" | keyof RunList> {
  const runs = db.selectFrom("runs");
  const byId = prepare(({ id }: { id: string }) => runs.selectAll().where("id", "=", id));
  const recordById = prepare(({ id }: { id: string }) =>
    runs.select(["position", ...FIXED, ...MOVING]).where("id", "=", id),
  );
  const sizes = prepareForList((ids) =>
    runs.select(["id", sql<number>`octet_length(head) + shared_bytes`.as("bytes")]).where("id", "in", ids),
  );
  const byKey = prepare(({ key }: { key: string }) => runs.selectAll().where("start_key", "=", key));
  const entries = prepare(({ runId, from, limit }: { runId: string; from: number; limit: number }) =>
    db
      .selectFrom("history")
      .select(["run_position", "entry"])
      .where("run_position", "=", positionOf(db, runId))
      .where("entry_index", ">=", from)
      .orderBy("entry_index")
      .limit(limit),
  );
  const keyedEntries = prepare((given: { runId: string } & Record<number, string | undefined>) =>
    db
      .selectFrom("history")
      .select(["run_position", "entry_index", "key", "entry"])
      .where("run_position", "=", positionOf(db, given.runId))
      .where(
        "key",
        "in",
        Array.from({ length: KEYS_AT_ONCE }, (_, slot) => given[slot] ?? null),
      ),
  );
  const request = prepare(({ runId, id }: { runId: string; id: string }) =>
    db.selectFrom("requests").select("reply").where("run_id", "=", runId).where("id", "=", id),
  );
  const holdsIn = prepare(({ scope, limit }: { scope: string; limit: number }) =>
    db.selectFrom("holds").selectAll().where("scope", "=", scope).orderBy("position").limit(limit),
  );
  const holderOf = prepare(({ scope, key }: { scope: string; key: string }) =>
    db
      .selectFrom("holds")
      .select("run_id")
      .where((eb) => eb.and({ scope, key, exclusive: 1 })),
  );

  const fillGaps = gapFiller({ db, read });

  async function loadedRun([row]: readonly Row<"runs">[]): Promise<LoadedRun | undefined> {
    if (!row) return undefined;
    const gaps: Gap[] = [];
    const head = decode(row.head, gaps);
    const digests = gaps.length === 0 ? new Map() : await fillGaps(row.position, gaps);
    return digests && { record: runRecord(row), head, footprint: { position: row.position, digests } };
  }

  /** Gives none if the run is deleted meanwhile. */
  async function entriesIn(rows: readonly Pick<Row<"history">, "run_position" | "entry">[]): Promise<unknown[]> {
    const gaps: Gap[] = [];
    const decoded = rows.map(({ entry }) => decode(entry, gaps));
    return !rows[0] || gaps.length === 0 || (await fillGaps(rows[0].run_position, gaps)) ? decoded : [];
  }

  return {
    run: async (id) => loadedRun(await read(byId({ id }))),
    record: async (id) => (await read(recordById({ id }))).map(runRecord)[0],
    async headSizes(ids) {
      const rows = await Promise.all(sizes(ids).map((statement) => read(statement)));
      return new Map(rows.flat().map(({ id, bytes }) => [id, bytes]));
    },
    runByKey: async (key) => loadedRun(await read(byKey({ key }))),
    history: async (runId, from, limit) => entriesIn(await read(entries({ runId, from, limit }))),
    async historyByKeys(runId, keys) {
      const found = new Map<string | null, { index: number; entry: unknown }>();
      for (let from = 0; from < keys.length; from += KEYS_AT_ONCE) {
        const rows = await read(keyedEntries({ runId, ...keys.slice(from, from + KEYS_AT_ONCE) } as { runId: string }));
        for (const [place, entry] of (await entriesIn(rows)).entries()) {
          const { key, entry_index } = rows[place] as (typeof rows)[number];
          found.set(key, { index: entry_index, entry });
        }
      }
      return keys.flatMap((key) => {
        const write = found.get(key);
        return write ? [{ ...write, key }] : [];
      });
    },
    async reply(runId, id) {
      const [row] = await read(request({ runId, id }));
      return row && (decode(row.reply) as { reply: unknown });
    },
    holds: async (scope, limit = Number.MAX_SAFE_INTEGER) => (await read(holdsIn({ scope, limit }))).map(storedHold),
    holder: async (scope, key) => (await read(holderOf({ scope, key })))[0]?.run_id,
  };
}
