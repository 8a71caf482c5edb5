import { Kysely, SqliteDialect } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../../src/store/location.js";
import { up } from "../../../src/store/migrations/002-treasury-payees.js";
import { openSqliteDatabase } from "../../../src/store/sqlite/open.js";
import { booksStore } from "../../../src/store/tables/books.js";
import { depositStore } from "../../../src/store/tables/deposits.js";
import { holdStore } from "../../../src/store/tables/holds.js";
import { oneStep } from "../../runtime/execution/world.js";
import { items, openWorld } from "../../runtime/payout/world.js";

async function open(path) {
  const database = await openSqliteDatabase(path);
  onTestFinished(() => database.close());
  return { database, db: new Kysely({ dialect: new SqliteDialect({ database }) }) };
}

it("finds payments, watchers and credits through indexes", async () => {
  const { database, db } = await open(IN_MEMORY);
  let plan = "";
  async function read({ sql, parameters }) {
    const steps = database.prepare(`explain query plan ${sql}`).all(parameters);
    plan = steps.map(({ detail }) => detail).join("\n");
    return [];
  }
  const store = { ...booksStore({ db, read }), ...holdStore({ db, read }), ...depositStore({ db, read }) };
  for (const [ask, search] of [
    [() => store.itemsWith("id", "x", 9), "items_by_id (key=?"],
    [() => store.itemsWith("address", "x", 9), "items_by_address (address=?"],
    [() => store.itemsPaidIn("x"), "items_by_transaction (tx_hash=?"],
    [() => store.payeesAt("x", 9), "payees_by_address (payee=?"],
    [() => store.payeesIn("x"), "(body_hash=?"],
    [() => store.holdsOn("s", ["x"]), "(scope=? AND key=?"],
    [() => store.holdsOn("s", ["x", "y"]), "(scope=? AND key=?"],
    [() => store.holdsBetween("s", "a", "b", 9), "(scope=? AND key>? AND key<?"],
    [() => store.heldKeys("s", 9), "COVERING INDEX"],
    [() => store.lookBacks(0, 9), "look_backs_by_height"],
  ]) {
    await ask();
    expect(plan, String(ask)).toContain(search);
    expect(plan, String(ask)).not.toContain("SCAN");
  }
});

it("indexes the payees of the TxFlows that a store already has, as it does those of new ones", async () => {
  const world = await openWorld({ onDisk: true });
  await world.engine.executions.start({ source: { document: oneStep() }, bindings: new Map() });
  await world.finish(await world.pay(items(2)));
  world.engine.stop();
  await world.process.kill();
  const { database, db } = await open(world.path);
  const payees = () => database.prepare("select * from payees").all();
  const written = payees();
  database.exec("drop table payees");
  // When this migration runs, history is still keyed by the run's id.
  database.exec(`create temp view history as
    select runs.id as run_id, entry_index, entry from main.history join runs on position = run_position`);
  await up(db, "sqlite");
  expect([payees(), written.length]).toEqual([written, 1]);
});
