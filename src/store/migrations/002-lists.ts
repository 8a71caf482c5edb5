/** Format 2 adds labels, and an index for each filter of a list. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";
import { migrateWhereabouts } from "./002-whereabouts.js";

const tables = (text: string, suffix: string): string[] => [
  `alter table runs add labels ${text}`,
  `alter table runs add whereabouts ${text}`,
  `create table run_tags (tag ${text} not null, position bigint not null, primary key (tag, position)) ${suffix}`,
  `create table run_spans (
    last_position bigint primary key, first_position bigint not null, earliest_ms bigint not null, latest_ms bigint not null
  ) ${suffix}`,
];

/** SQLite ends every index with the position by itself. */
const indexes = (position: string): string[] => [
  `create index runs_by_kind on runs (kind, state${position})`,
  `create index runs_by_name on runs (name, state${position})`,
  `create index runs_by_definition on runs (definition_digest, state${position})`,
];

/**
 * One row sums up the creation times of so many runs, which costs a start far less than an index of those times would.
 * PostgreSQL skips a position for each repeated start. The number is prime, so no rhythm of repeats skips every multiple.
 */
const SPAN = 509;
const SPANS = "insert into run_spans select max(position), min(position), min(created_ms), max(created_ms) from runs";
const CLOSE_SPAN = `${SPANS}
  where position > coalesce((select max(last_position) from run_spans), 0) and position <= new.position`;

const POSTGRES = [
  ...indexes(", position"),
  "drop index runs_by_parent",
  "create index runs_by_parent on runs (parent_id, position) where parent_id is not null",
  // Opening the store gives this its body.
  "create function close_span() returns trigger language plpgsql as $$ begin return null; end $$",
  `create trigger runs_spanned after insert on runs for each row
    when (new.position % ${SPAN} = 0) execute function close_span()`,
];

const SQLITE = [
  ...indexes(""),
  `create trigger runs_spanned after insert on runs when new.position % ${SPAN} = 0 begin ${CLOSE_SPAN}; end`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  const isSqlite = dialect === "sqlite";
  for (const statement of isSqlite ? tables("text", "without rowid") : tables('text collate "C"', ""))
    await sql.raw(statement).execute(db);
  await migrateWhereabouts(db);
  await sql.raw(`${SPANS} group by position / ${SPAN}`).execute(db);
  for (const statement of isSqlite ? SQLITE : POSTGRES) await sql.raw(statement).execute(db);
  if (isSqlite) await narrowTallyTrigger(db);
}

/** A step that leaves the state alone no longer writes that column, and then need not run the trigger at all. */
async function narrowTallyTrigger(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ sql: string }>`select sql from sqlite_schema where name = 'runs_moved'`.execute(db);
  await sql`drop trigger runs_moved`.execute(db);
  await sql
    .raw(String(rows[0]?.sql).replace("after update on", "after update of state, needs_attention on"))
    .execute(db);
}
