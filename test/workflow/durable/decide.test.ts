import { describe, expect, it } from "vitest";
import { encode } from "../../../src/store/codec.js";
import { runState } from "../../../src/workflow/durable/views.js";
import { json } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { completed, FATAL, failed, pending, RETRY, threw, transitionTo } from "../machine/answers.js";
import { chain, forked, visited, withRepair } from "../machine/graphs.js";
import { at, START_MS } from "../stateless/harness.js";
import { Run, refusal } from "./harness.js";

const loop = (type, config) => graph("start>n n?n n*end", { n: node("n", type, config) });

describe("a durable run", () => {
  it("asks for an action and logs each step", () => {
    const run = Run.start(around("action", { inputs: { v: "context.v" } }), { context: { v: 1 } });
    expect(run.effects).toMatchObject([
      { actionType: "work", inputs: json({ v: 1 }), visitId: "1", attempt: 1, reportDelivery: false },
    ]);
    expect(runState(run.state)).toBe("RUNNING");
    run.execute("n", pending());
    expect([runState(run.state), run.waits]).toEqual(["WAITING", ["completion n"]]);
    run.complete("n");
    expect(run.events.map(({ type, visitId, edgeId }) => `${type} ${visitId ?? edgeId ?? ""}`.trim())).toEqual([
      "WORKFLOW_STARTED",
      "NODE_ENTERED 0",
      "EDGE_FOLLOWED start>n",
      "NODE_ENTERED 1",
      "NODE_PARKED 1",
      "NODE_COMPLETED 1",
      "EDGE_FOLLOWED n>end",
      "NODE_ENTERED 2",
      "WORKFLOW_COMPLETED",
    ]);
  });

  it("refuses to start without a required input", () => {
    const source = graph("start>end", { start: node("start", "start", { inputs: [{ name: "a", required: true }] }) });
    expect(() => Run.start(source)).toThrow(refusal("MISSING_INPUT"));
  });

  it("runs sibling actions at once, each with the inputs that it began with", () => {
    const run = Run.start(forked({ a: node("a", "action", { inputs: { v: "context.v" } }) }), { context: { v: 1 } });
    expect(run.waits).toEqual(["execute a", "execute b"]);
    run.execute("b", completed({ v: 2 }));
    expect(run.effect("execute a").inputs).toEqual(json({ v: 1 }));
    run.execute("a");
    expect(run.waits).toEqual(["execute join"]);
  });

  it("applies one answer for each attempt", () => {
    const run = Run.start(loop("action"));
    const first = run.effect("execute n");
    run.execute("n", completed({ go: true }));
    expect(run.execute(first, completed({ go: false }))).toBe("superseded");
    expect(run.effect("execute n").visitId).toBe("2");
  });

  it("keeps its head the same size however long it loops", () => {
    const run = Run.start(loop("human-task"), { context: { go: true } });
    const sizes = Array.from({ length: 300 }, () => run.complete("n") && encode(run.state).replace(/\d+/g, "0").length);
    expect([new Set(sizes).size, run.history.length]).toEqual([1, 302]);
  });

  it("counts an executor's answer against the call that caused it", () => {
    const run = Run.start(graph(`start>a1 ${chain(100)} a100>end`));
    for (let index = 1; index <= 100; index++) run.execute(`a${index}`);
    expect(run.instance.failureReason).toMatch(/^Exceeded transition limit/);
  });

  it("keeps apart the budgets of calls that overlap", () => {
    const run = Run.start(graph(`start>a1 start>w ${chain(99)} a99>end w>b b>b2 b2>end`, { w: node("w", "wait") }));
    for (let index = 1; index <= 98; index++) {
      run.execute(`a${index}`, completed());
      if (index === 50) run.fire("wait w");
    }
    run.execute("b");
    expect(run.waits).toEqual(["execute a99", "execute b2"]);
    run.execute("a99");
    expect(run.instance.failureReason).toMatch(/^Exceeded transition limit/);
  });

  it("is cancelled once, and then takes no answer", () => {
    const run = Run.start(around("action"));
    const [effect] = run.effects;
    const verdicts = [
      run.send({ kind: "cancel" }),
      run.send({ kind: "cancel" }),
      run.execute(effect),
      run.complete("n"),
    ];
    expect([verdicts, run.effects]).toEqual([["applied", "alreadyEnded", "superseded", "alreadyEnded"], []]);
  });
});

