import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { messageOf, Refusal } from "../../core/errors.js";
import { checkFormat, migrate } from "../migrate.js";
import { TAKE_WRITE_LOCK } from "../migrations/001-postgres-lock.js";
import { POSTGRES_SCHEMA, type Tables } from "../schema.js";
import { FUNCTIONS } from "./functions/all.js";
import { clientConfig, withoutSecrets } from "./pool.js";

/**
 * Brings the schema up to date and then runs `work`, all in one transaction during which no sidecar can join. So many
 * can start at once, and those that are running go on writing.
 */
export async function withSchema<Result>(url: string, work: (db: Kysely<Tables>) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(clientConfig(url)).on("error", () => {});
  try {
    await client.connect();
    // The timeout frees the lock if this process freezes.
    await client.query(`begin isolation level read committed;
      set local search_path = ${POSTGRES_SCHEMA};
      set local idle_in_transaction_session_timeout = '10s';
      do $$ ${TAKE_WRITE_LOCK} $$`);
    const { rows } = await client.query("show server_encoding");
    if (rows[0].server_encoding !== "UTF8")
      throw new Error(`its encoding is ${rows[0].server_encoding}, and must be UTF8`);
    const connection = Object.assign(client, { release() {} });
    const db = new Kysely<Tables>({
      dialect: new PostgresDialect({ pool: { connect: async () => connection, end: async () => {} } }),
    });
    await checkFormat(db, "postgres");
    await migrate(db, "postgres");
    await client.query(FUNCTIONS);
    const result = await work(db);
    await client.query("commit");
    return result;
  } finally {
    await client.end();
  }
}

/** For work within `withSchema` that must have the store to itself. */
export async function requireNoSidecar(db: Kysely<Tables>): Promise<void> {
  const { rows } = await sql`select from sidecars where expires_at > clock_timestamp()`.execute(db);
  if (rows.length > 0)
    throw new Refusal("wrong-state", "STORE_IN_USE", "a sidecar is using that database; stop it first");
}

export function cannotOpen(url: string, error: unknown): Refusal {
  const code = error instanceof Refusal ? error.code : "STORE_UNAVAILABLE";
  // Node gives one error for each address of a name, and none of its own.
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  return new Refusal("unavailable", code, `Cannot open the store ${withoutSecrets(url)}: ${reason}`);
}
