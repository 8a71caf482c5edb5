/** Format 2 adds wallets' pins and charges, and what the payment queue looks up. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const statements = (text: string): string[] => [
  `create table pins (ref ${text} primary key, address ${text} not null)`,
  `create table charges (
    wallet ${text} not null, serial bigint not null, key ${text} not null, until_ms bigint not null,
    charge ${text} not null, primary key (wallet, serial)
  )`,
  "create index charges_by_key on charges (key)",
  "create index charges_by_end on charges (wallet, until_ms)",
  `create table found_payments (
    purpose ${text} not null, address ${text} not null, hash ${text} not null, primary key (purpose, address, hash)
  )`,
  "create index items_by_transaction on history (tx_hash) where tx_hash is not null",
  "create index holds_in_order on holds (scope, position)",
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of statements(dialect === "sqlite" ? "text" : 'text collate "C"'))
    await sql.raw(statement).execute(db);
}
