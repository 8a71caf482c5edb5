import type { Database, Statement as Prepared } from "better-sqlite3";
import type { Outcome, Statement } from "../statements.js";

export type Execute = <Row>(statement: Statement<Row>) => Outcome<Row>;

/** Values are always parameters, so only the many shapes of a list's filter can reach this. */
const MOST_PREPARED = 1_000;

/** Prepares each statement once. */
export function executor(database: Database): Execute {
  const known = new Map<string, Prepared<unknown[]>>();
  return <Row>({ sql, parameters }: Statement<Row>) => {
    let prepared = known.get(sql);
    if (!prepared) {
      prepared = database.prepare(withSteadyPlan(withoutUndo(sql)));
      if (known.size >= MOST_PREPARED) known.clear();
      known.set(sql, prepared);
    }
    if (prepared.reader) return { rows: prepared.all(...parameters) as Row[], changes: 0 };
    const { changes, lastInsertRowid } = prepared.run(...parameters);
    return { rows: [], changes, lastInsertRowid };
  };
}

/** A write that fails undoes its whole transaction, so SQLite need not copy each page that it changes to undo it alone. */
function withoutUndo(sql: string): string {
  return sql.replace(/^(insert|update) /, "$1 or fail ");
}

/** SQLite compiles a statement anew for each value that is bound to a bare `limit ?`, which costs more than most reads. */
function withSteadyPlan(sql: string): string {
  return sql.replaceAll("limit ?", "limit +?");
}
