import { describe, expect, it } from "vitest";
import { causeOf } from "../../src/core/attention.js";
import { Refusal } from "../../src/core/errors.js";
import { MissingHosts } from "../../src/runtime/missing-hosts.js";
import { FakeClock } from "../support/fake-clock.js";
import { tempStorePath } from "../support/runtime.js";
import { openToyRuntime } from "./support.js";

const call = (name = "work") => ({ effects: [{ id: "1", kind: "call", name }] });
const watch = { effects: [{ id: "1", kind: "watch", scope: "s" }] };
const never = () => new Promise(() => {});
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(`r${index}`)));
const codeOf = async ({ store }, id) => causeOf((await store.record(id)).attention)?.code;
const dismiss = ({ runtime }, id) => runtime.commands.dismiss(id, {});

describe("taking turns", () => {
  it.each([
    ["workflow", {}, { name: "other" }],
    ["wallet", { wallet: "other" }, {}],
  ])("delivers the action of another %s ahead of a backlog", async (_, state, identity) => {
    const toy = await openToyRuntime();
    await many(400, (id) => toy.create(id, call()));
    await toy.create("last", { ...call(), ...state }, identity);
    const delivered = [];
    toy.hosts.attach("executor", "work", { execute: ({ runId }) => delivered.push(runId) && "ANSWERED" });
    await toy.settle();
    expect([delivered.length, delivered.indexOf("last") <= 128]).toEqual([401, true]);
  });

  it("fires the timer of another workflow ahead of a backlog of earlier ones", async () => {
    const toy = await openToyRuntime();
    const timer = (inMs) => ({ effects: [{ id: "1", kind: "timer", dueMs: toy.clock.nowMs() + inMs }] });
    await many(400, (id) => toy.create(id, timer(10)));
    await toy.create("last", timer(20), { name: "other" });
    toy.clock.jump(20);
    await toy.advance(0);
    const fired = (await toy.store.allEvents(0, 1_000))
      .filter(({ type }) => type === "FIRED")
      .map(({ runId }) => runId);
    expect([fired.length, fired.indexOf("last") <= 128]).toEqual([401, true]);
  });
});

it("has only so many bytes of runs in flight, and lets small runs and other actions pass", async () => {
  const toy = await openToyRuntime({ workBytes: 25_000 });
  const answers = new Map();
  const execute = ({ runId }) => new Promise((resolve) => answers.set(runId, resolve));
  for (const name of ["work", "other"]) toy.hosts.attach("executor", name, { execute });
  const padding = "x".repeat(10_000);
  await many(4, (id) => toy.create(id, { ...call(), padding }));
  await toy.create("small", call());
  await toy.create("other", { ...call("other"), padding });
  await toy.settle();
  expect([...answers.keys()]).toEqual(["r0", "r1", "small", "other"]);
  for (const id of ["r0", "other"]) answers.get(id)("ANSWERED");
  await toy.settle();
  expect([...answers.keys()].slice(4)).toEqual(["r2"]);
});

it("does not let large runs that wait for memory keep small ones from their host", async () => {
  const toy = await openToyRuntime({ workBytes: 1 });
  toy.hosts.attach("executor", "work", { execute: ({ runId }) => (runId === "small" ? "ANSWERED" : never()) });
  await many(300, (id) => toy.create(id, { ...call(), padding: "x".repeat(5_000) }));
  await toy.create("small", call(), { name: "other" });
  await toy.advance(1_000);
  expect(await toy.eventTypes("small")).toEqual(["STARTED", "ANSWERED"]);
});

describe("a sidecar that dies", () => {
  /** One life on a store that outlasts it. It ends when `options.kill`, which performs the run `killer`, says so. */
  async function live(options) {
    let hasDied = false;
    const die = () => {
      hasDied = true;
      return never();
    };
    const perform = async (job) => {
      if (job.run.record.id === "killer") await options.kill(job, die);
      await (hasDied ? never() : toy.close(job));
    };
    const toy = await openToyRuntime({ ...options, isStarted: false, perform: { watch: perform } });
    await options.prepare?.(toy);
    await toy.runtime.dispatcher.start();
    for (let second = 0; second < (options.lifeSeconds ?? 8) && !hasDied; second++)
      await toy.advance(second ? 1_000 : 0);
    return Object.assign(toy, { hasDied });
  }

  it.each([
    ["deciding", 4, (job, die) => job.apply(die)],
    ["working", 10, (_, die) => die()],
  ])(
    "sets aside a run that kills it while %s, tells its parent, and finishes the others",
    async (_, expected, kill) => {
      const options = { path: tempStorePath(), clock: new FakeClock(), kill };
      async function prepare(toy) {
        await toy.create("parent", {});
        await toy.create("killer", watch, { parentId: "parent" });
        await many(3, (id) => toy.create(id, watch));
      }
      let toy = await live({ ...options, prepare });
      let deaths = 0;
      for (; toy.hasDied && deaths < 20; deaths++) toy = await toy.kill().then(() => live(options));
      // A lone sidecar suspects what is due even at its first start. On a shared store it takes a death to do that.
      expect(deaths).toBe(expected + (toy.runtime.ports.peers ? 1 : 0));
      const codes = await Promise.all(["killer", "parent", "r0", "r1", "r2"].map((id) => codeOf(toy, id)));
      expect(codes).toEqual(["STEP_KILLS_SIDECAR", "STEP_KILLS_SIDECAR", undefined, undefined, undefined]);
      expect(await toy.eventTypes("r2")).toEqual(["STARTED", "DONE"]);

      const loads = [];
      toy.runtime.runs.listen({ committed() {}, loaded: ({ record }) => loads.push(record.id) });
      await toy.create("waker", { holds: [{ scope: "s", key: "k", exclusive: false }] });
      await toy.advance(10_000);
      expect(loads).toEqual([]);
    },
  );

  it("sets nothing aside over many short lives, and then finishes the step that they all interrupted", async () => {
    const options = { path: tempStorePath(), clock: new FakeClock(), lifeSeconds: 4, kill: never };
    await (await live({ ...options, prepare: (toy) => toy.create("killer", watch) })).kill();
    for (let life = 0; life < 12; life++) await (await live(options)).kill();
    const toy = await live({ ...options, lifeSeconds: 8, kill: async () => {} });
    expect(await toy.eventTypes("killer")).toEqual(["STARTED", "DONE"]);
  });

  it("blames no action that a host had each time", async () => {
    const options = { path: tempStorePath(), clock: new FakeClock() };
    for (let life = 0; life < 8; life++) {
      const toy = await openToyRuntime(options);
      if (life === 0) await toy.create("a", call());
      await new Promise((resolve) => toy.hosts.attach("executor", "work", { execute: () => never(resolve()) }));
      expect(await toy.store.queuedEffects("executor:work", 1)).toMatchObject([{ blame: life ? 0 : undefined }]);
      await toy.kill();
    }
  });
});

