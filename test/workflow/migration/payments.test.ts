import { describe, expect, it } from "vitest";
import { graph, node } from "../definition/build.js";
import { Run, refusal } from "../durable/harness.js";
import { completed, failed, pending } from "../machine/answers.js";
import { lineages, move, payment, reasons, report, task } from "./support.js";

const flow = (id) => node(id, "action", { actionType: "sideflow.txflow", sideflow: { flow: "f" } });
const pinned = (digest) => ({ pins: [{ kind: "execution", name: "f", digest }] });
const withPins = (run, digest) => Object.assign(run, { state: { ...run.state, ...pinned(digest) } });
const answer = (run, nodeId, actor, go = true) =>
  run.send({ kind: "complete", nodeId, result: completed({ go }), by: { actor } });

describe("a child", () => {
  it("goes on under its renamed node, which keeps its marks and its count of visits", () => {
    const run = Run.start(graph("start>p p?p p*end", { p: payment("p") }), { context: { go: true } });
    report(run, "p", "COMPLETED");
    const { id, key } = run.effect("run p");
    move(run, graph("start>q q>p p>end", { q: payment("q"), p: payment("p", 7) }), { p: "q" });
    expect([run.effect("run q"), run.state.completedVisits]).toMatchObject([{ id, key }, [["q", 1]]]);
    expect(lineages(run, "q", "p")).toEqual(["p", "p'"]);
    move(run, graph("start>r r>p p>end", { r: payment("r"), p: payment("p", 7) }), { q: "r" });
    expect(lineages(run, "r", "p")).toEqual(["p", "p'"]);
  });

  it("that is under way, or has paid in part, cannot be changed or dropped", () => {
    const run = withPins(Run.start(graph("start>p p>end", { p: flow("p") })), "1");
    const withInput = { ...flow("p"), config: { ...flow("p").config, inputs: { x: 1 } } };
    expect(reasons(run, graph("start>p p>end", { p: withInput }), {}, pinned("1"))).toEqual(["CHILD_MAY_HAVE_PAID p"]);
    report(run, "p", "PARTIALLY_COMPLETED", { mayHavePaid: true });
    expect(reasons(run, graph("start>p p>end", { p: flow("p") }), {}, pinned("2"))).toEqual(["CHILD_MAY_HAVE_PAID p"]);
    expect(reasons(run, graph("start>p p>end"))).toEqual(["CHILD_MAY_HAVE_PAID p"]);
  });

  it("that failed and paid nothing is resumed if its TxFlow is the same, and replaced if that was mended", () => {
    const source = graph("start>p p>end", { p: flow("p") });
    const afterMove = (digest) => {
      const run = withPins(Run.start(source), "1");
      const { key } = run.effect("run p");
      report(run, "p", "FAILED");
      move(run, source, {}, pinned(digest)).send({ kind: "retry" });
      return [run.effect("run p").key === key, run.effect("run p").flowDigest];
    };
    expect([afterMove("1"), afterMove("2")]).toEqual([
      [true, "1"],
      [false, "2"],
    ]);
  });

  it("that is still to come must be mapped if its node is renamed", () => {
    const run = Run.start(graph("start>a a>p p>end", { p: payment("p") }));
    const renamed = graph("start>a a>q q>end", { q: payment("q") });
    expect([reasons(run, renamed), reasons(run, renamed, { p: "q" })]).toEqual([["PAYMENT_NOT_MAPPED p"], []]);
  });
});

