/**
 * Format 1 wrote a large member only once in a row. A later line that had it too was a list: the object with `null` in
 * that place, and then where to find each such member. Format 2 gives such lists another meaning, so they are written out.
 */
import { type Kysely, sql } from "kysely";
import { isArray, type Json, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { decodeExact } from "../codec.js";

type Repeat = [key: string, line: bigint, keyThere: string];

/** Each table's encoded column, and its key. */
const TABLES = {
  runs: ["head", "position"],
  history: ["entry", "run_id", "entry_index"],
  events: ["events", "position"],
  holds: ["data", "position"],
  requests: ["reply", "run_id", "id"],
} as const;

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const [name, [columnName, ...keyNames]] of Object.entries(TABLES)) {
    const [table, column, key] = [sql.table(name), sql.ref(columnName), sql.join(keyNames.map(sql.ref))];
    const withLists = await sql<object>`select ${key} from ${table} where ${column} like ${"%\n[%"}`.execute(db);
    // One at a time, since each may hold megabytes.
    for (const found of withLists.rows) {
      const isIt = sql`(${key}) = (${sql.join(Object.values(found))})`;
      const { rows } = await sql<{ text: string }>`select ${column} as text from ${table} where ${isIt}`.execute(db);
      for (const { text } of rows) await sql`update ${table} set ${column} = ${inFull(text)} where ${isIt}`.execute(db);
    }
  }
}

function inFull(text: string): string {
  const [first, ...rest] = text.split("\n");
  const lines = rest.map(decodeExact);
  const objectOf = (line?: Json): JsonObject => (isArray(line) ? line[0] : line) as JsonObject;
  const whole = lines.map((line) => {
    if (!isArray(line)) return line;
    const object = new Map(objectOf(line));
    for (const [key, index, keyThere] of line.slice(1) as Repeat[])
      object.set(key, objectOf(lines[Number(index)]).get(keyThere) as Json);
    return object;
  });
  return [first, ...whole.map(writeJson)].join("\n");
}
