/** What every implementation of the store must do with bodies, the follower's point, and the causes of attention. */
import { describe, expect, it } from "vitest";
import { commitOf } from "./records.js";

const NETWORK = "devnet";
const hashes = (bodies) => bodies.map(({ hash }) => hash).sort();
const conflict = (reason) => ({ name: "CommitConflict", reason });
const blockAt = (height) => ({ hash: `block-${height}`, height, slot: 2 ** 40 + height });
const includedAt = (height, valid = true) => ({ kind: "included", height, block: blockAt(height), valid });

function bodyOf(hash, runId, fields) {
  const place = { hash, runId, stepIndex: 0, network: NETWORK, bodyRow: 1, parents: [], fromHeight: 0 };
  return { ...place, settlementDepth: 3, isCurrent: true, mayBeResent: false, ...fields };
}

/** Commits a run with these bodies, by hash. `inputs` is what a body spends, and `record` is for the run itself. */
function commitBodies(store, runId, revision, byHash, record = {}) {
  const bodies = Object.entries(byHash).map(([hash, { inputs, ...fields }]) => ({
    body: bodyOf(hash, runId, fields),
    inputs,
  }));
  return store.commit(commitOf(runId, revision, { kind: "execution", ...record }, { bodies }));
}

/** Goes on from the point as it stands. */
async function follow(store, { network = NETWORK, heights = [], fates = {}, ...progress }) {
  const { revision } = await store.point(network);
  const learned = { blocks: heights.map(blockAt), fates: new Map(Object.entries(fates)) };
  await store.saveProgress({ network, revision, ...learned, ...progress });
}

