/** Records who registered each name. Nobody knows that of the names that are there already, so none counts as an operator's. */
import { type Kysely, sql } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table definition_names add column by_operator integer not null default 0`.execute(db);
  await sql`alter table definition_names add column registered_by text`.execute(db);
}
