import { randomUUID } from "node:crypto";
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
