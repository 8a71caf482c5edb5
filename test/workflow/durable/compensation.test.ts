import { describe, expect, it } from "vitest";
import { graph, node } from "../definition/build.js";
import { completed, failed, pending, threw } from "../machine/answers.js";
import { BREAKING, BROKEN } from "../machine/graphs.js";
import { Run, refusal } from "./harness.js";

/** The action `id`, which `undo-id` compensates with the latest `receipt`. */
const undoable = (id, config = {}, sideflow = {}, compensate = {}) =>
  node(id, "action", {
    actionType: id,
    ...config,
    sideflow: {
      compensate: { actionType: `undo-${id}`, inputs: { of: "context.receipt" }, ...compensate },
      ...sideflow,
    },
  });
const plainAction = (id, config = {}) => node(id, "action", { actionType: id, ...config });
const paying = (id, sideflow = {}) =>
  node(id, "action", { actionType: "sideflow.txflow", sideflow: { flow: "pay", ...sideflow } });
const CANCEL = { kind: "cancel" };

/** Has completed `a` with the receipt 1, and is at `last`. */
function afterA(last = plainAction("last"), arrows = "start>a a>last last>end", nodes = {}) {
  const run = Run.start(graph(arrows, { a: undoable("a"), last, ...nodes }), { context: BREAKING });
  run.answer("a", completed({ receipt: 1 }));
  return run;
}

/** Answers every callback, and gives them in order. */
function drain(run) {
  const seen = [];
  while (run.calls.length > 0) {
    expect(run.instance.status).toBe("running");
    seen.push(run.calls.join());
    run.answer(run.calls[0]);
  }
  return seen;
}

describe("a run that fails", () => {
  it("compensates each completed visit once, newest first, with the inputs that it had then", () => {
    const nodes = { a: undoable("a"), b: undoable("b"), last: undoable("last") };
    const run = Run.start(graph("start>a a>b b?a b*last last>end", nodes));
    for (const [call, receipt, go] of [
      ["a", 1],
      ["b", 2, true],
      ["a", 3],
      ["b", 4, false],
    ])
      run.answer(call, completed({ receipt, go: go ?? null }));
    run.answer("last", failed());
    expect(drain(run)).toEqual(["undo-b 4", "undo-a 3", "undo-b 2", "undo-a 1"]);
    expect(run.instance).toMatchObject({
      status: "failed",
      activeBranches: [],
      compensation: { status: "compensated", left: 0 },
    });
    expect(run.instance.history.map(({ compensates }) => compensates).filter(Boolean)).toEqual(["4", "3", "2", "1"]);
    expect([run.events.at(-1).type, run.eventsOf("WORKFLOW_FAILED").length, run.attention]).toEqual([
      "WORKFLOW_FAILED",
      1,
      undefined,
    ]);
  });

  it("cannot be reopened once it is compensated, but can if it had nothing to undo", () => {
    const run = afterA();
    run.answer("last", failed());
    expect(() => run.send({ kind: "retry" })).toThrow(refusal("RUN_COMPENSATING"));
    drain(run);
    for (const command of [{ kind: "retry" }, { kind: "redirect", targetNodeId: "end" }])
      expect(() => run.send(command)).toThrow(refusal("RUN_COMPENSATED"));

    const early = Run.start(graph("start>a a>end", { a: undoable("a") }));
    early.answer("a", failed());
    expect(early.attention.code).toBe("WORKFLOW_FAILED");
    early.send({ kind: "retry" });
    expect(early.calls).toEqual(["a"]);
  });

  it("awaits an action of another branch, compensates that too, and goes no further", () => {
    const run = afterA(plainAction("last"), "start>a a>b a>last b>c c>end last>end", { b: undoable("b") });
    run.answer("last", failed());
    expect([run.calls, run.attention]).toEqual([["b"], undefined]);
    run.answer("b", completed({ receipt: 2 }));
    expect(drain(run)).toEqual(["undo-b 2", "undo-a 1"]);
  });

  it("neither retries nor compensates an awaited action that fails", () => {
    const run = afterA(undoable("last", { retry: { maxAttempts: 5 } }));
    run.send(CANCEL);
    run.answer("last", threw("no"));
    expect([drain(run), run.instance.status]).toEqual([["undo-a 1"], "cancelled"]);
  });

  it("does not deliver an action that it only came to in the step that failed", () => {
    const nodes = { b: undoable("b"), "last>end": { condition: "false" } };
    const run = afterA(node("last", "wait"), "start>a a>last a>b last>end b>end", {
      ...nodes,
      last: plainAction("last", { inputs: { x: BROKEN } }),
      "a>b": { priority: -1 },
    });
    expect([run.calls, run.attention.code]).toEqual([[], "COMPENSATION_HELD"]);
  });

  it("still awaits an action if it is reopened and fails again at once", () => {
    const nodes = { b: undoable("b"), broken: plainAction("broken", { inputs: { x: BROKEN } }) };
    const run = afterA(plainAction("last"), "start>a a>b a>last last>broken b>end broken>end", nodes);
    run.answer("last");
    run.send({ kind: "retry" });
    run.send(CANCEL);
    run.answer("b", completed({ receipt: 2 }));
    expect(drain(run)).toEqual(["undo-b 2", "undo-a 1"]);
  });

  it("compensates each completed item of a for-each, with that item and its output", () => {
    const forEach = { items: "['x', 'y', 'z']", as: "line", concurrency: 3 };
    const inputs = { line: "context.line", of: "context.receipt" };
    const run = afterA(undoable("last", { inputs: { line: "context.line" } }, { forEach }, { inputs }));
    run.answer('last "z"', completed({ receipt: 30 }));
    run.answer('last "y"', failed());
    run.answer('last "x"', completed({ receipt: 10 }));
    expect(drain(run)).toEqual(['undo-last "x" 10', 'undo-last "z" 30', "undo-a 1"]);
  });

  it("compensates nothing if it goes on by onError", () => {
    const run = afterA(plainAction("last", { sideflow: { onError: "end" } }));
    run.answer("last", failed());
    expect([run.calls, run.instance.status]).toEqual([[], "completed"]);
  });
});

