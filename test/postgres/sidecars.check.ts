import { completed } from "@sideflow/sdk";
import { describe, expect, it } from "vitest";
import { attachHost, collect, documentAround, instanceOf, refused, result, waitsOf } from "../api/support.js";
import { site } from "../faults/support.js";
import { attachRawHost, completed as executed } from "../support/raw-host.js";
import { graph, node } from "../workflow/definition/build.js";
import { newDatabase, query } from "./databases.js";
import { endOf, start, startFleet, stateOf, untilListed } from "./fleet.js";
import { startProxy } from "./proxy.js";

const RUN = { runId: "run" };
const WORKER = { name: "worker", actionTypes: ["work"] };
const ACTION = documentAround("action");
const TASK = documentAround("human-task");
const LOOP = graph("start>n n?n n*end", { n: node("n", "human-task") });
const answer = ({ workflows }, output, fields) =>
  workflows.completeNode({ ...RUN, nodeId: "n", result: result(output), ...fields });

describe("hosts that are attached elsewhere", () => {
  it("execute a run's action and handle its error, each on its own sidecar", async () => {
    const [here, there, yonder] = await startFleet(3);
    const attempts = [];
    const work = ({ attempt }) => (attempts.push(attempt) === 1 ? Promise.reject(new Error("Boom")) : completed());
    await start(here, ACTION, { errorHandler: "mine" });
    await attachHost(there, { executors: { work } });
    await expect.poll(() => waitsOf(here, "run")).toMatchObject([{ kind: "HOST", subject: "mine" }]);
    await attachHost(yonder, { errorHandlers: { mine: { handleError: () => ({ action: "RETRY" }) } } });
    expect([await endOf(here), attempts]).toEqual(["COMPLETED", [1, 2]]);
    expect([here, there, yonder].flatMap(({ errors }) => errors)).toEqual([]);
  });

  it("come before a provider that is attached here", async () => {
    const [here, there] = await startFleet(2);
    await attachHost(there, { executors: { work: () => completed() } });
    await attachHost(here, { provider: () => null });
    await untilListed(here, 2);
    await start(here, ACTION);
    expect(await endOf(here)).toBe("COMPLETED");
  });

  it("still do while their sidecar has lost its lease for a moment", async () => {
    const storePath = await newDatabase();
    const proxy = await startProxy(storePath);
    const [[here], [there]] = [
      await startFleet(1, { storePath }),
      await startFleet(1, { storePath: proxy.url, leaseMs: 1_000 }),
    ];
    await attachHost(there, { executors: { work: () => completed() } });
    await attachHost(here, { provider: () => null });
    await untilListed(here, 2);
    proxy.cut();
    await untilListed(here, 1);
    await start(here, ACTION);
    proxy.mend();
    expect(await endOf(here)).toBe("COMPLETED");
  });

  it("show in ListHosts and waitingFor, and have their callback withdrawn by a cancel", async () => {
    const [here, there] = await startFleet(2);
    await start(here, ACTION);
    const host = await attachRawHost(there.hosts, WORKER);
    const callback = await host.next();
    await expect.poll(() => waitsOf(here, "run")).toMatchObject([{ kind: "ANSWER", hostId: host.id }]);
    expect((await here.hosts.listHosts({})).hosts).toMatchObject([{ id: host.id, hello: WORKER, unanswered: 1 }]);
    await here.runs.cancelRun(RUN);
    expect(await host.nextWithdrawn()).toBe(callback.id);
    await there.stop();
    expect((await here.hosts.listHosts({})).hosts).toEqual([]);
  });

  it("take what a full host has no room for, and no action goes to two", async () => {
    const [here, there] = await startFleet(2);
    const stuck = await attachRawHost(here.hosts, { ...WORKER, maxConcurrent: 1 });
    const runIds = Array.from({ length: 20 }, (_, index) => `run-${index}`);
    await Promise.all(runIds.map((runId) => start(here, ACTION, { runId })));
    const first = await stuck.next();
    const done = [];
    await attachHost(there, { executors: { work: ({ runId }) => done.push(runId) && completed() } });
    // A sidecar keeps one more action in hand for each that its host has.
    await expect.poll(() => done.length).toBeGreaterThanOrEqual(18);
    expect(done).not.toContain(first.request.value.runId);
    stuck.drop();
    for (const runId of runIds) expect(await endOf(here, runId)).toBe("COMPLETED");
    expect(done.sort()).toEqual(runIds.sort());
  });
});

describe("a host that moves to another sidecar", () => {
  it("is given its callback again, with the same key", async () => {
    const [here, there] = await startFleet(2);
    await start(here, ACTION);
    const before = await attachRawHost(here.hosts, WORKER);
    const callback = await before.next();
    before.drop();
    const after = await attachRawHost(there.hosts, WORKER);
    expect(await after.next()).toEqual(callback);
    await after.answer(callback, executed());
    expect(await endOf(here)).toBe("COMPLETED");
  });

  it("may bring its answer along, which is applied once although the first sidecar still waits", async () => {
    const [here, there] = await startFleet(2);
    await start(here, ACTION);
    const before = await attachRawHost(here.hosts, WORKER);
    const callback = await before.next();
    await attachRawHost(there.hosts, WORKER, [{ callbackId: callback.id, outcome: executed('{"by":"moved"}') }]);
    expect(await before.nextWithdrawn()).toBe(callback.id);
    await before.answer(callback, executed('{"by":"late"}'));
    expect(await before.nextSuperseded()).toBe(callback.id);
    expect(instanceOf((await here.runs.awaitRun(RUN)).run).context).toEqual({ by: "moved" });
  });
});

