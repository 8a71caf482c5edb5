/** A look at a database that takes no lock and migrates nothing. */
import { Kysely, PostgresDialect, sql } from "kysely";
import { checkFormat } from "../migrate.js";
import { POSTGRES_SCHEMA, type Tables } from "../schema.js";
import { disagreement, type SharedSettings } from "./agreement.js";
import { createPool } from "./pool.js";
import { cannotOpen } from "./schema-lock.js";

export interface DatabaseReport {
  /** Each says what to mend. */
  readonly faults: readonly string[];
  readonly isNew: boolean;
  readonly hasOnlyAsynchronousStandbys: boolean;
  readonly clockAheadMs: number;
  readonly network?: string;
}

/** Each condition, with what it means. */
const FAULTS = {
  "current_setting('server_encoding') != 'UTF8'": "The database's encoding must be UTF8",
  "current_setting('transaction_isolation') != 'read committed'": "Set default_transaction_isolation to read committed",
  "current_setting('transaction_read_only') = 'on'": "The server is a replica, or is read-only. Name the primary",
  "current_setting('fsync') = 'off'": "A power cut would lose what was paid. Turn fsync on",
  [`not coalesce(has_schema_privilege(to_regnamespace('${POSTGRES_SCHEMA}'), 'create'),
    has_database_privilege(current_database(), 'create'))`]: `Let the role create a schema, or own the one named ${POSTGRES_SCHEMA}`,
};

const SERVER = `select array[${Object.keys(FAULTS)}] as "isFaulty",
  to_regclass('${POSTGRES_SCHEMA}.runs') is null as "isNew",
  to_regclass('${POSTGRES_SCHEMA}.properties') is not null as "isCurrent",
  current_setting('synchronous_standby_names') = '' and exists (select from pg_stat_replication) as "isAsynchronous",
  (extract(epoch from clock_timestamp()) * 1000)::bigint as "nowMs"`;

const STORE = `select ${POSTGRES_SCHEMA}.objector_2('', $1, $2) as peer,
  (select value from ${POSTGRES_SCHEMA}.properties
    where name = 'network' and exists (select from ${POSTGRES_SCHEMA}.runs)) as network`;

type Server = Record<"isNew" | "isCurrent" | "isAsynchronous", boolean> & { isFaulty: boolean[]; nowMs: number };

export async function inspectDatabase(url: string, settings: SharedSettings): Promise<DatabaseReport> {
  const pool = createPool(url, 1);
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    await db.transaction().execute(async (reading) => {
      await sql`set local search_path = ${sql.id(POSTGRES_SCHEMA)}`.execute(reading);
      await checkFormat(reading, "postgres");
    });
    const server = (await pool.query(SERVER)).rows[0] as Server;
    const clockAheadMs = server.nowMs - Date.now();
    const faults = Object.values(FAULTS).filter((_, index) => server.isFaulty[index]);
    const report = { faults, clockAheadMs, isNew: server.isNew, hasOnlyAsynchronousStandbys: server.isAsynchronous };
    if (!server.isCurrent) return report;
    const { rows } = await pool.query(STORE, [settings.version, settings.digests]);
    const { peer, network } = rows[0];
    if (peer) faults.push(`It would be refused, since ${disagreement(settings, peer).message}`);
    return { ...report, network: network ?? undefined };
  } catch (error) {
    throw cannotOpen(url, error);
  } finally {
    await pool.end();
  }
}
