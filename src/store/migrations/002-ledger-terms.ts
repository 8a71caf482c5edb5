/** Format 2 records what a store belongs to, and the settings under which each sidecar shares it. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const PROPERTIES = [
  "create table properties (name text primary key, value text not null)",
  // A store that has paid belongs to the network on which it last did.
  "insert into properties select 'network', network from bodies order by created_ms desc limit 1",
];

const SETTINGS = "alter table sidecars add settings_version bigint, add settings jsonb";

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  const statements = dialect === "postgres" ? [...PROPERTIES, SETTINGS] : PROPERTIES;
  for (const statement of statements) await sql.raw(statement).execute(db);
}
