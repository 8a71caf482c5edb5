import { describe, expect, it } from "vitest";
import { liveAttempts } from "../../../src/workflow/durable/views.js";
import { json, plain } from "../../support/json.js";
import { graph, node } from "../definition/build.js";
import { failed, RETRY, transitionTo } from "../machine/answers.js";
import { forked, withRepair } from "../machine/graphs.js";
import { Run, refusal } from "./harness.js";

const paying = (settings = {}, config = {}) => ({
  actionType: "sideflow.txflow",
  inputs: { amount: "context.amount" },
  sideflow: { flow: "pay", ...settings },
  ...config,
});
const startChild = (settings, config) =>
  Run.start(withRepair("action", paying(settings, config)), { context: { amount: 5 }, handler: "mine" });
const besideSibling = (options) =>
  Run.start(forked({ a: node("a", "action", paying()) }), { context: { amount: 5 }, ...options });

const childOf = (run) => run.effects.find(({ kind }) => kind === "child");
const answer = (run, childAnswer) => run.resolve(childOf(run), { kind: "child", answer: childAnswer });
const report = (run, state, live = [], fields = {}) =>
  answer(run, { kind: "report", report: { state, liveAttempts: live, mayHavePaid: live.length > 0, ...fields } });

describe("a child run", () => {
  it("is started with the action's inputs, and its output completes the node", () => {
    const run = startChild();
    expect(run.effects).toMatchObject([{ kind: "child", want: "run", flow: "pay", bindings: json({ amount: 5 }) }]);
    expect([report(run, "RUNNING", ["tx"]), report(run, "RUNNING", ["tx"])]).toEqual(["applied", "unchanged"]);
    expect([run.instance.status, run.eventsOf("CHILD_STARTED").length]).toEqual(["waiting", 1]);
    report(run, "COMPLETED", ["tx"], { output: json({ hash: "tx" }) });
    expect([run.instance, run.effects]).toMatchObject([{ status: "completed", context: { hash: "tx" } }, []]);
  });

  it("keeps the node parked until its failure is conclusive", () => {
    const run = startChild();
    const error = { code: "TIMEOUT", category: "CONFIRMATION", message: "late" };
    for (const [state, live] of [
      ["FAILED", ["tx"]],
      ["RECOVERY_REQUIRED", []],
      ["CANCELLED", ["tx"]],
    ]) {
      report(run, state, live);
      expect(run.waits).toEqual(["run n"]);
    }
    report(run, "FAILED", [], { error });
    expect([run.waits, run.effects[0].error.phase]).toEqual([["handleError n"], "EXECUTION"]);
    expect(plain(run.effects[0].result.output)).toEqual({ state: "FAILED", mayHavePaid: false, ...error });
  });

  it.each([
    ["a RETRY", (run) => run.handle("n", RETRY)],
    ["a re-entry", (run) => run.handle("n", transitionTo("n"))],
    ["an operator's retry", (run) => run.handle("n", null) && run.send({ kind: "retry" })],
  ])("is reused by %s", (_, tryAgain) => {
    const run = startChild();
    const { key } = childOf(run);
    report(run, "PARTIALLY_COMPLETED");
    tryAgain(run);
    expect(run.effects).toMatchObject([{ key, want: "run" }]);
    report(run, "PARTIALLY_COMPLETED");
    expect(run.waits).toEqual(["handleError n"]);
  });

  it("is reused when its output was rejected", () => {
    const run = startChild({}, { outputs: [{ name: "receipt", required: true }] });
    const { key } = childOf(run);
    report(run, "COMPLETED");
    run.handle("n", RETRY);
    expect(childOf(run).key).toBe(key);
  });

  it("is new after each visit that completed, however many there are", () => {
    const run = Run.start(graph("start>n n?n n*end", { n: node("n", "action", paying()) }), {
      context: { go: true, amount: 5 },
    });
    const keys = Array.from({ length: 120 }, () => report(run, "COMPLETED") && childOf(run).key);
    expect(new Set(keys).size).toBe(120);
  });

  it("is retried at once no more often than any action", () => {
    const run = startChild();
    for (let attempt = 1; attempt <= 11; attempt++) {
      report(run, "FAILED");
      run.handle("n", RETRY);
    }
    expect(run.instance.failureReason).toMatch(/^Exceeded retry limit \(10\)/);
  });

  it("is replaced only when the runtime says so", () => {
    const run = startChild();
    const { key } = childOf(run);
    answer(run, { kind: "refused", message: "other bindings" });
    expect(run.effects).toMatchObject([{ error: { phase: "EXECUTION", message: "other bindings" } }]);
    run.handle("n", RETRY);
    expect(childOf(run).key).toBe(key);
    answer(run, { kind: "replace" });
    expect(childOf(run).key).not.toBe(key);
  });

  it("holds back a refusal while an attempt is live", () => {
    const run = startChild();
    report(run, "FAILED", ["tx"]);
    answer(run, { kind: "refused", message: "cannot resume" });
    expect(run.waits).toEqual(["cancel n"]);
    report(run, "FAILED");
    expect(run.effects).toMatchObject([{ error: { message: "cannot resume" } }]);
  });

  it("cannot be completed from outside", () => {
    expect(() => startChild().complete("n")).toThrow(refusal("NODE_RUNS_CHILD"));
  });

  it("is not shared with a second branch that strays onto its node, as one can in a run that is not strict", () => {
    const run = besideSibling({ handler: "mine" });
    run.state = { ...run.state, strict: undefined };
    run.execute("b", failed());
    run.handle("b", transitionTo("a"));
    expect([run.waits, childOf(run).visitId]).toEqual([["handleError a", "run a"], "1"]);
  });
});