describe("calls to different sidecars", () => {
  it("start a run once, and count a request once, when they come together", async () => {
    const sidecars = await startFleet(3);
    const starts = await Promise.all(sidecars.map((each) => start(each, LOOP, { runId: undefined, key: "k" })));
    const [runId, ...others] = new Set(starts.map(({ run }) => run.id));
    expect([others, starts.filter(({ created }) => created).length]).toEqual([[], 1]);
    await Promise.all(sidecars.map((each) => answer(each, { go: true }, { runId, requestId: "once" })));
    expect(instanceOf((await sidecars[0].runs.getRun({ runId })).run).history).toHaveLength(3);
  });

  it("use the definition that was registered last on any of them", async () => {
    const [here, there] = await startFleet(2);
    for (const [runId, document, state] of [
      ["first", TASK, "WAITING"],
      ["second", ACTION, "RUNNING"],
    ]) {
      await here.workflows.registerWorkflow({ document });
      await there.workflows.startWorkflow({ workflow: { case: "name", value: "w" }, runId });
      expect(await stateOf(here, runId)).toBe(state);
    }
  });

  it("match each message with its receiver, whichever came first, and store an id once", async () => {
    const [here, there] = await startFleet(2);
    const document = documentAround("receive-event", {
      correlationKey: { subscriptionKey: "context.id", eventKey: "event.id" },
      outputs: [{ contextKey: "heard", expression: "event.id" }],
    });
    const publish = ({ workflows }, id, type = "paid") =>
      workflows.publishMessage({ id, messageJson: JSON.stringify({ type, id }) });
    const exchanges = Array.from({ length: 20 }, async (_, index) => {
      const runId = `run-${index}`;
      await start(here, document, { runId, contextJson: JSON.stringify({ id: runId }) });
      await Promise.all([publish(there, runId), index % 2 && publish(here, runId)]);
      expect(instanceOf((await here.runs.awaitRun({ runId })).run).context.heard).toBe(runId);
    });
    await Promise.all(exchanges);
    expect(await refused(publish(here, "run-0", "other"))).toMatch(/MESSAGE_CONFLICT/);
  });
});

describe.each([
  ["with notices", () => startFleet(2)],
  ["when all notices are lost", startDeafPair],
])("a run that moves elsewhere, %s", (_, startPair) => {
  it("is read as it now stands, and ends the wait and the streams of its followers", async () => {
    const [here, there] = await startPair();
    await start(here, LOOP);
    const end = endOf(here);
    const ofRun = collect(here.events.streamRunEvents(RUN));
    const ofAll = here.events.streamAllEvents({})[Symbol.asyncIterator]();
    const seen = [...(await ofAll.next()).value.events];
    for (let visits = 3; visits < 13; visits++) {
      const [writer, reader] = visits % 3 === 0 ? [here, there] : [there, here];
      await answer(writer, { go: true });
      expect(instanceOf((await reader.runs.getRun(RUN)).run).history).toHaveLength(visits);
    }
    await answer(there, { go: false });
    const { events } = await there.events.readEvents({ ...RUN, pageSize: 1000 });
    while (seen.length < events.length) seen.push(...(await ofAll.next()).value.events);
    expect([await end, (await ofRun).flatMap((batch) => batch.events), seen]).toEqual(["COMPLETED", events, events]);
  });

  it("has its action done there, and its timer fired after that sidecar has stopped", async () => {
    const [here, there] = await startPair();
    await attachHost(there, { executors: { work: () => completed() } });
    await start(here, graph("start>work work>nap nap>end", { nap: node("nap", "wait") }));
    await expect.poll(() => stateOf(here)).not.toBe("RUNNING");
    await there.stop();
    expect(await endOf(here)).toBe("COMPLETED");
  });
});

async function startDeafPair() {
  const proxy = await startProxy(await newDatabase());
  const deafness = [proxy.loseNotices(), proxy.loseNotices()];
  const pair = await startFleet(2, { storePath: proxy.url });
  await Promise.all(deafness);
  return pair;
}

it("starts many sidecars at once on an empty database", async () => {
  const storePath = await newDatabase();
  const sidecars = await startFleet(6, { storePath });
  await Promise.all(sidecars.map((sidecar, index) => start(sidecar, TASK, { runId: `run-${index}` })));
  expect((await sidecars[0].runs.listRuns({})).runs).toHaveLength(6);
  expect(await query(storePath, "select from sideflow.sidecars")).toHaveLength(6);
});

it("completes a run whose sidecar was killed in the middle of an action, and never came back", async () => {
  const store = await newDatabase();
  const doomed = site({ store, flags: ["--lease", "5s"] });
  const process = await doomed.start();
  const host = await attachRawHost(doomed.client.hosts, WORKER);
  await start(doomed.client, ACTION);
  const callback = await host.next();
  await process.stop("SIGKILL");
  const { client: heir, start: startHeir } = site({ store });
  await startHeir();
  const next = await attachRawHost(heir.hosts, WORKER);
  expect(await next.next()).toEqual(callback);
  await next.answer(callback, executed());
  expect(await endOf(heir)).toBe("COMPLETED");
  expect((await heir.hosts.listHosts({})).hosts).toMatchObject([{ id: next.id }]);
});