describe("error handlers", () => {
  const policy = { retry: { maxAttempts: 2, delay: "PT5S" } };

  it.each([
    ["fail", policy],
    ["retry", {}],
  ])("the built-in %s fails under %j, and the error is kept", (handler, config) => {
    const run = Run.start(around("action", config), { handler });
    run.execute("n", threw("boom"));
    expect(run.state.failure.error).toMatchObject({ phase: "EXECUTION", nodeId: "n", message: "boom" });
    expect(run.eventsOf("WORKFLOW_FAILED")).toEqual([{ phase: "EXECUTION", reason: run.instance.failureReason }]);
  });

  it("the built-in retry follows a declared policy with a timer", () => {
    const run = Run.start(around("action", policy));
    run.execute("n", threw("boom"));
    expect(run.eventsOf("RETRY_SCHEDULED")).toEqual([
      { attempt: 2, retryAt: at(5000), phase: "EXECUTION", reason: "boom" },
    ]);
    expect(() => run.complete("n")).toThrow(refusal("NODE_AWAITS_RETRY"));
    run.fire("retry n");
    expect([run.nowMs - START_MS, run.effect("execute n")]).toMatchObject([5000, { visitId: "1", attempt: 2 }]);
    run.execute("n", threw("boom"));
    expect(run.instance.failureReason).toMatch(/^Exceeded retry limit \(1\)/);
  });

  it("a host's handler holds up only the branch that failed", () => {
    const run = Run.start(forked(), { handler: "mine" });
    run.execute("a", failed());
    expect(run.effect("handleError a")).toMatchObject({ handler: "mine", result: failed(), attempt: 1, visitId: "1" });
    expect(() => run.complete("a")).toThrow(refusal("NODE_IN_RECOVERY"));
    run.execute("b");
    run.handle("a", RETRY);
    expect([run.waits, run.instance.joinArrivals]).toEqual([["execute a"], { join: ["b>join"] }]);
  });

  it("are passed over by a fatal fault, and fail the run with one of their own", () => {
    const [executing, handling] = [1, 2].map(() => Run.start(around("action"), { handler: "mine" }));
    executing.execute("n", FATAL);
    handling.execute("n", failed());
    handling.handle("n", FATAL);
    expect(executing.instance.failureReason).toMatch(/^Fatal fault: EXECUTION node=n: heap/);
    expect(handling.state.failure.error).toMatchObject({ phase: "ERROR_HANDLER", cause: FATAL.thrown });
  });

  it("put only the beginning of a long reason in the log", () => {
    const run = Run.start(around("action"));
    run.execute("n", threw("x".repeat(100_000)));
    expect(run.eventsOf("WORKFLOW_FAILED")[0].reason.length).toBeLessThan(1000);
  });
});

describe("a completion from outside", () => {
  it("cannot touch a later visit than the one it names", () => {
    const run = Run.start(loop("human-task"), { context: { go: true } });
    expect([run.complete("n", completed(), "1"), run.complete("n", completed(), "1")]).toEqual([
      "applied",
      "visitClosed",
    ]);
    expect(visited(run.instance)).toBe("start n n");
  });

  it.each([
    ["nowhere", undefined, "NODE_NOT_FOUND"],
    ["join", undefined, "NODE_NOT_WAITING"],
    ["a", "3", "VISIT_NOT_FOUND"],
    ["a", "01", "VISIT_NOT_FOUND"],
    ["a", "2", "VISIT_AT_OTHER_NODE"],
  ])("for node %s and visit %s is refused with %s", (nodeId, visitId, code) => {
    expect(() => Run.start(forked()).complete(nodeId, completed(), visitId)).toThrow(refusal(code));
  });

  it("that overtakes the executor's PENDING ends as if it had come in order", () => {
    const [early, orderly] = [1, 2].map(() => Run.start(around("action")));
    expect([early.complete("n", completed({ v: 2 })), early.complete("n")]).toEqual(["applied", "visitClosed"]);
    for (const run of [early, orderly]) run.execute("n", pending({ job: 1, v: 1 }));
    orderly.complete("n", completed({ v: 2 }));
    expect(early.instance).toEqual(orderly.instance);
    expect(early.instance).toMatchObject({ status: "completed", context: { job: 1, v: 2 } });
  });

  it.each([
    ["a success outlives the executor's exception", completed({ v: "early" }), threw("lost"), "early"],
    ["a failure gives way to the executor's success", failed(), completed({ v: "executor" }), "executor"],
  ])("that comes early as %s", (_, result, answer, v) => {
    const run = Run.start(around("action"));
    run.complete("n", result);
    run.execute("n", answer);
    expect(run.instance).toMatchObject({ status: "completed", context: { v } });
  });

  it("that only reports progress leaves the executor to answer", () => {
    const run = Run.start(around("action"));
    run.complete("n", pending({ percent: 5 }));
    expect([run.waits, run.instance.context]).toEqual([["execute n"], { percent: 5 }]);
  });
});

