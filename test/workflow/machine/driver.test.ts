import { describe, expect, it } from "vitest";
import { graph, node, repeat } from "../definition/build.js";
import { Engine } from "../stateless/harness.js";
import { completed, failed, pending, RETRY, threw, transitionTo } from "./answers.js";
import { BREAKING, BROKEN, chain, forked, positions, visited, withRepair } from "./graphs.js";

const OVER_BUDGET = /^Exceeded transition limit \(100\)/;

describe("routing", () => {
  const routeOf = async (arrows, changes, context) =>
    (await new Engine(graph(arrows, changes)).start(context)).currentNodeId;

  it("takes the first edge by priority that holds, and evaluates no later one", async () => {
    const changes = { "start?endA": { condition: BROKEN }, "start?endB": { priority: -1 } };
    expect(await routeOf("start?endA start?endB", changes, { go: true, ...BREAKING })).toBe("endB");
  });

  it.each([["true"], [1], [null]])(
    "takes the last default edge, whatever its condition, when the value is %j",
    async (go) => {
      expect(await routeOf("start*endA start?endB start*endC", { "start*endC": { condition: "false" } }, { go })).toBe(
        "endC",
      );
    },
  );
});

describe("forks", () => {
  it("enter every first node before any second one, and join once", async () => {
    const instance = await new Engine(graph("start>a start>b a>a2 b>b2 a2>join b2>join join>end")).start();
    expect(instance.history.map(({ nodeId, branchId }) => `${branchId}@${nodeId}`)).toEqual([
      "root@start",
      "root.0@a",
      "root.1@b",
      "root.0@a2",
      "root.1@b2",
      "join#join@join",
      "join#join@end",
    ]);
    expect(instance.history[5].edgeId).toBe("b2>join");
  });

  it("let a later branch see what an earlier one wrote", async () => {
    const engine = new Engine(forked({ b: node("b", "action", { inputs: { v: "context.v" } }) }), {
      execute: () => completed({ v: "from a" }),
    });
    expect((await engine.start()).history[2].input).toEqual({ v: "from a" });
  });

  it("list a branch that moved last, and remember arrivals between calls", async () => {
    const engine = new Engine(graph("start>a start>b a>a2 a2>join b>join join>end"), { execute: () => pending() });
    const moved = await engine.complete(await engine.start(), "a");
    expect([positions(moved), moved.currentNodeId]).toEqual([["root.1@b", "root.0@a2"], null]);
    const arrived = await engine.complete(moved, "b");
    expect([arrived.joinArrivals, arrived.currentNodeId]).toEqual([{ join: ["b>join"] }, "a2"]);
    const joined = await engine.complete(arrived, "a2");
    expect([joined.joinArrivals, positions(joined)]).toEqual([{}, ["join#join@join"]]);
  });

  it("fail as a whole, and undo nothing", async () => {
    const instance = await new Engine(forked(), {
      execute: (id) => (id === "a" ? completed({ a: 1 }) : failed()),
    }).start();
    expect([instance.status, instance.context, visited(instance)]).toEqual(["failed", { a: 1 }, "start a b"]);
    expect([positions(instance), instance.history[2].completedOn]).toEqual([["root.0@a", "root.1@b"], null]);
  });

  it("fail without the handler when no branch is left to reach a join", async () => {
    const source = graph("start>a start>b a>a2 a2>join b>join join>end");
    const engine = new Engine(source, {
      execute: (id) => (id === "b" ? failed() : completed()),
      handle: () => transitionTo("a2"),
    });
    expect((await engine.start()).failureReason).toContain("parallel deadlock");
    expect([engine.handled.length, engine.heard.at(-1).error]).toEqual([1, null]);
  });
});

describe("a call's budget", () => {
  const afterActions = (count, last) => graph(`start>a1 ${chain(count)} a${count}>${last}`);

  it("lets the hundredth move end the workflow", async () => {
    expect((await new Engine(afterActions(99, "end")).start()).status).toBe("completed");
  });

  it("runs an action that the hundredth move enters, and then fails without the handler", async () => {
    const engine = new Engine(afterActions(100, "end"), { handle: () => RETRY });
    const instance = await engine.start();
    expect(instance.failureReason).toMatch(OVER_BUDGET);
    expect([engine.executed.length, instance.history[100].output]).toEqual([100, {}]);
    expect([engine.handled, engine.heard.at(-1).error]).toEqual([[], null]);
  });

  it("is whole again at each call", async () => {
    const engine = new Engine(afterActions(199, "end"), { execute: (id) => (id === "a100" ? pending() : completed()) });
    expect((await engine.complete(await engine.start(), "a100")).status).toBe("completed");
  });

  it.each([
    [100, "waiting"],
    [101, "failed"],
  ])("moves a hundred of a fork's %i branches, and is then %s", async (width, status) => {
    const source = graph(repeat(width, (index) => `start>a${index} a${index}>end`));
    const instance = await new Engine(source, { execute: () => pending() }).start();
    expect([instance.status, instance.activeBranches.length, instance.history.length]).toEqual([status, 100, 101]);
  });

  it.each([
    ["failed selections", graph("start?end"), RETRY, "EDGE_SELECTION", 100],
    ["transitions", withRepair("action"), transitionTo("n"), "EXECUTION", 100],
    ["retries of a task's inputs", withRepair("human-task", { inputs: { v: BROKEN } }), RETRY, "INPUT_RESOLUTION", 100],
  ])("is spent by %s, whose last error it keeps", async (_, source, resolution, phase, handlerCalls) => {
    const engine = new Engine(source, { execute: () => threw("boom"), handle: () => resolution });
    const { failureReason } = await engine.start(BREAKING);
    expect(failureReason).toMatch(OVER_BUDGET);
    expect(failureReason).toContain(phase);
    expect(engine.handled).toHaveLength(handlerCalls);
    expect(engine.heard.at(-1).error).toBe(engine.errors.at(-1));
  });

  it("keeps the error of an earlier transition when an ordinary move runs out", async () => {
    const execute = (id) => (id === "n" ? threw("boom") : completed());
    const engine = new Engine(graph("start>n n>end a>b b>a"), { execute, handle: () => transitionTo("a") });
    expect((await engine.start()).failureReason).toMatch(/^Exceeded transition limit \(100\).*node=n: boom/);
    expect(engine.heard.at(-1).error).toBe(engine.errors[0]);
  });

  it("is not spent by an action's own retries", async () => {
    let failures = 0;
    const execute = (id) => (id === "a100" && failures++ < 10 ? failed() : id === "a100" ? pending() : completed());
    expect((await new Engine(afterActions(100, "end"), { execute, handle: () => RETRY }).start()).status).toBe(
      "waiting",
    );
  });
});
