/** What the tests of isolation on SQLite and on PostgreSQL share. */
import { attach, completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, onTestFinished } from "vitest";
import { inline } from "../api/support.js";
import { around, graph, node } from "../workflow/definition/build.js";

export const heapOf = (megabytes) => ({ NODE_OPTIONS: `--max-old-space-size=${megabytes}` });

/** JSON that takes some thirty times its size in memory. */
export const smallObjects = (count) => Array(count).fill({ "": 0 });

/** A workflow with one action of the type `work`. */
export const named = (id) => Object.assign(inline(around("action", {}, { id, name: id })), { id });

export async function startMany({ workflows }, workflow, count) {
  for (let from = 0; from < count; from += 1_000) {
    const length = Math.min(1_000, count - from);
    const starts = Array.from({ length }, (_, index) => ({ workflow, runId: `${workflow.id}-${from + index}` }));
    await workflows.startWorkflows({ starts });
  }
}

export async function countIn({ runs }, state, options) {
  return (await runs.listRuns({ states: [state], pageSize: 1_000 }, options)).runs.length;
}

export async function attentionByRun({ recovery }, options) {
  const { runs } = await recovery.listRunsNeedingAttention({}, options);
  return Object.fromEntries(runs.map(({ id, attention }) => [id, attention.code]));
}

/** Starts a process again whenever it dies. */
export function supervise({ spawn }) {
  let current = null;
  let isStopped = false;
  const supervisor = {
    deaths: 0,
    stop() {
      isStopped = true;
      return current.stop("SIGKILL");
    },
  };
  const keepAlive = async () => {
    for (; !isStopped; supervisor.deaths++) {
      current = spawn();
      await current.ended;
    }
  };
  void keepAlive();
  onTestFinished(supervisor.stop);
  return supervisor;
}

/** Each receiver keeps the message in its context, so the action after it has a large run too. */
export async function fanOutLargeMessage(clients, sidecars) {
  const receive = node("receive", "receive-event", { outputs: [{ contextKey: "rows", expression: "event.rows" }] });
  const work = node("work", "action", { inputs: { last: "context.rows[9399].id" } });
  const workflow = Object.assign(inline(graph("start>receive receive>work work>end", { receive, work })), { id: "r" });
  const rows = Array.from({ length: 9_400 }, (_, id) => ({ id, tags: smallObjects(3), note: "n".repeat(50) }));
  const lastIds = [];
  for (const client of clients)
    attach(client, { executors: { work: ({ inputs }) => completed({ number: lastIds.push(inputs.last) }) } });
  const [client] = clients;
  await startMany(client, workflow, 128);
  const messageJson = JSON.stringify({ type: "paid", rows });
  expect(messageJson.length).toBeGreaterThan(940_000);
  await client.workflows.publishMessage({ messageJson });
  const death = Promise.race(sidecars.map(({ ended }) => ended)).then(({ stderr }) => stderr.slice(-2_000));
  const done = expect.poll(() => countIn(client, RunState.COMPLETED), { timeout: 170_000, interval: 250 }).toBe(128);
  expect(await Promise.race([death, done.then(() => "finished")])).toBe("finished");
  expect(lastIds).toEqual(Array(128).fill(9_399));
}
