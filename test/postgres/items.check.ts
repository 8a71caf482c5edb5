import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import { it, onTestFinished } from "vitest";
import { expectItemsToBeIndexed } from "../store/migrations/items-suite.js";
import { newDatabase } from "./databases.js";

it("indexes the paid and unpaid items of payouts, and no other history", async () => {
  const pool = new pg.Pool({ connectionString: await newDatabase() });
  const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
  onTestFinished(() => db.destroy());
  await expectItemsToBeIndexed(db, "postgres");
});
