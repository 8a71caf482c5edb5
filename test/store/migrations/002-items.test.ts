import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { unpack } from "../../upgrade/stores.js";
import { expectItemsToBeIndexed } from "./items-suite.js";

it("indexes the paid and unpaid items of payouts, and no other history", async () => {
  const db = new Kysely({ dialect: new SqliteDialect({ database: new Sqlite(":memory:") }) });
  onTestFinished(() => db.destroy());
  await expectItemsToBeIndexed(db, "sqlite");
});

it("finds the items of the released store's payouts, by id and by address", async () => {
  const store = await openSqliteStore((await unpack("0.1.0", "waiting", "sqlite")).storePath);
  onTestFinished(() => store.close());
  const [fromRef, address] = ["account://paying", accountAddress("to-paying")];
  for (const wanted of [{ itemIds: ["1"] }, { addresses: [address] }]) {
    const found = await store.items({ fromRef, itemIds: [], addresses: [], ...wanted }, undefined, 9);
    expect(found).toMatchObject([{ index: 0, entry: { id: "1", address } }]);
  }
});