describe("a wait", () => {
  it.each([
    ["PT0.0000001S", START_MS + 1],
    ["P14610D", START_MS + 14610 * 86_400_000],
    ["-PT1S", START_MS - 1000],
    ["PT9223372036854775807S", Number.MAX_SAFE_INTEGER],
    ["-PT9223372036854775807S", 0],
  ])("of %s is due at %i, never early", (duration, dueMs) => {
    expect(Run.start(around("wait", { duration })).effect("wait n").dueMs).toBe(dueMs);
  });

  it("with no duration awaits a completion", () => {
    expect(Run.start(around("wait", { duration: null })).waits).toEqual(["completion n"]);
  });

  it("is not ended by the timer of an earlier visit", () => {
    const run = Run.start(loop("wait"), { context: { go: true } });
    const [timer] = run.effects;
    run.complete("n");
    expect(run.resolve(timer, { kind: "due" })).toBe("superseded");
  });
});

describe("an action's timeout", () => {
  const timed = (settings = {}, config = {}) =>
    withRepair("action", { ...config, sideflow: { timeout: "PT10S", ...settings } });
  const deliver = (run) => run.resolve("execute n", { kind: "delivered" });

  it("runs from the first delivery, and on while the action is pending", () => {
    const run = Run.start(timed());
    expect([run.waits, run.effects[0].reportDelivery]).toEqual([["execute n"], true]);
    run.nowMs += 60_000;
    deliver(run);
    run.nowMs += 1000;
    expect(deliver(run)).toBe("unchanged");
    run.execute("n", pending());
    run.fire("timeout n");
    expect(run.instance).toMatchObject({
      updatedOn: at(70_000),
      failureReason: expect.stringMatching(/^EXECUTION node=n: Timed out after PT10S/),
    });
  });

  it("starts at a PENDING answer whose delivery went unreported", () => {
    const run = Run.start(timed());
    run.execute("n", pending());
    expect(run.effect("timeout n").dueMs).toBe(START_MS + 10_000);
  });

  it("starts again for each attempt, whose predecessor can no longer answer", () => {
    const run = Run.start(timed({}, { retry: { maxAttempts: 2, delay: "PT1M" } }));
    const [first] = run.effects;
    deliver(run);
    run.fire("timeout n");
    expect(run.waits).toEqual(["retry n"]);
    run.fire("retry n");
    expect([run.waits, run.execute(first)]).toEqual([["execute n"], "superseded"]);
  });

  it("goes to the named node without the handler", () => {
    const run = Run.start(timed({ onTimeout: "repair" }), { handler: "mine" });
    deliver(run);
    run.fire("timeout n");
    expect(run.waits).toEqual(["task repair"]);
  });

  it("goes to the handler otherwise", () => {
    const run = Run.start(timed(), { handler: "mine" });
    deliver(run);
    run.fire("timeout n");
    run.handle("n", transitionTo("end"));
    expect(visited(run.instance)).toBe("start n end");
  });

  it("gives way to a completion that came in time", () => {
    const run = Run.start(timed());
    deliver(run);
    run.complete("n");
    run.fire("timeout n");
    expect(run.instance.status).toBe("completed");
  });
});
