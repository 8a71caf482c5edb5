/** What the migration that writes out repeated members must do, on either database. */
import { sql } from "kysely";
import { expect } from "vitest";
import * as initial from "../../../src/store/migrations/001-initial.js";
import * as inFull from "../../../src/store/migrations/002-in-full.js";

const FIRST = '{"amount":{"$json":1},"context":{"$json":2},"inputs":{"$json":3}}\n7\n{"order":{"f":2.0},"n":1}';
const STORED = `${FIRST}\n[{"all":null,"n":2},["all",1,"order"]]`;
const WHOLE = `${FIRST}\n{"all":{"f":2.0},"n":2}`;

const addRun = (db, id, kind, head) =>
  sql`insert into runs (id, kind, name, definition_digest, request_digest, state, needs_attention, revision,
      last_sequence, history_length, created_ms, updated_ms, head)
    values (${id}, ${kind}, '', '', '', 'RUNNING', 0, 1, 0, 2, 1, 1, ${head})`.execute(db);

export async function expectRepeatsToBeWrittenOut(db, dialect) {
  await initial.up(db, dialect);
  await addRun(db, "a", "execution", STORED);
  await addRun(db, "wide", "workflow", STORED);
  await sql`insert into history values ('a', 0, null, ${FIRST}), ('a', 1, null, ${STORED})`.execute(db);
  await inFull.up(db, dialect);
  const entries = await sql`select entry, head from history, runs where id = 'a' order by entry_index`.execute(db);
  expect(entries.rows).toEqual([FIRST, WHOLE].map((entry) => ({ entry, head: WHOLE })));
  const shared = await sql`select head, shared_bytes, digest, text
    from runs join run_values on run_position = position`.execute(db);
  const [{ digest }] = shared.rows;
  expect(shared.rows).toEqual([
    { head: `${FIRST}\n[{"all":"${digest}","n":2},"all"]`, shared_bytes: 9, digest, text: '{"f":2.0}' },
  ]);
}
