import { completed, pending } from "@sideflow/sdk";
import { CompletionOutcome as Outcome, RunState } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { LIMITS } from "../../../src/core/limits.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { graph, node } from "../../workflow/definition/build.js";
import { attachHost, documentAround, inline, instanceOf, refusalOf, refused, result, whenIdle } from "../support.js";

const TASK = documentAround("human-task", { outputs: [{ name: "ok", type: "boolean", required: true }] });
const AT_TASK = { runId: "run", nodeId: "n" };
const BY_NAME = { case: "name", value: "w" };

async function started(document, fields) {
  const sidecar = await startTestSidecar();
  await sidecar.workflows.startWorkflow({ workflow: inline(document), runId: "run", ...fields });
  return sidecar;
}

describe("starting", () => {
  it("registers a definition, and waits for a run of it to end", async () => {
    const sidecar = await startTestSidecar();
    await attachHost(sidecar, { executors: { work: () => completed({ n: 1 }) } });
    const { name, digest } = await sidecar.workflows.registerWorkflow({ document: documentAround("action") });
    const { run, created } = await sidecar.workflows.startWorkflow({ workflow: BY_NAME, wait: { seconds: 100n } });
    expect([created, run, instanceOf(run).context]).toMatchObject([
      true,
      { name, definitionDigest: digest, state: RunState.COMPLETED },
      { n: 1 },
    ]);
  });

  it("registers nothing of a definition with errors", async () => {
    const { workflows } = await startTestSidecar();
    const registered = await workflows.registerWorkflow({ document: documentAround("wait", { duration: "soon" }) });
    expect(registered).toMatchObject({ name: "", digest: "", diagnostics: [{ code: "INVALID_WAIT_DURATION" }] });
    expect(await refused(workflows.startWorkflow({ workflow: BY_NAME }))).toBe("NotFound DEFINITION_NOT_FOUND");
  });

  it("refuses each kind of bad start by name", async () => {
    const { workflows } = await started(TASK, { key: "k" });
    const start = (fields) => refused(workflows.startWorkflow({ workflow: inline(TASK), ...fields }));
    expect(await start({ workflow: { case: undefined } })).toBe("InvalidArgument INVALID_ARGUMENT");
    expect(await start({ workflow: inline("{") })).toBe("InvalidArgument WORKFLOW_INVALID");
    expect(await start({ key: "k".repeat(LIMITS.idBytes + 1) })).toBe("InvalidArgument INVALID_ARGUMENT");
    expect(await start({ runId: "run", key: "other" })).toBe("AlreadyExists START_CONFLICT");
    expect(await start({ runId: "other", key: "k" })).toBe("AlreadyExists START_CONFLICT");
    // Written out, each of these numbers is five times as long.
    const contextJson = `{"list":[${Array(200_000).fill("1e20")}]}`;
    expect(await start({ contextJson })).toBe("ResourceExhausted DATA_TOO_LARGE");
  });

  it("starts or refuses each of a batch by itself", async () => {
    const { workflows } = await startTestSidecar();
    const keyed = { workflow: inline(TASK), key: "k" };
    const { results } = await workflows.startWorkflows({ starts: [keyed, { workflow: BY_NAME }, keyed] });
    const [first, second, third] = results.map(({ outcome }) => outcome.value);
    expect([second.code, third.run.id, first.created !== third.created]).toEqual([
      "DEFINITION_NOT_FOUND",
      first.run.id,
      true,
    ]);
    expect(await refused(workflows.startWorkflows({ starts: Array(1001).fill({}) }))).toBe(
      "InvalidArgument INVALID_ARGUMENT",
    );
  });

  it("answers a batch whose runs would not fit one message, leaving out the detail of some", async () => {
    const sidecar = await startTestSidecar();
    const large = "x".repeat(LIMITS.dataBytes - 100);
    await attachHost(sidecar, { executors: { work: () => completed({ large }) } });
    const starts = Array(5).fill({ workflow: inline(documentAround("action")), wait: { seconds: 100n } });
    const runs = (await sidecar.workflows.startWorkflows({ starts })).results.map(({ outcome }) => outcome.value.run);
    expect(runs.map(({ state }) => state)).toEqual(Array(5).fill(RunState.COMPLETED));
    expect(new Set(runs.map(({ detail }) => detail.case))).toEqual(new Set(["workflow", undefined]));
  });

  it("imports an instance of the stateless engine once", async () => {
    const { engine, workflows } = await startTestSidecar();
    const { instanceJson } = await engine.startInstance({ document: TASK, instanceId: "run" });
    const request = { workflow: inline(TASK), instanceJson };
    expect(await workflows.importInstance(request)).toMatchObject({
      created: true,
      run: { id: "run", detail: { value: { instanceJson } } },
    });
    expect((await workflows.importInstance(request)).created).toBe(false);
    const stranger = instanceJson.replace('"id":"run","workflowId":"w"', '"id":"x","workflowId":"other"');
    expect(await refused(workflows.importInstance({ ...request, instanceJson: stranger }))).toBe(
      "InvalidArgument INSTANCE_NOT_IMPORTABLE",
    );
  });
});

