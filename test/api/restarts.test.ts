import { timestampMs } from "@bufbuild/protobuf/wkt";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { decide } from "../../src/workflow/durable/decide.js";
import { DAY_MS, Deployment } from "../runtime/workflow/support.js";
import { FakeClock } from "../support/fake-clock.js";
import { attachRawHost, completed } from "../support/raw-host.js";
import { tempStorePath } from "../support/runtime.js";
import { startTestSidecar } from "../support/sidecar.js";
import { locationOf, testStore } from "../support/stores.js";
import { graph, node } from "../workflow/definition/build.js";
import * as say from "../workflow/machine/answers.js";
import { documentAround, inline, instanceOf, result, waitsOf } from "./support.js";

const RUN = { runId: "run" };
const WORKER = { name: "worker", actionTypes: ["work"] };

/** A sidecar with one run, which `restart` stops without any grace and replaces. */
async function started(source, fields) {
  const options = { storePath: await testStore(tempStorePath()), clock: new FakeClock() };
  const sidecar = await startTestSidecar(options);
  await sidecar.workflows.startWorkflow({ workflow: inline(source), ...RUN, ...fields });
  sidecar.restart = async () => {
    await sidecar.stop();
    Object.assign(sidecar, await startTestSidecar(options));
  };
  return Object.assign(sidecar, options);
}

it("gives an action's idempotency key again after its host dies, and after the sidecar does", async () => {
  const sidecar = await started(documentAround("action"));
  const first = await attachRawHost(sidecar.hosts, WORKER);
  const callback = await first.next();
  first.drop();
  expect(await (await attachRawHost(sidecar.hosts, WORKER)).next()).toEqual(callback);
  await sidecar.restart();
  const last = await attachRawHost(sidecar.hosts, WORKER);
  expect(await last.next()).toEqual(callback);
  expect(callback.request.value).toMatchObject({ idempotencyKey: "run:1", attempt: 1 });
  await last.answer(callback, completed());
  expect((await sidecar.runs.awaitRun(RUN)).run.state).toBe(RunState.COMPLETED);
});

it("does not deliver a slow action twice, and takes its answer after a restart", async () => {
  const sidecar = await started(documentAround("action"));
  const slow = await attachRawHost(sidecar.hosts, WORKER);
  const callback = await slow.next();
  const idle = await attachRawHost(sidecar.hosts, WORKER);
  sidecar.clock.jump(DAY_MS);
  await sidecar.clock.advance(60_000);
  const { hosts } = await sidecar.hosts.listHosts({});
  expect([hosts.map(({ unanswered }) => unanswered), slow.received, idle.received]).toEqual([[1, 0], [callback], []]);
  await sidecar.restart();
  const back = await attachRawHost(sidecar.hosts, WORKER, [{ callbackId: callback.id, outcome: completed() }]);
  expect([(await sidecar.runs.awaitRun(RUN)).run.state, back.received]).toEqual([RunState.COMPLETED, []]);
});

it("keeps a late answer away from the next visit of a loop", async () => {
  const sidecar = await started(
    graph("start>n n?n n*end", { n: node("n", "action", { sideflow: { timeout: "PT1M", onTimeout: "n" } }) }),
  );
  const host = await attachRawHost(sidecar.hosts, WORKER);
  const late = await host.next();
  while (!(await waitsOf(sidecar, "run")).some(({ kind }) => kind === "TIMER"));
  await sidecar.restart();
  await sidecar.clock.advance(60_000);
  const back = await attachRawHost(sidecar.hosts, WORKER);
  let next = await back.next();
  if (next.id === late.id) next = await back.next();
  await back.answer(late, completed('{"from":"late"}'));
  expect(await back.nextSuperseded()).toBe(late.id);
  await back.answer(next, completed('{"by":"next"}'));
  expect([next.request.value.visitId, instanceOf((await sidecar.runs.awaitRun(RUN)).run).context]).toEqual([
    "2",
    { by: "next" },
  ]);
});

