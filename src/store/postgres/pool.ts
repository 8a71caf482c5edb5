import pg from "pg";
import { Refusal } from "../../core/errors.js";

export const CONNECT_TIMEOUT_MS = 5_000;
/** Ends a read on a connection that has gone silent. */
const READ_TIMEOUT_MS = 30_000;

/** SQLSTATE classes that blame the statement and not the server: its data, a constraint, a size limit. */
const FAULTS_OF_STATEMENT = /^(22|23|54)/;

export function clientConfig(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // The store's integers are positions, counts and times, which all fit.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const timeouts = {
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  return { connectionString: url, fallback_application_name: "sideflow", types, ...timeouts };
}

export function createPool(url: string, connections: number, { pipeline = false } = {}): pg.Pool {
  const pool = new pg.Pool({ ...clientConfig(url), max: connections, query_timeout: READ_TIMEOUT_MS, pipeline });
  // A connection that breaks is dropped from the pool, and fails the statement that it has, if any.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/** Says so if trying again cannot help. */
export function refusalOfValue(error: unknown): Refusal | undefined {
  if (!(error instanceof pg.DatabaseError && FAULTS_OF_STATEMENT.test(error.code ?? ""))) return undefined;
  const message = `PostgreSQL refused a value (${error.message}). Ids and names must be short, and have no NUL`;
  return new Refusal("invalid", "STORE_VALUE_REFUSED", message);
}

/** The statement met another transaction: it waited too long, or in a circle. The first can pass for a cancelled query. */
export function isContention(error: unknown): boolean {
  return error instanceof pg.DatabaseError && ["55P03", "40P01", "57014"].includes(error.code ?? "");
}

/** Leaves out the password and the parameters, which may hold another, and all else if it is unclear where those end. */
export function withoutSecrets(url: string): string {
  const [, scheme, place] = /^(\w+:\/\/)(?:[^/?#]*@)?([^@?#]*)(?:\?[^@]*)?$/.exec(url) ?? [];
  return scheme ? scheme + place : "in PostgreSQL";
}
