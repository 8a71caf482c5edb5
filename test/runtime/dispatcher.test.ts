import { describe, expect, it } from "vitest";
import { FakeClock } from "../support/fake-clock.js";
import { tempStorePath } from "../support/runtime.js";
import { openToyRuntime } from "./support.js";

const DAY_MS = 86_400_000;
const call = (id, name = "work") => ({ id, kind: "call", name });

describe("performing effects", () => {
  it("calls a host only once the state that explains the call is stored", async () => {
    const toy = await openToyRuntime();
    let seen = null;
    toy.hosts.attach("executor", "work", {
      async execute() {
        seen = await toy.store.run("a");
        return "ANSWERED";
      },
    });
    await toy.create("a", { effects: [call("1")] });
    await toy.settle();
    expect(seen.head.effects).toEqual([call("1")]);
    expect(await toy.eventTypes("a")).toEqual(["STARTED", "ANSWERED"]);
  });

  it("gives up the claims of a commit that comes before its start", async () => {
    const released = [];
    const peers = { listen() {}, release: async ({ runId, id }) => released.push([runId, id]) };
    const toy = await openToyRuntime({ peers, isStarted: false });
    await toy.create("a", { effects: [call("1")] });
    expect(released).toEqual([["a", "1"]]);
  });

  it("keeps effects for an absent host in the store, and delivers them in order when it attaches", async () => {
    const toy = await openToyRuntime();
    const ids = Array.from({ length: 300 }, (_, index) => `r${index}`);
    await Promise.all(ids.map((id) => toy.create(id, { effects: [call("1")] })));
    expect(toy.hosts.delivery("r0/1")).toBeUndefined();

    const delivered = [];
    toy.hosts.attach("executor", "work", { execute: ({ runId }) => delivered.push(runId) && "ANSWERED" });
    await toy.settle();
    // PostgreSQL loads the runs of one claim over several connections, which may overtake each other.
    expect(toy.runtime.ports.peers ? delivered.toSorted() : delivered).toEqual(
      toy.runtime.ports.peers ? ids.toSorted() : ids,
    );
  });

  it("drops an answer whose effect has closed", async () => {
    const toy = await openToyRuntime();
    let answer = null;
    toy.hosts.attach("executor", "work", { execute: () => new Promise((resolve) => (answer = resolve)) });
    await toy.create("a", { effects: [call("1")] });
    await toy.settle();
    await toy.change("a", { effects: [] });
    answer("ANSWERED");
    await toy.settle();
    expect(await toy.eventTypes("a")).toEqual(["STARTED", "CHANGED"]);
  });

  it("fires a timer on time and not before, across a restart", async () => {
    const options = { path: tempStorePath(), clock: new FakeClock() };
    const first = await openToyRuntime(options);
    await first.create("a", { effects: [{ id: "1", kind: "timer", dueMs: options.clock.nowMs() + 40 * DAY_MS }] });
    await first.kill();

    options.clock.jump(40 * DAY_MS - 60_000);
    const second = await openToyRuntime(options);
    await second.advance(59_999);
    expect(await second.eventTypes("a")).toEqual(["STARTED"]);
    await second.advance(1);
    expect(await second.eventTypes("a")).toEqual(["STARTED", "FIRED"]);
  });

  it("performs a resting effect again when its key is woken, with the cursor that it left", async () => {
    const cursors = [];
    const toy = await openToyRuntime({ perform: { watch: async ({ cursor }) => ({ cursor: cursors.push(cursor) }) } });
    await toy.create("watcher", { effects: [{ id: "1", kind: "watch", scope: "s" }] });
    await toy.settle();
    await toy.create("other", { holds: [{ scope: "elsewhere", key: "k", exclusive: false }] });
    await toy.create("holder", { holds: [{ scope: "s", key: "k", exclusive: false }] });
    await toy.settle();
    await toy.change("holder", { holds: [] });
    await toy.settle();
    expect(cursors).toEqual([0, 1, 2]);
  });

  it("does not lose a wake that comes while the effect is being performed", async () => {
    let jobs = 0;
    const watch = async () => {
      if (++jobs === 1) await toy.create("holder", { holds: [{ scope: "s", key: "k", exclusive: false }] });
    };
    const toy = await openToyRuntime({ perform: { watch } });
    await toy.create("watcher", { effects: [{ id: "1", kind: "watch", scope: "s" }] });
    await toy.settle();
    expect(jobs).toBe(2);
  });

  it("logs a job that throws and tries it again later", async () => {
    let jobs = 0;
    const watch = async (job) => {
      if (++jobs === 1) throw new Error("hiccup");
      await toy.close(job);
    };
    const toy = await openToyRuntime({ perform: { watch } });
    await toy.create("a", { effects: [{ id: "1", kind: "watch", scope: "s" }] });
    await toy.settle();
    expect(toy.errors).toMatchObject([{ runId: "a", error: "hiccup" }]);
    await toy.advance(1_000);
    expect(await toy.eventTypes("a")).toEqual(["STARTED", "DONE"]);
  });

  it("tries a failed job again after a restart, though the clock has been set back", async () => {
    const options = { path: tempStorePath(), clock: new FakeClock() };
    const first = await openToyRuntime({ ...options, perform: { watch: () => Promise.reject(new Error("hiccup")) } });
    await first.create("a", { effects: [{ id: "1", kind: "watch", scope: "s" }] });
    await first.settle();
    await first.kill();

    options.clock.jump(-DAY_MS);
    const second = await openToyRuntime({ ...options, perform: { watch: (job) => second.close(job).then(() => {}) } });
    await second.advance(1_000);
    expect(await second.eventTypes("a")).toEqual(["STARTED", "DONE"]);
  });

  it("gives the places of failed jobs to others", async () => {
    const watch = async (job) => {
      if (job.run.record.id !== "healthy") throw new Error("hiccup");
      await toy.close(job);
    };
    const toy = await openToyRuntime({ perform: { watch } });
    const ids = [...Array.from({ length: 200 }, (_, index) => `r${index}`), "healthy"];
    await Promise.all(ids.map((id) => toy.create(id, { effects: [{ id: "1", kind: "watch", scope: "s" }] })));
    await toy.settle();
    expect(await toy.eventTypes("healthy")).toEqual(["STARTED", "DONE"]);
  });

  it("withdraws a callback that a commit closed although it reported a failure", async () => {
    const toy = await openToyRuntime();
    let signal = null;
    toy.hosts.attach("executor", "work", {});
    toy.hosts.execute = (_, job) => new Promise(() => (signal = job.signal));
    await toy.create("a", { effects: [call("1")] });
    await toy.settle();
    const { commit } = toy.store;
    toy.store.commit = (write) => commit(write).then(() => Promise.reject(new Error("connection lost")));
    await expect(toy.change("a", { effects: [] })).rejects.toThrow("connection lost");
    await toy.settle();
    expect(signal.aborted).toBe(true);
  });

  it("finds the effects of a commit that was stored although it reported a failure", async ({ skip }) => {
    const toy = await openToyRuntime();
    skip(
      toy.runtime.ports.peers !== undefined,
      "On a shared store such a failure costs the lease, and so frees the claim",
    );
    toy.hosts.attach("executor", "work", { execute: () => "ANSWERED" });
    const { commit } = toy.store;
    toy.store.commit = async (write) => {
      toy.store.commit = commit;
      await commit(write);
      throw new Error("connection lost");
    };
    await expect(toy.create("a", { effects: [call("1")] })).rejects.toThrow("connection lost");
    await toy.advance(1_000);
    expect(await toy.eventTypes("a")).toEqual(["STARTED", "ANSWERED"]);
  });
});
