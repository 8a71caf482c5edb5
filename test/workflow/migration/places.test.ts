import { describe, expect, it } from "vitest";
import { around, graph, node } from "../definition/build.js";
import { Run, refusal } from "../durable/harness.js";
import { completed, failed, pending } from "../machine/answers.js";
import { START_MS } from "../stateless/harness.js";
import { move, reasons, task } from "./support.js";

const visited = (run) => run.history.map(({ nodeId }) => nodeId).join(" ");
const offsetOf = (run, wait) => (run.effect(wait).dueMs ?? run.effect(wait).deadlineMs) - START_MS;

describe("a migrated run", () => {
  it("keeps its open task, claim and deadline under a new id, and goes on by the new graph", () => {
    const run = Run.start(graph("start>a a>t t>end", { t: task("t", { timeout: "PT1H", remindEvery: "PT1M" }) }));
    run.execute("a");
    run.send({ kind: "claim", nodeId: "t", claimant: "ada" });
    run.nowMs += 5_000;
    move(run, graph("start>a a>u u>b b>end", { u: task("u", { timeout: "PT9H" }) }, { id: "next" }), { t: "u" });
    expect([run.waits, offsetOf(run, "timeout u")]).toEqual([["task u", "timeout u"], 3_600_000]);
    expect(run.effect("task u")).toMatchObject({ visitId: "2", claimedBy: "ada" });
    expect(run.eventsOf("WORKFLOW_MIGRATED")).toEqual([{ from: "w", to: "next", nodeIds: { t: "u" } }]);
    run.complete("u");
    run.execute("b");
    expect([visited(run), run.instance.workflowId]).toEqual(["start a u b end", "next"]);
  });

  it("drops a task's timeout that is gone, and runs a new one from now", () => {
    const run = Run.start(around("human-task", { sideflow: { timeout: "PT1H" } }));
    expect(move(run, around("human-task")).waits).toEqual(["task n"]);
    run.nowMs += 5_000;
    expect(offsetOf(move(run, around("human-task", { sideflow: { timeout: "PT1S" } })), "timeout n")).toBe(6_000);
  });

  it("keeps the end of a wait and of a receiver, and gives an end to a wait that had none", () => {
    const timed = (time) =>
      graph("start>w start>r w>end r>x r!x x>end", {
        w: node("w", "wait", { duration: time }),
        r: node("r", "receive-event", { timeout: time }),
      });
    const run = move(Run.start(timed("PT5S")), timed("PT9S"));
    expect([offsetOf(run, "wait w"), offsetOf(run, "message r")]).toEqual([5_000, 5_000]);
    const endless = Run.start(around("wait", { duration: null }), { context: { at: "2030-01-01T00:00:07Z" } });
    const until = (expression) => around("wait", { duration: null, sideflow: { until: expression } });
    expect(reasons(endless, until("context.missing"))).toEqual(["EXPRESSION_FAILS n"]);
    expect(offsetOf(move(endless, until("context.at")), "wait n")).toBe(7_000);
  });

  it("subscribes anew, and looks back no further than its start", () => {
    const run = Run.start(graph("start>t t>end", { t: task("t") }), { context: { order: "A" } });
    const correlationKey = { subscriptionKey: "context.order", eventKey: "event.order" };
    move(run, graph("start>t t>r r>end", { t: task("t"), r: node("r", "receive-event") })).complete("t");
    const before = run.effect("message r");
    move(run, graph("start>r r>end", { r: node("r", "receive-event", { eventType: "shipped", correlationKey }) }));
    expect(run.effect("message r")).toMatchObject({
      eventType: "shipped",
      subscriptionKey: "A",
      notBeforeMs: START_MS,
    });
    expect(run.effect("message r").id).not.toBe(before.id);
  });

  it("takes the answer of an executor that was at work, and asks again only if the type has changed", () => {
    const run = Run.start(graph("start>a a>end"));
    const asked = run.effect("execute a");
    move(run, graph("start>b b>end"), { a: "b" });
    expect(run.effect("execute b").id).toBe(asked.id);
    move(run, graph("start>b b>end", { b: node("b", "action", { actionType: "mended" }) }));
    expect(run.effect("execute b")).toMatchObject({ actionType: "mended", visitId: asked.visitId });
    expect(run.execute(asked)).toBe("superseded");
  });

  it("stays failed, and a retry goes on by the mended definition without repeating the action", () => {
    const run = Run.start(graph("start>a a?end"));
    run.execute("a");
    move(run, graph("start>b b>c c>end"), { a: "b" });
    expect([run.state.status, run.state.failure.error.nodeId]).toEqual(["failed", "b"]);
    run.send({ kind: "retry" });
    expect(run.waits).toEqual(["execute c"]);
  });

  it("becomes strict with its definition, and ceases to be", () => {
    const run = Run.start(around("human-task"), { context: { given: 1, written: 2 } });
    const strict = graph("start>n n>end", {
      start: node("start", "start", { sideflow: { strict: true } }),
      n: task("n"),
    });
    expect(move(run, strict, {}, { past: { writtenKeys: new Set(["written"]) } }).state.strict).toEqual({
      startKeys: ["given"],
    });
    expect(move(run, around("human-task")).state.strict).toBeUndefined();
  });
});

