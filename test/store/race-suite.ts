/** What every store must keep true when two writes, or a write and a reader, meet. */
import { describe, expect, it } from "vitest";
import { RESTORE_WAKE_KEY } from "../../src/core/ports/restore-store.js";
import { DUE_NOW } from "../../src/core/ports/store.js";
import { TICKET } from "../../src/core/run.js";
import { MOST_LOCKS } from "../../src/store/locks.js";
import { commitOf, eventsOf, messageOf } from "./records.js";
import { chargeOf, holdOf } from "./wallet-suite.js";

const NEWEST = Number.MAX_SAFE_INTEGER;
const EXPIRY = { beforeMs: 100, rollbackDepth: 0 };
const ENDED = { state: "COMPLETED" };

const start = (id, fields, record) => (store) => store.commit(commitOf(id, 1, record, fields));
const move = (id, fields, record) => (store) => store.commit(commitOf(id, 2, record, fields));
const publish = (id, keys) => (store) => store.saveMessage(messageOf(id), keys);
const waitingFor = (...keys) => ({ openedEffects: keys.map((wakeKey) => ({ id: wakeKey, queue: "q", wakeKey })) });
const bodyOf = (runId, fields) => ({ bodies: [{ body: { hash: "h", runId, network: "n", ...fields } }] });
const outcomes = (results) => results.map(({ status, reason }) => reason?.reason ?? reason?.message ?? status);
const idsOf = (rows) => rows.map(({ id, runId }) => runId ?? id);

/**
 * `open` gives a new `store`, and `race(first, second)`. That takes `first` as far as it can go without being stored,
 * runs `second` on another sidecar until it has ended or must wait, and only then lets `first` finish. It gives how each
 * of them settled.
 */
