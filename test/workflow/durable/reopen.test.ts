import { describe, expect, it } from "vitest";
import { around, graph, node, repeat } from "../definition/build.js";
import { completed, FAIL, failed, pending, transitionTo } from "../machine/answers.js";
import { BREAKING, BROKEN, fork, forked, visited, withRepair } from "../machine/graphs.js";
import { Run, refusal } from "./harness.js";

const RETRY_RUN = { kind: "retry" };
const redirect = (targetNodeId) => ({ kind: "redirect", targetNodeId });

describe("an operator's retry", () => {
  it("runs the failed action again on the same visit, with its attempts counted afresh", () => {
    const run = Run.start(around("action", { retry: { maxAttempts: 2 } }));
    run.execute("n", failed());
    run.execute("n", failed());
    run.send(RETRY_RUN);
    expect([run.effects, run.instance.failureReason]).toMatchObject([[{ visitId: "1", attempt: 1 }], null]);
    run.execute("n", failed());
    run.execute("n");
    expect([visited(run.instance), run.eventsOf("WORKFLOW_REOPENED")]).toEqual(["start n end", [{}]]);
  });

  it("takes up siblings that were executing, being handled, or parked", () => {
    const source = graph(
      repeat(4, (index) => `start>n${index} n${index}>end`),
      { n3: node("n3", "wait") },
    );
    const run = Run.start(source, { handler: "mine" });
    const executing = run.effect("execute n1");
    run.execute("n2", failed());
    run.execute("n0", failed());
    run.handle("n0", FAIL);
    expect([run.effects, run.execute(executing)]).toEqual([[], "superseded"]);
    run.send(RETRY_RUN);
    expect(run.waits).toEqual(["execute n0", "execute n1", "handleError n2", "wait n3"]);
  });

  it("takes up siblings that had not moved yet", () => {
    const run = Run.start(fork(120, "human-task"));
    expect(run.instance.failureReason).toMatch(/^Exceeded transition limit/);
    run.send(RETRY_RUN);
    expect(run.effects).toHaveLength(120);
  });

  it("routes again without running the node again", () => {
    const run = Run.start(graph("start>n n?end"));
    run.execute("n");
    run.send(RETRY_RUN);
    expect([run.eventsOf("WORKFLOW_FAILED").map(({ phase }) => phase), run.history.length]).toEqual([
      ["EDGE_SELECTION", "EDGE_SELECTION"],
      2,
    ]);
  });

  it("enters a task again whose inputs failed", () => {
    const run = Run.start(around("human-task", { inputs: { v: BROKEN } }), { context: BREAKING });
    run.send(RETRY_RUN);
    expect(run.instance.history.map(({ completedOn }) => completedOn !== null)).toEqual([true, true, false]);
  });

  it("gives a task that timed out its whole time again", () => {
    const run = Run.start(around("human-task", { sideflow: { timeout: "PT1S" } }));
    run.fire("timeout n");
    run.nowMs += 60_000;
    run.send(RETRY_RUN);
    expect([run.waits, run.effect("timeout n").dueMs]).toEqual([["task n", "timeout n"], run.nowMs + 1000]);
  });

  it("is only for a failed run", () => {
    expect(() => Run.start(around("wait")).send(RETRY_RUN)).toThrow(refusal("RUN_NOT_FAILED"));
  });
});

describe("an operator's redirect", () => {
  it("moves the failed branch and lets its sibling go on", () => {
    const run = Run.start(graph("start>a start>b a>a2 a2>join b>join join>end"));
    run.execute("b", pending());
    run.execute("a", failed());
    run.send(redirect("a2"));
    expect(run.waits).toEqual(["completion b", "execute a2"]);
    expect(run.instance.history[1]).toMatchObject({ output: null, completedOn: expect.any(String) });
    expect(run.eventsOf("WORKFLOW_REOPENED")).toEqual([{ targetNodeId: "a2" }]);
  });

  it.each(["nowhere", "start", ""])("cannot go to %j", (target) => {
    const run = Run.start(withRepair("action"));
    run.execute("n", failed());
    expect(() => run.send(redirect(target))).toThrow(refusal("INVALID_TARGET"));
  });

  function failedBesideTask(source = forked({ b: node("b", "human-task") })) {
    const run = Run.start(source);
    run.execute("a", failed());
    return run;
  }

  it("to the join waits there for the other branch, whose task stays open", () => {
    const run = failedBesideTask();
    run.send(redirect("join"));
    expect([run.waits, run.instance.joinArrivals]).toEqual([["task b"], { join: ["a>join"] }]);
    run.complete("b");
    expect(run.waits).toEqual(["execute join"]);
  });

  it.each([
    ["b", "lies in another branch"],
    ["end", "would pass over"],
  ])("cannot go to %s while the other branch is open", (target, message) => {
    const run = failedBesideTask();
    expect(() => run.send(redirect(target))).toThrow(refusal("INVALID_TARGET"));
    expect(() => run.send(redirect(target))).toThrow(message);
  });

  it("cannot go into a branch that has already arrived, or into a fork from outside", () => {
    const run = Run.start(forked());
    run.execute("b");
    run.execute("a", failed());
    expect(() => run.send(redirect("b"))).toThrow("or the join join");
    run.send(redirect("join"));
    run.execute("join", failed());
    expect(() => run.send(redirect("a"))).toThrow("Go to the fork start");
  });

  it("cannot reach an outer join while its inner fork has an open branch", () => {
    const arrows = "start>f start>c f>a f>b a>inner b>inner inner>outer c>outer outer>end";
    const run = Run.start(graph(arrows, { b: node("b", "human-task") }));
    run.execute("f");
    run.execute("a", failed());
    expect(() => run.send(redirect("outer"))).toThrow("join inner");
    run.send(redirect("inner"));
    expect(run.waits).toEqual(["execute c", "task b"]);
  });

  it("back to the fork leaves no arrival behind to stand in for the new branch's", () => {
    const run = Run.start(graph("start>f f>a f>b a>join b>join join>end"));
    for (const id of ["f", "b"]) run.execute(id);
    run.execute("a", failed());
    run.send(redirect("f"));
    for (const id of ["f", "a"]) run.execute(id);
    expect(run.waits).toEqual(["execute b"]);
  });

  it("is the only way out of a deadlock", () => {
    const run = Run.start(forked(), { handler: "mine" });
    run.execute("a");
    run.execute("b", failed());
    run.handle("b", transitionTo("a"));
    run.execute("a", completed());
    expect(() => run.send(RETRY_RUN)).toThrow(refusal("NOTHING_TO_RETRY"));
    run.send(redirect("join"));
    expect(run.waits).toEqual(["execute join"]);
  });
});