describe("a child's timeout", () => {
  function timedOut() {
    const run = startChild({ timeout: "PT1M", onTimeout: "repair" });
    run.fire("timeout n");
    report(run, "CANCELLED", ["tx"]);
    expect(run.waits).toEqual(["cancel n"]);
    return run;
  }

  it.each(["CANCELLED", "RECOVERY_REQUIRED"])("takes effect once the child is %s and settled", (state) => {
    const run = timedOut();
    report(run, state);
    expect(run.waits).toEqual(["task repair"]);
  });

  it("is an error, and no move to onTimeout, if the child has paid a part", () => {
    const run = timedOut();
    report(run, "CANCELLED", [], { mayHavePaid: true });
    expect(run.effects).toMatchObject([
      { kind: "handleError", error: { message: expect.stringContaining("on the chain") } },
    ]);
  });

  it("gives way if the child completes after all", () => {
    const run = timedOut();
    report(run, "COMPLETED");
    expect(run.instance.status).toBe("completed");
  });
});

describe("a parent that ends", () => {
  const failSibling = (run) => run.execute("b", failed());

  it.each([
    ["cancelled", "fail", (run) => run.send({ kind: "cancel" })],
    ["failed", "fail", failSibling],
    ["completed", "mine", (run) => failSibling(run) && run.handle("b", transitionTo("end"))],
  ])("as %s cancels its child and follows it until it is settled", (status, handler, end) => {
    const run = besideSibling({ handler });
    end(run);
    report(run, "CANCELLED", ["tx"]);
    expect([run.instance.status, run.waits, liveAttempts(run.state)]).toEqual([status, ["cancel a"], ["tx"]]);
    report(run, "CANCELLED");
    expect([run.instance.status, run.waits, liveAttempts(run.state)]).toEqual([status, [], []]);
  });

  it("cannot be redirected until then", () => {
    const run = besideSibling();
    const redirect = () => run.send({ kind: "redirect", targetNodeId: "join" });
    failSibling(run);
    expect(redirect).toThrow(refusal("CHILD_NOT_SETTLED"));
    report(run, "CANCELLED", ["tx"]);
    expect(redirect).toThrow("(tx)");
    report(run, "CANCELLED");
    expect(redirect()).toBe("applied");
  });

  it.each([
    ["CANCELLED", "run a"],
    ["COMPLETED", "run a"],
    ["RUNNING", "cancel a"],
  ])("and is retried takes up its %s child, once that has stopped", (state, wait) => {
    const run = besideSibling();
    const { key } = childOf(run);
    failSibling(run);
    report(run, state);
    run.send({ kind: "retry" });
    expect(run.waits).toEqual(["execute b", wait]);
    if (state === "RUNNING") report(run, "CANCELLED");
    expect(childOf(run)).toMatchObject({ key, want: "run" });
  });
});
