import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { json } from "../../support/json.js";
import { graph, node } from "../definition/build.js";
import { completed, failed, pending, transitionTo } from "../machine/answers.js";
import { visited } from "../machine/graphs.js";
import { Engine } from "../stateless/harness.js";
import { Run, refusal } from "./harness.js";

const strict = (arrows, changes = {}, inputs = []) =>
  graph(arrows, { start: node("start", "start", { inputs, sideflow: { strict: true } }), ...changes });
const only = (type, config, inputs) => strict("start>n n>end", { n: node("n", type, config) }, inputs);
const context = { payee: "ann" };
const APPROVED = { outputs: [{ name: "go", type: "boolean" }] };

describe("a run", () => {
  const paying = node("pay", "action", { actionType: "sideflow.payout" });
  const gate = graph("start?pay start*end pay>end", { pay: paying });

  it("is strict if its workflow has a built-in action", () => {
    expect(Run.start(gate, { context: { goo: true } }).instance.failureReason).toContain('the nearest is "goo"');
  });

  it("is strict after an import too, and keeps the keys that no visit wrote", async () => {
    const source = strict("start>task task>n n>end", { task: node("task", "human-task") });
    const lax = graph("start>task task>n n>end", { task: node("task", "human-task") });
    const run = Run.import(source, await new Engine(lax).start(context));
    run.complete("task");
    run.execute("n", completed({ payee: "eve" }));
    expect(run.instance.context).toEqual(context);
  });

  it("that was stored as not strict stays so", () => {
    const run = Run.start(only("action"), { context });
    run.state = { ...run.state, strict: undefined };
    run.execute("n", completed({ payee: "eve" }));
    expect(run.instance.context).toEqual({ payee: "eve" });
  });
});

describe("in a strict run", () => {
  it.each([
    ["number", "5"],
    ["integer", 1.5],
    ["boolean", "false"],
    ["string", 5],
  ])("a start input of type %s cannot be %j", (type, v) => {
    const source = only("wait", {}, [{ name: "v", type }]);
    expect(() => Run.start(source, { context: { v } })).toThrow(refusal("INPUT_TYPE_MISMATCH"));
    expect(Run.start(source).instance.status).toBe("waiting");
  });

  it.each([
    ["human-task", {}, {}],
    ["wait", { duration: null }, {}],
    ["receive-event", {}, {}],
    ["receive-event", { outputs: [{ contextKey: "kept", expression: "event.note" }] }, { kept: 1 }],
  ])("a %s with %j sets only what it declares", (type, config, added) => {
    const run = Run.start(only(type, config), { context });
    run.complete("n", pending({ payee: "eve", note: 1 }));
    run.complete("n", completed({ payee: "eve", note: 1 }));
    expect([run.instance.status, run.instance.context]).toEqual(["completed", { ...context, ...added }]);
  });

  it("an action drops the keys of the start and of other nodes, unless it declares them", () => {
    const outputs = [{ name: "amount" }, { name: "payee", contextKey: "checked" }];
    const nodes = { n: node("n", "action", { outputs }), task: node("task", "human-task", APPROVED) };
    const source = strict("start>n n>task task>end", nodes, [{ name: "optional" }]);
    const run = Run.start(source, { context: { ...context, amount: 1, memo: "m" } });
    run.execute("n", pending({ go: true, memo: "x" }));
    run.complete("n", completed({ amount: 2, payee: "eve", memo: "x", go: true, optional: 1, free: 1 }));
    expect(run.instance.context).toEqual({ payee: "ann", amount: 2, memo: "m", checked: "eve", free: 1 });
  });

  describe("a visit clears the outputs that it leaves out", () => {
    function atSecondTurn(config = {}) {
      const task = node("n", "human-task", { ...APPROVED, ...config });
      const run = Run.start(strict("start>n n?pay n*end pay>n", { n: task }), { context, handler: "mine" });
      run.complete("n", completed({ go: true }));
      run.execute("pay");
      return run;
    }

    it.each([
      ["an empty answer", (run) => run.complete("n")],
      ["a timeout", (run) => run.fire("timeout n")],
      ["a transition", (run) => run.complete("n", failed()) && run.handle("n", transitionTo("end"))],
    ])("after %s", (_, end) => {
      const run = atSecondTurn({ sideflow: { timeout: "PT1S", onTimeout: "end" } });
      end(run);
      expect([run.instance.context, run.waits.includes("execute pay")]).toEqual([context, false]);
      expect(run.state.contextBytes).toBe(writeJson(json(context)).length);
    });

    it("but not one that it gave while pending", () => {
      const run = Run.start(only("action", { outputs: [{ name: "ticket" }] }));
      run.execute("n", pending({ ticket: 7 }));
      run.complete("n");
      expect(run.instance.context).toEqual({ ticket: 7 });
    });
  });

  it("a condition that is not a boolean is an error", () => {
    const run = Run.start(strict("start?endHold start*endPay"), { context: { go: "true" } });
    expect(run.state.failure.error.phase).toBe("EDGE_CONDITION");
  });

  it.each([{ title: "context.paye" }, { body: "Pay ${context.paye}" }])("nobody is shown a task with %j", (config) => {
    const run = Run.start(only("human-task", config), { context });
    expect(run.state.failure.error).toMatchObject({ phase: "INPUT_RESOLUTION", field: Object.keys(config)[0] });
  });

  describe("a handler's transition", () => {
    function sent(target) {
      const source = strict("start>a start>b a>join b>join join>end", { b: node("b", "human-task") });
      const run = Run.start(source, { handler: "mine" });
      run.execute("a", failed());
      run.handle("a", transitionTo(target));
      return run;
    }

    it("to the join waits for the other branch", () => {
      const run = sent("join");
      expect(run.waits).toEqual(["task b"]);
      run.complete("b");
      expect(visited(run.instance)).toBe("start a b join");
    });

    it("cannot go into another branch", () => {
      expect(sent("b").state.failure.error.phase).toBe("ERROR_HANDLER");
    });
  });
});
