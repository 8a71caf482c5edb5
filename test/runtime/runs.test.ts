import { describe, expect, it } from "vitest";
import { openToyRuntime } from "./support.js";

describe("committing runs", () => {
  it("applies simultaneous changes to one run one at a time, with gap-free events", async () => {
    const toy = await openToyRuntime();
    await toy.create("a", {});
    await Promise.all(["X", "Y", "Z"].map((type) => toy.change("a", {}, { events: [type, type] })));
    const events = await toy.store.events("a", 0, 100);
    expect(events.map(({ sequence, type }) => `${sequence}${type}`).join(" ")).toBe("1STARTED 2X 3X 4Y 5Y 6Z 7Z");
  });

  it("creates one run for a key, however many ask at once", async () => {
    const toy = await openToyRuntime();
    const results = await Promise.all(["a", "b", "c"].map((id) => toy.create(id, {}, { startKey: "k" })));
    expect(results.map((result) => (result.created ? "created" : result.existing.id))).toEqual(["created", "a", "a"]);
  });

  it("fences a sidecar whose copy of a run is stale, and has it decide again", async () => {
    const one = await openToyRuntime();
    const two = await openToyRuntime({ store: one.store });
    await one.create("a", { count: 0 });
    one.runtime.runs.pin("a");
    await one.change("a", {});
    await two.change("a", { count: 10 });

    const seen = [];
    await one.runtime.runs.update(one.type, "a", ({ state }) => {
      seen.push(state.count);
      return { decision: { state: { ...state, count: state.count + 1 }, events: [], history: [] } };
    });
    expect(seen).toEqual([0, 10]);
    expect((await one.store.run("a")).head.count).toBe(11);
  });

  it("refuses a second exclusive hold, and stores nothing of that commit", async () => {
    const toy = await openToyRuntime();
    const holds = [{ scope: "s", key: "coin", exclusive: true }];
    await toy.create("a", { holds });
    await toy.create("b", {});
    await expect(toy.change("b", { holds })).rejects.toMatchObject({ reason: "hold" });
    expect(await toy.eventTypes("b")).toEqual(["STARTED"]);
    await toy.change("a", { holds: [] });
    await toy.change("b", { holds });
    expect(await toy.store.holds("s")).toMatchObject([{ runId: "b", key: "coin" }]);
  });

  it("refuses an unknown run by name", async () => {
    const toy = await openToyRuntime();
    await expect(toy.change("nobody", {})).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
  });
});

it("tells whoever awaits a run that another sidecar has deleted it", async () => {
  const peers = { listen() {}, revision: async (id) => (await toy.store.run(id))?.record.revision ?? 0 };
  const toy = await openToyRuntime({ peers, isStarted: false });
  await toy.create("a", { ended: "FAILED" });
  const awaited = toy.runtime.until("a", () => false, new AbortController().signal);
  await toy.settle();
  expect(await toy.store.deleteRun("a", { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 })).toBe(true);
  await toy.runtime.runs.catchUp();
  await expect(awaited).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
});
