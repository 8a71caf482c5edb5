/** Format 2 lets the sidecars of a PostgreSQL store write side by side. SQLite has one writer, and needs none of this. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const POSTGRES = [
  // A row has the number and the results of the last group of writes that one of a sidecar's channels has stored.
  `create table channels (
    sidecar text references sidecars on delete cascade, number integer, term bigint not null,
    last_group bigint not null default 0, last_results jsonb, primary key (sidecar, number)
  ) with (fillfactor = 10)`,
  "alter table sidecars drop last_group, drop last_results",
  `alter table run_counts add slot integer not null default 0,
    drop constraint run_counts_pkey, add primary key (kind, state, needs_attention, slot)`,
  "create unique index holds_exclusive on holds (scope, key) where exclusive = 1",
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  if (dialect === "postgres") for (const statement of POSTGRES) await sql.raw(statement).execute(db);
}
