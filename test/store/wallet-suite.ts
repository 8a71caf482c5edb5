/** What every implementation of the store must do for wallets' rules and for the payment queue. */
import { describe, expect, it } from "vitest";
import { OPEN_ENDED } from "../../src/core/chain/charge.js";
import { FOR_GOOD } from "../../src/core/run.js";
import { commitOf, payoutOf } from "./records.js";

const EXPIRY = { beforeMs: 100, rollbackDepth: 0 };
const ENDED = { kind: "execution", state: "COMPLETED" };
const keysOf = (rows) => rows.map(({ key }) => key).sort();

export const chargeOf = (key, serial, fields) => ({
  wallet: "w",
  serial,
  key,
  purpose: key,
  amounts: [{ unit: "lovelace", quantity: 2n ** 53n + 1n }],
  untilMs: OPEN_ENDED,
  ...fields,
});

export const holdOf = (scope, key, exclusive = false) => ({ scope, key, exclusive });

export const foundOf = (hash, height, payments) => ({
  address: "ann",
  mark: { purpose: "p", content: "c", payments },
  block: { hash: `block-${height}`, height, slot: height },
  transaction: { hash },
});

/** `create` is as for `describeStore`. */
export function describeWalletStore(name, create) {
  const open = () => create()();

  describe(`${name}: wallets`, () => {
    it("keeps a reference's first pin", async () => {
      const store = await open();
      for (const address of ["first", "second"]) await store.savePin("ref", address);
      expect([await store.pin("ref"), await store.pin("other")]).toEqual(["first", undefined]);
    });

    it("gives a wallet's charges until their ends, which may move either way", async () => {
      const store = await open();
      const [first, second] = [chargeOf("x", 1, { under: "share" }), chargeOf("y", 2)];
      await store.commit(commitOf("a", 1, {}, { charges: [first, chargeOf("x", 1, { wallet: "other" })] }));
      await store.commit(commitOf("a", 2, {}, { charges: [second], chargeEnds: [{ key: "x", untilMs: 50 }] }));
      expect(await store.chargesOn("w", 50)).toEqual({ lastSerial: 2, charges: [second] });
      expect((await store.chargesOn("other", 49)).charges).toMatchObject([{ untilMs: 50 }]);
      await store.commit(commitOf("a", 3, {}, { chargeEnds: [{ key: "x", untilMs: OPEN_ENDED }] }));
      expect((await store.chargesOn("w", 50)).charges).toEqual(expect.arrayContaining([first, second]));
      expect(await store.chargesOn("unused", 0)).toEqual({ lastSerial: 0, charges: [] });
    });

    it("gives one room to only one of two runs, and stores nothing of the other", async () => {
      const store = await open();
      const results = await Promise.allSettled(
        ["a", "b"].map((id) => store.commit(commitOf(id, 1, {}, { charges: [chargeOf(id, 1)] }))),
      );
      expect(results.map(({ reason }) => reason?.reason)).toEqual([undefined, "charge"]);
      expect([await store.run("b"), keysOf((await store.chargesOn("w", 0)).charges)]).toEqual([undefined, ["a"]]);
    });

    it("deletes with a run the charges that have run out, but never frees a number", async () => {
      const store = await open();
      const block = { hash: "block", height: 1, slot: 1 };
      const untilsMs = { expired: 0, counting: 200, kept: 0, last: 0 };
      for (const [index, [id, untilMs]] of Object.entries(untilsMs).entries()) {
        const body = { hash: id, runId: id, network: "devnet", settlement: "EXPIRED" };
        await store.commit(
          commitOf(id, 1, ENDED, { bodies: [{ body }], charges: [chargeOf(id, index + 1, { untilMs })] }),
        );
      }
      const fates = new Map(Object.keys(untilsMs).map((hash) => [hash, { kind: "expired", height: 1 }]));
      await store.saveProgress({ network: "devnet", revision: 0, blocks: [block], fates });
      for (const id of ["expired", "counting", "last"]) expect(await store.deleteRun(id, EXPIRY)).toBe(true);
      const { lastSerial, charges } = await store.chargesOn("w", -1);
      expect([lastSerial, keysOf(charges)]).toEqual([4, ["counting", "kept", "last"]]);
      const stale = store.commit(commitOf("stale", 1, {}, { charges: [chargeOf("stale", 1)] }));
      await expect(stale).rejects.toMatchObject({ reason: "charge" });
    });
  });

  describe(`${name}: the payment queue`, () => {
    it("gives the oldest holds of a scope up to a limit, and the holder of an exclusive one", async () => {
      const store = await open();
      for (const id of ["c", "a", "b"])
        await store.commit(commitOf(id, 1, {}, { takenHolds: [holdOf("line", "ticket")] }));
      await store.commit(commitOf("d", 1, {}, { takenHolds: [holdOf("ids", "x", true)] }));
      expect((await store.holds("line", 2)).map(({ runId }) => runId)).toEqual(["c", "a"]);
      const holders = [store.holder("ids", "x"), store.holder("ids", "y"), store.holder("line", "ticket")];
      expect(await Promise.all(holders)).toEqual(["d", undefined, undefined]);
    });

    it("deletes a run whose holds are for good, and goes on refusing their keys", async () => {
      const store = await open();
      const takenHolds = [holdOf(FOR_GOOD, "x", true)];
      await store.commit(commitOf("paid", 1, { ...ENDED, startKey: "k" }, { takenHolds }));
      await store.commit(commitOf("holding", 1, ENDED, { takenHolds: [holdOf("other", "x")] }));
      expect([await store.deleteRun("paid", EXPIRY), await store.deleteRun("holding", EXPIRY)]).toEqual([true, false]);
      expect([await store.holder(FOR_GOOD, "x"), await store.deletedRunWith("k")]).toEqual(["paid", "paid"]);
      await expect(store.commit(commitOf("again", 1, {}, { takenHolds }))).rejects.toMatchObject({ reason: "hold" });
    });

    it("deletes a queue's batch once the queue has stopped following it, and no other run's child", async () => {
      const store = await open();
      const openedEffects = [{ id: "e", queue: "q", wakeKey: "child:batch" }];
      await store.commit(commitOf("queue", 1, { kind: "queue" }, { openedEffects }));
      await store.commit(commitOf("payout", 1, { kind: "payout" }));
      await store.commit(commitOf("batch", 1, { ...ENDED, parentId: "queue" }));
      await store.commit(commitOf("other", 1, { ...ENDED, parentId: "payout" }));
      expect([await store.deleteRun("batch", EXPIRY), await store.deleteRun("other", EXPIRY)]).toEqual([false, false]);
      await store.commit(commitOf("queue", 2, { kind: "queue" }, { closedEffectIds: ["e"] }));
      expect([await store.deleteRun("batch", EXPIRY), await store.deleteRun("queue", EXPIRY)]).toEqual([true, false]);
    });

    it("finds the runs that a transaction has paid, until a rollback takes their proofs away", async () => {
      const store = await open();
      const paymentOf = (id, revision, txHash) => payoutOf(id, revision, [[id, "ann", txHash]], { kind: "payment" });
      for (const [id, txHash] of [["a", "x"], ["b", "x"], ["c", "y"], ["d"]])
        await store.commit(paymentOf(id, 1, txHash));
      expect((await store.runsPaidBy("x")).sort()).toEqual(["a", "b"]);
      await store.commit(paymentOf("a", 2));
      expect(await store.runsPaidBy("x")).toEqual(["b"]);
    });

    it("finds each forgotten transaction that has one of many payments once, oldest first", async () => {
      const store = await open();
      const found = [foundOf("late", 9, ["a", "b"]), foundOf("early", 2, ["c"]), foundOf("other", 1, ["d"])];
      await store.saveRestoreState({ revision: 0, found });
      const unknown = Array.from({ length: 1_000 }, (_, index) => `unknown-${index}`);
      expect(await store.foundPaying(["a", ...unknown, "b", "c"])).toEqual([found[1], found[0]]);
      expect(await store.foundPaying([])).toEqual([]);
    });
  });
}
