import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { SqliteQueryCompiler } from "kysely";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { tempFolder, tempStorePath } from "../../support/runtime.js";
import { CASES } from "../list-plans.js";
import { commitOf, eventsOf } from "../records.js";
import { describeStore } from "../store-suite.js";

async function open(path = tempStorePath()) {
  const store = await openSqliteStore(path);
  onTestFinished(() => store.close());
  return store;
}

/** The store shares its connection with nobody, so this watches it prepare its statements. */
async function openWatched(path) {
  const prepare = vi.spyOn(Sqlite.prototype, "prepare");
  try {
    const store = await open(path);
    await store.listTasks({ claimedBy: "ann" }, 0, 1);
    return { store, database: prepare.mock.contexts[0] };
  } finally {
    prepare.mockRestore();
  }
}

const alter = (path, sql) => new Sqlite(path).exec(sql).close();
const created = async (path) => (await openSqliteStore(path)).close();

describeStore("SQLite", () => {
  const path = tempStorePath();
  return () => open(path);
});

describe("a store file", () => {
  it.each(["new", "existing"])("is private, logs ahead and syncs every commit when it is %s", async (age) => {
    const path = tempStorePath();
    if (age === "existing") await created(path);
    const { store, database } = await openWatched(path);
    await store.commit(commitOf("a", 1));
    const settings = ["journal_mode", "synchronous", "foreign_keys"].map((name) =>
      database.pragma(name, { simple: true }),
    );
    const FULL = 2;
    expect(settings).toEqual(["wal", FULL, 1]);
    expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it.each(["new", "existing"])("takes one opener at a time when it is %s", async (age) => {
    const path = tempStorePath();
    if (age === "existing") await created(path);
    const first = await open(path);
    await expect(open(path)).rejects.toMatchObject({ code: "STORE_IN_USE", message: expect.stringContaining(path) });
    await first.commit(commitOf("a", 1));
    await first.close();
    expect((await (await open(path)).run("a")).record.id).toBe("a");
  });

  it.each([
    [
      "a newer release's",
      "STORE_NEWER",
      (path) => created(path).then(() => alter(path, "insert into sideflow_migrations values ('999-later', '')")),
    ],
    ["another program's", "STORE_FOREIGN", (path) => alter(path, "create table accounts (id)")],
    ["no database", "STORE_DAMAGED", (path) => writeFileSync(path, "notes\n".repeat(1000))],
    ["cut short", "STORE_DAMAGED", (path) => created(path).then(() => truncateSync(path, 8192))],
  ])("is refused untouched if it is %s", async (_, code, make) => {
    const path = tempStorePath();
    await make(path);
    const before = readFileSync(path);
    await expect(open(path)).rejects.toMatchObject({ code });
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it("is refused by name if its folder is missing", async () => {
    const path = join(tempFolder(), "missing", "store.db");
    await expect(open(path)).rejects.toMatchObject({
      code: "STORE_UNAVAILABLE",
      message: expect.stringContaining(path),
    });
  });

  it("stores nothing of a group that does not fit on the disk, and goes on once there is room", async () => {
    const { store, database } = await openWatched();
    database.pragma(`max_page_count = ${database.pragma("page_count", { simple: true })}`);
    const commits = [commitOf("a", 1), commitOf("b", 1, {}, { events: eventsOf("b", 1, 1000) })];
    const results = await Promise.allSettled(commits.map((commit) => store.commit(commit)));
    expect(results.map(({ reason }) => reason?.code)).toEqual(["STORE_UNAVAILABLE", "STORE_UNAVAILABLE"]);
    expect(await store.listRuns({}, 9, 9)).toEqual([]);
    database.pragma("max_page_count = 100000");
    for (const commit of commits) await store.commit(commit);
    expect(await store.listRuns({}, 9, 9)).toHaveLength(2);
  });

  it("fails only the commit whose state cannot be encoded", async () => {
    const store = await open();
    const commits = [commitOf("a", 1, {}, { head: Number.NaN }), commitOf("b", 1)];
    const results = await Promise.allSettled(commits.map((commit) => store.commit(commit)));
    expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });
});

it("answers its queries from indexes, without scanning a table or sorting", async () => {
  // A migration runs once and may scan, so the store that is watched has been opened before.
  const path = tempStorePath();
  await (await open(path)).close();
  const compile = vi.spyOn(SqliteQueryCompiler.prototype, "compileQuery");
  onTestFinished(() => compile.mockRestore());
  const { database } = await openWatched(path);
  const queries = compile.mock.results
    .map(({ value }) => value.sql)
    .filter((sql) => /^(select|update|delete|with recursive)/.test(sql) && !/sqlite_master|migrations/.test(sql));
  const planOf = (sql) => database.prepare(`explain query plan ${sql}`).all(Array(sql.split("?").length - 1).fill(1));
  const plans = queries.map((sql) => ({
    sql,
    plan: planOf(sql)
      .map(({ detail }) => detail)
      // A run's family is no table, and the tallies have one row for each kind and state.
      .filter((detail) => !/^SCAN (family|parent|run_counts)$/.test(detail))
      // A queue's runs are counted among a limited number of effects, which were found in an index.
      .filter((detail) => !(/limit \?\) as "found"$/.test(sql) && /^SCAN found$|count\(DISTINCT\)/.test(detail)))
      // Items that were found in an index, under several ids or addresses, must be merged.
      .filter((detail) => !(/"payer" = /.test(sql) && /TEMP B-TREE/.test(detail)))
      .join("; "),
  }));
  // Taking the last row of a table shows as a scan.
  const isExempt = (sql) => /^select "position" from "\w+" order by "position" desc limit/.test(sql);
  expect(plans.filter(({ sql, plan }) => /SCAN|TEMP B-TREE|AUTOMATIC/.test(plan) && !isExempt(sql))).toEqual([]);

  // The tests of lists look at their plans.
  const indexes = database
    .prepare("select name from sqlite_master where type = 'index' and sql is not null")
    .pluck()
    .all()
    .filter((name) => !CASES.some(([, , index]) => index === name));
  expect(indexes.filter((name) => !plans.some(({ plan }) => plan.includes(`INDEX ${name} `)))).toEqual([]);
});
