import { inject } from "vitest";

/** Gives `sqlitePath` or, in a run of the tests that has a PostgreSQL server, the URL of a new database there. */
export async function testStore(sqlitePath) {
  return inject("postgresUrl") ? (await import("../postgres/databases.js")).newDatabase() : sqlitePath;
}
