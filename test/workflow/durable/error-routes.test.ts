import { describe, expect, it } from "vitest";
import { graph, node } from "../definition/build.js";
import { completed, FATAL, failed, threw } from "../machine/answers.js";
import { BREAKING, BROKEN, forked, withRepair } from "../machine/graphs.js";
import { Run } from "./harness.js";

const routed = (config = {}, sideflow = {}) => ({
  ...config,
  sideflow: { onError: "repair", errorAs: "problem", ...sideflow },
});
const start = (config = routed(), options = {}) => Run.start(withRepair("action", config), options);

describe("onError", () => {
  it.each(["retry", "mine"])("routes once retries are spent, and asks no host under the handler %s", (handler) => {
    const run = start(routed({ retry: { maxAttempts: 2 } }), { handler });
    run.execute("n", threw("first"));
    run.execute("n", failed({ code: "DECLINED" }));
    expect([run.waits, run.attention]).toEqual([["task repair"], undefined]);
    expect(run.instance.context.problem).toEqual({
      nodeId: "n",
      phase: "EXECUTION",
      message: 'Node returned FAILED: {"code":"DECLINED"}',
      output: { code: "DECLINED" },
    });
    expect(run.instance.history.slice(1)).toMatchObject([{ outcome: "failed" }, { recoveredFrom: "n" }]);
    expect(run.eventsOf("ERROR_ROUTED")).toMatchObject([{ targetNodeId: "repair" }]);
  });

  it("routes an error in the inputs, a timeout, and a task that was answered as failed", () => {
    const broken = start(routed({ inputs: { x: BROKEN } }), { context: BREAKING });
    expect(broken.instance.context.problem).toMatchObject({ phase: "INPUT_RESOLUTION", output: null });

    const slow = start(routed({}, { timeout: "PT1S" }));
    slow.resolve("execute n", { kind: "delivered" });
    slow.fire("timeout n");
    expect(slow.instance.context.problem.message).toMatch(/Timed out/);

    const task = Run.start(withRepair("human-task", routed()));
    task.complete("n", failed());
    expect(task.waits).toEqual(["task repair"]);
  });

  it("leaves a fatal fault, and an error in routing, to fail the run", () => {
    const fatal = start();
    fatal.execute("n", FATAL);
    const done = Run.start(withRepair("action", routed(), { "n>end": { condition: "false" } }));
    done.execute("n");
    expect([fatal.instance.status, done.instance.status]).toEqual(["failed", "failed"]);
  });

  it("waits at its join for the other branches", () => {
    const run = Run.start(forked({ a: node("a", "action", routed({}, { onError: "join" })) }));
    run.execute("a", failed());
    expect(run.waits).toEqual(["execute b"]);
    run.execute("b");
    expect(run.waits).toEqual(["execute join"]);
  });

  it("meets the transition limit if it leads back to a node that fails at once", () => {
    const source = graph("start>n n>end", {
      n: node("n", "action", routed({ inputs: { x: BROKEN } }, { onError: "n" })),
    });
    expect(Run.start(source, { context: BREAKING }).instance.failureReason).toMatch(/transition limit/);
  });

  it("names the item that failed a for-each", () => {
    const run = start(routed({}, { forEach: { items: "[1, 2]", as: "item" } }));
    run.execute("n");
    run.execute("n", failed({ code: 7 }));
    expect([run.waits, run.instance.context.problem]).toMatchObject([
      ["task repair"],
      { item: 1, output: { code: 7 } },
    ]);
  });

  it("is not taken while a transaction may land, nor once the node has paid a part", () => {
    const paying = routed(
      { actionType: "sideflow.txflow", outputs: [{ name: "id", required: true }] },
      { flow: "pay" },
    );
    const run = start(paying);
    run.report("FAILED", { liveAttempts: ["tx"], mayHavePaid: true });
    expect(run.waits).toEqual(["run n"]);
    run.report("FAILED");
    expect(run.waits).toEqual(["task repair"]);

    for (const state of ["PARTIALLY_COMPLETED", "COMPLETED"]) {
      const paid = start(paying);
      paid.report(state, { mayHavePaid: true });
      expect(paid.instance.failureReason).toMatch(/^Not sent on to repair, because the node has paid/);
    }
  });

  it("keeps an action from overwriting the error in a strict run", () => {
    const nodes = { start: node("start", "start", { sideflow: { strict: true } }), n: node("n", "action", routed()) };
    const run = Run.start(graph("start>n n>end repair>end", nodes));
    run.execute("n", threw("no"));
    run.execute("repair", completed({ problem: "none" }));
    expect(run.instance.context.problem.message).toBe("no");
  });
});