describe("a run in a fork", () => {
  function halfway() {
    const run = Run.start(graph("start>a start>t a>j t>j j>end", { t: task("t") }));
    run.execute("a");
    return run;
  }

  it("keeps an arrival, although the join is renamed and the branch has grown", () => {
    const run = move(halfway(), graph("start>t start>a a>x x>k t>k k>end", { t: task("t") }), { j: "k" });
    expect(run.instance.joinArrivals).toEqual({ k: ["x>k"] });
    run.complete("t");
    expect(run.waits).toEqual(["execute k"]);
  });

  it.each([
    ["start>a start>t start>c a>j t>j c>j j>end", ["FORK_CHANGED"]],
    ["start>a a>t t>j j>end", ["NO_COUNTERPART j"]],
    ["start>a start>b a>j b>j j>t t>end", ["FORK_CHANGED"]],
  ])("cannot move to %s", (arrows, expected) => {
    expect(reasons(halfway(), graph(arrows, { t: task("t") }))).toEqual(expected);
  });

  it("cannot have its branches put in a row, nor be put into a fork alone", () => {
    expect(reasons(Run.start(graph("start>a start>b a>end b>end")), graph("start>a a>b b>end"))).toEqual([
      "FORK_CHANGED",
    ]);
    expect(reasons(Run.start(graph("start>a a>end")), graph("start>a start>b a>end b>end"))).toEqual(["FORK_CHANGED"]);
  });

  it("carries over the moves that a failure left queued", () => {
    const broken = node("a", "action", { inputs: { x: "1 +" } });
    const run = Run.start(graph("start>a start>b a>end b>end", { a: broken }));
    expect(reasons(run, graph("start>a start>c c>b a>end b>end"))).toEqual(["NO_COUNTERPART start"]);
    move(run, graph("b>end a>end start>b start>a")).send({ kind: "retry" });
    expect(run.waits).toEqual(["execute a", "execute b"]);
  });
});

describe("a migration is refused", () => {
  it("with every reason at once, and changes nothing", () => {
    const run = Run.start(graph("start>t start>w t>end w>end", { t: task("t"), w: node("w", "wait") }));
    const before = run.state;
    expect(reasons(run, graph("start>t t>end"), { x: "t", w: "y" })).toEqual([
      "INVALID_MAP",
      "INVALID_MAP",
      "NO_COUNTERPART t",
      "NO_COUNTERPART w",
    ]);
    expect(run.state).toBe(before);
  });

  it("if two nodes would become one", () => {
    const run = Run.start(graph("start>a a>b b>c c>end"));
    run.execute("a");
    expect(reasons(run, graph("start>a a>end"), { b: "a" })).toEqual(["INVALID_MAP"]);
    expect(reasons(run, graph("start>x x>end"), { b: "x", c: "x" })).toEqual(["INVALID_MAP"]);
  });

  it("if a finished node would run again, unless a new loop leads back to it", () => {
    const run = Run.start(graph("start>a a>t t>end", { t: task("t") }));
    run.execute("a");
    expect(reasons(run, graph("start>t t>a a>end", { t: task("t") }))).toEqual(["WOULD_RUN_AGAIN a"]);
    expect(reasons(run, graph("start>a a>t t?a t*end", { t: task("t") }))).toEqual([]);
  });

  it("if a pending action would become a built-in one, though a failed one may", () => {
    const inputs = { address: "'addr'", lovelace: 5 };
    const deposit = around("action", { actionType: "sideflow.deposit", inputs });
    const [waiting, stopped] = [Run.start(around("action")), Run.start(around("action"))];
    waiting.execute("n", pending());
    stopped.execute("n", failed());
    expect([reasons(waiting, deposit), reasons(stopped, deposit)]).toEqual([["ACTION_UNDER_WAY n"], []]);
  });

  it("if a for-each that has begun would change, but not if only what follows does", () => {
    const each = (items) => node("a", "action", { sideflow: { forEach: { items, as: "x", concurrency: 2 } } });
    const run = Run.start(graph("start>a a>end", { a: each("[1, 2]") }));
    expect(reasons(run, graph("start>a a>end", { a: each("[2, 1]") }))).toEqual(["ACTION_UNDER_WAY a"]);
    move(run, graph("start>a a>b b>end", { a: each("[1, 2]") }));
    for (const _ of [1, 2]) run.execute("a", completed());
    expect(run.waits).toEqual(["execute b"]);
  });

  it("once the run has ended", () => {
    const run = Run.start(around("human-task"));
    run.send({ kind: "cancel" });
    expect(() => move(run, around("human-task"))).toThrow(refusal("RUN_ENDED"));
  });
});
