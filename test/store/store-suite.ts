/** What every implementation of the store port must do. */
import { describe, expect, it } from "vitest";
import { parseJson } from "../../src/core/json/parse.js";
import { DUE_NOW } from "../../src/core/ports/store.js";
import { commitOf, eventsOf, messageOf, payoutOf } from "./records.js";
import { describeSharedValues } from "./shared-values-suite.js";

const NEWEST = Number.MAX_SAFE_INTEGER;
const EXPIRY = { beforeMs: 100, rollbackDepth: 10 };
const ids = (rows) => rows.map(({ id }) => id);
const conflict = (reason) => ({ name: "CommitConflict", reason });

/** `create` gives a function that opens one new, empty store each time it is called, and closes it after the test. */
export function describeStore(name, create) {
  const open = () => create()();
  describeSharedValues(name, create);

  describe(`${name}: runs`, () => {
    it("gives back all of a commit, exactly, after it is opened again", async () => {
      const reopen = create();
      const first = await reopen();
      const head = { context: parseJson('{"n":9007199254740993,"f":2.0,"text":"\\u0000\\ud800"}') };
      const commit = commitOf(
        "a",
        1,
        { startKey: "k", parentId: "p", needsAttention: true, createdMs: 2 ** 52 },
        {
          head,
          events: eventsOf("a", 1, 1),
          history: [{ index: 0, entry: head }],
          request: { id: "r", reply: "applied" },
        },
      );
      void first.commit(commit);
      await first.close();
      const store = await reopen();
      expect([await store.run("a"), await store.runByKey("k")]).toEqual(
        Array(2).fill({ record: commit.record, head, footprint: expect.anything() }),
      );
      expect([await store.history("a", 0, 9), await store.events("a", 0, 9)]).toEqual([[head], commit.events]);
      expect([await store.reply("a", "r"), await store.reply("a", "x")]).toEqual([{ reply: "applied" }, undefined]);
    });

    it("gives a run the name and definition of its latest commit, and lists it by them", async () => {
      const store = await open();
      const moved = { name: "next", definitionDigest: "e" };
      for (const commit of [commitOf("a", 1), commitOf("a", 2, moved)]) await store.commit(commit);
      expect(await store.listRuns(moved, NEWEST, 9)).toMatchObject([moved]);
      expect(await store.listRuns({ name: "w" }, NEWEST, 9)).toEqual([]);
    });

    it("refuses a taken id or key and a stale revision, storing nothing of them and all of their neighbours", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, { startKey: "k" }));
      const results = await Promise.allSettled([
        store.commit(commitOf("a", 1, {}, { events: eventsOf("a", 1, 1) })),
        store.commit(commitOf("b", 1, { startKey: "k" }, { events: eventsOf("b", 1, 1) })),
        store.commit(commitOf("a", 3, {}, { events: eventsOf("a", 1, 1) })),
        store.commit(commitOf("c", 1)),
      ]);
      expect(results.map(({ reason }) => reason?.reason)).toEqual(["duplicate", "duplicate", "revision", undefined]);
      expect([ids(await store.listRuns({}, NEWEST, 9)), await store.allEvents(0, 9)]).toEqual([["c", "a"], []]);
    });

    it("lets one of two commits of a revision through", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1));
      const results = await Promise.allSettled([1, 2].map((head) => store.commit(commitOf("a", 2, {}, { head }))));
      expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
      expect((await store.run("a")).head).toBe(1 + results.findIndex(({ status }) => status === "fulfilled"));
    });

    it("frees a key that its run gives up", async () => {
      const store = await open();
      for (const commit of [
        commitOf("a", 1, { startKey: "k" }),
        commitOf("a", 2),
        commitOf("b", 1, { startKey: "k" }),
      ]) {
        await store.commit(commit);
      }
      expect((await store.runByKey("k")).record.id).toBe("b");
    });

    it("lists by each filter, newest first, in pages", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, { state: "FAILED", needsAttention: true }));
      await store.commit(commitOf("b", 1, { kind: "execution", parentId: "a" }));
      await store.commit(commitOf("c", 1, { name: "other", state: "COMPLETED" }));
      const filters = [{ needsAttention: true }, { kind: "execution" }, { parentId: "a" }, { name: "other" }];
      const lists = [...filters, { states: ["FAILED", "COMPLETED"] }].map((filter) =>
        store.listRuns(filter, NEWEST, 9),
      );
      expect((await Promise.all(lists)).map(ids)).toEqual([["a"], ["b"], ["b"], ["c"], ["c", "a"]]);
      const page = await store.listRuns({}, NEWEST, 2);
      expect([ids(page), ids(await store.listRuns({}, page[1].position, 2))]).toEqual([["c", "b"], ["a"]]);
    });

    it("searches ids, names and callers' keys in either case, taking % and _ as they are", async () => {
      const store = await open();
      await store.commit(commitOf("Order-1", 1, { name: "100%_paid!" }));
      await store.commit(commitOf("b", 1, { name: "100 repaid", startKey: "workflow:Invoice\\É" }));
      const search = async (search, afterPosition) =>
        ids(await store.listRuns({ search, afterPosition }, NEWEST, 9)).join();
      const expected = { oRDER: "Order-1", "%": "Order-1", _paid: "Order-1", "!": "Order-1", PAID: "b,Order-1" };
      for (const [text, found] of Object.entries({ ...expected, "invoice\\É": "b", é: "", workflow: "", "1_0": "" })) {
        expect(await search(text), text).toBe(found);
      }
      expect(await search("paid", (await store.listRuns({}, NEWEST, 9))[1].position)).toBe("b");
    });

    it("finds history entries by any number of keys, in the order asked", async () => {
      const store = await open();
      const history = Array.from({ length: 150 }, (_, index) => ({ index, key: `item-${index}`, entry: index }));
      await store.commit(commitOf("a", 1, {}, { history: [...history, { index: 150, entry: "no key" }] }));
      await store.commit(commitOf("b", 1, {}, { history: [{ index: 0, key: "other", entry: 0 }] }));
      const wanted = history.toReversed();
      expect(await store.historyByKeys("a", ["other", ...wanted.map(({ key }) => key)])).toEqual(wanted);
      expect(await store.historyByKeys("a", [])).toEqual([]);
    });

    it("takes a commit that an effect causes only while that effect is open", async () => {
      const store = await open();
      const caused = (id, revision) => commitOf(id, revision, {}, { cause: { runId: "parent", effectId: "e" } });
      await store.commit(commitOf("parent", 1, {}, { openedEffects: [{ id: "e", queue: "q" }] }));
      await store.commit(caused("child", 1));
      await store.commit(commitOf("parent", 2, {}, { closedEffectIds: ["e"] }));
      for (const late of [caused("child", 2), caused("another", 1)]) {
        await expect(store.commit(late)).rejects.toMatchObject(conflict("closed"));
      }
      expect([(await store.run("child")).record.revision, await store.run("another")]).toEqual([1, undefined]);
    });

    it("keeps its tallies as runs are added, move and are deleted, and not for a refused commit", async () => {
      const store = await open();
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
      await store.deleteRun("a", EXPIRY);
      expect(await tallies()).toEqual(["1 COMPLETED!", "1 RUNNING"]);
    });

    it("replaces a history entry in place", async () => {
      const store = await open();
      const writes = (from, ...entries) => ({
        history: entries.map((entry, offset) => ({ index: from + offset, entry })),
      });
      await store.commit(commitOf("a", 1, {}, writes(0, "first", "open")));
      await store.commit(commitOf("a", 2, {}, writes(1, "closed", "third", "fourth")));
      expect(await store.history("a", 1, 2)).toEqual(["closed", "third"]);
    });

    it("gives an exclusive hold to one run at a time, and lists holds oldest first", async () => {
      const store = await open();
      const [coin, place] = [
        { scope: "s", key: "coin", exclusive: true, data: 5n },
        { scope: "s", key: "b", exclusive: false },
      ];
      await store.commit(commitOf("a", 1, {}, { takenHolds: [coin, place] }));
      const rival = commitOf("b", 1, {}, { takenHolds: [place, coin] });
      await expect(store.commit(rival)).rejects.toMatchObject(conflict("hold"));
      await store.commit(commitOf("a", 2, {}, { releasedHolds: [coin] }));
      await store.commit(rival);
      expect(await store.holds("s")).toEqual([
        { ...place, runId: "a" },
        { ...place, runId: "b" },
        { ...coin, runId: "b" },
      ]);
    });

    it("keeps every definition, and points a name of each kind at its latest", async () => {
      const store = await open();
      for (const digest of ["1", "2"])
        await store.saveDefinition({ digest, text: `v${digest}` }, { kind: "workflow", name: "w" });
      await store.saveDefinition({ digest: "1", text: "v1" });
      expect([await store.latestDigest("workflow", "w"), await store.latestDigest("execution", "w")]).toEqual([
        "2",
        undefined,
      ]);
      expect(await store.definition("1")).toEqual({ digest: "1", text: "v1" });
    });

    it("knows who registered a name, which a repeat changes only if it is an operator's", async () => {
      const store = await open();
      const w = { kind: "workflow", name: "w" };
      const saved = async (digest, tokenName, more) => {
        await store.saveDefinition(
          { digest, text: digest },
          { ...w, tokenName, isOperator: tokenName === "ops", ...more },
        );
        const entry = await store.nameEntry(w);
        return `${entry.digest} ${entry.tokenName} ${entry.isOperator}`;
      };
      expect(await store.nameEntry(w)).toEqual(w);
      expect(await saved("1", "app", { provided: [w] })).toBe("1 app false");
      expect(await saved("1", "ops")).toBe("1 ops true");
      expect(await saved("1", "app")).toBe("1 ops true");
      await expect(saved("2", "app", { provided: [w] })).rejects.toMatchObject({ reason: "revision" });
      expect(await saved("2", "app", { provided: [{ ...w, digest: "1" }] })).toBe("2 app false");
    });
  });

  describe(`${name}: retention`, () => {
    const ended = { state: "COMPLETED" };

    it("deletes all of a run, tells followers of all runs, and keeps its id and key taken", async () => {
      const store = await open();
      const rows = { events: eventsOf("a", 1, 2), history: [{ index: 0, entry: 1 }], request: { id: "r", reply: 1 } };
      await store.commit(commitOf("a", 1, { ...ended, startKey: "k" }, rows));
      const throughPosition = await store.lastEventPosition();
      expect([await store.deleteRun("a", EXPIRY), await store.deleteRun("a", EXPIRY)]).toEqual([true, false]);
      const left = [store.run("a"), store.reply("a", "r"), store.history("a", 0, 9), store.allEvents(0, 9)];
      expect(await Promise.all(left)).toEqual([undefined, undefined, [], []]);
      expect(await store.compactionsAfter(0)).toMatchObject({ throughPosition });
      for (const again of [commitOf("a", 1), commitOf("b", 1, { startKey: "k" })]) {
        const buried = { reason: "deleted", runId: "a", lastState: "COMPLETED" };
        await expect(store.commit(again)).rejects.toMatchObject(buried);
      }
    });

    it("spares a run that is recent or not at rest, and deletes a child after its parent", async () => {
      const store = await open();
      const spared = [
        commitOf("recent", 1, { ...ended, updatedMs: EXPIRY.beforeMs }),
        commitOf("running", 1, { parentId: "parent of running" }),
        commitOf("parent of running", 1, { ...ended, parentId: "grandparent of running" }),
        commitOf("grandparent of running", 1, ended),
        commitOf("flagged", 1, { ...ended, needsAttention: true }),
        commitOf("watching", 1, ended, { openedEffects: [{ id: "e", queue: "q" }] }),
        commitOf("holding", 1, ended, { takenHolds: [{ scope: "s", key: "k", exclusive: false }] }),
        commitOf("child", 1, { ...ended, parentId: "parent" }),
      ];
      for (const commit of [...spared, commitOf("parent", 1, ended)]) await store.commit(commit);
      for (const { record } of spared) expect(await store.deleteRun(record.id, EXPIRY), record.id).toBe(false);
      expect([await store.deleteRun("parent", EXPIRY), await store.deleteRun("child", EXPIRY)]).toEqual([true, true]);
      const page = await store.runsAfter(0, 2);
      expect(page[0]).toMatchObject({ id: "recent", state: "COMPLETED", createdMs: 1, updatedMs: EXPIRY.beforeMs });
      expect(ids(await store.runsAfter(page[1].position, 1))).toEqual(["parent of running"]);
    });

    it("spares a run, and its parent, while a rollback could reach its body or has just done so", async () => {
      const store = await open();
      const body = { hash: "h", runId: "child", network: "n", settlement: "INCLUDED" };
      await store.commit(commitOf("parent", 1, ended));
      await store.commit(commitOf("child", 1, { ...ended, parentId: "parent" }, { bodies: [{ body }] }));
      const isDeletedAt = async (height, progress) => {
        const { revision } = await store.point("n");
        const blocks = [{ height, hash: "b", slot: height }];
        await store.saveProgress({ network: "n", revision, blocks, fates: new Map(), ...progress });
        return store.deleteRun("parent", EXPIRY);
      };
      const includedAt = (height) => ({ fates: new Map([["h", { kind: "included", height }]]) });
      expect(await isDeletedAt(14, includedAt(5))).toBe(false);
      expect(await isDeletedAt(20, { keptHeight: 4 })).toBe(false);
      expect(await isDeletedAt(30, includedAt(21))).toBe(false);
      expect(await isDeletedAt(31)).toBe(true);
    });

    it("spares a run whose abandoned body may still land", async () => {
      const store = await open();
      const body = { hash: "h", runId: "a", network: "n", settlement: "ABANDONED" };
      await store.commit(commitOf("a", 1, ended, { bodies: [{ body }] }));
      expect(await store.deleteRun("a", EXPIRY)).toBe(false);
    });

    it("keeps a deleted payout's date and paid items, but no item that is unpaid or has lost its proof", async () => {
      const store = await open();
      const write = (revision, ...hashes) => {
        const items = ["paid", "lost", "unpaid"].map((id, index) => [id, "x", hashes[index]]);
        return store.commit(payoutOf("p", revision, items, { ...ended, startKey: "k", createdMs: 2 ** 52 }));
      };
      await write(1);
      await write(2, "h1", "h2");
      await write(3, "h1");
      expect([await store.deletedRun("p"), await store.deleteRun("p", EXPIRY)]).toEqual([undefined, true]);
      expect(await store.deletedRun("p")).toEqual({ startKey: "k", createdMs: 2 ** 52 });
      expect(await store.items({ fromRef: "payer", itemIds: [], addresses: ["x"] }, undefined, 9)).toMatchObject([
        { runId: "p", entry: { id: "paid", proof: { txHash: "h1" } } },
      ]);
      expect(await store.history("p", 0, 9)).toMatchObject([{ id: "paid" }]);
    });
  });

  describe(`${name}: items`, () => {
    it("pages through a payer's items with any of many ids or addresses, each once, newest payout first", async () => {
      const store = await open();
      const items = Array.from({ length: 600 }, (_, index) => [`id-${index}`, `to-${index}`]);
      await store.commit(payoutOf("old", 1, items));
      await store.commit(payoutOf("another's", 1, items, { fromRef: "other" }));
      await store.commit(commitOf("workflow", 1, {}, { history: [{ index: 0, key: "id-0", entry: 0 }] }));
      await store.commit(payoutOf("new", 1, items));
      const itemIds = items.slice(0, 300).map(([id]) => id);
      const addresses = items.slice(200, 500).map(([, address]) => address);
      const found = [];
      for (let pages = 0; pages < 5; pages++)
        found.push(...(await store.items({ fromRef: "payer", itemIds, addresses }, found.at(-1), 280)));
      expect(found.map(({ runId, entry }) => `${runId} ${entry.id}`)).toEqual(
        ["new", "old"].flatMap((runId) => items.slice(0, 500).map(([id]) => `${runId} ${id}`)),
      );
    });
  });

  describe(`${name}: effects`, () => {
    const withEffects = async (...openedEffects) => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { openedEffects }));
      return store;
    };

    it("queues them soonest first, leaving out those that rest or have closed", async () => {
      const due = (id, dueMs, queue = "q") => ({ id, queue, dueMs });
      const store = await withEffects(due("far", NEWEST), due("near", 5), due("shut", 1), due("idle", undefined, "r"));
      await store.commit(commitOf("a", 2, {}, { closedEffectIds: ["shut"], openedEffects: [due("other", 9, "p")] }));
      expect((await store.queues()).sort()).toEqual(["p", "q"]);
      expect(await store.queuedEffects("q", 9)).toMatchObject([{ id: "near" }, { id: "far", dueMs: NEWEST }]);
    });

    it("gives the ready ones lane by lane, and timed ones among them once they are lined up", async () => {
      const inLane = (lane, id, dueMs = DUE_NOW) => ({ id, queue: "q", dueMs, lane });
      const store = await withEffects(
        inLane(1, "a"),
        inLane(3, "c"),
        inLane(1, "b"),
        inLane(2, "t", 5),
        inLane(2, "u", 9),
      );
      const ready = async (afterLane, limit) => (await store.readyEffects("q", afterLane, limit)).map(({ id }) => id);
      expect([await ready(0, 9), await ready(1, 2)]).toEqual([
        ["a", "b", "c"],
        ["c", "a"],
      ]);
      await store.saveLineUp("q", 5);
      expect([await ready(1, 2), await store.timedEffects("q", 9)]).toMatchObject([["t", "c"], [{ id: "u" }]]);
      await store.restEffect((await store.readyEffects("q", 1, 1))[0], 7);
      expect(await store.timedEffects("q", 9)).toMatchObject([{ id: "t" }, { id: "u" }]);
    });

    it("counts their blame until they rest, and their lost hosts", async () => {
      const store = await withEffects({ id: "due", queue: "q", dueMs: 5 }, { id: "later", queue: "q", dueMs: 9 });
      const counts = async () => (await store.queuedEffects("q", 9)).map(({ blame, lostHosts }) => [blame, lostHosts]);
      await store.saveSuspects(5);
      expect(await counts()).toEqual([
        [0, 0],
        [undefined, 0],
      ]);
      await store.saveBlame({ runId: "a", effectId: "due" }, 2);
      await store.saveLostHost({ runId: "a", effectId: "later" });
      await store.saveSuspects(5);
      expect(await counts()).toEqual([
        [2, 0],
        [undefined, 1],
      ]);
      await store.restEffect({ runId: "a", id: "due", wakes: 0, cursor: 0 }, 6);
      expect(await counts()).toEqual([
        [undefined, 0],
        [undefined, 1],
      ]);
    });

    it("changes a run's record and keeps its head", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { head: { kept: true } }));
      await store.commit(commitOf("a", 2, {}, { keepsHead: true }));
      expect(await store.run("a")).toEqual({
        footprint: expect.anything(),
        record: await store.record("a"),
        head: { kept: true },
      });
      expect(await store.record("a")).toMatchObject({ revision: 2 });
      expect(await store.headSizes(["a", "b"])).toEqual(new Map([["a", '{"kept":true}'.length]]));
    });

    it("does not let one rest that was woken while it was being performed", async () => {
      const store = await withEffects({ id: "e", queue: "q", dueMs: 5, wakeKey: "k" });
      const [seen] = await store.queuedEffects("q", 1);
      expect(await store.commit(commitOf("b", 1, {}, { wakeKeys: ["k"] }))).toMatchObject({
        woken: ["q"],
        headBytes: 2,
      });
      await store.restEffect({ ...seen, cursor: 7 }, undefined);
      const [woken] = await store.queuedEffects("q", 1);
      expect(woken).toMatchObject({ dueMs: DUE_NOW, cursor: 7 });
      await store.restEffect(woken, 99);
      expect(await store.queuedEffects("q", 1)).toMatchObject([{ dueMs: 99 }]);
      await store.restEffect(woken, undefined);
      expect(await store.queues()).toEqual([]);
    });

    it("lists tasks by each filter, oldest first", async () => {
      const task = (id, claimedBy) => ({ id, queue: "q", task: { nodeId: id, claimedBy } });
      const store = await withEffects(task("free"), task("taken", "ann"), { id: "timer", queue: "q" });
      await store.commit(commitOf("b", 1, { name: "other" }, { openedEffects: [task("far")] }));
      const list = async (filter, after = 0) =>
        (await store.listTasks(filter, after, 9)).map(({ effectId }) => effectId).join();
      const filters = [
        {},
        { claimedBy: null },
        { claimedBy: "ann" },
        { workflow: "other" },
        { runId: "a", nodeId: "free" },
      ];
      expect(await Promise.all(filters.map((filter) => list(filter)))).toEqual([
        "free,taken,far",
        "free,far",
        "taken",
        "far",
        "free",
      ]);
      expect(await list({}, (await store.listTasks({}, 0, 1))[0].position)).toBe("taken,far");
    });
  });

  describe(`${name}: events`, () => {
    const sequences = (events) => events.map(({ sequence }) => sequence);
    const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

    it("gives a long commit's events from any place, by run and among all", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { events: eventsOf("a", 1, 19) }));
      await store.commit(commitOf("a", 2, {}, { events: eventsOf("a", 20, 20) }));
      const positions = [0, ...(await store.allEvents(0, 99)).map(({ position }) => position)];
      expect([positions.length, positions.at(-1)]).toEqual([21, await store.lastEventPosition()]);
      for (const [after, position] of positions.entries()) {
        const pages = [await store.events("a", after, 3), await store.allEvents(position, 3)];
        expect(pages.map(sequences)).toEqual(Array(2).fill(range(after + 1, Math.min(after + 3, 20))));
      }
    });

    it("compacts through any event of a commit, and leaves the later ones where they were", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { events: eventsOf("a", 1, 11) }));
      const all = await store.allEvents(0, 99);
      for (const through of range(1, 11)) {
        for (const each of [through, through - 1]) await store.compactEvents("a", each);
        expect(await store.allEvents(0, 99)).toEqual(all.slice(through));
        expect(await store.compactedThrough("a")).toBe(through);
        expect(await store.compactionsAfter(0)).toMatchObject({ throughPosition: all[through - 1].position });
      }
    });

    it("records how far compaction has gone, and never gives out a position twice", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { events: eventsOf("a", 1, 3) }));
      const throughPosition = await store.lastEventPosition();
      expect([await store.compactedThrough("a"), await store.compactionsAfter(0)]).toEqual([0, undefined]);
      for (const through of [3, 2]) await store.compactEvents("a", through);
      const compaction = await store.compactionsAfter(0);
      expect([await store.compactedThrough("a"), compaction.throughPosition]).toEqual([3, throughPosition]);
      expect([await store.events("a", 0, 9), await store.compactionsAfter(compaction.last)]).toEqual([[], undefined]);
      await store.commit(commitOf("a", 2, {}, { events: eventsOf("a", 4, 4) }));
      expect(await store.allEvents(throughPosition, 9)).toMatchObject([{ sequence: 4 }]);
    });
  });

  describe(`${name}: messages`, () => {
    it("stores an id once, and finds what a run has not consumed by key", async () => {
      const store = await open();
      for (const id of ["1", "2", "3"]) await store.saveMessage(messageOf(id), id === "3" ? ["other"] : ["k"]);
      await expect(store.saveMessage(messageOf("1"), ["other"])).rejects.toMatchObject(conflict("duplicate"));
      expect(await store.message("1")).toMatchObject(messageOf("1"));
      const [{ position }] = await store.messages("k", "a", 0, 1);
      await store.commit(commitOf("a", 1, {}, { consumedMessage: position }));
      for (const _ of [1, 2]) await store.keyMessage(await store.lastMessagePosition(), "k");
      const lists = [
        ["a", 0],
        ["b", 0],
        ["b", position],
      ].map(([runId, after]) => store.messages("k", runId, after, 9));
      expect((await Promise.all(lists)).map((list) => ids(list).join())).toEqual(["2,3", "1,2,3", "2,3"]);
    });

    it("deletes old ones in batches, sparing any that a woken receiver has yet to see", async () => {
      const store = await open();
      await store.commit(commitOf("a", 1, {}, { openedEffects: [{ id: "e", queue: "q", wakeKey: "awaited" }] }));
      expect(await store.saveMessage(messageOf("unseen", 1), ["awaited"])).toEqual(["q"]);
      for (const [id, receivedMs] of [
        ["old", 1],
        ["older", 0],
        ["new", 5],
      ])
        await store.saveMessage(messageOf(id, receivedMs), ["k"]);
      expect([await store.deleteMessages(5, 1), await store.deleteMessages(5, 9)]).toEqual([1, 1]);
      expect([ids(await store.messages("k", "a", 0, 9)), (await store.message("unseen")).id]).toEqual([
        ["new"],
        "unseen",
      ]);
      await store.restEffect((await store.queuedEffects("q", 1))[0], undefined);
      expect(await store.deleteMessages(5, 9)).toBe(1);
    });

    it("keeps each correlation once", async () => {
      const store = await open();
      const correlation = { eventType: "paid", expression: "event.order" };
      for (const eventType of ["paid", "paid", "sent"]) await store.saveCorrelation({ ...correlation, eventType });
      expect(await store.correlations("paid")).toEqual([correlation]);
    });
  });

  describe(`${name}: deposits`, () => {
    const pointAt = (revision) => ({
      revision,
      block: { hash: "b", height: 9, slot: 9, timeMs: 9 },
      watchedHeight: 9,
      rewinds: 0,
    });

    it("takes progress only from the latest point, and keeps an address's lowest look-back", async () => {
      const store = await open();
      const save = (revision, rest) => store.saveDepositProgress({ point: pointAt(revision), ...rest });
      const at = (address, nextHeight) => ({ address, nextHeight });
      expect(await store.depositPoint()).toBeUndefined();
      await save(1, { lookBacks: [at("a", 5), at("b", 5), at("c", 5), at("a", 3)] });
      await expect(save(1, { passed: ["a"] })).rejects.toMatchObject(conflict("revision"));
      await save(2, { passed: ["b", "c"], lookBacks: [at("a", 4), at("b", 8)] });
      expect(await store.depositPoint()).toEqual(pointAt(2));
      expect([await store.lookBacks(0, 9), await store.lookBacks(4, 9)]).toEqual([
        [at("a", 3), at("b", 8)],
        [at("b", 8)],
      ]);
      expect(await store.behindAmong(["b", "c"])).toEqual(new Set(["b"]));
    });

    it("finds holds by their keys", async () => {
      const store = await open();
      const holds = (...keys) => ({ takenHolds: keys.map((key) => ({ scope: "s", key, exclusive: false })) });
      await store.commit(commitOf("z", 1, {}, holds("k:2", "k:1")));
      await store.commit(commitOf("y", 1, {}, holds("k:1", "m")));
      const names = (found) => found.map(({ key, runId }) => `${key} ${runId}`);
      expect(names(await store.holdsOn("s", ["m", "k:1", "none"]))).toEqual(["k:1 z", "k:1 y", "m y"]);
      expect(names(await store.holdsBetween("s", "k:1", "k:~", 9))).toEqual(["k:2 z"]);
      expect([await store.heldKeys("s", 2), await store.heldKeys("other", 2)]).toEqual([["k:1", "k:2"], []]);
    });
  });
}
