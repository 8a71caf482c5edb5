/** Copies a SQLite store into PostgreSQL. Positions are kept, so consumers' cursors still hold. */
import type { Database } from "better-sqlite3";
import { type Kysely, sql } from "kysely";
import { messageOf, Refusal } from "../core/errors.js";
import { withoutSecrets } from "./postgres/pool.js";
import { requireNoSidecar, withSchema } from "./postgres/schema-lock.js";
import type { Tables } from "./schema.js";
import { openSqliteDatabase, retire, retiredRefusal, retirementOf } from "./sqlite/open.js";

/** Each comes after those that it refers to. */
const TABLES = Object.keys({
  definitions: true,
  definition_names: true,
  definition_versions: true,
  runs: true,
  run_values: true,
  run_counts: true,
  run_tags: true,
  run_spans: true,
  history: true,
  events: true,
  compactions: true,
  effects: true,
  holds: true,
  bodies: true,
  spends: true,
  payees: true,
  followers: true,
  blocks: true,
  restore_state: true,
  wallets: true,
  found_transactions: true,
  found_payments: true,
  pins: true,
  charges: true,
  deposit_point: true,
  look_backs: true,
  requests: true,
  messages: true,
  message_keys: true,
  consumed_messages: true,
  tombstones: true,
  correlations: true,
  properties: true,
} satisfies Record<Exclude<keyof Tables, "probes">, true>) as (keyof Tables)[];

const BATCH_ROWS = 1_000;
const BATCH_CHARACTERS = 8_000_000;

/** Copies all or nothing, retires the file, and gives the number of runs. The file's sidecar must have stopped. */
export async function copyStore(path: string, url: string): Promise<number> {
  const source = await openSqliteDatabase(path, { mayBeRetired: true });
  const place = withoutSecrets(url);
  const inDoubt = `a copy into ${place} was interrupted, and may be whole; copy it there again to find out`;
  try {
    const retired = retirementOf(source);
    if (retired !== undefined && retired !== inDoubt) throw retiredRefusal(retired);
    await withSchema(url, async (target) => {
      await requireUnused(target);
      // The tallies and spans are copied as they are.
      await sql`alter table runs disable trigger user`.execute(target);
      for (const table of TABLES) {
        for (const rows of batchesOf(source, table)) await target.insertInto(table).values(rows).execute();
      }
      await sql`alter table runs enable trigger user`.execute(target);
      await continuePositions(source, target);
      await sql`analyze ${sql.join(TABLES.map((table) => sql.table(table)))}`.execute(target);
      await target.deleteFrom("properties").where("name", "=", "retired").execute();
      // This comes before the commit, so that no crash leaves two stores that can be served.
      retire(source, inDoubt);
    });
    retire(source, `it was copied into ${place}`);
    return source.prepare<[], number>("select count(*) from runs").pluck().get() ?? 0;
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "COPY_FAILED";
    throw new Refusal("aborted", code, `Cannot copy ${path} into ${place}: ${messageOf(error)}`);
  } finally {
    source.close();
  }
}

async function requireUnused(target: Kysely<Tables>): Promise<void> {
  await requireNoSidecar(target);
  // A sidecar that only started here has left these rows. The copy's own take their place.
  for (const table of ["restore_state", "properties"] as const) await target.deleteFrom(table).execute();
  for (const table of TABLES) {
    if ((await sql`select from ${sql.table(table)} limit 1`.execute(target)).rows.length > 0)
      throw new Refusal("wrong-state", "STORE_NOT_EMPTY", `it has a store already, with rows in ${table}`);
  }
}

function* batchesOf(source: Database, table: string): Generator<object[]> {
  let rows: object[] = [];
  let characters = 0;
  for (const row of source.prepare<[], object>(`select * from ${table}`).iterate()) {
    for (const value of Object.values(row)) characters += String(value).length;
    if (rows.push(row) < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
    yield rows;
    [rows, characters] = [[], 0];
  }
  if (rows.length > 0) yield rows;
}

/** From the highest that was ever given out, since the rows that had the last ones may have been deleted. */
async function continuePositions(source: Database, target: Kysely<Tables>): Promise<void> {
  const highest = source.prepare<[], { name: string; seq: number }>(
    "select name, seq from sqlite_sequence union all select 'holds', max(position) from holds",
  );
  for (const { name, seq } of highest.all().filter((row) => row.seq > 0)) {
    await sql`select setval(pg_get_serial_sequence(${name}, 'position'), ${seq})`.execute(target);
  }
}
