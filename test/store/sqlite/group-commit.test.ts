import Sqlite from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import { executor } from "../../../src/store/sqlite/execute.js";
import { GroupCommit, LARGEST_GROUP } from "../../../src/store/sqlite/group-commit.js";
import { only } from "../../../src/store/statements.js";

const BURST = 2 * LARGEST_GROUP + 1;

function burstOfWrites() {
  const database = new Sqlite(":memory:").exec("create table numbers (number)");
  onTestFinished(() => database.close());
  const group = new GroupCommit(database, executor(database));
  const numbers = Array.from({ length: BURST }, (_, number) => number);
  const writes = numbers.map((number) =>
    group.add(only({ sql: "insert into numbers values (?)", parameters: [number] })),
  );
  return { group, numbers, writes, stored: () => database.prepare("select number from numbers").pluck().all() };
}

it("answers the first group of a burst before it stores the next, and keeps their order", async () => {
  const { numbers, writes, stored } = burstOfWrites();
  await writes[0];
  expect(stored()).toHaveLength(LARGEST_GROUP);
  await Promise.all(writes);
  expect(stored()).toEqual(numbers);
});

it("stores the whole of a burst when it is flushed", () => {
  const { group, numbers, stored } = burstOfWrites();
  group.flush();
  expect(stored()).toEqual(numbers);
});
