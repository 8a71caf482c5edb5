/**
 * Format 2 indexes the items of payouts, which are rows of `history`, by id and by address. A paid item's row
 * outlives its payout, so a tombstone now has the date of its run too.
 */
import { type Kysely, sql } from "kysely";
import { decode } from "../codec.js";
import type { DialectName } from "../schema.js";

const columns = (text: string): string[] => [
  `alter table history add payer ${text}`,
  `alter table history add address ${text}`,
  `alter table history add tx_hash ${text}`,
  "alter table history add run_position bigint",
  "alter table tombstones add created_ms bigint not null default 0",
];

/** An id's or an address's items are in the order in which they are listed, so a page need not read them all. */
const INDEXES = [
  "create index items_by_id on history (key, payer, run_position desc, entry_index) where payer is not null",
  "create index items_by_address on history (address, payer, run_position desc, entry_index) where payer is not null",
];

/** The first line of an entry is plain JSON. */
const ITEM = {
  sqlite: sql`substr(entry, 1, instr(entry || char(10), char(10)))`,
  postgres: sql`split_part(entry, chr(10), 1)::json`,
};

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const column of columns(dialect === "sqlite" ? "text" : 'text collate "C"')) await sql.raw(column).execute(db);
  const item = ITEM[dialect];
  const payouts = sql<{ id: string; position: number; head: string }>`
    select id, position, head from runs where kind = 'payout'`;
  for (const { id, position, head } of (await payouts.execute(db)).rows) {
    const { terms } = decode(head) as { terms: { fromRef: string } };
    await sql`update history set payer = ${terms.fromRef}, run_position = ${position},
      address = ${item} ->> 'address', tx_hash = ${item} -> 'proof' ->> 'txHash' where run_id = ${id}`.execute(db);
  }
  for (const index of INDEXES) await sql.raw(index).execute(db);
}
