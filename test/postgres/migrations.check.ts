import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import { it, onTestFinished } from "vitest";
import { expectRepeatsToBeWrittenOut } from "../store/migrations/in-full-suite.js";
import { expectItemsToBeIndexed } from "../store/migrations/items-suite.js";
import { newDatabase } from "./databases.js";

it.each([
  ["indexes the paid and unpaid items of payouts, and no other history", expectItemsToBeIndexed],
  ["writes out the members that format 1 wrote once in a row", expectRepeatsToBeWrittenOut],
])("%s", async (_, check) => {
  const pool = new pg.Pool({ connectionString: await newDatabase() });
  const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
  onTestFinished(() => db.destroy());
  await check(db, "postgres");
});
