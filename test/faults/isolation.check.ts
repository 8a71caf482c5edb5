/** No run can stop another: real processes, with a small heap where that is the point. */
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { attach, completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { waitsOf } from "../api/support.js";
import { startProcess } from "../support/process.js";
import {
  attentionByRun,
  countIn,
  fanOutLargeMessage,
  heapOf,
  named,
  smallObjects,
  startMany,
  supervise,
} from "./isolation.js";
import { site, until } from "./support.js";

it("takes a message of 0.94 MB to 128 receivers under a heap of 256 MB", async () => {
  const { client, start } = site({ env: heapOf(256) });
  await fanOutLargeMessage([client], [await start()]);
});

it("sets aside a run that kills the sidecar whenever it is read, and finishes the others", async () => {
  const roomy = site();
  const first = await roomy.start();
  const contextJson = JSON.stringify({ rows: smallObjects(580_000) });
  await roomy.client.workflows.startWorkflow({ workflow: named("heavy"), runId: "killer", contextJson });
  await startMany(roomy.client, named("healthy"), 40);
  await first.stop();

  const cramped = site({ store: roomy.store, env: heapOf(80) });
  const { client } = cramped;
  const supervisor = supervise(cramped);
  attach(client, { executors: { work: () => completed({}) } });
  await until(async (by) => (await attentionByRun(client, by)).killer);
  await until(async (by) => (await countIn(client, RunState.COMPLETED, by)) === 40);
  expect(await attentionByRun(client)).toEqual({ killer: "STEP_KILLS_SIDECAR" });
  expect(supervisor.deaths).toBe(4);

  await supervisor.stop();
  await roomy.start();
  attach(roomy.client, { executors: { work: () => completed({}) } });
  await until((by) => roomy.client.recovery.dismissAttention({ runId: "killer", reason: "It has more memory" }, by));
  await until(async (by) => (await countIn(roomy.client, RunState.COMPLETED, by)) === 41);
});

const MORTAL_HOST = `
  import { setTimeout } from "node:timers/promises";
  import { attach, completed, connect } from "@sideflow/sdk";
  async function work({ idempotencyKey }) {
    if (idempotencyKey.startsWith("killer")) process.kill(process.pid, "SIGKILL");
    return completed(await setTimeout(20, {}));
  }
  attach(connect(process.argv[1]), { executors: { work } });`;

it("sets aside an action that kills its host, and finishes the actions that the host had beside it", async () => {
  const { client, address, start } = site();
  await start();
  await client.workflows.startWorkflow({ workflow: named("any"), runId: "killer" });
  await startMany(client, named("any"), 40);
  const spawn = () => startProcess(process.execPath, ["--input-type=module", "--eval", MORTAL_HOST, address]);
  const supervisor = supervise({ spawn });
  await expect.poll(() => attentionByRun(client)).toEqual({ killer: "CALLBACK_KILLS_HOST" });
  await expect.poll(() => countIn(client, RunState.COMPLETED)).toBe(40);
  expect(supervisor.deaths).toBe(5);
  expect(await waitsOf(client, "killer")).toMatchObject([{ kind: "OPERATOR" }]);

  await supervisor.stop();
  attach(client, { executors: { work: () => completed({}) } });
  await client.recovery.dismissAttention({ runId: "killer", reason: "The host is mended" });
  expect((await client.runs.awaitRun({ runId: "killer" })).run.state).toBe(RunState.COMPLETED);
});

it("runs one workflow ahead of a backlog of 30,000 of another", async () => {
  const { client, start } = site();
  await start();
  await startMany(client, named("bulk"), 30_000);
  await client.workflows.startWorkflow({ workflow: named("urgent"), runId: "urgent" });
  let executed = 0;
  const ahead = await new Promise((resolve) => {
    const work = ({ idempotencyKey }) => {
      if (idempotencyKey.startsWith("urgent")) resolve(executed);
      return completed({ number: ++executed });
    };
    attach(client, { executors: { work } });
  });
  expect(ahead).toBeLessThan(300);
});

it("runs no action twice while the disk is full, and delivers no more of them", async () => {
  const { client, start } = site();
  const sidecar = await start();
  const limitFiles = (size) => execFileSync("prlimit", [`--pid=${sidecar.child.pid}`, `--fsize=${size}:`]);
  await startMany(client, named("any"), 200);
  limitFiles(0);
  const keys = [];
  const work = ({ idempotencyKey }) => completed({ number: keys.push(idempotencyKey) });
  attach(client, { executors: { work }, maxConcurrent: 8 });
  await sidecar.waitFor(/The store takes no writes/, "stderr");
  // Long enough for two more tries of each write. Until the first has failed, an answer frees a place for one more callback.
  await setTimeout(3_000);
  expect(keys.length).toBeLessThanOrEqual(16);

  limitFiles("unlimited");
  await expect.poll(() => countIn(client, RunState.COMPLETED)).toBe(200);
  expect([keys.length, new Set(keys).size]).toEqual([200, 200]);
});

it("makes the runs of a host that nobody attaches need attention, until it comes", async () => {
  const { client, start } = site({ env: { SIDEFLOW_HOST_PATIENCE: "500ms" } });
  await start();
  await startMany(client, named("any"), 2);
  await expect
    .poll(() => attentionByRun(client), { timeout: 20_000 })
    .toEqual({ "any-0": "HOST_MISSING", "any-1": "HOST_MISSING" });
  attach(client, { executors: { work: () => new Promise(() => {}) }, maxConcurrent: 1 });
  await expect.poll(() => attentionByRun(client)).toEqual({});
});
