import { expect, it, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../../src/store/location.js";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { commitOf } from "../records.js";

it("keeps its tallies as runs are added, move and are deleted, and not for a refused commit", async () => {
  const store = await openSqliteStore(IN_MEMORY);
  onTestFinished(() => store.close());
  const tallies = async () =>
    (await store.countRuns()).flatMap(({ state, needsAttention, count }) =>
      count === 0 ? [] : [`${count} ${state}${needsAttention ? "!" : ""}`],
    );
  for (const id of ["a", "b", "c"]) await store.commit(commitOf(id, 1, { state: "RUNNING" }));
  await expect(store.commit(commitOf("a", 1, { state: "RUNNING" }))).rejects.toThrow("duplicate");
  await store.commit(commitOf("a", 2, { state: "COMPLETED" }));
  await store.commit(commitOf("b", 2, { state: "COMPLETED" }));
  await store.commit(commitOf("b", 3, { state: "COMPLETED", needsAttention: true }));
  expect(await tallies()).toEqual(["1 COMPLETED", "1 COMPLETED!", "1 RUNNING"]);
  await store.deleteRun("a", { kinds: ["workflow"], beforeMs: Number.MAX_SAFE_INTEGER });
  expect(await tallies()).toEqual(["1 COMPLETED!", "1 RUNNING"]);
});
