import { completed, failed } from "@sideflow/sdk";
import { describe, expect, it } from "vitest";
import { attachHost, documentAround, inline, refused } from "../api/support.js";
import { FakeClock } from "../support/fake-clock.js";
import { startTestSidecar } from "../support/sidecar.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

async function setUp(options) {
  const sidecar = await startTestSidecar(options);
  const env = { SIDEFLOW_GRPC: sidecar.address };
  const json = (line) => sideflowJson(line, env);
  return {
    sidecar,
    json,
    cli: (line) => sideflow(line, env),
    listed: async (flags) => (await json(`list ${flags}`)).json.map(({ id }) => id).join(),
    start: (runId, type, fields, config) =>
      sidecar.workflows.startWorkflow({ workflow: inline(documentAround(type, config)), runId, ...fields }),
  };
}

describe("list", () => {
  it("finds runs by label, time, node, wait and version, in either order, and counts them", async () => {
    const clock = new FakeClock(Date.UTC(2030, 0, 1));
    const { sidecar, cli, json, listed, start } = await setUp({ clock });
    inFolder({ "task.json": documentAround("human-task") });
    const { json: first } = await json("start task.json --id a --label team=red --label note=x=y");
    expect(first.labels).toEqual({ note: "x=y", team: "red" });
    expect((await cli("get a")).stdout).toContain("Labels: note=x=y, team=red\n");
    clock.jump(86_400_000);
    await start("b", "action", { labels: { team: "red" } });
    await start("c", "wait", { labels: { team: "blue" } }, { duration: "P9D" });
    const node = first.waitingFor[0].nodeId;
    const expected = {
      "--label team=red": "b,a",
      "--label team=red --label note=x=y": "a",
      "--label team=re": "",
      "--since 2030-01-02": "c,b",
      "--until 2030-01-02T01:00+01:00": "a",
      [`--node ${node} --oldest-first`]: "a,b,c",
      "--node end": "",
      "--waiting-for task": "a",
      "--waiting-for host": "b",
      "--waiting-for TIMER --label team=blue": "c",
      [`--definition ${first.definitionDigest}`]: "a",
      "--attention --name w": "",
    };
    for (const [flags, ids] of Object.entries(expected)) expect(await listed(flags), flags).toBe(ids);
    expect((await cli("list --count --label team=red")).stdout).toBe("2\n");
    await sidecar.runs.cancelRun({ runId: "a" });
    expect([await listed(`--node ${node}`), await listed("--waiting-for task")]).toEqual(["c,b", ""]);
    expect((await json("list --count --state WAITING --state RUNNING")).json).toBe(2);
  });

  it("ends, oldest first, at the runs that were there for its first page", async () => {
    const { sidecar, start } = await setUp();
    for (const runId of ["a", "b", "c"]) await start(runId, "human-task");
    const { nextPageToken: pageToken } = await sidecar.runs.listRuns({ oldestFirst: true, pageSize: 2 });
    await start("d", "human-task");
    const last = await sidecar.runs.listRuns({ oldestFirst: true, pageToken });
    expect(last).toMatchObject({ runs: [{ id: "c" }], nextPageToken: "" });
    expect(await refused(sidecar.runs.listRuns({ pageToken }))).toBe("InvalidArgument INVALID_ARGUMENT");
  });

  it.each([
    ["list --label team", "KEY=VALUE"],
    ["list --label a=1 --label a=2", "two values"],
    ["list --label __proto__=1", "must begin with a letter"],
    ["list --since 2030-02-30", "a date or a time with its offset"],
    ["list --until 2030-01-01T10:00", "a date or a time with its offset"],
    ["list --waiting-for tasks", "TASK"],
    ["list --definition abc", "64 hex digits"],
    ["cancel --yes", "Give a run's id, or a filter"],
    ["cancel --name '' --yes", "is empty"],
    ["retry a --name w --yes", "not both"],
  ])("refuses %s before it calls a sidecar", async (line, reason) => {
    expect(await sideflow(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  });
});

it("lists each registered version with its live runs, and keeps the number of one that comes back", async () => {
  const { sidecar, cli, json } = await setUp();
  const register = async (...node) =>
    (await sidecar.workflows.registerWorkflow({ document: documentAround(...node) })).digest;
  const start = (runId) => sidecar.workflows.startWorkflow({ workflow: { case: "name", value: "w" }, runId });
  const first = await register("human-task");
  for (const runId of ["a", "b", "c"]) await start(runId);
  await sidecar.runs.cancelRun({ runId: "c" });
  const second = await register("action");
  await start("d");
  expect((await json("definitions")).json).toEqual([
    { kind: "WORKFLOW", name: "w", version: 2, digest: second, isLatest: true, liveRuns: 1 },
    { kind: "WORKFLOW", name: "w", version: 1, digest: first, isLatest: false, liveRuns: 2 },
  ]);
  await register("human-task");
  expect((await cli("definitions w")).stdout).toMatch(
    new RegExp(`w +2 +1 +${second}\\n.* 1 \\(latest\\) +2 +${first}\\n$`),
  );
  expect((await json("definitions other")).json).toEqual([]);
  const { nextPageToken: pageToken } = await sidecar.runs.listDefinitions({ pageSize: 1 });
  expect((await sidecar.runs.listDefinitions({ pageToken })).versions).toMatchObject([{ version: 1 }]);
});

describe("labels", () => {
  it("are refused if they are malformed, too many, too long or Sideflow's own", async () => {
    const { start } = await setUp();
    const many = Object.fromEntries(Array.from({ length: 17 }, (_, n) => [`k${n}`, ""]));
    for (const labels of [
      { "a=b": "c" },
      { "": "c" },
      { a: "b\nc=d" },
      { a: "é".repeat(128) },
      { "sideflow.x": "" },
      many,
    ])
      expect(await refused(start("a", "human-task", { labels }))).toBe("InvalidArgument INVALID_LABEL");
  });

  it("stay as the first start gave them", async () => {
    const { start } = await setUp();
    await start("a", "human-task", { labels: { try: "1" } });
    const repeat = await start("a", "human-task", { labels: { try: "2" } });
    expect(repeat).toMatchObject({ created: false, run: { labels: { try: "1" } } });
  });
});

describe("a command with a filter", () => {
  it("only counts without --yes, then changes every match across pages, and then finds nothing left", async () => {
    const { sidecar, cli, json, listed, start } = await setUp();
    const workflow = inline(documentAround("human-task"));
    const starts = Array.from({ length: 510 }, () => ({ workflow, labels: { batch: "bad" }, omitHistory: true }));
    await sidecar.workflows.startWorkflows({ starts });
    await start("other", "human-task", { labels: { batch: "good" } });
    const asked = await cli("cancel --label batch=bad");
    expect(asked).toMatchObject({ status: 2, stdout: "510 runs match\n", stderr: expect.stringContaining("--yes") });
    expect((await json("list --count --state CANCELLED")).json).toBe(0);
    expect(await cli("cancel --label batch=bad --yes --reason wrong")).toEqual({
      status: 0,
      stdout: "510 asked to stop\n",
      stderr: "510 runs match\n500 of 510\n510 of 510\n",
    });
    expect(await listed("--state WAITING")).toBe("other");
    expect(await json("cancel --label batch=bad --yes")).toMatchObject({ status: 0, json: { matched: 0, changed: 0 } });
  });

  it("stops at once, and says how far it came, if the token may not make the change", async () => {
    const tokens = ["reader", "host"].map((role) => ({ name: role, role, token: `${role}-0123456789abcdef` }));
    const { sidecar, cli } = await setUp({ tokens });
    inFolder({ "task.json": documentAround("human-task"), reader: tokens[0].token, host: tokens[1].token });
    await cli("start task.json --token-file host");
    const { status, stderr } = await cli("cancel --name w --yes --token-file reader");
    expect([status, stderr, sidecar.errors]).toEqual([
      1,
      expect.stringMatching(/Stopped after 0 .*\n.*ROLE_REQUIRED/),
      [],
    ]);
  });

  it("leaves a child to its parent if both match", async () => {
    const { sidecar, json, start } = await setUp();
    await sidecar.workflows.registerWorkflow({ document: documentAround("human-task") });
    const config = { actionType: "sideflow.workflow", sideflow: { workflow: "w" } };
    await start("parent", "action", { labels: { order: "17" } }, config);
    await expect.poll(async () => (await json("list --count --label order=17")).json, { timeout: 60_000 }).toBe(2);
    const cancelled = await json("cancel --label order=17 --no-compensation --actor ada --yes");
    expect(cancelled.json).toMatchObject({ matched: 2, changed: 1, leftToParent: 1 });
    const [child] = (await json("list --parent parent")).json;
    await sidecar.runs.awaitRun({ runId: child.id });
    const lastEventOf = async (runId) => (await sidecar.events.readEvents({ runId })).events.at(-1);
    expect(await lastEventOf(child.id)).toMatchObject({ actor: "", reason: expect.stringContaining("its parent") });
  });

  it("retries and dismisses failed runs by the node that failed, and names each that it cannot change", async () => {
    const { sidecar, json, listed, start } = await setUp();
    let answer = failed;
    await attachHost(sidecar, { executors: { work: () => answer() } });
    const runs = ["a", "b", "c"].map((id) => start(id, "action", { wait: { seconds: 100n }, labels: { id } }));
    const { nodeId } = (await Promise.all(runs))[0].run.detail.value.error;
    expect((await json("dismiss --label id=c --reason seen --yes")).json).toMatchObject({ matched: 1, changed: 1 });
    expect(await listed("--attention --label id=c")).toBe("");
    expect(await json("retry --label id=a --redirect nowhere --yes")).toMatchObject({
      status: 1,
      json: { changed: 0, refused: [{ id: "a", code: "INVALID_TARGET" }] },
    });
    answer = completed;
    expect((await json(`retry --node ${nodeId} --yes`)).json).toMatchObject({ matched: 3, changed: 3, refused: [] });
    for (const runId of ["a", "b", "c"]) await sidecar.runs.awaitRun({ runId });
    expect((await json("list --count --state COMPLETED")).json).toBe(3);
    expect((await json("retry --name w --state COMPLETED --yes")).json).toMatchObject({ changed: 0, unchanged: 3 });
  });
});
