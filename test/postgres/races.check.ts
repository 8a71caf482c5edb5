import { describe, expect, it } from "vitest";
import { DUE_NOW } from "../../src/core/ports/store.js";
import { TICKET } from "../../src/core/run.js";
import { describeRaces } from "../store/race-suite.js";
import { commitOf, eventsOf, messageOf } from "../store/records.js";
import { chargeOf, holdOf } from "../store/wallet-suite.js";
import { emptiedDatabase, join, newDatabase, query } from "./databases.js";
import { openGate } from "./gate.js";

const HOUR_MS = 3_600_000;
const DUE = { openedEffects: [{ id: "e", queue: "q", dueMs: DUE_NOW }] };
const TIMER = { openedEffects: [{ id: "e", queue: "q", dueMs: 5 }] };

async function openPair() {
  const url = await emptiedDatabase();
  const [slow, other] = [await join(url, HOUR_MS), await join(url, HOUR_MS)];
  const gate = await openGate(url);
  async function race(first, second) {
    const release = await gate.stop(slow, first);
    const outcome = Promise.allSettled([second(other.store)]);
    await gate.untilEndedOrWaiting(outcome);
    return [await release(), ...(await outcome)];
  }
  return { url, slow, other, gate, race, store: other.store };
}

describeRaces("PostgreSQL", openPair);

describe("while one sidecar's commit is stuck", () => {
  /** It has rows in every table that runs share, and only the wallet and the keys are its own. */
  const payment = (id) =>
    commitOf(
      id,
      1,
      { startKey: id },
      {
        events: eventsOf(id, 1, 1),
        takenHolds: [holdOf("inputs", id, true), holdOf(`identity:${id}`, TICKET), holdOf("deposits", "1")],
        bodies: [{ body: { hash: id, runId: id, network: "n" }, inputs: [id] }],
        charges: [chargeOf(id, 1, { wallet: id })],
        openedEffects: [{ id: "e", queue: "q", dueMs: 5, wakeKey: id }],
        wakeKeys: ["holds:inputs"],
      },
    );

  it("another does all that has nothing to do with it, even behind a write that has", async () => {
    const { url, slow, other, gate, store } = await openPair();
    const release = await gate.stop(slow, (each) =>
      Promise.all([each.commit(payment("a")), each.saveMessage(messageOf("m"), ["type", "a"])]),
    );
    const rival = store.commit(payment("a")).catch((error) => error.reason);
    await store.commit(payment("b"));
    expect(await store.saveMessage(messageOf("n"), ["type", "b"])).toEqual(["q"]);
    expect((await other.peers.claim("q", 9, 9)).effects).toMatchObject([{ runId: "b" }]);
    await store.saveDefinition({ digest: "d", text: "" }, { kind: "workflow", name: "w" });
    await store.saveProgress({ network: "n", revision: 0, blocks: [], fates: new Map() });
    expect([await store.events("b", 0, 9), await store.countRuns()]).toMatchObject([[{}], [{ count: 1 }]]);
    await (await join(url)).store.close();
    await release();
    expect(await rival).toBe("duplicate");
  });

  it("a write that is put off is overtaken by none on the same run", async () => {
    const { slow, other, gate, store } = await openPair();
    const reopened = { closedEffectIds: ["e"], ...DUE };
    await store.commit(commitOf("a", 1, {}, { openedEffects: [{ ...DUE.openedEffects[0], wakeKey: "k" }] }));
    const release = await gate.stop(slow, (each) => each.saveMessage(messageOf("m"), ["k"]));
    const writes = [other.peers.release({ runId: "a", id: "e" }, false), store.commit(commitOf("a", 2))];
    await store.commit(commitOf("b", 1));
    writes.push(store.commit(commitOf("a", 3)), store.commit(commitOf("a", 4, {}, reopened)));
    await store.commit(commitOf("c", 1));
    expect(await store.record("a")).toMatchObject({ revision: 1 });
    await Promise.all([release(), ...writes]);
    expect((await slow.peers.claim("q", 9, 9)).effects).toEqual([]);
  });

  it("a write that met a third sidecar gets through, though others still wait for the stuck one", async () => {
    const { url, slow, gate, store } = await openPair();
    const third = await join(url, HOUR_MS);
    const release = await gate.stop(slow, (each) => each.commit(commitOf("a", 1)));
    const stuck = store.commit(commitOf("a", 2));
    const releaseThird = await gate.stop(third, (each) => each.commit(commitOf("b", 1)));
    const next = store.commit(commitOf("b", 2));
    await store.commit(commitOf("c", 1));
    await Promise.all([releaseThird(), next]);
    await Promise.all([release(), stuck]);
  });
});

