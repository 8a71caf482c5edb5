import { completed } from "@sideflow/sdk";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { attachHost, documentAround, refused } from "../api/support.js";
import { commitOf, eventsOf, messageOf } from "../store/records.js";
import { attachRawHost, completed as executed } from "../support/raw-host.js";
import { join, newDatabase, query } from "./databases.js";
import { endOf, start, startFleet } from "./fleet.js";
import { startOwnServer } from "./own-server.js";
import { startProxy } from "./proxy.js";

const HOUR_MS = 3_600_000;
/** Long enough that a busy machine does not cost it. */
const SHORT_LEASE_MS = 5_000;
const ACTION = documentAround("action");
const DUE = { openedEffects: [{ id: "e", queue: "q", dueMs: 0 }] };
const statusOf = async ({ httpUrl }, path) => (await fetch(`${httpUrl}/${path}`)).status;

async function behindProxy(leaseMs) {
  const url = await newDatabase();
  const proxy = await startProxy(url);
  const { store, peers } = await join(proxy.url, leaseMs);
  const failures = [];
  store.onWriteFailure((error) => failures.push(error));
  return { url, proxy, store, peers, failures };
}

describe("a sidecar whose database goes away", () => {
  it("is not ready meanwhile, and then answers the call that waited", async () => {
    const proxy = await startProxy(await newDatabase());
    const [sidecar] = await startFleet(1, { storePath: proxy.url, leaseMs: HOUR_MS });
    const host = await attachRawHost(sidecar.hosts, { actionTypes: ["work"] });
    await start(sidecar, ACTION);
    const callback = await host.next();
    proxy.cut();
    const registered = sidecar.workflows.registerWorkflow({ document: ACTION });
    await host.answer(callback, executed());
    await expect.poll(() => statusOf(sidecar, "readyz")).toBe(503);
    expect(await statusOf(sidecar, "healthz")).toBe(200);
    expect(await refused(sidecar.runs.listRuns({}))).toBe("Unavailable STORE_UNAVAILABLE");
    proxy.mend();
    expect([(await registered).name, await endOf(sidecar), host.received]).toEqual(["w", "COMPLETED", [callback]]);
    await expect.poll(() => statusOf(sidecar, "readyz")).toBe(200);
  });

  it("withdraws its callbacks when a crash outlasts its lease, and goes on after the restart", async () => {
    const server = await startOwnServer();
    const [sidecar, other] = await startFleet(2, { storePath: server.url, leaseMs: SHORT_LEASE_MS });
    const host = await attachRawHost(sidecar.hosts, { actionTypes: ["work"] });
    await start(sidecar, ACTION);
    const callback = await host.next();
    await server.stop("SIGQUIT");
    expect([await host.nextWithdrawn(), await statusOf(sidecar, "readyz")]).toEqual([callback.id, 503]);
    expect(await refused(sidecar.workflows.registerWorkflow({ document: ACTION }))).toMatch(/STORE_UNAVAILABLE/);
    await server.start();
    for (const each of [sidecar, other]) await expect.poll(() => statusOf(each, "readyz")).toBe(200);
    await expect.poll(async () => (await other.hosts.listHosts({})).hosts).toMatchObject([{ id: host.id }]);
    expect(await host.next()).toEqual(callback);
    await host.answer(callback, executed());
    expect(await endOf(other)).toBe("COMPLETED");
  });
});