it("backs off from an action whose hosts are lost, and blames no slow action that was lost with it", async () => {
  const toy = await openToyRuntime();
  const held = new Set();
  const startMs = toy.clock.nowMs();
  const deathSeconds = [];
  toy.hosts.attach("executor", "work", {});
  toy.hosts.execute = ({ runId }, job) =>
    new Promise((resolve, reject) => {
      held.add(job);
      job.signal.addEventListener("abort", () => held.delete(job) && reject(job.signal.reason));
      if (runId === "slow") return toy.clock.after(20_000, () => held.has(job) && resolve("ANSWERED"));
      toy.clock.after(100, () => {
        deathSeconds.push(Math.floor((toy.clock.nowMs() - startMs) / 1_000));
        for (const lost of [...held]) lost.onHostLost();
      });
    });
  await Promise.all(["killer", "slow"].map((id) => toy.create(id, call())));
  await toy.advance(60_000);
  expect(deathSeconds).toEqual([0, 0, 1, 3, 23]);
  expect([await codeOf(toy, "killer"), await toy.eventTypes("slow")]).toEqual([
    "CALLBACK_KILLS_HOST",
    ["STARTED", "ANSWERED"],
  ]);
  await dismiss(toy, "killer");
  await toy.advance(100);
  expect(deathSeconds).toHaveLength(6);
});

it("keeps an answer until the store takes it, even if the job is withdrawn meanwhile", async () => {
  const toy = await openToyRuntime();
  await toy.create("a", call());
  const { commit } = toy.store;
  toy.store.commit = () => Promise.reject(new Refusal("unavailable", "STORE_UNAVAILABLE", "The disk is full"));
  let executions = 0;
  toy.hosts.attach("executor", "work", { execute: () => `ANSWER ${++executions}` });
  await toy.advance(3_000);
  toy.runtime.dispatcher.withdrawAll();
  await toy.advance(3_000);
  toy.store.commit = commit;
  await toy.advance(2_000);
  expect([executions, await toy.eventTypes("a")]).toEqual([1, ["STARTED", "ANSWER 1"]]);
});

describe("a host that nobody attaches", () => {
  async function openPatient() {
    const toy = await openToyRuntime();
    new MissingHosts(toy.runtime, 300_000).start();
    await toy.create("parent", {});
    await toy.create("early", call(), { parentId: "parent" });
    return toy;
  }

  it("makes each run and its ancestors need attention after their own wait, until it comes", async () => {
    const toy = await openPatient();
    const codes = () => Promise.all(["parent", "early", "late"].map((id) => codeOf(toy, id)));
    await toy.advance(299_000);
    await toy.create("late", call());
    expect(await codes()).toEqual([undefined, undefined, undefined]);
    await toy.advance(31_000);
    expect(await codes()).toEqual(["HOST_MISSING", "HOST_MISSING", undefined]);
    toy.hosts.attach("executor", "something else", {});
    await toy.advance(300_000);
    expect(await codes()).toEqual(["HOST_MISSING", "HOST_MISSING", "HOST_MISSING"]);
    toy.hosts.attach("executor", "work", { execute: never });
    await toy.settle();
    expect(await codes()).toEqual([undefined, undefined, undefined]);
    expect(await toy.eventTypes("late")).toEqual(["STARTED", "ATTENTION_NEEDED", "ATTENTION_ENDED"]);
  });

  it("is not brought up again once it has been dismissed", async () => {
    const toy = await openPatient();
    await toy.advance(330_000);
    await dismiss(toy, "parent");
    new MissingHosts(toy.runtime, 1_000).start();
    await toy.advance(2_000);
    expect(await toy.eventTypes("early")).toEqual(["STARTED", "ATTENTION_NEEDED", "ATTENTION_DISMISSED"]);
  });
});