describe("a cancel", () => {
  it("closes tasks at once, compensates, and changes nothing the second time", () => {
    const run = afterA(node("last", "human-task"));
    expect([run.send(CANCEL), run.send(CANCEL), run.waits]).toEqual(["applied", "unchanged", ["execute a"]]);
    expect(run.complete("last", completed(), "2")).toBe("visitClosed");
    expect([drain(run), run.instance.status, run.send(CANCEL)]).toEqual([["undo-a 1"], "cancelled", "alreadyEnded"]);
  });

  it("skips it all if asked to, also half-way", () => {
    for (const isHalfWay of [false, true]) {
      const run = afterA(node("last", "human-task"));
      if (isHalfWay) run.send(CANCEL);
      run.send({ ...CANCEL, compensation: "skip" });
      expect([run.effects, run.instance]).toMatchObject([
        [],
        { status: "cancelled", compensation: { status: "skipped", left: 1 } },
      ]);
    }
  });

  it("undoes nothing while a transaction may land, and then compensates the payment if it did", () => {
    const run = afterA(paying("last", { compensate: { actionType: "refund" } }));
    run.send(CANCEL);
    run.report("CANCELLED", { liveAttempts: ["tx"], mayHavePaid: true });
    expect([run.waits, run.instance.status]).toEqual([["cancel last"], "waiting"]);
    run.report("COMPLETED", { liveAttempts: ["tx"], mayHavePaid: true });
    run.resolve("settle", { kind: "settlement", unsettledId: "run/4" });
    expect(run.waits).toEqual(["settle"]);
    run.resolve("settle", { kind: "settlement" });
    expect(drain(run)).toEqual(["refund", "undo-a 1"]);
  });
});