describe("a write whose reply is lost", () => {
  it("is stored once and gets its true outcome, with all of its group", async () => {
    const { proxy, store, failures } = await behindProxy(HOUR_MS);
    await store.commit(commitOf("waiter", 1, {}, { openedEffects: [{ id: "e", queue: "q", wakeKey: "k" }] }));
    const loss = proxy.loseReplyTo('"id":"lost"');
    const results = await Promise.allSettled([
      store.commit(commitOf("lost", 1, {}, { events: eventsOf("lost", 1, 2), wakeKeys: ["k"] })),
      store.commit(commitOf("lost", 1)),
      store.commit(commitOf("lost", 2)),
      loss,
    ]);
    expect(results.slice(0, 3).map(({ value, reason }) => value?.woken ?? reason.reason)).toEqual([
      ["q"],
      "duplicate",
      [],
    ]);
    expect([await store.allEvents(0, 9), await store.queuedEffects("q", 9)]).toMatchObject([[{}, {}], [{ wakes: 1 }]]);
    expect(failures).toHaveLength(1);
  });

  it("leaves no claim that its sidecar does not know of", async () => {
    const { proxy, store, peers } = await behindProxy(HOUR_MS);
    await store.commit(commitOf("a", 1, {}, { openedEffects: [{ id: "e", queue: "q", dueMs: 50 }] }));
    const [claimed] = await Promise.all([peers.claim("q", 50, 9), proxy.loseReplyTo('"kind":"claim"')]);
    expect(claimed.effects).toMatchObject([{ runId: "a", id: "e", isRepeat: false }]);
  });

  it.each([
    ["at its commit", "commit\0"],
    ["between its statements", '"message_keys"'],
  ])("is stored once if it has steps, and the loss is %s", async (_, text) => {
    const { proxy, store, failures } = await behindProxy(HOUR_MS);
    await store.commit(commitOf("waiter", 1, {}, { openedEffects: [{ id: "e", queue: "q", wakeKey: "k" }] }));
    const loss = proxy.loseReplyTo(text);
    const writes = [store.saveMessage(messageOf("m"), ["k"]), store.commit(commitOf("beside", 1))];
    expect(await Promise.all(writes)).toMatchObject([["q"], { woken: [] }]);
    await loss;
    expect(await store.messages("k", "waiter", 0, 9)).toMatchObject([{ id: "m" }]);
    expect([await store.queuedEffects("q", 9), failures.length]).toMatchObject([[{ wakes: 1 }], 1]);
  });

  it("starts a workflow once, tells its caller so, and performs its action", async () => {
    const proxy = await startProxy(await newDatabase());
    const [sidecar] = await startFleet(1, { storePath: proxy.url, leaseMs: HOUR_MS });
    let actions = 0;
    await attachHost(sidecar, { executors: { work: () => completed({ actions: ++actions }) } });
    const [{ created }] = await Promise.all([start(sidecar, ACTION), proxy.loseReplyTo('"kind":"commit"')]);
    expect([created, await endOf(sidecar), actions]).toEqual([true, "COMPLETED", 1]);
  });
});

describe("a sidecar that falls silent", () => {
  it("loses its claims to another, and the write that it had sent is refused when it arrives", async () => {
    const { url, proxy, store, peers } = await behindProxy(SHORT_LEASE_MS);
    const other = await join(url);
    await store.commit(commitOf("a", 1, {}, DUE));
    const stalled = proxy.stall('"id":"a"');
    const late = store.commit(commitOf("a", 2)).catch((error) => error.code);
    const deliver = await stalled;
    const claim = async () => (await other.peers.claim("q", 9, 9)).effects;
    await expect.poll(claim).toMatchObject([{ runId: "a", isRepeat: true }]);
    expect(await late).toBe("STORE_UNAVAILABLE");
    await expect.poll(() => other.peers.hasLease(peers.id)).toBe(true);
    await deliver();
    expect((await other.store.run("a")).record.revision).toBe(1);
    await expect.poll(() => store.commit(commitOf("a", 2))).toMatchObject({ woken: [] });
  });

  it("holds up no other for long, though it stopped halfway through a statement with the write lock", async () => {
    const { url, proxy, store } = await behindProxy(HOUR_MS);
    const other = await join(url, HOUR_MS);
    const stalled = proxy.stall("halfway");
    const slow = store.saveDefinition({ digest: "d", text: "halfway" });
    await stalled;
    await Promise.all([other.store.commit(commitOf("a", 1)), join(url), slow]);
    expect((await other.store.definition("d")).text).toBe("halfway");
  });
});

it("goes on writing while slow reads take every connection that they can", async () => {
  const url = await newDatabase();
  const { store } = await join(url, HOUR_MS);
  const blocker = new pg.Client(url);
  await blocker.connect();
  onTestFinished(() => blocker.end());
  await blocker.query("begin; lock table sideflow.definitions");
  const failures = [];
  store.onWriteFailure((error) => failures.push(error));
  const reads = Promise.allSettled(Array.from({ length: 20 }, () => store.definition("d")));
  await store.commit(commitOf("a", 1));
  expect([await query(url, "select id from sideflow.runs"), failures]).toEqual([[{ id: "a" }], []]);
  await blocker.query("rollback");
  await reads;
});