describe("CompleteNode", () => {
  it("ends a pending action by its visit id, once", async () => {
    const sidecar = await started(documentAround("action"));
    const visitIds = [];
    await attachHost(sidecar, { executors: { work: ({ visitId }) => visitIds.push(visitId) && pending() } });
    await whenIdle(sidecar, "run");
    const complete = (visitId) => sidecar.workflows.completeNode({ ...AT_TASK, visitId, result: result() });
    expect(await complete(visitIds[0])).toMatchObject({ outcome: Outcome.APPLIED, run: { state: RunState.COMPLETED } });
    expect([(await complete(visitIds[0])).outcome, (await complete("")).outcome]).toEqual([
      Outcome.VISIT_CLOSED,
      Outcome.ALREADY_TERMINAL,
    ]);
  });

  it("refuses a caller's slips, and leaves the task open", async () => {
    const { workflows } = await started(TASK);
    const complete = (fields) =>
      refusalOf(workflows.completeNode({ ...AT_TASK, result: result({ ok: true }), ...fields }));
    expect(await complete({ result: result({ ok: "yes" }) })).toMatchObject({
      is: "InvalidArgument INVALID_TASK_ANSWER",
      diagnostics: [{ code: "OUTPUT_TYPE_MISMATCH", path: "$.ok" }],
    });
    for (const [fields, expected] of [
      [{ result: undefined }, "InvalidArgument INVALID_ARGUMENT"],
      [{ result: result([]) }, "InvalidArgument INVALID_ARGUMENT"],
      [{ runId: "other" }, "NotFound RUN_NOT_FOUND"],
      [{ nodeId: "other" }, "NotFound NODE_NOT_FOUND"],
      [{ visitId: "9" }, "NotFound VISIT_NOT_FOUND"],
      [{ nodeId: "end" }, "FailedPrecondition NODE_NOT_WAITING"],
    ]) {
      expect((await complete(fields)).is).toBe(expected);
    }
    expect((await workflows.listTasks({})).tasks).toHaveLength(1);
  });

  it("counts a request id once in a loop, and refuses it for another request", async () => {
    const { workflows } = await started(writeJson(graph("start>n n?n n*end", { n: node("n", "human-task") })));
    const complete = (output) => workflows.completeNode({ ...AT_TASK, requestId: "r", result: result(output) });
    await complete({ go: true, n: 1 });
    expect(await complete({ n: 1, go: true })).toMatchObject({
      outcome: Outcome.APPLIED,
      run: { detail: { value: { historyLength: 3n } } },
    });
    expect(await refused(complete({ go: false }))).toBe("AlreadyExists REQUEST_CONFLICT");
  });
});

it("publishes a message once, to its receiver", async () => {
  const { workflows, runs } = await started(documentAround("receive-event"));
  const messageJson = '{"type":"paid","n":1}';
  const { id, created } = await workflows.publishMessage({ messageJson });
  expect([created, (await workflows.publishMessage({ id, messageJson })).created]).toEqual([true, false]);
  expect(instanceOf((await runs.awaitRun({ runId: "run" })).run).context).toEqual({ type: "paid", n: 1 });
  expect(await refused(workflows.publishMessage({ id, messageJson: '{"type":"paid"}' }))).toBe(
    "AlreadyExists MESSAGE_CONFLICT",
  );
  expect(await refused(workflows.publishMessage({ messageJson: "{}" }))).toBe("InvalidArgument INVALID_MESSAGE");
});

it("lists, claims and releases tasks", async () => {
  const { workflows } = await started(TASK);
  await workflows.startWorkflow({ workflow: inline(TASK), runId: "next" });
  const list = async (filter) => (await workflows.listTasks(filter)).tasks.map(({ runId }) => runId);
  const page = await workflows.listTasks({ pageSize: 1 });
  expect(page.tasks).toMatchObject([
    { runId: "run", workflow: "w", visitId: "1", info: { nodeId: "n", outputs: [{ widget: "checkbox" }] } },
  ]);
  expect(await list({ pageToken: page.nextPageToken })).toEqual(["next"]);

  expect((await workflows.claimTask({ ...AT_TASK, actor: "ann" })).outcome).toBe(Outcome.APPLIED);
  expect([await list({ claimedBy: "ann" }), await list({ claimedBy: "" }), await list({ workflow: "x" })]).toEqual([
    ["run"],
    ["next"],
    [],
  ]);
  for (const call of [workflows.claimTask, workflows.releaseTask]) {
    expect(await refused(call({ ...AT_TASK, actor: "bob" }))).toBe("AlreadyExists TASK_ALREADY_CLAIMED");
    expect(await refused(call(AT_TASK))).toBe("InvalidArgument INVALID_ARGUMENT");
  }
  expect((await workflows.releaseTask({ ...AT_TASK, force: true })).outcome).toBe(Outcome.APPLIED);
  expect(await list({ claimedBy: "" })).toEqual(["next", "run"]);
});

it("pages history by size as well as by count", async () => {
  const { workflows } = await started(writeJson(graph("start>n n?n n*end", { n: node("n", "human-task") })));
  const large = "x".repeat(LIMITS.pageCharacters * 0.6);
  for (const go of [true, false]) await workflows.completeNode({ ...AT_TASK, result: result({ go, large }) });
  const first = await workflows.listHistory({ runId: "run" });
  const second = await workflows.listHistory({ runId: "run", pageToken: first.nextPageToken });
  expect([first, second].map(({ visits }) => visits.map(({ visitId }) => visitId).join())).toEqual(["0,1", "2,3"]);
  expect(second.nextPageToken).toBe("");
  for (const fields of [{ pageSize: 1001 }, { pageToken: "x" }]) {
    expect(await refused(workflows.listHistory({ runId: "run", ...fields }))).toBe("InvalidArgument INVALID_ARGUMENT");
  }
});
