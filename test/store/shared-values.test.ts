import { expect, it, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../src/store/location.js";
import { encodeCommit } from "../../src/store/rows.js";
import { openSqliteDatabase, storeOn } from "../../src/store/sqlite/open.js";
import { commitOf } from "./records.js";
import { largeContext } from "./shared-values-suite.js";

const stepOf = (revision, context, state = "WAITING") =>
  commitOf(
    "a",
    revision,
    { state },
    { head: { context }, history: [{ index: revision - 1, entry: { input: context } }] },
  );

async function open() {
  const database = await openSqliteDatabase(IN_MEMORY);
  const store = storeOn(database);
  onTestFinished(() => store.close());
  const texts = "select text from run_values union all select head from runs union all select entry from history";
  return { store, database, copies: () => database.prepare(texts).pluck().all().join().split('"price"').length - 1 };
}

it("stores a value once for its run, even if it leaves the head and comes back, and deletes it with the run", async () => {
  const { store, copies } = await open();
  let footprint: unknown;
  for (const [index, context] of [largeContext(), largeContext(), new Map(), largeContext()].entries())
    ({ footprint } = await store.commit(stepOf(index + 1, context, "COMPLETED"), footprint));
  expect(copies()).toBe(1);
  await store.deleteRun("a", { beforeMs: 100, rollbackDepth: 10 });
  expect(copies()).toBe(0);
});

it("sends the store no value again for a run that was read from it", async () => {
  const { store } = await open();
  await store.commit(stepOf(1, largeContext()));
  const { head, footprint } = await store.run("a");
  expect(JSON.stringify(encodeCommit(stepOf(2, head.context), footprint).rows).length).toBeLessThan(2_000);
});

it("does not take a run whose value is lost for one that was deleted", async () => {
  const { store, database } = await open();
  await store.commit(stepOf(1, largeContext()));
  database.exec("delete from run_values where text like '[%'");
  await expect(store.run("a")).rejects.toThrow("lost a value of run a");
  await expect(store.history("a", 0, 9)).rejects.toThrow("lost a value of run a");
});