describe("a claim", () => {
  it("passes over what another is claiming, and says when to look again", async () => {
    const { slow, other, gate, store } = await openPair();
    for (const runId of ["a", "b"]) {
      await store.commit(commitOf(runId, 1, {}, DUE));
      await other.peers.release({ runId, id: "e" }, false);
    }
    const release = await gate.stop(slow, () => slow.peers.claim("q", 9, 1));
    const { effects, nextDueMs } = await other.peers.claim("q", 9, 9);
    expect([(await release()).value.effects, effects]).toMatchObject([[{ runId: "a" }], [{ runId: "b" }]]);
    expect(nextDueMs).toBeGreaterThan(9);
  });

  it("is not given while the effect's former performer is storing a commit in its name", async () => {
    const { slow, other, gate, store } = await openPair();
    await store.commit(commitOf("payout", 1, {}, TIMER));
    const caused = commitOf("batch", 1, {}, { cause: { runId: "payout", effectId: "e" } });
    const release = await gate.stop(slow, (each) => each.commit(caused));
    expect((await other.peers.claim("q", 9, 9)).effects).toEqual([]);
    await release();
    expect((await other.peers.claim("q", 9, 9)).effects).toHaveLength(1);
  });

  it("is freed though its sidecar was storing it when its lease was ended", async () => {
    const { url, slow, other, gate, store } = await openPair();
    await store.commit(commitOf("a", 1));
    // The first transaction sends the commit to the patient channel, which does not touch the row of the lease.
    const releaseOther = await gate.stop(other, (each) => each.commit(commitOf("a", 2)));
    const late = slow.store.commit(commitOf("a", 3, {}, DUE));
    await slow.store.commit(commitOf("b", 1));
    const release = await gate.stop(slow, () => releaseOther().then(() => late));
    const ending = query(url, "select sideflow.leave_2($1)", [slow.peers.id]);
    await gate.untilEndedOrWaiting(ending);
    await Promise.all([release(), ending]);
    expect((await other.peers.claim("q", 9, 9)).effects).toMatchObject([{ runId: "a", isRepeat: true }]);
  });
});

it("stores a commit that waits on more keys than PostgreSQL has room to lock", async () => {
  const { store } = await openPair();
  const openedEffects = Array.from({ length: 20_000 }, (_, id) => ({ id: `${id}`, queue: "q", wakeKey: `${id}` }));
  await store.commit(commitOf("a", 1, {}, { openedEffects }));
  expect(await store.saveMessage(messageOf("m"), ["7"])).toEqual(["q"]);
});

it("starves no sidecar of a queue that others keep busy, and gives every ticket its place for good", async () => {
  const url = await emptiedDatabase();
  const stores = (await Promise.all([1, 2, 3].map(() => join(url)))).map(({ store }) => store);
  const ticket = { takenHolds: [holdOf("line", TICKET)], wakeKeys: ["line"] };
  const counts = [0, 0, 0];
  const lines = [];
  const callers = [0, 0, 0, 1, 1, 1, 2].map(async (index, caller) => {
    // Nobody stops until everybody has had their turns.
    for (let turn = 0; Math.min(...counts) < 20; turn++) {
      await stores[index].commit(commitOf(`${caller}.${turn}`, 1, {}, ticket));
      counts[index]++;
      lines.push((await stores[index].holds("line")).map(({ runId }) => `${runId} `).join(""));
    }
  });
  await Promise.all(callers);
  const whole = (await stores[0].holds("line")).map(({ runId }) => `${runId} `).join("");
  expect(lines.filter((line) => !whole.startsWith(line))).toEqual([]);
});

it("waits for the disk even in a database that is set not to", async () => {
  const url = await newDatabase();
  await query(url, `alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const { store } = await join(url);
  await query(
    url,
    `create table settings (value text);
    create function note() returns trigger language plpgsql as $$
      begin insert into public.settings values (current_setting('synchronous_commit')); return null; end $$;
    create constraint trigger note after update on sideflow.channels deferrable initially deferred
      for each row execute function note()`,
  );
  await Promise.all([store.commit(commitOf("a", 1)), store.savePin("ref", "address")]);
  expect(await query(url, "select distinct value from settings")).toEqual([{ value: "on" }]);
});