describe("where undoing could be wrong", () => {
  const expectHeld = (run, why) =>
    expect([run.calls, run.instance.status, run.attention]).toEqual([
      [],
      "waiting",
      { code: "COMPENSATION_HELD", message: expect.stringMatching(why) },
    ]);

  it("is held after an error in an expression, where a retry reopens it and a cancel undoes it", () => {
    const run = afterA(plainAction("last", { inputs: { x: BROKEN } }));
    expectHeld(run, /an expression of node last has failed/);
    run.send({ kind: "retry" });
    expect(run.eventsOf("WORKFLOW_REOPENED")).toHaveLength(1);
    expectHeld(run, /expression/);
    run.send(CANCEL);
    expect([drain(run), run.instance.status]).toEqual([["undo-a 1"], "cancelled"]);
  });

  it("is held while an action is pending, and goes on once that is completed", () => {
    const run = afterA(undoable("last"));
    run.answer("last", pending());
    run.send(CANCEL);
    run.send(CANCEL);
    expectHeld(run, /the action of node last is pending/);
    run.complete("last", completed({ receipt: 2 }));
    expect(drain(run)).toEqual(["undo-last 2", "undo-a 1"]);
  });

  it.each(["COMPLETED", "PARTIALLY_COMPLETED"])(
    "is held by a %s payment that nothing compensates, until it is forced",
    (state) => {
      const run = afterA(
        paying("last", state === "COMPLETED" ? {} : { compensate: { actionType: "refund" } }),
        "start>a a>last last>c c>end",
      );
      run.report(state, { mayHavePaid: true });
      if (state === "COMPLETED") run.answer("work", failed());
      run.send(CANCEL);
      expectHeld(run, /node last has paid, and nothing compensates that/);
      run.send({ ...CANCEL, compensation: "force" });
      run.resolve("settle", { kind: "settlement" });
      expect(drain(run)).toEqual(["undo-a 1"]);
    },
  );

  it.each(["force", "skip"])(
    "is held by a cancel that leaves its first action partly paid, until %s",
    (compensation) => {
      const run = Run.start(graph("start>p p>end", { p: paying("p", { compensate: { actionType: "refund" } }) }));
      run.send(CANCEL);
      run.report("CANCELLED", { mayHavePaid: true });
      expectHeld(run, /node p has paid, and nothing compensates that/);
      run.send({ ...CANCEL, compensation });
      expect([run.instance.status, run.effects]).toEqual(["cancelled", []]);
    },
  );

  it("is not held by a child that paid nothing, as a deposit", () => {
    const run = afterA(paying("last"), "start>a a>last last>c c>end");
    run.report("COMPLETED");
    run.answer("work", failed());
    expect(drain(run)).toEqual(["undo-a 1"]);
  });

  it("is held if the chain has taken back a payment that it would refund", () => {
    const run = afterA(paying("last", { compensate: { actionType: "refund" } }), "start>a a>last last>c c>end");
    run.report("COMPLETED", { mayHavePaid: true });
    run.answer("work", failed());
    run.resolve("settle", { kind: "settlement", contradictedId: "run/4" });
    expectHeld(run, /the chain contradicts the payment of run run\/4/);
  });

  it("is held if an action did its work and its result was rejected", () => {
    const run = afterA(undoable("last", { outputs: [{ name: "id", required: true }] }));
    run.answer("last");
    expectHeld(run, /its own work would not be undone/);
  });

  it("is held if a compensation's inputs failed, and never runs that one without them", () => {
    const run = afterA(undoable("last", {}, {}, { inputs: { x: BROKEN } }), "start>a a>last last>c c>end");
    run.answer("last");
    run.answer("work", failed());
    expectHeld(run, /the compensation of node last has no inputs/);
    run.send({ ...CANCEL, compensation: "force" });
    expect(() => run.send({ kind: "retry" })).toThrow(refusal("NOTHING_TO_RETRY"));
    run.complete("last");
    expect(drain(run)).toEqual(["undo-a 1"]);
  });
});

describe("a compensation that fails", () => {
  function stuck() {
    const b = undoable("b", {}, {}, { retry: { maxAttempts: 2 } });
    const run = afterA(plainAction("last"), "start>a a>b b>last last>end", { b });
    run.answer("b", completed({ receipt: 2 }));
    run.answer("last", failed());
    const { visitId } = run.effects[0];
    for (const _ of [1, 2]) run.answer("undo-b 2", threw("bank is down"));
    expect([run.waits, run.attention.code, run.instance.status]).toEqual([
      ["operator"],
      "COMPENSATION_FAILED",
      "waiting",
    ]);
    return { run, visitId };
  }

  it("needs attention, and a retry goes on from it under the same key", () => {
    const { run, visitId } = stuck();
    expect(run.send(CANCEL)).toBe("unchanged");
    run.send({ kind: "retry" });
    expect(run.effects).toMatchObject([{ visitId, attempt: 1 }]);
    expect([drain(run), run.instance.status]).toEqual([["undo-b 2", "undo-a 1"], "failed"]);
    expect(run.instance.failureReason).toMatch(/node=last/);
  });

  it("can be done by hand", () => {
    const { run } = stuck();
    expect(() => run.complete("b", failed())).toThrow(refusal("COMPENSATION_FAILED"));
    run.complete("b");
    expect(drain(run)).toEqual(["undo-a 1"]);
  });

  it("resumes the same child if it pays", () => {
    const refund = { actionType: "sideflow.txflow", sideflow: { flow: "refund" } };
    const run = afterA(plainAction("last"), undefined, { a: undoable("a", {}, {}, refund) });
    run.answer("last", failed());
    const { key } = run.effects[0];
    run.report("PARTIALLY_COMPLETED", { mayHavePaid: true });
    run.send({ kind: "retry" });
    expect(run.effects).toMatchObject([{ key, flow: "refund", undoesTurn: 0, want: "run" }]);
    run.report("COMPLETED", { mayHavePaid: true });
    expect(run.instance.compensation.status).toBe("compensated");
  });
});

it("stores nothing of this in a run that uses none of it", () => {
  const run = Run.start(graph("start>a a>b b>end"));
  run.execute("a");
  for (const field of ["saga", "unwinding", "loops", "lists", "rowCount", "shelf", "parent", "completedVisits"])
    expect(run.state).not.toHaveProperty(field);
});