export function describeRaces(name, open) {
  describe(`${name}: of two writes that race`, () => {
    const coin = { takenHolds: [holdOf("inputs", "coin", true)] };
    const naming = (digest) => (store) => {
      const name = { kind: "workflow", name: "w" };
      return store.saveDefinition({ digest, text: digest }, { ...name, provided: [name] });
    };
    const follow = (store) => store.saveProgress({ network: "n", revision: 0, blocks: [], fates: new Map() });
    const readDeposits = (store) => store.saveDepositProgress({ point: { revision: 1 } });
    const holdPayments = (store) => store.saveRestoreState({ revision: 0, hold: { cause: "backup", sinceMs: 1 } });

    it.each([
      ["a run's id", start("a"), start("a"), "duplicate"],
      ["a start key", start("a", {}, { startKey: "k" }), start("b", {}, { startKey: "k" }), "duplicate"],
      ["a run's revision", move("old"), move("old"), "revision"],
      ["an exclusive hold", start("a", coin), start("b", coin), "hold"],
      ["a body", start("a", bodyOf("a")), start("b", bodyOf("b")), "body"],
      [
        "the room under a wallet's cap",
        start("a", { charges: [chargeOf("x", 1), chargeOf("y", 2)] }),
        start("b", { charges: [chargeOf("z", 1)] }),
        "charge",
      ],
      ["a message's id", publish("m", ["k"]), publish("m", ["other"]), "duplicate"],
      ["a name that was seen to be free", naming("1"), naming("2"), "revision"],
      ["the follower's point", follow, follow, "revision"],
      ["the point for deposits", readDeposits, readDeposits, "revision"],
      ["the restore state", holdPayments, holdPayments, "revision"],
    ])("only one gets %s", async (_, first, second, reason) => {
      const { store, race } = await open();
      await start("old")(store);
      expect(outcomes(await race(first, second))).toEqual(["fulfilled", reason]);
      expect(await store.run("b")).toBeUndefined();
    });

    it("both find the same pin, and the same network", async () => {
      const { store, race } = await open();
      await start("a")(store);
      const pin = (address) => (each) => each.savePin("ref", address).then(() => each.pin("ref"));
      const bind = (network) => (each) => each.bindNetwork(network);
      expect(await race(pin("x"), pin("y"))).toMatchObject([{ value: "x" }, { value: "x" }]);
      expect(await race(bind("main"), bind("test"))).toMatchObject([{ value: "main" }, { value: "main" }]);
    });

    it("each gets a version of its own", async () => {
      const { store, race } = await open();
      const register = (digest) => (each) => each.saveDefinition({ digest, text: "" }, { kind: "workflow", name: "w" });
      await race(register("x"), register("y"));
      expect(await store.versions("w", 0, 9)).toMatchObject([
        { digest: "y", version: 2, isLatest: true },
        { digest: "x", version: 1 },
      ]);
    });

    it("only one finds its ticket first in the queue", async () => {
      const { race } = await open();
      const queueUp = (id) => async (store) => {
        await start(id, { takenHolds: [holdOf("identity", TICKET)] })(store);
        return idsOf(await store.holds("identity"))[0];
      };
      expect(await race(queueUp("a"), queueUp("b"))).toMatchObject([{ value: "a" }, { value: "a" }]);
    });

    it("both are counted", async () => {
      const { store, race } = await open();
      await start("old")(store);
      await race(start("a"), (other) => Promise.all([start("b")(other), move("old", {}, ENDED)(other)]));
      expect((await store.countRuns()).map(({ state, count }) => `${count} ${state}`)).toEqual([
        "1 COMPLETED",
        "2 WAITING",
      ]);
    });

    it("a run's record of its body and the follower's fate for it are both kept", async () => {
      const { store, race } = await open();
      await start("a", bodyOf("a"))(store);
      const fates = new Map([["h", { kind: "included", height: 1 }]]);
      const noteFate = (each) => each.saveProgress({ network: "n", revision: 0, blocks: [], fates });
      await race(noteFate, move("a", bodyOf("a", { settlement: "EXPIRED" })));
      expect(await store.watchedBodies("n")).toMatchObject([{ settlement: "EXPIRED", fate: { kind: "included" } }]);
    });
  });

  describe(`${name}: a child's commit and the closing of the effect that caused it`, () => {
    const caused = start("child", { cause: { runId: "parent", effectId: "e" } });
    const close = move("parent", { closedEffectIds: ["e"] });

    it("are refused, if the closing came first", async () => {
      const { store, race } = await open();
      await start("parent", waitingFor("e"))(store);
      expect(outcomes(await race(close, caused))).toEqual(["fulfilled", "closed"]);
    });

    it("are otherwise seen by the parent as soon as it has moved on", async () => {
      const { store, race } = await open();
      await start("parent", waitingFor("e"))(store);
      const [, look] = await race(caused, (other) => close(other).then(() => other.record("child")));
      expect(look.value).toMatchObject({ id: "child" });
    });
  });

  describe(`${name}: no wake is lost`, () => {
    const manyKeys = Array.from({ length: MOST_LOCKS + 1 }, (_, index) => `key-${index}`);
    const hold = { revision: 0, hold: { cause: "backup", sinceMs: 1 } };
    const hasMessage = async (store) => (await store.message("m")) !== undefined;
    const hasRun = async (store) => (await store.record("waker")) !== undefined;
    const isHeld = async (store) => (await store.readRestoreState()).revision > 0;

    describe.each([
      ["a message", ["k"], publish("m", ["k"]), hasMessage],
      ["a commit", ["k"], start("waker", { wakeKeys: ["k"] }), hasRun],
      ["a commit with very many keys", ["key-7"], start("waker", { wakeKeys: manyKeys }), hasRun],
      ["a message, by a run with very many effects", manyKeys, publish("m", ["key-7"]), hasMessage],
      ["the restore state", [RESTORE_WAKE_KEY], (store) => store.saveRestoreState(hold), isHeld],
    ])("from %s", (_, keys, wake, hasHappened) => {
      const park = start("waiter", waitingFor(...keys));

      it("that is under way when the effect opens", async () => {
        const { race } = await open();
        const [, look] = await race(wake, (other) => park(other).then(() => hasHappened(other)));
        expect(look.value).toBe(true);
      });

      it("that comes while the effect is being opened", async () => {
        const { store, race } = await open();
        await race(park, wake);
        expect(await store.queuedEffects("q", 9)).toMatchObject([{ dueMs: DUE_NOW, wakes: 1 }]);
      });
    });

    it.each(["before", "after"])("that comes just %s the effect rests until its timeout", async (order) => {
      const { store, race } = await open();
      await start("waiter", waitingFor("k"))(store);
      const rest = (each) => each.restEffect({ runId: "waiter", id: "k", wakes: 0, cursor: 0 }, 99);
      await (order === "before" ? race(publish("m", ["k"]), rest) : race(rest, publish("m", ["k"])));
      expect(await store.queuedEffects("q", 9)).toMatchObject([{ dueMs: DUE_NOW }]);
    });
  });

  describe(`${name}: a cursor skips nothing`, () => {
    const withEvent = (id) => start(id, { events: eventsOf(id, 1, 1) });
    const withTask = (id) => start(id, { openedEffects: [{ id: "e", queue: "q", dueMs: 9, task: { nodeId: "n" } }] });
    const effectsAfter = async (store, after) => store.effectsBetween("q", after, await store.lastEffectPosition(), 9);

    it.each([
      ["among all events", withEvent, (store, after) => store.allEvents(after, 9)],
      ["among tasks", withTask, (store, after) => store.listTasks({}, after, 9)],
      ["among a queue's effects", withTask, effectsAfter],
      ["among a receiver's messages", (id) => publish(id, ["k"]), (store, after) => store.messages("k", "r", after, 9)],
    ])("%s", async (_, write, readAfter) => {
      const { store, race } = await open();
      await start("r", waitingFor("k"))(store);
      const [, { value: early }] = await race(write("a"), (other) => write("b")(other).then(() => readAfter(other, 0)));
      const late = await readAfter(store, early.at(-1).position);
      expect(idsOf([...early, ...late]).filter((id) => id !== "r")).toEqual(["a", "b"]);
    });

    it("among compactions", async () => {
      const { store, race } = await open();
      for (const id of ["early", "late"]) await withEvent(id)(store);
      const newest = await store.lastEventPosition();
      const [, { value: seen }] = await race(
        (each) => each.compactEvents("late", 1),
        (other) => other.compactEvents("early", 1).then(() => other.compactionsAfter(0)),
      );
      const next = await store.compactionsAfter(seen.last);
      expect(Math.max(seen.throughPosition, next?.throughPosition ?? 0)).toBe(newest);
    });

    it("of the runs of a period, though a great many others were stored meanwhile", async () => {
      const { store, race } = await open();
      const many = Array.from({ length: 520 }, (_, index) => start(`run-${index}`, {}, { createdMs: 50 }));
      await race(start("slow", {}, { createdMs: 5 }), (other) => Promise.all(many.map((each) => each(other))));
      expect(idsOf(await store.listRuns({ untilMs: 6 }, NEWEST, 9))).toEqual(["slow"]);
    });
  });

  describe(`${name}: while one message is being stored, another that has been answered`, () => {
    it("is there for a receiver at its timeout, and is too early for a visit that begins now", async () => {
      const { store, race } = await open();
      await start("r", waitingFor("mine"))(store);
      const [, { value }] = await race(publish("slow", ["type", "theirs"]), async (other) => {
        await publish("quick", ["type", "mine"])(other);
        const now = await other.lastMessagePosition();
        return [await other.messages("mine", "r", 0, 9), await other.messages("mine", "r", now, 9)];
      });
      expect(value.map(idsOf)).toEqual([["quick"], []]);
    });
  });

  describe(`${name}: retention`, () => {
    const remove = (store) => store.deleteRun("old", EXPIRY);
    async function withOldRun() {
      const opened = await open();
      await start("old", {}, { ...ENDED, startKey: "k" })(opened.store);
      return opened;
    }

    it("spares a run that is being resumed", async () => {
      const { store, race } = await withOldRun();
      expect(await race(move("old"), remove)).toMatchObject([{ status: "fulfilled" }, { value: false }]);
      expect(await store.record("old")).toMatchObject({ revision: 2 });
    });

    it.each([
      ["move", move("old"), "revision"],
      ["start again under its id", start("old"), "deleted"],
      ["start again under its key", start("new", {}, { startKey: "k" }), "deleted"],
    ])("does not let a run that it is deleting %s", async (_, second, reason) => {
      const { store, race } = await withOldRun();
      expect(outcomes(await race(remove, second))).toEqual(["fulfilled", reason]);
      expect(await store.listRuns({}, NEWEST, 9)).toEqual([]);
    });

    it("deletes a run once", async () => {
      const { race } = await withOldRun();
      expect(await race(remove, remove)).toMatchObject([{ value: true }, { value: false }]);
    });

    it("does not fail the filing of a message that it is deleting", async () => {
      const { store, race } = await open();
      await publish("m", ["k"])(store);
      const position = await store.lastMessagePosition();
      const results = await race(
        (each) => each.deleteMessages(9, 9),
        (other) => other.keyMessage(position, "more"),
      );
      expect([outcomes(results), await store.messages("more", "r", 0, 9)]).toEqual([["fulfilled", "fulfilled"], []]);
    });
  });
}
