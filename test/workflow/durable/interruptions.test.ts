import { describe, expect, it } from "vitest";
import { instanceJsonFor } from "../../../src/workflow/durable/views.js";
import { around, graph, node } from "../definition/build.js";
import { failed, pending, RETRY, transitionTo } from "../machine/answers.js";
import { forked, withRepair } from "../machine/graphs.js";
import { Engine } from "../stateless/harness.js";
import { Run } from "./harness.js";

const typesAt = (run, nodeId) => run.events.filter((event) => event.nodeId === nodeId).map(({ type }) => type);

describe("a visit that does not complete leaves an event and a mark", () => {
  it.each([
    ["message n", graph("start>n n>end n!endLate", { n: node("n", "receive-event", { timeout: "PT1S" }) })],
    ["timeout n", around("human-task", { sideflow: { timeout: "PT1S", onTimeout: "end" } })],
  ])("when its %s runs out", (wait, source) => {
    const run = Run.start(source);
    run.fire(wait);
    expect(typesAt(run, "n")).toEqual(["NODE_ENTERED", "NODE_PARKED", "NODE_TIMED_OUT"]);
    expect(run.instance.history.map(({ outcome }) => outcome)).toEqual([undefined, "timed-out", undefined]);
  });

  it("when a handler routes around its error", () => {
    const run = Run.start(withRepair("action"), { handler: "mine" });
    run.execute("n", failed());
    run.handle("n", transitionTo("repair"));
    expect(run.eventsOf("ERROR_ROUTED")).toMatchObject([{ targetNodeId: "repair", phase: "EXECUTION" }]);
    expect(run.instance.history.slice(1)).toMatchObject([
      { outcome: "failed", outcomeReason: expect.stringContaining("Node returned FAILED") },
      { recoveredFrom: "n" },
    ]);
  });

  it("when an operator redirects it", () => {
    const run = Run.start(withRepair("human-task", { sideflow: { timeout: "PT1S" } }));
    run.fire("timeout n");
    run.send({ kind: "redirect", targetNodeId: "repair" });
    expect(run.instance.history.slice(1)).toMatchObject([{ outcome: "timed-out" }, { recoveredFrom: "n" }]);
  });
});

it("marks where a branch went after an error in routing, whose visit did complete", () => {
  const run = Run.start(graph("start>n n?end"), { handler: "mine" });
  run.execute("n");
  run.handle("n", transitionTo("end"));
  const [, completed, reached] = run.instance.history;
  expect([completed.outcome, reached.recoveredFrom, run.eventsOf("ERROR_ROUTED").length]).toEqual([undefined, "n", 1]);
});

it("lets a timeout that leads to the join wait there for the other branch", () => {
  const a = node("a", "human-task", { sideflow: { timeout: "PT1S", onTimeout: "join" } });
  const run = Run.start(forked({ a, b: node("b", "human-task") }));
  run.fire("timeout a");
  expect(run.waits).toEqual(["task b"]);
  run.complete("b");
  expect(run.waits).toEqual(["execute join"]);
});

describe("a handler sees the status running after a failed attempt, and waiting after a failed completion", () => {
  it("in a stateless call", async () => {
    const answers = [failed(), pending(), pending()];
    const engine = new Engine(around("action"), { execute: () => answers.shift(), handle: () => RETRY });
    await engine.complete(await engine.start(), "n", failed());
    expect(engine.handled.map(({ instance }) => instance.get("status"))).toEqual(["running", "waiting"]);
  });

  it("in a durable run", () => {
    const run = Run.start(around("action"), { handler: "mine" });
    const shown = () => instanceJsonFor(run.effect("handleError n"), run.state, []).get("status");
    run.execute("n", failed());
    expect(shown()).toBe("running");
    run.handle("n", RETRY);
    run.execute("n", pending());
    run.complete("n", failed());
    expect(shown()).toBe("waiting");
  });
});
