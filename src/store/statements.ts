/** Lets both databases share their queries, though one answers at once and the other over a network. */
import type { Compilable, CompiledQuery, Kysely } from "kysely";
import { messageOf, Refusal } from "../core/errors.js";
import type { CommitConflict } from "../core/ports/store.js";
import type { Lock } from "./locks.js";
import type { OrderedTable, Tables } from "./schema.js";

export interface Statement<Row = unknown> {
  readonly sql: string;
  readonly parameters: readonly unknown[];
  /** Never set. It only carries the type. */
  readonly row?: Row;
}

export interface Outcome<Row = unknown> {
  readonly rows: Row[];
  /** The rows that a statement without `returning` changed. */
  readonly changes: number;
  /** Only SQLite tells this. */
  readonly lastInsertRowid?: number | bigint;
}

/** Work within a transaction. It yields each statement, and is given that statement's outcome. */
export type Steps<Result> = Generator<Statement, Result, Outcome>;

/** What each part of the store is built on. */
export interface Connection {
  /** Only builds queries. */
  readonly db: Kysely<Tables>;
  read<Row>(statement: Statement<Row> | CompiledQuery<Row>): Promise<Row[]>;
  /** The table's newest position, or 0. Once this resolves, no write can add a row at or below that. */
  lastSettled(table: OrderedTable): Promise<number>;
  /**
   * Runs `steps` in a transaction, and resolves once they are on disk. Other sidecars' writes may come between two steps,
   * unless `locks` or the rows that were written keep them out. A write that has to be refused returns a
   * `CommitConflict` before it changes anything, which spares the others of its group a savepoint each.
   */
  write<Result>(steps: () => Steps<Result | CommitConflict>, locks?: readonly Lock[]): Promise<Result>;
}

/** The steps of a write that is one statement. */
export function only(statement: Statement): () => Steps<void> {
  return function* () {
    yield statement;
  };
}

export function* rowsOf<Row>(statement: Statement<Row>): Steps<Row[]> {
  return (yield statement).rows as Row[];
}

export function* firstOf<Row>(statement: Statement<Row>): Steps<Row | undefined> {
  return (yield statement).rows[0] as Row | undefined;
}

class Placeholder {
  constructor(readonly name: string | symbol) {}
}

const PLACEHOLDERS = new Proxy({}, { get: (_, name) => new Placeholder(name) });

/**
 * Builds a query once, from stand-ins for its parameters, since building costs about twenty times as much as running.
 * `build` may pass the stand-ins to kysely, but not compute with them.
 */
export function prepare<Parameters extends object, Row>(
  build: (parameters: Parameters) => Compilable<Row>,
): (parameters: Parameters) => Statement<Row> {
  const { sql, parameters: slots } = build(PLACEHOLDERS as Parameters).compile();
  return (given) => ({
    sql,
    parameters: slots.map((slot) => (slot instanceof Placeholder ? given[slot.name as keyof Parameters] : slot)),
  });
}

/** Lets callers tell a store that fails, which is worth another try, from a fault of their own. */
export function unavailable(failedTo: "be read" | "commit", cause: unknown): Refusal {
  return new Refusal("unavailable", "STORE_UNAVAILABLE", `The store could not ${failedTo}: ${messageOf(cause)}`);
}

export const LONGEST_LIST = 256;
/** A list is padded to one of these lengths, so that only so many statements are ever prepared. */
const LIST_LENGTHS = [1, 16, LONGEST_LIST];

/** Gives one statement for each stretch of the list. */
export type ForList<Others, Row> = (list: readonly string[], others?: Others) => Statement<Row>[];

/** As `prepare`, for a query that takes a list of any length, and perhaps other parameters. */
export function prepareForList<Others, Row>(
  build: (list: string[], others: Others) => Compilable<Row>,
): ForList<Others, Row> {
  const forms = LIST_LENGTHS.map((length) => ({
    length,
    bind: prepare((given: readonly string[]) =>
      build(
        Array.from({ length }, (_, slot) => given[slot] as string),
        given as Others,
      ),
    ),
  }));
  return (list, others) => {
    const statements: Statement<Row>[] = [];
    for (let from = 0; from < list.length; ) {
      const { length, bind } =
        forms.find((form) => form.length >= list.length - from) ?? (forms.at(-1) as (typeof forms)[0]);
      const stretch = Array.from({ length }, (_, slot) => (list[from + slot] ?? list[from]) as string);
      statements.push(bind(Object.assign(stretch, others)));
      from += length;
    }
    return statements;
  };
}
