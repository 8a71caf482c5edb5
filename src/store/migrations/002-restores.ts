/** Format 2 adds what a store needs in order to learn, after a restore, what it has forgotten. */
import { randomBytes } from "node:crypto";
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const tables = (text: string): string[] => [
  `create table restore_state (id integer primary key, revision bigint not null, birth ${text}, hold ${text})`,
  `create table wallets (
    network ${text} not null, address ${text} not null, height bigint not null, primary key (network, address)
  )`,
  `create table found_transactions (
    address ${text} not null, hash ${text} not null, height bigint not null, purpose ${text} not null,
    is_released integer not null, found ${text} not null, primary key (address, hash)
  )`,
  "create index found_by_purpose on found_transactions (purpose, height, hash)",
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const table of tables(dialect === "sqlite" ? "text" : 'text collate "C"')) await sql.raw(table).execute(db);
  // This may be a backup of a store that went on to format 2 and paid. So it must not pass for one that is new.
  const { rows } = await sql<{ lastMs: number | null }>`select max(updated_ms) as "lastMs" from runs`.execute(db);
  const createdMs = rows[0]?.lastMs ?? undefined;
  if (createdMs === undefined) return;
  const birth = JSON.stringify({ secret: randomBytes(32).toString("hex"), createdMs });
  await sql`insert into restore_state (id, revision, birth) values (1, 1, ${birth})`.execute(db);
}
