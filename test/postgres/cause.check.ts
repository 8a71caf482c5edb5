import { expect, test } from "vitest";
import { DUE_NOW } from "../../src/core/ports/store.js";
import { commitOf } from "../store/records.js";
import { join, newDatabase } from "./databases.js";

test("an effect that one sidecar has claimed causes no commit of another", async () => {
  const url = await newDatabase();
  const [former, claimant] = [await join(url), await join(url)];
  const caused = (revision) => commitOf("batch", revision, {}, { cause: { runId: "payout", effectId: "e" } });
  await former.store.commit(commitOf("payout", 1, {}, { openedEffects: [{ id: "e", queue: "q", dueMs: DUE_NOW }] }));
  await former.store.commit(caused(1));
  await former.peers.release({ runId: "payout", id: "e" }, true);
  expect((await claimant.peers.claim("q", 1, 1)).effects).toHaveLength(1);

  await expect(former.store.commit(caused(2))).rejects.toMatchObject({ name: "CommitConflict", reason: "closed" });
  await claimant.store.commit(caused(2));
});
