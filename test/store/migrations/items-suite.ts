/** What the migration that indexes items must do, on either database. */
import { sql } from "kysely";
import { expect } from "vitest";
import { encode } from "../../../src/store/codec.js";
import * as initial from "../../../src/store/migrations/001-initial.js";
import * as items from "../../../src/store/migrations/002-items.js";

export async function expectItemsToBeIndexed(db, dialect) {
  await initial.up(db, dialect);
  const item = (id, proof) => ({ id, address: `addr-${id}`, amounts: [{ unit: "lovelace", quantity: 5n }], proof });
  const head = encode({ terms: { fromRef: "account://a" }, stop: { message: "\0" }, paid: { feeLovelace: 1n } });
  for (const kind of ["workflow", "payout"]) {
    await sql`insert into runs (id, kind, name, definition_digest, request_digest, state, needs_attention, revision,
        last_sequence, history_length, created_ms, updated_ms, head)
      values (${kind}, ${kind}, '', '', '', 'FAILED', 0, 1, 0, 2, 1, 1, ${head})`.execute(db);
    for (const [index, entry] of [item('"é\\', { txHash: "ab" }), item("unpaid")].entries())
      await sql`insert into history values (${kind}, ${index}, ${entry.id}, ${encode(entry)})`.execute(db);
  }
  await items.up(db, dialect);
  const { rows } = await sql`select payer, address, tx_hash, cast(run_position as integer) as run_position
    from history order by run_id, entry_index`.execute(db);
  expect(rows.map(Object.values)).toEqual([
    ["account://a", 'addr-"é\\', "ab", 2],
    ["account://a", "addr-unpaid", null, 2],
    [null, null, null, null],
    [null, null, null, null],
  ]);
}
