import { describe, expect, it } from "vitest";
import { trailOf } from "../../../src/workflow/durable/trail.js";
import { graph, node } from "../definition/build.js";
import { completed, failed, transitionTo } from "../machine/answers.js";
import { Run } from "./harness.js";

const trail = ({ definition, state, history }) => trailOf(definition, state, history);
const endings = (run) => trail(run).endings.map((ending, index) => `${run.history[index].nodeId} ${ending}`);
const task = (id, sideflow) => node(id, "human-task", sideflow && { sideflow });
const approval = (sideflow) => graph("start>n n?yes n*endNo yes>end", { n: task("n", sideflow) });

describe("a visit that did not complete has no edge, and says how it ended", () => {
  it("when it times out", () => {
    const run = Run.start(approval({ timeout: "PT1S", onTimeout: "yes" }));
    run.fire("timeout n");
    expect(trail(run)).toEqual({
      edgeIds: ["start>n"],
      onErrorNodeIds: [],
      onTimeoutNodeIds: ["n"],
      endings: ["COMPLETED", "TIMED_OUT", "OPEN"],
    });
  });

  it("when it fails, and when an operator then skips it", () => {
    const run = Run.start(approval());
    run.complete("n", failed());
    expect(endings(run).at(-1)).toBe("n FAILED");
    run.send({ kind: "redirect", targetNodeId: "yes" });
    expect([endings(run), trail(run).edgeIds]).toEqual([["start COMPLETED", "n SKIPPED", "yes OPEN"], ["start>n"]]);
    expect(JSON.stringify(run.instance)).not.toContain("leftBy");
  });

  it("when the run is cancelled", () => {
    const run = Run.start(approval());
    run.send({ kind: "cancel" });
    expect(endings(run).at(-1)).toBe("n STOPPED");
  });

  it("when it was stored without an outcome", () => {
    const run = Run.start(approval({ timeout: "PT1S", onTimeout: "yes" }));
    run.fire("timeout n");
    run.history = run.history.map(({ outcome, outcomeReason, recoveredFrom, leftBy, ...entry }) => entry);
    expect(trail(run)).toMatchObject({
      edgeIds: ["start>n"],
      onTimeoutNodeIds: [],
      endings: ["COMPLETED", "UNRECORDED", "OPEN"],
    });
  });
});

it("tells onError from a handler's transition to the same node", () => {
  const source = (sideflow) => graph("start>n n>end", { n: node("n", "action", sideflow && { sideflow }) });
  const [routed, handled] = [Run.start(source({ onError: "end" })), Run.start(source(), { handler: "mine" })];
  for (const run of [routed, handled]) run.execute("n", failed());
  handled.handle("n", transitionTo("end"));
  expect([routed, handled].map((run) => trail(run).onErrorNodeIds)).toEqual([["n"], []]);
});

it("has each edge that was followed to a join, and not that of a branch which jumped there", () => {
  const nodes = { a: task("a"), b: task("b", { timeout: "PT1S", onTimeout: "join" }), c: task("c") };
  const run = Run.start(graph("start>a start>b start>c a>join b>join c>join join>end", nodes));
  const toJoin = () => trail(run).edgeIds.filter((id) => id.endsWith(">join"));
  run.complete("a");
  run.fire("timeout b");
  expect(toJoin()).toEqual(["a>join"]);
  run.complete("c");
  expect([toJoin(), run.state.followedToJoins]).toEqual([["a>join", "c>join"], undefined]);
  expect(JSON.stringify(run.instance)).not.toContain("joinedBy");
});

describe("a visit is compensated", () => {
  it("once all its items are", () => {
    const sideflow = { forEach: { items: "context.list", as: "line" }, compensate: { actionType: "undo" } };
    const source = graph("start>n n>last last>end", { n: node("n", "action", { sideflow }), last: task("last") });
    const run = Run.start(source, { context: { list: [1, 2] } });
    const answer = () => run.answer(run.calls[0], completed());
    while (run.calls.length > 0) answer();
    run.send({ kind: "cancel" });
    expect(endings(run)[1]).toBe("n COMPLETED");
    answer();
    expect(endings(run).slice(1, 4)).toEqual(["n PARTLY_COMPENSATED", "n COMPLETED", "n COMPENSATED"]);
    answer();
    expect(endings(run).slice(1, 5)).toEqual(["n COMPENSATED", "n COMPENSATED", "n COMPENSATED", "last STOPPED"]);
  });

  it("once its sub-workflow is", () => {
    const n = node("n", "action", { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } });
    const undoable = node("undoable", "action", { sideflow: { compensate: { actionType: "undo" } } });
    const run = Run.start(graph("start>n n>last last>undoable undoable>end", { n, last: task("last"), undoable }));
    run.report("COMPLETED", { undoing: { hasVisitsLeft: true } });
    run.send({ kind: "cancel" });
    expect(endings(run)[1]).toBe("n COMPLETED");
    run.report("CANCELLED", { undoing: { hasVisitsLeft: false } });
    expect([run.state.saga.end, endings(run)[1]]).toEqual(["compensated", "n COMPENSATED"]);
  });
});
