import { type Kysely, Migrator, sql } from "kysely";
import { Refusal } from "../core/errors.js";
import * as initial from "./migrations/001-initial.js";
import * as inFull from "./migrations/002-in-full.js";
import * as items from "./migrations/002-items.js";
import * as ledger from "./migrations/002-ledger.js";
import * as terms from "./migrations/002-ledger-terms.js";
import * as lists from "./migrations/002-lists.js";
import * as restores from "./migrations/002-restores.js";
import * as treasury from "./migrations/002-treasury.js";
import * as payees from "./migrations/002-treasury-payees.js";
import * as turns from "./migrations/002-turns.js";
import * as versions from "./migrations/002-versions.js";
import * as watchers from "./migrations/002-watchers.js";
import * as whoRegistered from "./migrations/002-who-registered.js";
import * as writers from "./migrations/002-writers.js";
import * as writtenOnce from "./migrations/002-written-once.js";
import { type DialectName, POSTGRES_SCHEMA, type Tables } from "./schema.js";

interface Migration {
  up(db: Kysely<unknown>, dialect: DialectName): Promise<void>;
}

/** Append only: a store that has run a migration never runs it again. They run in the order of their names. */
const MIGRATIONS: Record<string, Migration> = {
  "001-initial": initial,
  "002-in-full": inFull,
  "002-ledger": ledger,
  "002-ledger-items": items,
  "002-ledger-restores": restores,
  "002-ledger-terms": terms,
  "002-ledger-turns": turns,
  "002-treasury": treasury,
  "002-treasury-lists": lists,
  "002-treasury-payees": payees,
  "002-watchers": watchers,
  "002-versions": versions,
  "002-who-registered": whoRegistered,
  "002-writers": writers,
  "002-written-once": writtenOnce,
};
const MIGRATION_TABLE = "sideflow_migrations";
const SCHEMAS = { sqlite: undefined, postgres: POSTGRES_SCHEMA };

/** Refuses a database that a newer release or another program has written. It only reads. */
export async function checkFormat(db: Kysely<Tables>, dialect: DialectName): Promise<void> {
  const tables = (await db.introspection.getTables()).filter(({ schema }) => schema === SCHEMAS[dialect]);
  if (tables.length === 0) return;
  if (!tables.some(({ name }) => name === MIGRATION_TABLE)) {
    throw new Refusal("wrong-state", "STORE_FOREIGN", "it is a database of some other program");
  }
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(MIGRATION_TABLE)}`.execute(db);
  const unknown = rows.find(({ name }) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown) {
    const reason = `a newer Sideflow wrote it (format ${unknown.name}); run that version or a later one`;
    throw new Refusal("wrong-state", "STORE_NEWER", reason);
  }
}

/** Call it within a transaction that keeps other sidecars out, so that a crash or a rival never meets half a schema. */
export async function migrate(db: Kysely<Tables>, dialect: DialectName): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, { up }]) => [
    name,
    { up: (connection: Kysely<unknown>) => up(connection, dialect) },
  ]);
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
    disableTransactions: true,
    migrationTableSchema: SCHEMAS[dialect],
    migrationTableName: MIGRATION_TABLE,
    migrationLockTableName: `${MIGRATION_TABLE}_lock`,
  });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
