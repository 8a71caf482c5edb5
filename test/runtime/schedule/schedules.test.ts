import { expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { Schedules } from "../../../src/runtime/schedule/schedules.js";
import { Workflows } from "../../../src/runtime/workflow/workflows.js";
import { FakeClock } from "../../support/fake-clock.js";
import { json, plain } from "../../support/json.js";
import { openRuntime, tempStorePath } from "../../support/runtime.js";
import { around } from "../../workflow/definition/build.js";

const HOUR_MS = 3_600_000;
const TERMS = {
  name: "s",
  workflow: "w",
  cron: "0 * * * *",
  zone: "UTC",
  overlap: "SKIP",
  catchUp: "LATEST",
  handler: "fail",
};
const signal = new AbortController().signal;

/** The clock starts at midnight, and each run waits at a task. */
async function open(options = {}) {
  const app = await openRuntime(options);
  const { runtime, store, clock } = app;
  const workflows = new Workflows(runtime, () => {});
  const schedules = new Schedules(runtime, workflows.starts);
  await runtime.start();
  await workflows.starts.register(writeJson(around("human-task")));
  const runs = () => store.listRuns({ kind: "workflow" }, 1e9, 100, "oldestFirst");
  return {
    ...app,
    workflows,
    schedules,
    runs,
    add: async (terms, caller = {}) => (await schedules.add({ ...TERMS, ...terms }, json({ plan: 7 }), caller)).id,
    hours: async () => (await runs()).map(({ startKey }) => Number(/T(\d\d)/.exec(startKey)?.[1] ?? -1)),
    /** Jumps, and then lets the longest of the sidecar's timers fire. */
    async pass(hours) {
      clock.jump(hours * HOUR_MS);
      await app.advance(0);
    },
    async end(index) {
      await runtime.commands.submit((await runs())[index].id, { kind: "cancel" });
      await app.settle();
    },
    skips: async (id) =>
      (await store.events(id, 0, 100)).flatMap(({ type, details }) =>
        type.endsWith("SKIPPED") ? details.get("cause") : [],
      ),
  };
}

it("starts a run at each due time, with the input, the time, the labels and the wallets of whoever added it", async () => {
  const { add, pass, runs, store } = await open();
  await add({ overlap: "ALLOW", zone: "America/New_York" }, { wallets: ["account://petty"], labels: ["team=red"] });
  await pass(0.5);
  expect(await runs()).toEqual([]);
  await pass(0.5);
  await pass(1);
  const [first, second] = await runs();
  expect([first, second]).toMatchObject([
    {
      startKey: "schedule:s@2030-01-01T01:00:00.000Z",
      labels: ["sideflow.schedule=s", "team=red"],
      parentId: undefined,
    },
    { startKey: "schedule:s@2030-01-01T02:00:00.000Z" },
  ]);
  const { head } = await store.run(first.id);
  const schedule = { name: "s", dueAt: "2030-01-01T01:00:00.000Z", localDate: "2029-12-31" };
  expect([plain(head.context), head.authority]).toEqual([{ plan: 7, schedule }, { wallets: ["account://petty"] }]);
});

it("gives no caller a way to take a due time's key", async () => {
  const { add, pass, runs, workflows } = await open();
  await add();
  const key = "schedule:s@2030-01-01T01:00:00.000Z";
  await workflows.starts.start({ source: { name: "w" }, id: key, key, context: json({}), handler: "fail", caller: {} });
  await pass(1);
  expect((await runs()).map(({ labels }) => labels)).toEqual([undefined, ["sideflow.schedule=s"]]);
});

it("skips a time that overlaps, needs attention until that is dismissed, and can start it after all, once", async () => {
  const { add, pass, end, hours, skips, store, schedules, runtime } = await open();
  const id = await add();
  await pass(1);
  await pass(1);
  expect([await hours(), await skips(id)]).toEqual([[1], ["OVERLAP"]]);
  const trigger = () => schedules.trigger("s", { kind: "trigger", dueMs: Date.UTC(2030, 0, 1, 2) }, {}, signal);
  await expect(trigger()).rejects.toMatchObject({ code: "SCHEDULE_OVERLAP" });
  await end(0);
  const { runId } = await trigger();
  expect([await trigger(), await hours()]).toEqual([{ runId, created: false }, [1, 2]]);
  const { attention } = await store.record(id);
  expect(attention.own.message).toContain("sideflow schedule trigger s --due 2030-01-01T02:00:00.000Z");
  await runtime.commands.dismiss(id, {});
  expect((await store.record(id)).needsAttention).toBe(false);
  await pass(1);
  expect((await store.record(id)).needsAttention).toBe(true);
});

it("queues times, and starts each as the run before it ends", async () => {
  const { add, pass, end, hours, schedules } = await open();
  await add({ overlap: "QUEUE" });
  for (let passed = 0; passed < 3; passed++) await pass(1);
  const queued = await schedules.trigger("s", { kind: "trigger", extraKey: "k" }, {}, signal);
  expect([queued, await hours()]).toEqual([{ runId: undefined, created: true }, [1]]);
  await end(0);
  expect(await hours()).toEqual([1, 2]);
  await end(1);
  await end(2);
  expect(await hours()).toEqual([1, 2, 3, -1]);
});

it("starts one run for a time, and sees no overlap, if it dies between starting the run and noting that", async () => {
  const options = { path: tempStorePath(), clock: new FakeClock() };
  const first = await open(options);
  const id = await first.add();
  first.runtime.runs.listen({ committed: ({ record }) => record.kind === "workflow" && void first.kill() });
  await first.pass(1);
  const second = await open(options);
  await second.settle();
  const [run] = await second.runs();
  const { head, record } = await second.store.run(id);
  expect([await second.hours(), head.last.runId, record.needsAttention]).toEqual([[1], run.id, false]);
});

it("needs attention if its workflow has come to refuse the input, and goes on with the next time", async () => {
  const { add, pass, hours, store, workflows } = await open();
  const id = await add();
  const demanding = plain(around("human-task"));
  demanding.nodes[0].config = { inputs: [{ name: "region", type: "string", required: true }] };
  await workflows.starts.register(JSON.stringify(demanding));
  await pass(1);
  expect((await store.record(id)).attention.own).toMatchObject({ code: "SCHEDULE_START_REFUSED", message: /region/ });
  await expect(add({ name: "other" })).rejects.toThrow("region");
  await workflows.starts.register(writeJson(around("human-task")));
  await pass(1);
  expect(await hours()).toEqual([2]);
});

it("lets retention delete its runs, starts none of them again, and goes itself once it is removed", async () => {
  const { add, pass, end, runs, store, schedules, runtime, settle } = await open();
  const id = await add();
  await pass(1);
  await end(0);
  const expiry = { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 1 };
  expect([await store.deleteRun((await runs())[0].id, expiry), await store.deleteRun(id, expiry)]).toEqual([
    true,
    false,
  ]);
  const again = schedules.trigger("s", { kind: "trigger", dueMs: Date.UTC(2030, 0, 1, 1) }, {}, signal);
  await expect(again).rejects.toMatchObject({ code: "RUN_DELETED" });
  await expect(runtime.commands.submit(id, { kind: "cancel" })).rejects.toMatchObject({ code: "WRONG_RUN_KIND" });
  await schedules.command("s", { kind: "removeSchedule" }, {});
  await settle();
  expect(await store.deleteRun(id, expiry)).toBe(true);
  expect(await add({ cron: "@daily" })).not.toBe(id);
});