/** `create` is as for `describeStore`. */
export function describeLedgerStore(name, create) {
  const open = () => create()();

  describe(`${name}: bodies`, () => {
    it("gives back a body as its run last wrote it, with its fate, after it is opened again", async () => {
      const reopen = create();
      const first = await reopen();
      await commitBodies(first, "a", 1, { one: { standing: "reserved" }, two: {} });
      await follow(first, { heights: [7], fates: { one: includedAt(7) } });
      await commitBodies(first, "a", 2, { one: { standing: "inBlock", signedRow: 2, parents: ["two"] } });
      await first.close();
      const store = await reopen();
      const one = bodyOf("one", "a", { standing: "inBlock", signedRow: 2, parents: ["two"], fate: includedAt(7) });
      expect([await store.bodies(["one", "theirs"]), await store.bodies([])]).toEqual([[one], []]);
      expect([hashes(await store.bodiesOf("a")), await store.bodiesOf("b")]).toEqual([["one", "two"], []]);
      expect([await store.bodyOwner("two"), await store.bodyOwner("theirs")]).toEqual(["a", undefined]);
    });

    it.each([2, 16, 17, 256, 257, 600])("finds each of %i hashes once", async (count) => {
      const store = await open();
      const all = Array.from({ length: count }, (_, index) => `body-${index}`);
      await commitBodies(store, "a", 1, Object.fromEntries([...all, "other"].map((hash) => [hash, {}])));
      expect(hashes(await store.bodies(all))).toEqual(all.sort());
    });

    it("gives a body to one of two runs that commit it at once, and stores nothing of the other", async () => {
      const store = await open();
      const results = await Promise.allSettled([
        commitBodies(store, "a", 1, { twin: {} }),
        commitBodies(store, "b", 1, { own: {}, twin: {} }),
      ]);
      expect(results.map(({ reason }) => reason?.reason)).toEqual([undefined, "body"]);
      const left = [await store.run("b"), await store.bodyOwner("own"), await store.bodyOwner("twin")];
      expect(left).toEqual([undefined, undefined, "a"]);
    });

    it("keeps only a body's hash once its run is deleted, and refuses that body for good", async () => {
      const store = await open();
      await commitBodies(store, "a", 1, { paid: { settlement: "INCLUDED", inputs: ["x#0"] } }, { state: "COMPLETED" });
      await follow(store, { heights: [1], fates: { paid: includedAt(1) } });
      expect(await store.deleteRun("a", { kinds: ["execution"], beforeMs: 100 })).toBe(true);
      await follow(store, { heights: [2], fates: { paid: includedAt(2) } });
      const reads = [store.bodies(["paid"]), store.settledSpenders(["x#0"]), store.watchedBodies(NETWORK)];
      expect([await Promise.all(reads), await store.bodyOwner("paid")]).toEqual([[[], [], []], "a"]);
      await expect(commitBodies(store, "b", 1, { paid: {} })).rejects.toMatchObject(conflict("body"));
    });

    it("names as spenders only the bodies that are settled as included and still on the chain", async () => {
      const store = await open();
      const inputs = ["x#0", "x#1"];
      await commitBodies(store, "a", 1, { paid: { inputs }, live: { inputs }, lost: { inputs } });
      await follow(store, { heights: [5], fates: { paid: includedAt(5), live: includedAt(5) } });
      await commitBodies(store, "a", 2, { paid: { settlement: "INCLUDED" }, lost: { settlement: "CONFLICTED" } });
      expect([hashes(await store.settledSpenders(inputs)), await store.settledSpenders(["y#0"])]).toEqual([
        ["paid"],
        [],
      ]);
      await follow(store, { keptHeight: 4 });
      expect(await store.settledSpenders(inputs)).toEqual([]);
    });

    it("watches a network's live bodies, and the settled ones that the chain contradicts", async () => {
      const store = await open();
      await commitBodies(store, "a", 1, {
        live: {},
        elsewhere: { network: "preview" },
        paid: { settlement: "INCLUDED" },
        "rolled-back": { settlement: "INCLUDED" },
        expired: { settlement: "EXPIRED" },
        landed: { settlement: "ABANDONED" },
        "failed-script": { settlement: "CONFLICTED" },
      });
      const expired = { kind: "expired", height: 1 };
      const fates = { paid: includedAt(1), expired, landed: includedAt(1), "failed-script": includedAt(1, false) };
      await follow(store, { heights: [1], fates });
      expect(hashes(await store.watchedBodies(NETWORK))).toEqual(["landed", "live", "rolled-back"]);
    });

    it("counts the live bodies, and dates each from its first commit", async () => {
      const store = await open();
      expect(await store.countLiveBodies()).toEqual({ count: 0 });
      await commitBodies(store, "a", 1, { first: {} }, { updatedMs: 10 });
      await commitBodies(store, "a", 2, { second: {}, third: {} }, { updatedMs: 2 ** 41 });
      await commitBodies(store, "a", 3, { first: { settlement: "INCLUDED" }, second: {} }, { updatedMs: 2 ** 42 });
      expect(await store.countLiveBodies()).toEqual({ count: 2, oldestMs: 2 ** 41 });
    });
  });

  describe(`${name}: the follower's point`, () => {
    it("is the last block of its own network, and outlasts the process", async () => {
      const reopen = create();
      const first = await reopen();
      await follow(first, { heights: [1, 2] });
      await follow(first, { heights: [9] });
      await first.close();
      const store = await reopen();
      const points = [await store.point(NETWORK), await store.point("preview")];
      expect(points).toEqual([{ revision: 2, block: blockAt(9) }, { revision: 0 }]);
      expect(await store.knownBlocks(NETWORK)).toEqual([9, 2, 1].map(blockAt));
    });

    it.each([0, 1])(
      "lets one of two readings from revision %i through, and stores nothing of the other",
      async (revision) => {
        const store = await open();
        await commitBodies(store, "a", 1, { body: {} });
        if (revision > 0) await follow(store, {});
        const save = (height, fates) =>
          store.saveProgress({ network: NETWORK, revision, blocks: [blockAt(height)], fates: new Map(fates) });
        const results = await Promise.allSettled([save(1), save(2, [["body", includedAt(2)]])]);
        expect(results.map(({ reason }) => reason?.reason)).toEqual([undefined, "revision"]);
        expect(await store.point(NETWORK)).toEqual({ revision: revision + 1, block: blockAt(1) });
        expect(await store.bodies(["body"])).toEqual([bodyOf("body", "a")]);
      },
    );

    it("takes back the blocks and fates above a fork, on that network only", async () => {
      const store = await open();
      await commitBodies(store, "a", 1, { kept: {}, voided: {}, elsewhere: { network: "preview" } });
      await follow(store, { heights: [1, 2, 3], fates: { kept: includedAt(2), voided: { kind: "lost", height: 3 } } });
      await follow(store, { network: "preview", heights: [3], fates: { elsewhere: includedAt(3) } });
      await follow(store, { keptHeight: 2 });
      const fates = Object.fromEntries((await store.bodiesOf("a")).map(({ hash, fate }) => [hash, fate?.height]));
      expect(fates).toEqual({ kept: 2, voided: undefined, elsewhere: 3 });
      expect([await store.knownBlocks(NETWORK), await store.knownBlocks("preview")]).toEqual([
        [blockAt(2), blockAt(1)],
        [blockAt(3)],
      ]);
    });

    it("forgets deep blocks but not their fates, and tells whether a rollback could reach one", async () => {
      const store = await open();
      await commitBodies(store, "a", 1, { body: {} });
      expect(await store.hasBodyInReach(100)).toBe(false);
      await follow(store, { heights: [1, 2], fates: { body: includedAt(1) } });
      await follow(store, { heights: [5], forgottenHeight: 2 });
      expect(await store.knownBlocks(NETWORK)).toEqual([blockAt(5), blockAt(2)]);
      expect([await store.hasBodyInReach(4), await store.hasBodyInReach(5)]).toEqual([false, true]);
    });
  });

  describe(`${name}: attention`, () => {
    it("is stored with a run's first commit, changed by later ones, listed, and cleared", async () => {
      const store = await open();
      const stored = async () => [(await store.run("a")).record, ...(await store.listRuns({}, 99, 9))];
      const own = { code: "STUCK", message: 'It says "\0" and\né' };
      const inherited = { code: "BELOW", message: "m", runId: "a/1" };
      const stages = [{ own, untoldSince: 1 }, { own, isDismissed: true, inherited }, undefined];
      for (const [index, attention] of stages.entries()) {
        await store.commit(commitOf("a", index + 1, { needsAttention: attention !== undefined, attention }));
        expect((await stored()).map((record) => record.attention)).toEqual([attention, attention]);
      }
    });
  });
}
