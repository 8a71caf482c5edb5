/** Format 2 adds how far the chain has been read for deposits. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const statements = (text: string): string[] => [
  `create table deposit_point (id integer primary key, revision bigint not null, point ${text} not null)`,
  `create table look_backs (address ${text} primary key, next_height bigint not null)`,
  "create index look_backs_by_height on look_backs (next_height)",
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of statements(dialect === "sqlite" ? "text" : 'text collate "C"'))
    await sql.raw(statement).execute(db);
}
