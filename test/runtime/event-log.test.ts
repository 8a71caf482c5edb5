import { describe, expect, it } from "vitest";
import { jsonObject } from "../../src/core/json/value.js";
import { LIMITS } from "../../src/core/limits.js";
import { EventLog } from "../../src/runtime/event-log.js";
import { openToyRuntime } from "./support.js";

const OPEN = { ended: "WAITING" };
const ENDED = { ended: "COMPLETED" };
const { signal: FOREVER } = new AbortController();

const sequences = (events) => events.map(({ sequence }) => sequence);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

async function openLog() {
  const toy = await openToyRuntime();
  await toy.create("a", OPEN);
  const emit = (count, state = {}) => toy.change("a", state, { events: Array(count).fill("TICK") });
  return { ...toy, emit, log: new EventLog(toy.runtime) };
}

describe("one run's events", () => {
  it("are followed without a gap, however far the consumer falls behind, until the run ends", async () => {
    const { log, emit } = await openLog();
    const seen = [];
    for await (const events of log.follow("a", 0, FOREVER)) {
      if (seen.length === 0) await emit(600);
      seen.push(...sequences(events));
      if (seen.length === 601) void emit(1, ENDED);
    }
    expect(seen).toEqual(range(1, 602));
  });

  it("stop being followed when the consumer goes", async () => {
    const { log } = await openLog();
    const consumer = new AbortController();
    const next = log.follow("a", 1, consumer.signal).next();
    consumer.abort();
    expect(await next).toEqual({ done: true, value: undefined });
  });

  it("come in pages that fit a message when their details are large", async () => {
    const { log, runtime, type } = await openLog();
    const event = { type: "BIG", details: jsonObject({ text: "x".repeat(LIMITS.pageCharacters * 0.4) }) };
    await runtime.runs.update(type, "a", ({ state }) => ({
      decision: { state, events: Array(5).fill(event), history: [] },
    }));
    expect(sequences(await log.read("a", 1, 100))).toEqual([2, 3]);
    const batches = log.followAll(await log.cursorAt("oldest"), FOREVER);
    for (const expected of [[1, 2, 3], [4, 5], [6]]) {
      expect(sequences((await batches.next()).value.events)).toEqual(expected);
    }
  });

  it("are compacted only once it has ended, and an older cursor is then told so", async () => {
    const { log, emit } = await openLog();
    await expect(log.compact("a", 1)).rejects.toMatchObject({ code: "COMPACTION_NOT_TERMINAL" });
    await emit(4, ENDED);
    expect([await log.compact("a", 3), await log.compact("a", 2)]).toEqual([3, 3]);
    await expect(log.read("a", 2, 10)).rejects.toMatchObject({ code: "EVENTS_COMPACTED" });
    expect(sequences(await log.read("a", 3, 10))).toEqual([4, 5]);
    expect([await log.compact("a", 99), await log.read("a", 5, 10)]).toEqual([5, []]);
    await expect(log.read("a", 4, 10)).rejects.toMatchObject({ code: "EVENTS_COMPACTED" });
    await expect(log.read("a", 6, 10)).rejects.toMatchObject({ code: "INVALID_CURSOR" });
  });
});

describe("all runs' events", () => {
  const firstBatch = async (log, cursor) => (await log.followAll(cursor, FOREVER).next()).value;

  it("go on from a cursor, in the order of storing", async () => {
    const { log, create, emit } = await openLog();
    const { events, cursor } = await firstBatch(log, await log.cursorAt("newest"));
    await create("b", OPEN);
    await emit(1);
    const later = (await firstBatch(log, cursor)).events.map(({ runId, sequence }) => `${runId}${sequence}`);
    expect([events, later]).toEqual([[], ["b1", "a2"]]);
  });

  it("refuse only the cursor that a compaction has overtaken", async () => {
    const { log, emit } = await openLog();
    const behind = await log.cursorAt("newest");
    await emit(2, ENDED);
    const caughtUp = await log.cursorAt("newest");
    await log.compact("a", 3);
    await expect(firstBatch(log, behind)).rejects.toMatchObject({ code: "EVENTS_COMPACTED" });
    for (const cursor of [caughtUp, await log.cursorAt("oldest")]) {
      expect((await firstBatch(log, cursor)).events).toEqual([]);
    }
  });

  it("refuse a cursor that this store has never reached", async () => {
    const { log } = await openLog();
    const { position } = await log.cursorAt("newest");
    await expect(firstBatch(log, { position: position + 1, compaction: 0 })).rejects.toMatchObject({
      code: "INVALID_CURSOR",
    });
  });
});