describe("an approval", () => {
  const TWO = { approvals: { required: 2, output: "go" }, shows: "p" };
  const gated = (sideflow, changes = {}, arrows = "start>t t>a a>p p>end") =>
    graph(arrows, { t: task("t", sideflow), p: payment("p"), q: payment("q"), ...changes });

  it("that nobody has given yet lets the payment change, and the task then shows the new one", () => {
    const run = move(Run.start(gated(TWO)), gated(TWO, { p: payment("p", 9) }));
    expect(run.state.branches[0].visit.shown.inputs.get("lovelace")).toBe(9n);
  });

  it("that has begun keeps its answers under new ids, and its payment is still held to it", () => {
    const run = Run.start(gated(TWO));
    answer(run, "t", "ada");
    move(run, gated({ ...TWO, shows: "q" }, {}, "start>t t>q q>end"), { p: "q" });
    answer(run, "t", "bob");
    expect([run.waits, run.state.verdicts]).toMatchObject([
      ["run q"],
      [{ approvers: ["ada", "bob"], shown: { nodeId: "q" } }],
    ]);
  });

  it("that has begun fixes the task's rule and the payment", () => {
    const run = Run.start(gated(TWO));
    answer(run, "t", "ada");
    expect(reasons(run, gated({ ...TWO, approvals: { required: 1, output: "go" } }))).toEqual(["APPROVAL_GIVEN t"]);
    expect(reasons(run, gated(TWO, { p: payment("p", 9) }))).toEqual(["APPROVAL_GIVEN t", "APPROVAL_GIVEN p"]);
  });

  it.each([
    ["its amount", { p: payment("p", 9) }, undefined, ["APPROVAL_GIVEN p"]],
    ["a second payment", {}, "start>t t>a a>p p>q q>end", ["APPROVAL_GIVEN q"]],
    ["a refund", { p: payment("p", 5, { compensate: payment("p").config }) }, undefined, ["APPROVAL_GIVEN p"]],
    ["its node", {}, "start>t t>a a>end", ["APPROVAL_GIVEN p"]],
    ["a payment behind another approval", { u: task("u") }, "start>t t>a a>p p>u u>q q>end", []],
    ["another action", {}, "start>t t>a a>b b>p p>end", []],
  ])("of a plain task, judges a change of %s", (_, changes, arrows, expected) => {
    const run = Run.start(gated({}));
    answer(run, "t");
    expect(reasons(run, gated({}, changes, arrows))).toEqual(expected);
  });

  it("covers the TxFlow and the keys that the payment reads, even after its task has gone", () => {
    const run = withPins(Run.start(gated({}, { p: flow("p") })), "1");
    answer(run, "t");
    const taskless = graph("start>a a>p p>end", { p: flow("p") });
    move(run, taskless, {}, pinned("1"));
    expect(reasons(run, taskless, {}, pinned("2"))).toEqual(["APPROVAL_GIVEN p"]);
    const reading = Run.start(gated({}, { p: payment("p", "context.sum") }), { context: { sum: 5 } });
    answer(reading, "t");
    const a = node("a", "action", { outputs: [{ name: "sum" }] });
    expect(reasons(reading, gated({}, { p: payment("p", "context.sum"), a }))).toEqual(["APPROVAL_GIVEN a"]);
  });

  it("cannot be added behind the run, and knows the starter when it is added ahead", () => {
    const run = Run.start(graph("start>a a>p p>end", { p: payment("p") }));
    expect(reasons(run, gated(TWO))).toEqual(["APPROVAL_SKIPPED t"]);
    const ahead = gated(TWO, {}, "start>a a>t t>p p>end");
    expect(reasons(run, ahead, {}, { past: { startedBy: undefined } })).toEqual(["STARTER_UNKNOWN t"]);
    move(run, ahead, {}, { past: { startedBy: ["ada"] } }).execute("a");
    expect(() => answer(run, "t", "ada")).toThrow(refusal("STARTER_CANNOT_APPROVE"));
  });
});

describe("a wallet's trust", () => {
  const named = (id) => graph("start>a a>end", {}, { id });
  const moved = (workflows, target) =>
    move(Run.start(named("w"), { standing: { authority: { wallets: ["t"], workflows } } }), named("next"), {}, target);

  it("passes to a name that is trusted too, is lost under another, and is never gained", () => {
    expect(moved(["w"], { trusted: ["next"] }).state.authority).toEqual({ wallets: ["t"], workflows: ["next"] });
    expect(moved(["w"], { isByOperator: false }).state.authority).toEqual({ wallets: ["t"] });
    expect(moved(undefined, { trusted: ["next"] }).state.authority).toEqual({ wallets: ["t"] });
  });

  it("that a sub-workflow inherits is not lent to a host's definition", () => {
    expect(() => moved(["parent"], { isByOperator: false })).toThrow("an operator must have registered");
  });
});

describe("a compensation", () => {
  const undone = (id, actionType = "undo") =>
    node(id, "action", { sideflow: { compensate: { actionType, inputs: {} } } });

  it("that is recorded stays, and its node must", () => {
    const run = Run.start(graph("start>a a>b b>end", { a: undone("a") }));
    run.execute("a");
    expect(reasons(run, graph("start>x x>b b>end", { x: undone("x") }), { a: "x" })).toEqual([
      "COMPENSATION_CHANGED a",
    ]);
    expect(reasons(run, graph("start>a a>b b>end", { a: undone("a", "other") }))).toEqual(["COMPENSATION_CHANGED a"]);
    move(run, graph("start>a a>c c>end", { a: undone("a") }), { b: "c" }).execute("c", failed());
    expect(run.state.saga.left).toBe(1);
    expect(() => move(run, graph("start>a a>c c>end", { a: undone("a") }))).toThrow(refusal("RUN_COMPENSATING"));
  });

  it("cannot be added to what has finished, or once something has been paid unrecorded", () => {
    const run = Run.start(graph("start>p p>a a>b b>end", { p: payment("p") }));
    report(run, "p", "COMPLETED");
    run.execute("a");
    run.execute("b", pending());
    const added = graph("start>p p>a a>b b>end", { p: payment("p"), a: undone("a") });
    expect(reasons(run, added)).toEqual(["COMPENSATION_CHANGED p", "COMPENSATION_CHANGED a"]);
  });
});
