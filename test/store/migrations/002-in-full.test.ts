import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { unpack } from "../../upgrade/stores.js";
import { expectRepeatsToBeWrittenOut } from "./in-full-suite.js";

it("writes out the members that format 1 wrote once in a row", async () => {
  const db = new Kysely({ dialect: new SqliteDialect({ database: new Sqlite(":memory:") }) });
  onTestFinished(() => db.destroy());
  await expectRepeatsToBeWrittenOut(db, "sqlite");
});

it("opens a released store with a head whose repeats, written out, would be too long for any text", async () => {
  const { storePath } = await unpack("0.1.0", "waiting", "sqlite");
  const order = `{"text":"${"x".repeat(4_000_000)}"}`;
  const inputs = Array.from({ length: 200 }, (_, branch) => ({ $json: branch + 2 }));
  const repeats = '\n[{"order":null},["order",0,"order"]]'.repeat(inputs.length);
  const released = new Sqlite(storePath);
  released
    .prepare("update runs set head = ? where id = 'parent'")
    .run(`${JSON.stringify({ inputs })}\n{"order":${order}}${repeats}`);
  released.close();
  const store = await openSqliteStore(storePath);
  onTestFinished(() => store.close());
  const { head } = await store.run("parent");
  expect(head.inputs.map((each) => each.get("order").get("text").length)).toEqual(Array(200).fill(4_000_000));
});
