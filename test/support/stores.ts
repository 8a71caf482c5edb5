import { randomUUID } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { inject, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../src/store/location.js";
import { openSqliteStore } from "../../src/store/sqlite/open.js";

const HOUR_MS = 3_600_000;
/** By the path that each stands for. */
const databases = new Map();

/** Gives `sqlitePath` or, in a run of the tests that has a PostgreSQL server, the URL of a new database there. */
export async function testStore(sqlitePath) {
  return inject("postgresUrl") ? (await import("../postgres/databases.js")).newDatabase() : sqlitePath;
}

/** Opens the store at `sqlitePath` or, in a run of the tests that has a PostgreSQL server, a database in its place. */
export async function openTestStore(sqlitePath) {
  if (!inject("postgresUrl")) return { store: await openSqliteStore(sqlitePath) };
  const { emptiedDatabase } = await import("../postgres/databases.js");
  const { openPostgresStore } = await import("../../src/store/postgres/open.js");
  const url = databases.get(sqlitePath) ?? (await emptiedDatabase());
  if (sqlitePath !== IN_MEMORY) databases.set(sqlitePath, url);
  onTestFinished(() => void databases.delete(sqlitePath));
  return openPostgresStore(url, { sidecarId: randomUUID(), leaseMs: HOUR_MS });
}

/** Where a sidecar finds a store of `openTestStore`. */
export const locationOf = (sqlitePath) => databases.get(sqlitePath) ?? sqlitePath;

/** Whether a store of `openTestStore` has this text anywhere. */
export async function testStoreHas(sqlitePath, text) {
  const [url, folder] = [databases.get(sqlitePath), dirname(sqlitePath)];
  if (url) return (await (await import("../postgres/databases.js")).tablesWith(url, text)).length > 0;
  return readdirSync(folder).some((file) => readFileSync(join(folder, file)).includes(text));
}

/** Copies a closed store of `openTestStore` to a file of the same name in another folder. */
export async function copyTestStore(fromPath, toPath) {
  cpSync(dirname(fromPath), dirname(toPath), { recursive: true });
  const copyOf = databases.get(fromPath);
  if (copyOf) databases.set(toPath, await (await import("../postgres/databases.js")).newDatabase({ copyOf }));
}

/** Gives the rows of a statement with one `?` at most, on a closed store of `openTestStore`. */
export async function queryTestStore(sqlitePath, sql, parameters = []) {
  const url = databases.get(sqlitePath);
  if (url) {
    const { query } = await import("../postgres/databases.js");
    return query(`${url}&options=-csearch_path=sideflow`, sql.replace("?", "$1"), parameters);
  }
  const database = new Sqlite(sqlitePath);
  try {
    const statement = database.prepare(sql);
    return statement.reader ? statement.all(parameters) : void statement.run(parameters);
  } finally {
    database.close();
  }
}
