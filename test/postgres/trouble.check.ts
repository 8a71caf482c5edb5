import { completed } from "@sideflow/sdk";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { RESTORE_WAKE_KEY } from "../../src/core/ports/restore-store.js";
import { attachHost, documentAround, refused } from "../api/support.js";
import { commitOf, eventsOf } from "../store/records.js";
import { attachRawHost, completed as executed } from "../support/raw-host.js";
import { join, newDatabase, query } from "./databases.js";
import { endOf, start, startFleet } from "./fleet.js";
import { startOwnServer } from "./own-server.js";
import { SYNC, startProxy } from "./proxy.js";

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
    ["between its statements", '"restore_state"'],
  ])("is stored once if it has steps, and the loss is %s", async (_, text) => {
    const { proxy, store, failures } = await behindProxy(HOUR_MS);
    const openedEffects = [{ id: "e", queue: "q", wakeKey: RESTORE_WAKE_KEY }];
    await store.commit(commitOf("waiter", 1, {}, { openedEffects }));
    const loss = proxy.loseReplyTo(text);
    const writes = [store.saveRestoreState({ revision: 0 }), store.saveDefinition({ digest: "beside", text: "" })];
    expect(await Promise.all(writes)).toEqual([["q"], undefined]);
    await loss;
    expect([await store.readRestoreState(), await store.definition("beside")]).toMatchObject([{ revision: 1 }, {}]);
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

  it("holds up only the writes that need its locks, and not for long, if it stops halfway through a statement", async () => {
    const { url, proxy, store } = await behindProxy(HOUR_MS);
    const other = await join(url, HOUR_MS);
    const register = (each, digest) => each.saveDefinition({ digest, text: "" }, { kind: "workflow", name: "w" });
    const stalled = proxy.stall("halfway");
    const slow = register(store, "halfway");
    await stalled;
    await Promise.all([other.store.commit(commitOf("a", 1)), store.commit(commitOf("b", 1)), join(url)]);
    expect(await other.store.definition("halfway")).toBeUndefined();
    await Promise.all([register(other.store, "rival"), slow]);
    expect(await other.store.versions("w", 0, 9)).toHaveLength(2);
  });

  it("holds back the stream of all events only for a while, if it stops just before its commit", async () => {
    const { url, proxy, store, failures } = await behindProxy(HOUR_MS);
    const other = await join(url, HOUR_MS);
    const stalled = proxy.stall('"id":"a"', { before: SYNC });
    const slow = store.commit(commitOf("a", 1, {}, { events: eventsOf("a", 1, 1) }));
    await stalled;
    await expect.poll(() => query(url, "select from sideflow.events_position_seq where is_called")).toHaveLength(1);
    await other.store.commit(commitOf("b", 1, {}, { events: eventsOf("b", 1, 1) }));
    const [first] = await other.store.allEvents(0, 9);
    await slow;
    const rest = await other.store.allEvents(first.position, 9);
    expect([first, ...rest, failures.length]).toMatchObject([{ runId: "b" }, { runId: "a" }, 1]);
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
