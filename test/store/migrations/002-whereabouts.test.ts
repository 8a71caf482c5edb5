import { expect, it, onTestFinished } from "vitest";
import { waitTag } from "../../../src/core/tags.js";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { unpack } from "../../upgrade/stores.js";

it("lists what a released store's executions wait for, though an earlier migration rewrote their heads", async () => {
  const store = await openSqliteStore((await unpack("0.1.0", "waiting", "sqlite")).storePath);
  onTestFinished(() => store.close());
  const confirming = await store.listRuns({ whereabouts: [waitTag("CONFIRMATION")] }, Number.MAX_SAFE_INTEGER, 9);
  expect(confirming.map(({ id }) => id).sort()).toEqual([expect.stringMatching(/batch-1$/), "confirming", "parent/3"]);
});
