import { closeSync, openSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { messageOf, Refusal } from "../../core/errors.js";
import type { Store } from "../../core/ports/store.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import { IN_MEMORY } from "../location.js";
import { checkFormat, migrate } from "../migrate.js";
import type { Tables } from "../schema.js";
import { type Connection, unavailable } from "../statements.js";
import { sharedParts } from "../tables/all.js";
import { propertyStore } from "../tables/properties.js";
import { backupStore } from "./backup.js";
import { commitStore } from "./commit.js";
import { executor } from "./execute.js";
import { GroupCommit } from "./group-commit.js";
import { publishStore } from "./publish.js";

/** Opens the store at `path`, creating it if need be, and keeps every other process out until it is closed. */
export async function openSqliteStore(path: string): Promise<Store & Upkeep> {
  return storeOn(await openSqliteDatabase(path));
}

interface OpenOptions {
  /** What errors call the file. */
  readonly name?: string;
  readonly mayBeRetired?: boolean;
  /** Reads the whole file first, and refuses it if it is damaged anywhere or holds no store yet. */
  readonly mustBeSound?: boolean;
  /** Only checks the format, and writes nothing. */
  readonly keepsFormat?: boolean;
}

/** The same, for a caller that wants the connection itself. It is migrated to the latest format. */
export async function openSqliteDatabase(path: string, options: OpenOptions = {}): Promise<Sqlite.Database> {
  let database: Sqlite.Database | undefined;
  try {
    // SQLite gives its log file the mode of this one.
    if (path !== IN_MEMORY) createPrivately(path);
    database = new Sqlite(path, { timeout: 0 });
    database.pragma("locking_mode = EXCLUSIVE");
    if (options.mustBeSound) requireSound(database);
    await checkFormat(kyselyOn(database), "sqlite");
    if (options.keepsFormat) return database;
    await makeReady(database);
    const retired = retirementOf(database);
    if (retired && !options.mayBeRetired) throw retiredRefusal(retired);
    return database;
  } catch (error) {
    database?.close();
    const [code, reason] = explain(error);
    throw new Refusal("unavailable", code, `Cannot open the store ${options.name ?? path}: ${reason}`);
  }
}

/** Keeps every sidecar from serving the store again, because another copy has taken its place. */
export function retire(database: Sqlite.Database, reason: string): void {
  database.prepare("insert or replace into properties values ('retired', ?)").run(reason);
}

export function retirementOf(database: Sqlite.Database): string | undefined {
  return database.prepare<[], string>("select value from properties where name = 'retired'").pluck().get();
}

export function retiredRefusal(reason: string): Refusal {
  const message = `it is retired, since ${reason}. Both copies would pay. If the other is lost, use sideflow restore`;
  return new Refusal("wrong-state", "STORE_RETIRED", message);
}

function requireSound(database: Sqlite.Database): void {
  const verdict = String(database.pragma("integrity_check(1)", { simple: true }));
  if (verdict !== "ok") throw new Sqlite.SqliteError(verdict.replaceAll("\n", " "), "SQLITE_CORRUPT");
  if (!database.prepare("select 1 from sqlite_schema").get())
    throw new Sqlite.SqliteError("it has no table", "SQLITE_NOTADB");
}

function explain(error: unknown): [code: string, reason: string] {
  if (error instanceof Refusal) return [error.code, error.message];
  switch (error instanceof Sqlite.SqliteError && error.code) {
    case "SQLITE_BUSY":
      return ["STORE_IN_USE", "another process is using it, and one file takes one sidecar"];
    case "SQLITE_NOTADB":
    case "SQLITE_CORRUPT":
      return [
        "STORE_DAMAGED",
        `it is damaged, or is no store (${messageOf(error)}); check the path, or restore a backup`,
      ];
    default:
      return ["STORE_UNAVAILABLE", messageOf(error)];
  }
}

function createPrivately(path: string): void {
  try {
    // Only a new file is opened, because closing any descriptor of a file drops the process's locks on it.
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function kyselyOn(database: Sqlite.Database): Kysely<Tables> {
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
}

async function makeReady(database: Sqlite.Database): Promise<void> {
  database.pragma("journal_mode = WAL");
  // better-sqlite3 drops to NORMAL in WAL mode, under which a power cut can undo a commit.
  database.pragma("synchronous = FULL");
  // A busy page is copied back once per checkpoint however often it was written, so fewer checkpoints copy less.
  database.pragma("wal_autocheckpoint = 8000");
  // A commit that splits a page looks through the whole cache, and the system caches the file as well.
  database.pragma("cache_size = -4000");
  // Otherwise each statement that could fail halfway keeps its undo log in a temporary file.
  database.pragma("temp_store = MEMORY");
  database.exec("begin exclusive");
  await migrate(kyselyOn(database), "sqlite");
  database.exec("commit");
}

export function storeOn(database: Sqlite.Database): Store & Upkeep {
  const execute = executor(database);
  const group = new GroupCommit(database, execute);
  const connection: Connection = {
    db: kyselyOn(database),
    async read(statement) {
      try {
        return execute(statement).rows;
      } catch (error) {
        throw unavailable("be read", error);
      }
    },
    async lastSettled(table) {
      const newest = { sql: `select max(position) as position from ${table}`, parameters: [] };
      return (await connection.read<{ position: number | null }>(newest))[0]?.position ?? 0;
    },
    write: (steps) => group.add(steps),
  };
  return {
    ...sharedParts(connection),
    ...commitStore(connection),
    ...publishStore(connection),
    ...propertyStore(connection),
    ...backupStore(database),
    // The file is locked for as long as it is open.
    connectionId: async () => "",
    onWriteFailure(listener) {
      group.onFailure = listener;
    },
    async close() {
      group.flush();
      database.close();
    },
  };
}
