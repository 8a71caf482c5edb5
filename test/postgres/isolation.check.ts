/** No run can stop another, when sidecars share the store. */
import { attach, completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { attachHost } from "../api/support.js";
import {
  attentionByRun,
  countIn,
  fanOutLargeMessage,
  heapOf,
  named,
  smallObjects,
  startMany,
  supervise,
} from "../faults/isolation.js";
import { answered, site, until } from "../faults/support.js";
import { commitOf } from "../store/records.js";
import { attachRawHost } from "../support/raw-host.js";
import { startTestSidecar } from "../support/sidecar.js";
import { join, newDatabase, query } from "./databases.js";
import { endOf, startFleet } from "./fleet.js";
import { startProxy } from "./proxy.js";

it("takes a message of 0.94 MB to 128 receivers under heaps of 256 MB", async () => {
  const store = await newDatabase();
  const sites = [1, 2].map(() => site({ store, env: heapOf(256) }));
  await fanOutLargeMessage(
    sites.map(({ client }) => client),
    await Promise.all(sites.map(({ start }) => start())),
  );
});

it("sets aside a run whose answer kills one sidecar after another, and finishes the others", async () => {
  const store = await newDatabase();
  const sites = [1, 2].map(() => site({ store, env: { ...heapOf(80), SIDEFLOW_LEASE: "2s" } }));
  const supervisors = sites.map(supervise);
  const [{ client }] = sites;
  await answered((by) => client.workflows.startWorkflow({ workflow: named("any"), runId: "killer" }, by));
  await startMany(client, named("any"), 40);
  const work = ({ idempotencyKey }) =>
    completed({ rows: smallObjects(idempotencyKey.startsWith("killer") ? 580_000 : 1) });
  for (const place of sites) attach(place.client, { executors: { work } });
  await until(async (by) => (await attentionByRun(client, by)).killer);
  await until(async (by) => (await countIn(client, RunState.COMPLETED, by)) === 40);
  expect(await attentionByRun(client)).toEqual({ killer: "STEP_KILLS_SIDECAR" });
  // A sidecar that is short of memory can lose its lease before it dies, which stands in for a death.
  expect(supervisors[0].deaths + supervisors[1].deaths).toBeLessThanOrEqual(5);
});

it("counts the hosts that a callback has lost on every sidecar", async () => {
  const sidecars = await startFleet(2);
  await sidecars[0].workflows.startWorkflow({ workflow: named("any"), runId: "killer" });
  for (let loss = 0; loss < 5; loss++) {
    const host = await attachRawHost(sidecars[loss % 2].hosts, { actionTypes: ["work"] });
    await host.next();
    host.drop();
  }
  await attachRawHost(sidecars[1].hosts, { actionTypes: ["work"] });
  await expect.poll(() => attentionByRun(sidecars[0])).toEqual({ killer: "CALLBACK_KILLS_HOST" });
});

it("claims lane by lane, timers too", async () => {
  const { store, peers } = await join(await newDatabase());
  const lane = (lane, dueMs) => [1, 2, 3].map((number) => ({ id: `${lane}.${number}`, queue: "q", lane, dueMs }));
  const openedEffects = [...lane(1, 5), ...lane(2, 5), ...lane(3, 7), ...lane(4, 99)];
  await store.commit(commitOf("a", 1, {}, { openedEffects }));
  async function claim(limit, afterLane) {
    const { effects, nextDueMs } = await peers.claim("q", 10, limit, afterLane);
    return [effects.map(({ id }) => id).join(" "), nextDueMs];
  }
  expect(await claim(2, 2)).toEqual(["3.1 3.2", 0]);
  expect(await peers.dueTimes()).toEqual([{ queue: "q", dueMs: 0 }]);
  expect(await claim(2, 3)).toEqual(["1.1 1.2", 0]);
  expect(await claim(9, 1)).toEqual(["2.1 2.2 2.3 3.3 1.3", 99]);
  expect(await peers.dueTimes()).toEqual([{ queue: "q", dueMs: 99 }]);
});

it("keeps an answer through an outage that costs the lease", async () => {
  const url = await newDatabase();
  const proxy = await startProxy(url);
  const sidecar = await startTestSidecar({ storePath: proxy.url, leaseMs: 1_000 });
  let executions = 0;
  const work = () => {
    if (++executions === 1) proxy.cut();
    return completed({});
  };
  await sidecar.workflows.startWorkflow({ workflow: named("any"), runId: "run" });
  await attachHost(sidecar, { executors: { work } });
  const longExpired = "select from sideflow.sidecars where expires_at < clock_timestamp() - interval '2 s'";
  await expect.poll(() => query(url, longExpired)).toHaveLength(1);
  proxy.mend();
  expect([await answered(() => endOf(sidecar)), executions]).toEqual(["COMPLETED", 1]);
});

it("tells of a missing host, and takes that back when the host attaches to any sidecar", async () => {
  const [first, second] = await startFleet(2, { hostPatienceMs: 500 });
  await startMany(first, named("any"), 3);
  await expect.poll(async () => Object.values(await attentionByRun(first))).toEqual(Array(3).fill("HOST_MISSING"));
  await attachRawHost(second.hosts, { actionTypes: ["work"], maxConcurrent: 1 });
  await expect.poll(() => attentionByRun(first)).toEqual({});
  expect([first.errors, second.errors]).toEqual([[], []]);
});
