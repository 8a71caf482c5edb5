import { Kysely, SqliteDialect } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../../src/store/location.js";
import { openSqliteDatabase, openSqliteStore, storeOn } from "../../../src/store/sqlite/open.js";
import { listStore } from "../../../src/store/tables/lists.js";
import { CASES, fill, MOST_STATEMENTS, RUNS } from "../list-plans.js";
import { describeLists } from "../list-suite.js";
import { commitOf } from "../records.js";

describeLists("SQLite", async () => {
  const store = await openSqliteStore(IN_MEMORY);
  onTestFinished(() => store.close());
  return store;
});

async function openDatabase() {
  const database = await openSqliteDatabase(IN_MEMORY);
  onTestFinished(() => database.close());
  return database;
}

it("serves each filter from its index, in a few statements, and scans no table of runs", async () => {
  const database = await openDatabase();
  database.exec(
    fill(`(with recursive up(n) as (select 1 union all select n + 1 from up where n < ${RUNS}) select n from up)`),
  );
  for (const [filter, found, index] of CASES) {
    for (const order of ["newestFirst", "oldestFirst"]) {
      const plans = [];
      const read = async ({ sql, parameters }) => {
        plans.push(database.prepare(`explain query plan ${sql}`).all(parameters));
        return database.prepare(sql).all(parameters);
      };
      const lists = listStore({ db: new Kysely({ dialect: new SqliteDialect({ database }) }), read });
      const what = `${JSON.stringify(filter)} ${order}`;
      expect(await lists.listRuns(filter, Number.MAX_SAFE_INTEGER, 100, order), what).toHaveLength(found);
      expect(plans.length, what).toBeLessThanOrEqual(MOST_STATEMENTS);
      const steps = plans.flat().map(({ detail }) => detail);
      expect(steps.join("\n"), what).toContain(index);
      expect(
        steps.filter((step) => /^SCAN (runs|run_tags)\b/.test(step)),
        what,
      ).toEqual([]);
      if (index !== "run_spans") expect(steps.join("\n"), what).not.toMatch(/PRIMARY KEY \(rowid[<>]/);
    }
  }
});

it("keeps no tag of a run that retention has deleted", async () => {
  const database = await openDatabase();
  const store = storeOn(database);
  const tagged = { state: "FAILED", labels: ["a=1"], whereabouts: ["@node"] };
  for (const id of ["old", "kept"]) await store.commit(commitOf(id, 1, tagged, { addedTags: ["a=1", "@node"] }));
  expect(await store.deleteRun("old", { beforeMs: 100, rollbackDepth: 10 })).toBe(true);
  expect(database.prepare("select position from run_tags").pluck().all()).toEqual([2, 2]);
});
