import type { Database, Statement } from "better-sqlite3";
import type { Compilable, CompiledQuery } from "kysely";
import { messageOf, Refusal } from "../../core/errors.js";

/** A query that was compiled and prepared once. Building it anew would cost about twenty times as much per call. */
export interface Prepared<Parameters, Row> {
  /** Gives the number of rows changed. */
  run(parameters: Parameters): number;
  get(parameters: Parameters): Row | undefined;
  all(parameters: Parameters): Row[];
}

/** Builds a query once, from stand-ins for its parameters. `build` may pass them to kysely, but not compute with them. */
export type Prepare = <Parameters extends object, Row>(
  build: (parameters: Parameters) => Compilable<Row>,
) => Prepared<Parameters, Row>;

class Placeholder {
  constructor(readonly name: string | symbol) {}
}

const PLACEHOLDERS = new Proxy({}, { get: (_, name) => new Placeholder(name) });

export function preparer(database: Database): Prepare {
  return <Parameters extends object, Row>(build: (parameters: Parameters) => Compilable<Row>) => {
    const query: CompiledQuery = build(PLACEHOLDERS as Parameters).compile();
    const statement: Statement<[unknown[]], Row> = database.prepare<[unknown[]], Row>(query.sql);
    const bind = (parameters: Parameters): unknown[] =>
      query.parameters.map((slot) => (slot instanceof Placeholder ? parameters[slot.name as keyof Parameters] : slot));
    return {
      run: (parameters: Parameters) => statement.run(bind(parameters)).changes,
      get: (parameters: Parameters) => orUnavailable(() => statement.get(bind(parameters))),
      all: (parameters: Parameters) => orUnavailable(() => statement.all(bind(parameters))),
    };
  };
}

/** Lets callers tell a store that fails, which is worth another try, from a fault of their own. */
function orUnavailable<Rows>(read: () => Rows): Rows {
  try {
    return read();
  } catch (error) {
    throw new Refusal("unavailable", "STORE_UNAVAILABLE", `The store could not be read: ${messageOf(error)}`);
  }
}
