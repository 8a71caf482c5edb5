import { describe, expect, it } from "vitest";
import { around, graph, node } from "../definition/build.js";
import { completed } from "../machine/answers.js";
import { Engine, START_MS } from "../stateless/harness.js";
import { Run } from "./harness.js";

const UNTIL = { duration: null, sideflow: { until: "context.at" } };
const waiting = (at) => Run.start(around("wait", UNTIL), { context: { at } });

describe("a wait with until", () => {
  it.each([
    ["2030-01-01T09:00:00Z", 9 * 3_600_000],
    ["2030-01-01T10:00+01:00", 9 * 3_600_000],
    ["2030-01-01T10:30:00+0130", 9 * 3_600_000],
    ["2030-01-01 10:00:00+01", 9 * 3_600_000],
    [" 2030-01-01 00:00:01-00:30", 1_801_000],
    ["2030-01-01t00:00:00.0001z", 1],
    ["2029-12-31T23:59:59.5Z", -500],
  ])("ends at %s", (at, offsetMs) => {
    const run = waiting(at);
    expect(run.effect("wait n").dueMs - START_MS).toBe(offsetMs);
    run.fire("wait n");
    expect(run.state.status).toBe("completed");
  });

  it.each([
    "2030-01-01T09:00:00",
    "2030-01-01",
    "2030-02-30T09:00:00Z",
    "2030-01-01T09:00+25:00",
    "soon",
    1893488400,
    null,
  ])("takes %j for an error, and not for now", (at) => {
    expect(waiting(at).state.failure.error).toMatchObject({ phase: "INPUT_RESOLUTION", nodeId: "n", field: "until" });
  });

  it("keeps the instant of its entry, and works it out again when a failure is retried", () => {
    const source = graph("start>a start>w a>end w>end", { w: node("w", "wait", UNTIL) });
    const run = Run.start(source, { context: { at: "2030-01-02T00:00:00Z" } });
    run.execute("a", completed({ at: "2031-01-01T00:00:00Z" }));
    expect(run.effect("wait w").dueMs).toBe(START_MS + 86_400_000);
    const failed = waiting("soon");
    failed.send({ kind: "retry" });
    expect([failed.state.status, failed.history.length]).toEqual(["failed", 3]);
  });

  it("gets its timer when an instance is imported, or is refused", async () => {
    const source = around("wait", UNTIL);
    const instanceWith = (at) => new Engine(source).start({ at });
    expect(Run.import(source, await instanceWith("2030-01-01T00:00:05Z")).effect("wait n").dueMs).toBe(START_MS + 5000);
    const bad = await instanceWith("soon");
    expect(() => Run.import(source, bad)).toThrow("until must be an instant");
  });
});
