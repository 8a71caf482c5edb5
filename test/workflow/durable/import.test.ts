import { describe, expect, it } from "vitest";
import { around, graph, node } from "../definition/build.js";
import { completed, failed, pending, RETRY, transitionTo } from "../machine/answers.js";
import { BREAKING, BROKEN, forked, visited, withRepair } from "../machine/graphs.js";
import { at, Engine, START_MS } from "../stateless/harness.js";
import { Run, refusal } from "./harness.js";

const LATER = { nowMs: START_MS + 86_400_000, messagePosition: 77 };

const withEntry = (instance, fields) => ({
  ...instance,
  history: instance.history.with(-1, { ...instance.history.at(-1), ...fields }),
});

describe("an imported instance", () => {
  it("reads back as it came, and waits for what each branch waited for", async () => {
    const source = graph("start>a start>r start>t start>w a>end r>end t>end w>end", {
      r: node("r", "action", { retry: { maxAttempts: 3, delay: "PT5S" } }),
      t: node("t", "human-task", { sideflow: { timeout: "PT9S" } }),
      w: node("w", "wait"),
    });
    const instance = await new Engine(source, {
      execute: (id) => (id === "r" ? failed() : pending()),
      handle: () => RETRY,
    }).start();
    const run = Run.import(source, instance, LATER);
    expect([run.instance, run.events.map(({ type }) => type)]).toEqual([instance, ["WORKFLOW_IMPORTED"]]);
    expect(run.waits).toEqual(["completion a", "retry r", "task t", "timeout t", "wait w"]);
    expect(["retry r", "timeout t", "wait w"].map((wait) => run.effect(wait).dueMs - START_MS)).toEqual([
      5000, 9000, 1000,
    ]);
    run.fire("retry r");
    expect(run.effect("execute r").attempt).toBe(2);
    run.execute("r");
    for (const nodeId of ["a", "t", "w"]) run.complete(nodeId);
    expect(run.instance.status).toBe("completed");
  });

  it("rounds a timer up from a time finer than a millisecond", async () => {
    const instance = withEntry(await new Engine(around("wait")).start(), {
      enteredOn: "2030-01-01T00:00:00.000000001Z",
    });
    expect(Run.import(around("wait"), instance).effect("wait n").dueMs).toBe(START_MS + 1001);
  });

  it.each([
    ["run-start", 0],
    ["none", 10_000],
    ["PT4S", 6000],
    ["PT1H", 0],
  ])("looks back by time for %s", async (lookback, offsetMs) => {
    const source = around("receive-event", { lookback });
    const instance = withEntry(await new Engine(source).start(), { enteredOn: at(10_000) });
    expect(Run.import(source, instance, LATER).effects).toMatchObject([
      { afterPosition: 0, notBeforeMs: START_MS + offsetMs },
    ]);
  });

  it("gets the branch that an old one lacks, and may take another id", async () => {
    const { activeBranches, joinArrivals, ...old } = withEntry(await new Engine(around("wait")).start(), {
      branchId: undefined,
    });
    const run = Run.import(around("wait"), old, { id: "other" });
    expect(run.instance).toMatchObject({ id: "other", activeBranches });
    run.fire("wait n");
    expect(visited(run.instance)).toBe("start n end");
  });

  it("may have ended", async () => {
    const instance = await new Engine(around("action")).start();
    expect(Run.import(around("action"), instance)).toMatchObject({ instance, effects: [] });
  });

  it.each([
    ["belongs to workflow", { workflowId: "other" }],
    ["middle of a call", { status: "running" }],
    ["no activeBranches", { activeBranches: [] }],
    ["definition lacks", { activeBranches: [{ branchId: "root.0", nodeId: "gone" }] }],
    ["no open visit", { activeBranches: [{ branchId: "root.0", nodeId: "b" }] }],
    ["share an id", { activeBranches: Array(2).fill({ branchId: "root.0", nodeId: "a" }) }],
  ])("is refused if it says: %s", async (message, changes) => {
    const instance = await new Engine(forked(), { execute: () => pending() }).start();
    expect(() => Run.import(forked(), { ...instance, ...changes })).toThrow(message);
  });

  it("is refused at a node that may have paid", async () => {
    const source = around("action", { actionType: "sideflow.txflow", sideflow: { flow: "pay" } });
    const instance = await new Engine(source, { execute: () => pending() }).start();
    expect(() => Run.import(source, instance)).toThrow(refusal("INSTANCE_NOT_IMPORTABLE"));
  });
});

describe("an imported failure", () => {
  it("is retried at the branch that its reason names, and its siblings go on", async () => {
    const instance = await new Engine(forked(), { execute: (id) => (id === "b" ? failed() : completed()) }).start();
    const run = Run.import(forked(), instance);
    expect([run.instance, run.effects]).toEqual([instance, []]);
    run.send({ kind: "retry" });
    run.execute("b");
    expect(run.waits).toEqual(["execute join"]);
  });

  it("evaluates a task's inputs again", async () => {
    const source = around("human-task", { inputs: { v: BROKEN } });
    const run = Run.import(source, { ...(await new Engine(source).start(BREAKING)), context: {} });
    run.send({ kind: "retry" });
    expect(run.effects).toMatchObject([{ kind: "task", visitId: "2" }]);
  });

  it("can only be redirected if the budget cut it short", async () => {
    const source = withRepair("action");
    const run = Run.import(
      source,
      await new Engine(source, { execute: () => failed(), handle: () => transitionTo("n") }).start(),
    );
    expect(() => run.send({ kind: "retry" })).toThrow(refusal("NOTHING_TO_RETRY"));
    run.send({ kind: "redirect", targetNodeId: "repair" });
    expect(run.waits).toEqual(["task repair"]);
  });
});
