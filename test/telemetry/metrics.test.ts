import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { IN_MEMORY } from "../../src/store/location.js";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { Metrics } from "../../src/telemetry/metrics.js";
import { attachHost, inline } from "../api/support.js";
import { commitOf } from "../store/records.js";
import { paymentFlow, startChainSidecar } from "../support/chain-sidecar.js";
import { ROOT } from "../support/process.js";
import { tempStorePath } from "../support/runtime.js";
import { startTestSidecar } from "../support/sidecar.js";
import { ACTION, failOnBad, PATIENCE, recordingLog, runAction, TRACE_ID, TRACED } from "./support.js";

const page = async ({ httpUrl }) => (await fetch(`${httpUrl}/metrics`)).text();
const samplesOf = (text) =>
  Object.fromEntries([...text.matchAll(/^sideflow_(\S+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
const samples = async (sidecar) => samplesOf(await page(sidecar));

it("counts runs, failures, callbacks and commits, from before the first scrape", async () => {
  const sidecar = await startTestSidecar();
  await attachHost(sidecar, { executors: { work: failOnBad } });
  for (const id of ["good-1", "good-2", "bad-1"]) await runAction(sidecar, id);
  expect(await samples(sidecar)).toMatchObject({
    'runs{kind="workflow",state="COMPLETED"}': 2,
    'runs{kind="workflow",state="FAILED"}': 1,
    'runs{kind="workflow",state="RUNNING"}': 0,
    'runs{kind="execution",state="QUEUED"}': 0,
    'runs_needing_attention{kind="workflow"}': 1,
    'run_failures_total{kind="workflow",code="WORKFLOW_FAILED",category="EXECUTION"}': 1,
    'callback_duration_seconds_count{kind="execute",outcome="executed"}': 2,
    'callback_duration_seconds_count{kind="execute",outcome="thrown"}': 1,
    commit_duration_seconds_count: 6,
    attached_hosts: 1,
  });
  await runAction(sidecar, "bad-2");
  const text = await page(sidecar);
  expect(samplesOf(text)).toMatchObject({
    'runs{kind="workflow",state="FAILED"}': 2,
    'run_failures_total{kind="workflow",code="WORKFLOW_FAILED",category="EXECUTION"}': 2,
    commit_duration_seconds_count: 8,
  });
  expect(text).not.toMatch(/good-|bad-|hunter2|"work"/);
});

it("still counts the stored runs after a restart", async () => {
  const options = { storePath: tempStorePath() };
  const first = await startTestSidecar(options);
  for (const runId of ["a", "b"]) await first.workflows.startWorkflow({ workflow: ACTION, runId });
  await first.runs.cancelRun({ runId: "a" });
  await first.stop();
  expect(await samples(await startTestSidecar(options))).toMatchObject({
    'runs{kind="workflow",state="RUNNING"}': 1,
    'runs{kind="workflow",state="CANCELLED"}': 1,
  });
});

it("sees an execution's live attempt, and another's failure", async () => {
  const sidecar = await startChainSidecar({ settlementDepth: 100_000 });
  const flow = inline(paymentFlow());
  await sidecar.txflows.startTxFlow({ flow, wait: PATIENCE });
  const { result } = await sidecar.txflows.startTxFlow({
    flow,
    bindingsJson: '{"lovelace": 9000000000000000}',
    wait: PATIENCE,
  });
  const seen = await samples(sidecar);
  expect(seen).toMatchObject({
    live_attempts: 1,
    [`run_failures_total{kind="execution",code="${result.error.code}",category="BUILD"}`]: 1,
  });
  expect(seen.oldest_live_attempt_age_seconds).toBeGreaterThan(0);
});

it("measures the most overdue timer and the oldest attempt against the clock", async () => {
  const store = await openSqliteStore(IN_MEMORY);
  onTestFinished(() => store.close());
  let nowMs = 5_000;
  const sources = {
    store,
    clock: { nowMs: () => nowMs },
    runs: { types: [] },
    countHosts: () => 0,
    failures: () => [],
  };
  const metrics = new Metrics(sources);
  for (const [id, updatedMs, settlement] of [
    ["a", 1_000, "INCLUDED"],
    ["b", 2_000],
    ["c", 3_000],
  ]) {
    const openedEffects = [{ id: "timer", queue: "workflow.timer", dueMs: updatedMs + 10_000 }];
    const bodies = [{ body: { hash: id, runId: id, network: "devnet", settlement } }];
    await store.commit(commitOf(id, 1, { updatedMs }, { openedEffects, bodies }));
  }
  const early = samplesOf((await metrics.scrape()).text);
  expect(early).toMatchObject({ timer_lag_seconds: 0, live_attempts: 2, oldest_live_attempt_age_seconds: 3 });
  nowMs = 15_000;
  expect(samplesOf((await metrics.scrape()).text)).toMatchObject({ timer_lag_seconds: 4 });
});

it("needs a token if the sidecar has tokens", async () => {
  const token = "a-token-for-prometheus";
  const { httpUrl } = await startTestSidecar({ tokens: [{ name: "prometheus", role: "reader", token }] });
  expect((await fetch(`${httpUrl}/metrics`)).status).toBe(401);
  const response = await fetch(`${httpUrl}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect([response.status, response.headers.get("content-type")]).toEqual([
    200,
    "text/plain; version=0.0.4; charset=utf-8",
  ]);
});

it("has the metrics that the manual lists and the alert rules use", async () => {
  const namesIn = (text) =>
    new Set(text.match(/sideflow_\w+/g).map((name) => name.replace(/_(bucket|count|sum)$/, "")));
  const read = (path) => readFileSync(join(ROOT, path), "utf8");
  const served = namesIn(await page(await startTestSidecar()));
  expect(namesIn(read("docs/telemetry.md"))).toEqual(served);
  const rules = parse(read("deploy/alerts.yaml")).groups.flatMap((group) => group.rules);
  expect([...served]).toEqual(expect.arrayContaining([...namesIn(rules.map(({ expr }) => expr).join())]));
});

it("logs each failure of a run once, with its id and no host data", async () => {
  const log = recordingLog();
  const sidecar = await startTestSidecar({ log });
  await attachHost(sidecar, { executors: { work: failOnBad } });
  await runAction(sidecar, "good");
  await runAction(sidecar, "bad", TRACED);
  const line = {
    message: "A run needs attention",
    runId: "bad",
    kind: "workflow",
    name: "w",
    state: "FAILED",
    code: "WORKFLOW_FAILED",
    category: "EXECUTION",
    traceId: TRACE_ID,
  };
  expect(log.warnings).toEqual([line]);
  await sidecar.recovery.retryWorkflow({ runId: "bad" });
  await sidecar.runs.awaitRun({ runId: "bad" });
  expect(log.warnings).toEqual([line, line]);
});