it("says which action type a run waits for, and then which host has had it since when", async () => {
  const sidecar = await started(documentAround("action"));
  for (const _ of ["before", "after"]) {
    expect(await waitsOf(sidecar, "run")).toMatchObject([{ kind: "HOST", subject: "work", nodeId: "n" }]);
    const sinceMs = sidecar.clock.nowMs();
    const host = await attachRawHost(sidecar.hosts, WORKER);
    await host.next();
    sidecar.clock.jump(DAY_MS);
    const [wait] = await waitsOf(sidecar, "run");
    expect([wait, timestampMs(wait.since)]).toMatchObject([
      { kind: "ANSWER", hostId: host.id, hostName: "worker" },
      sinceMs,
    ]);
    await sidecar.restart();
  }
});

it("gives back 9007199254740993 and 2.0 from a context, a message, an answer and an output", async () => {
  const numbers = "[9007199254740993,2.0]";
  const source = graph("start>task task>paid paid>n n>end", {
    task: node("task", "human-task"),
    paid: node("paid", "receive-event", { outputs: [{ contextKey: "c", expression: "event.c" }] }),
    n: node("n", "action", { inputs: { a: "context.a", b: "context.b", c: "context.c" } }),
  });
  const members = (...keys) => `{${keys.map((key) => `"${key}":${numbers}`)}}`;
  const sidecar = await started(source, { contextJson: members("a") });
  await sidecar.workflows.publishMessage({ messageJson: `{"type":"paid","c":${numbers}}` });
  await sidecar.restart();
  await sidecar.workflows.completeNode({ ...RUN, nodeId: "task", result: { ...result(), outputJson: members("b") } });
  await sidecar.restart();
  const host = await attachRawHost(sidecar.hosts, WORKER);
  const callback = await host.next();
  expect(callback.request.value.inputsJson).toBe(members("a", "b", "c"));
  await host.answer(callback, completed(members("d")));
  await sidecar.runs.awaitRun(RUN);
  await sidecar.restart();
  const { instanceJson } = (await sidecar.runs.getRun(RUN)).run.detail.value;
  expect(instanceJson).toContain(`"context":${members("a", "b", "c", "d")}`);
  expect(instanceJson).toContain(`"output":${members("d")}`);
});

/** Takes a task's loop round many times in one commit and without the events, to save time. */
function goRound({ runtime }, visits) {
  const input = { kind: "complete", nodeId: "n", result: say.completed({ go: true }) };
  return runtime.runs.update(undefined, "run", ({ definition, state }, turn) => {
    const entries = new Map();
    let latest = state;
    for (let visit = 0; visit < visits; visit++) {
      const decision = decide(definition, latest, input, { ...turn, messagePosition: 0 });
      latest = decision.state;
      for (const write of decision.history) entries.set(write.index, write);
    }
    return { decision: { state: latest, events: [], history: [...entries.values()] } };
  });
}

it("reads a loop of 100,000 visits, page by page", async () => {
  const app = await Deployment.open();
  await app.start(graph("start>n n?n n*end", { n: node("n", "human-task") }));
  await goRound(app, 50_000);
  await app.restart();
  await goRound(app, 49_999);
  expect(JSON.stringify((await app.store.run("run")).head).length).toBeLessThan(1_000);
  await app.kill();

  const { workflows, runs } = await startTestSidecar({ storePath: locationOf(app.options.path) });
  await workflows.completeNode({ ...RUN, nodeId: "n", result: result({ go: false }) });
  const { run } = await runs.getRun(RUN);
  expect([run.state, run.detail.value]).toMatchObject([
    RunState.COMPLETED,
    { historyLength: 100_002n, historyOffset: 99_002n },
  ]);
  const visits = [];
  for (let page = {}; page.nextPageToken !== ""; visits.push(...page.visits)) {
    page = await workflows.listHistory({ ...RUN, pageSize: 1000, pageToken: page.nextPageToken });
  }
  expect([visits.length, visits.every(({ visitId }, index) => visitId === String(index))]).toEqual([100_002, true]);
  expect(visits.slice(-1000).map(({ entryJson }) => JSON.parse(entryJson))).toEqual(instanceOf(run).history);
});
