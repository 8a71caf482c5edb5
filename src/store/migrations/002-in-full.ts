/**
 * Format 1 wrote a large member only once in a row. A later line that had it too was a list: the object with `null` in
 * that place, and then where to find each such member. Format 2 gives such lists another meaning, so they are written out.
 * But a workflow's head may repeat megabytes for each of its branches, so there they move to the new table of values.
 */
import { type Kysely, sql } from "kysely";
import { isArray, type Json, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { decodeExact, type Sharer } from "../codec.js";
import type { DialectName } from "../schema.js";
import { ValueSharer } from "../shared-values.js";

type Repeat = [key: string, line: bigint, keyThere: string];

const HAS_LISTS = "%\n[%";

const additions = (text: string): string[] => [
  "alter table runs add shared_bytes integer not null default 0",
  `create table run_values (
    run_position bigint not null, digest ${text} not null, text ${text} not null,
    constraint run_values_key primary key (run_position, digest))`,
];

/** Each table's encoded column, and its key. */
const TABLES = {
  history: ["entry", "run_id", "entry_index"],
  events: ["events", "position"],
  holds: ["data", "position"],
  requests: ["reply", "run_id", "id"],
} as const;

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const addition of additions(dialect === "sqlite" ? "text" : 'text collate "C"'))
    await sql.raw(addition).execute(db);
  await rewriteHeads(db);
  for (const [name, [columnName, ...keyNames]] of Object.entries(TABLES)) {
    const [table, column, key] = [sql.table(name), sql.ref(columnName), sql.join(keyNames.map(sql.ref))];
    const withLists = await sql<object>`select ${key} from ${table} where ${column} like ${HAS_LISTS}`.execute(db);
    // One at a time, since each may hold megabytes.
    for (const found of withLists.rows) {
      const isIt = sql`(${key}) = (${sql.join(Object.values(found))})`;
      const { rows } = await sql<{ text: string }>`select ${column} as text from ${table} where ${isIt}`.execute(db);
      for (const { text } of rows)
        await sql`update ${table} set ${column} = ${rewritten(text)} where ${isIt}`.execute(db);
    }
  }
}

async function rewriteHeads(db: Kysely<unknown>): Promise<void> {
  const withLists = sql<{ position: number }>`select position from runs where head like ${HAS_LISTS}`;
  for (const { position } of (await withLists.execute(db)).rows) {
    const run = sql<{ kind: string; head: string }>`select kind, head from runs where position = ${position}`;
    for (const { kind, head } of (await run.execute(db)).rows) {
      const values = new ValueSharer();
      const text = rewritten(head, kind === "workflow" ? values : undefined);
      await sql`update runs set head = ${text}, shared_bytes = ${values.characters} where position = ${position}`.execute(
        db,
      );
      for (const value of values.rows)
        await sql`insert into run_values values (${position}, ${value.digest}, ${value.text})`.execute(db);
    }
  }
}

function rewritten(text: string, sharer?: Sharer): string {
  const [first, ...rest] = text.split("\n");
  const lines = rest.map(decodeExact);
  const objectOf = (line?: Json): JsonObject => (isArray(line) ? line[0] : line) as JsonObject;
  const newLines = lines.map((line) => {
    if (!isArray(line)) return line;
    const object = new Map(objectOf(line));
    const repeats = line.slice(1) as Repeat[];
    for (const [key, index, keyThere] of repeats) {
      const member = objectOf(lines[Number(index)]).get(keyThere) as Json;
      object.set(key, sharer ? sharer.digestOf(writeJson(member)) : member);
    }
    return sharer ? [object, ...repeats.map(([key]) => key)] : object;
  });
  return [first, ...newLines.map(writeJson)].join("\n");
}
