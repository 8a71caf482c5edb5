import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { it, onTestFinished } from "vitest";
import { expectRepeatsToBeWrittenOut } from "./in-full-suite.js";

it("writes out the members that format 1 wrote once in a row", async () => {
  const db = new Kysely({ dialect: new SqliteDialect({ database: new Sqlite(":memory:") }) });
  onTestFinished(() => db.destroy());
  await expectRepeatsToBeWrittenOut(db, "sqlite");
});
