/**
 * Format 2 lets the lanes of a queue take turns, and keeps each effect's blame for dead sidecars and its count of lost hosts.
 * An effect that is not resting is in one of two indexes: by lane if it is ready, and by time if it waits for one.
 */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const READY = "(due_ms <= 0 or is_lined_up = 1)";
const TIMED = "due_ms > 0 and is_lined_up = 0";

const TABLES = [
  "alter table effects add lane integer not null default 0",
  "alter table effects add is_lined_up integer not null default 0",
  "alter table effects add blame integer",
  "alter table effects add lost_hosts integer not null default 0",
  "drop index effects_queued",
  `create index effects_ready on effects (queue, lane, due_ms, position) where ${READY}`,
  `create index effects_timed on effects (queue, due_ms, position) where ${TIMED}`,
];

const POSTGRES = [
  "drop index effects_unclaimed",
  `create index effects_ready_unclaimed on effects (queue, lane, due_ms, position) where ${READY} and claimed_by is null`,
  `create index effects_timed_unclaimed on effects (queue, due_ms, position) where ${TIMED} and claimed_by is null`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of dialect === "sqlite" ? TABLES : [...TABLES, ...POSTGRES])
    await sql.raw(statement).execute(db);
}
