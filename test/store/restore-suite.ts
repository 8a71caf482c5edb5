/** What every implementation of the store must do with what it keeps for restores. */
import { describe, expect, it } from "vitest";
import { RESTORE_WAKE_KEY } from "../../src/core/ports/restore-store.js";
import { DUE_NOW } from "../../src/core/ports/store.js";
import { commitOf } from "./records.js";

const BIRTH = { secret: "5e", createdMs: 2 ** 41, firstTip: { network: "devnet", hash: "b", height: 1, slot: 2 } };
const HOLD = { cause: "behind", sinceMs: 3, untilSlot: 2 ** 40 };

const foundOf = (hash, height, { address = "ann", purpose = "p" } = {}) => ({
  address,
  mark: { purpose, content: "c", items: [[0, 4]] },
  block: { hash: `block-${height}`, height, slot: height },
  transaction: { hash, feeLovelace: 2n ** 53n + 1n },
});
const pointOf = (address, height, network = "devnet") => ({ network, address, height });

async function change(store, fields) {
  return store.saveRestoreState({ ...(await store.readRestoreState()), ...fields });
}

function adopt(store, runId, hash) {
  const place = { hash, runId, stepIndex: 0, network: "devnet", bodyRow: 1, parents: [], fromHeight: 0 };
  const body = { ...place, settlementDepth: 3, isCurrent: true, mayBeResent: false };
  return store.commit(commitOf(runId, 1, { kind: "execution" }, { bodies: [{ body }] }));
}

/** `create` is as for `describeStore`. */
export function describeRestoreStore(name, create) {
  const open = () => create()();

  describe(`${name}: restores`, () => {
    it("gives back the birth, the hold, points and what was found, after it is opened again", async () => {
      const reopen = create();
      const first = await reopen();
      expect(await first.readRestoreState()).toEqual({ revision: 0 });
      await change(first, { birth: BIRTH, hold: HOLD, wallet: pointOf("ann", 7), found: [foundOf("x", 9)] });
      await first.close();
      const store = await reopen();
      expect(await store.readRestoreState()).toEqual({ revision: 1, birth: BIRTH, hold: HOLD });
      expect(await store.walletPoint("devnet", "ann")).toEqual(pointOf("ann", 7));
      expect(await store.foundFor("p")).toEqual([foundOf("x", 9)]);
    });

    it("stores nothing of a change that was decided on an older revision", async () => {
      const store = await open();
      await change(store, { birth: BIRTH });
      const late = { revision: 0, hold: HOLD, wallet: pointOf("ann", 7), found: [foundOf("x", 9)] };
      await expect(store.saveRestoreState(late)).rejects.toMatchObject({ name: "CommitConflict" });
      expect(await store.readRestoreState()).toEqual({ revision: 1, birth: BIRTH });
      expect([await store.wallets("devnet"), await store.discoveries()]).toEqual([[], []]);
    });

    it("keeps a point for each wallet and network, and moves one without touching the hold", async () => {
      const store = await open();
      await change(store, { birth: BIRTH, hold: HOLD });
      for (const wallet of [pointOf("ann", 1), pointOf("ann", 5), pointOf("bob", 2, "preview")])
        await store.saveRestoreState({ revision: 0, wallet });
      expect(await store.readRestoreState()).toEqual({ revision: 1, birth: BIRTH, hold: HOLD });
      expect([await store.walletPoint("devnet", "ann"), await store.walletPoint("devnet", "bob")]).toEqual([
        pointOf("ann", 5),
        undefined,
      ]);
      expect([await store.wallets("devnet"), await store.wallets("preview")]).toEqual([["ann"], ["bob"]]);
    });

    it("wakes what is held, unless only a point has moved", async () => {
      const store = await open();
      const openedEffects = [{ id: "build", queue: "builds", wakeKey: RESTORE_WAKE_KEY }];
      await store.commit(commitOf("held", 1, {}, { openedEffects }));
      expect([await change(store, { wallet: pointOf("ann", 1) }), await store.queuedEffects("builds", 9)]).toEqual([
        [],
        [],
      ]);
      expect(await change(store, { hold: HOLD })).toEqual(["builds"]);
      expect(await store.queuedEffects("builds", 9)).toMatchObject([{ runId: "held", dueMs: DUE_NOW }]);
    });

    it("knows its own bodies at every wallet, and a found transaction only where it was found", async () => {
      const store = await open();
      await adopt(store, "run", "own");
      await change(store, { found: [foundOf("x", 1)] });
      const strangers = Array.from({ length: 3_000 }, (_, index) => `stranger-${index}`);
      expect(await store.unknownAmong("ann", [...strangers, "own", "x"])).toEqual(strangers);
      expect(await store.unknownAmong("bob", ["own", "x"])).toEqual(["x"]);
      expect(await store.unknownAmong("bob", [])).toEqual([]);
    });

    it("offers what was found for a purpose, oldest first, until a run adopts it", async () => {
      const store = await open();
      const found = [foundOf("late", 10), foundOf("early", 9), foundOf("other", 11, { purpose: "q", address: "bob" })];
      await change(store, { found });
      await change(store, { found });
      expect(await store.foundFor("p")).toEqual([found[1], found[0]]);
      await adopt(store, "one", "early");
      expect([await store.foundFor("p"), await store.hasUnexplained("ann")]).toEqual([[found[0]], true]);
      await adopt(store, "two", "late");
      expect([await store.hasUnexplained("ann"), await store.hasUnexplained("bob")]).toEqual([false, true]);
      expect(await store.discoveries()).toEqual([
        { hash: "early", address: "ann", height: 9, runId: "one", isReleased: false },
        { hash: "late", address: "ann", height: 10, runId: "two", isReleased: false },
        { hash: "other", address: "bob", height: 11, isReleased: false },
      ]);
    });

    it("releases only what has been found so far, and still offers that", async () => {
      const store = await open();
      await change(store, { found: [foundOf("x", 1)] });
      await change(store, { releasesWallets: true });
      await change(store, { found: [foundOf("x", 1)] });
      expect([await store.hasUnexplained("ann"), await store.foundFor("p")]).toEqual([false, [foundOf("x", 1)]]);
      await change(store, { found: [foundOf("y", 2)] });
      expect(await store.hasUnexplained("ann")).toBe(true);
      expect((await store.discoveries()).map(({ isReleased }) => isReleased)).toEqual([true, false]);
    });

    it("keeps its connection's id while nothing befalls the database", async () => {
      const store = await open();
      const id = await store.connectionId();
      await change(store, { birth: BIRTH });
      expect(await store.connectionId()).toBe(id);
    });
  });
}
