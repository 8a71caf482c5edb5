import { describe, expect, it } from "vitest";
import { json, plain } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { Engine } from "../stateless/harness.js";
import { completed, FAIL, failed, inTurn, pending, RETRY, threw, transitionTo } from "./answers.js";
import { BREAKING, BROKEN, forked, positions, visited, withRepair } from "./graphs.js";

const NOT_EVALUATED = `Failed to evaluate condition: ${BROKEN}`;
const evaluation = {
  expression: BROKEN,
  message: NOT_EVALUATED,
  cause: expect.objectContaining({ type: "EvaluationError" }),
};
const brokenInputs = { inputs: { fine: "1", v: BROKEN, later: "nope" } };
const brokenMapping = {
  outputs: [
    { contextKey: "fine", expression: "1" },
    { contextKey: "v", expression: BROKEN },
  ],
};
const brokenEdge = graph("start>n n?end n*endOther", { "n?end": { condition: BROKEN } });

describe("an error", () => {
  const { thrown } = threw("boom", { token: "t1", cause: { type: "IOException", message: "disk" } });
  const notFound = "No executor found for action type: work";
  const badOutput = { status: "FAILED", output: null, outputFault: "keys must be strings" };
  const action = around("action");

  it.each([
    [
      "an action's input",
      around("action", brokenInputs),
      undefined,
      { phase: "INPUT_RESOLUTION", field: "v", ...evaluation },
    ],
    [
      "a task's input",
      around("human-task", brokenInputs),
      undefined,
      { phase: "INPUT_RESOLUTION", field: "v", ...evaluation },
    ],
    [
      "no executor",
      action,
      { kind: "noExecutor" },
      { phase: "EXECUTOR_LOOKUP", message: notFound, cause: { type: "NoExecutor", message: notFound } },
    ],
    [
      "a provider that throws",
      action,
      { kind: "noExecutor", thrown },
      { phase: "EXECUTOR_LOOKUP", message: "boom", cause: thrown },
    ],
    [
      "an executor that throws",
      action,
      { kind: "threw", thrown },
      { phase: "EXECUTION", message: "boom", cause: thrown },
    ],
    [
      "an exception with no message",
      action,
      threw(""),
      { phase: "EXECUTION", message: "Error", cause: threw("").thrown },
    ],
    ["a bare failure", action, failed(), { phase: "EXECUTION", message: "Node returned FAILED" }],
    [
      "a failure with output",
      action,
      failed({ why: "no" }),
      { phase: "EXECUTION", message: 'Node returned FAILED: {"why":"no"}' },
    ],
    ["a null result", action, null, { phase: "RESULT_VALIDATION", field: "result", message: expect.any(String) }],
    [
      "a null status",
      action,
      { status: null, output: json({ a: 1 }) },
      { phase: "RESULT_VALIDATION", field: "status", message: expect.any(String) },
    ],
    [
      "a malformed output",
      action,
      badOutput,
      { phase: "RESULT_VALIDATION", field: "output", message: badOutput.outputFault },
    ],
    ["a failing condition", brokenEdge, completed(), { phase: "EDGE_CONDITION", edgeId: "n?end", ...evaluation }],
    [
      "no edge to take",
      graph("start>n n?end"),
      completed(),
      { phase: "EDGE_SELECTION", message: "No matching outgoing edge" },
    ],
  ])(
    "from %s reaches the handler with its identities, and fails the instance by default",
    async (_, source, answer, error) => {
      const handled = new Engine(source, { execute: () => answer, handle: () => FAIL });
      const instance = await handled.start(BREAKING);
      const [request] = handled.handled;
      expect(handled.errors).toEqual([{ nodeId: "n", ...error }]);
      expect(request.result).toBe(answer?.status === undefined || error.phase.startsWith("EDGE") ? null : answer);
      expect([request.node.get("id"), request.instance.get("status"), request.attempt]).toEqual(["n", "running", 1]);
      expect(handled.executed).toHaveLength(answer === undefined ? 0 : 1);
      expect(handled.heard.at(-1)).toMatchObject({ kind: "workflowFailed", error: request.error });
      expect(instance).toMatchObject({ status: "failed", context: BREAKING, currentNodeId: "n" });
      expect(instance.failureReason).toContain(`${error.phase} node=n`);
      expect(instance.failureReason).toContain(request.error.message);
      expect(await new Engine(source, { execute: () => answer }).start(BREAKING)).toStrictEqual(instance);
    },
  );

  it("in a mapping comes with the result, and nothing is merged", async () => {
    const engine = new Engine(around("receive-event", brokenMapping), { handle: () => FAIL });
    const instance = await engine.complete(await engine.start(BREAKING), "n", completed({ type: "paid" }));
    expect(engine.errors).toEqual([{ phase: "OUTPUT_MAPPING", nodeId: "n", field: "v", ...evaluation }]);
    expect([engine.handled[0].result, instance.context]).toEqual([completed({ type: "paid" }), BREAKING]);
  });

  it("leaves only text in the instance, with the whole chain of causes", async () => {
    const instance = await new Engine(action, { execute: () => ({ kind: "threw", thrown }) }).start();
    expect(instance.failureReason).toBe("EXECUTION node=n: boom; cause: Error; cause: IOException: disk");
    expect(Object.keys(instance)).toEqual(Object.keys(await new Engine(action).start()));
  });
});

describe("a handler that misbehaves", () => {
  it.each([
    ["throws", threw("handler broke"), "handler broke"],
    ["answers null", null, "must not be null"],
    ["gives no action", { action: null, targetNodeId: null }, "must not be null"],
    ["gives no target", transitionTo(null), "needs a target"],
    ["gives a blank target", transitionTo(" "), "needs a target"],
    ["names an unknown node", transitionTo("nowhere"), "nowhere is not a node"],
    ["names the start", transitionTo("start"), "start node"],
    ["gives FAIL a target", { action: "FAIL", targetNodeId: "end" }, "takes no target"],
    ["gives RETRY an empty target", { action: "RETRY", targetNodeId: "" }, "takes no target"],
  ])("and %s fails the instance once, showing both errors", async (_, answer, message) => {
    const engine = new Engine(brokenEdge, { handle: () => answer });
    const { failureReason } = await engine.start(BREAKING);
    expect(engine.handled).toHaveLength(1);
    expect(engine.heard.filter(({ kind }) => kind === "workflowFailed").map(({ error }) => error)).toMatchObject([
      {
        phase: "ERROR_HANDLER",
        nodeId: "n",
        edgeId: "n?end",
        expression: BROKEN,
        cause: { message: expect.stringContaining(message) },
        suppressed: engine.errors[0],
      },
    ]);
    for (const part of ["ERROR_HANDLER", message, "EDGE_CONDITION", NOT_EVALUATED])
      expect(failureReason).toContain(part);
  });
});

describe("RETRY", () => {
  const handle = () => RETRY;

  it("gives an action eleven attempts on one entry, and reports the last error", async () => {
    let attempts = 0;
    const engine = new Engine(around("action"), { execute: () => threw(`boom ${++attempts}`), handle });
    const instance = await engine.start();
    expect(instance.failureReason).toMatch(/^Exceeded retry limit \(10\): EXECUTION node=n: boom 11/);
    expect(engine.handled.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    expect([visited(instance), instance.history[1].attempt]).toEqual(["start n", undefined]);
  });

  it("evaluates a broken input again, and never calls the executor", async () => {
    const engine = new Engine(around("action", brokenInputs), { handle });
    const instance = await engine.start(BREAKING);
    expect([engine.handled.length, engine.executed, instance.history[1].input]).toEqual([11, [], undefined]);
  });

  it("runs an action again after each failure from outside, with no limit across calls", async () => {
    const engine = new Engine(around("action"), { execute: () => pending(), handle });
    let instance = await engine.start();
    for (let call = 0; call < 120; call++) instance = await engine.complete(instance, "n", failed());
    expect([instance.status, visited(instance), engine.executed.length]).toEqual(["waiting", "start n", 121]);
    expect(engine.transcript.filter((heard) => heard === "nodeEntered n")).toHaveLength(1);
  });

  it.each([
    ["human-task", {}, failed({ a: 1 })],
    ["wait", {}, null],
    ["receive-event", brokenMapping, completed()],
  ])("leaves a %s parked and the instance unchanged", async (type, config, result) => {
    const engine = new Engine(around(type, config), { handle });
    const waiting = await engine.start(BREAKING);
    engine.nowMs += 1000;
    expect(await engine.complete(waiting, "n", result)).toStrictEqual(waiting);
    expect(engine.handled).toHaveLength(1);
  });

  it("routes again after its siblings, without running the node again", async () => {
    const execute = (id) => completed({ go: id === "b2" });
    const engine = new Engine(graph("start>a start>b a?join b>b2 b2>join join>end"), { execute, handle });
    expect(visited(await engine.start())).toBe("start a b b2 join end");
    expect(engine.errors.map(({ phase }) => phase)).toEqual(["EDGE_SELECTION"]);
  });

  it("enters a task again after its inputs failed", async () => {
    const engine = new Engine(around("human-task", brokenInputs), { handle: inTurn(RETRY, FAIL) });
    const { history } = await engine.start(BREAKING);
    expect(history.slice(1)).toMatchObject([{ completedOn: expect.any(String) }, { edgeId: null, completedOn: null }]);
  });
});

describe("TRANSITION", () => {
  it("closes the entry quietly and enters the target by no edge, keeping what the executor did", async () => {
    const engine = new Engine(withRepair("action"), {
      execute: () => pending({ job: 1 }),
      handle: () => transitionTo("repair"),
    });
    const waiting = await engine.start();
    engine.heard = [];
    const { history, context, currentNodeId } = await engine.complete(waiting, "n", failed({ why: "no" }));
    expect(history.slice(1)).toMatchObject([
      { nodeId: "n", output: null, completedOn: expect.any(String) },
      { nodeId: "repair", edgeId: null, branchId: "root", completedOn: null },
    ]);
    expect([context, currentNodeId, engine.transcript]).toEqual([{ job: 1 }, "repair", ["nodeEntered repair"]]);
  });

  it("lets a repair node mend an input", async () => {
    const source = graph("start>n n>end repair>n", { n: node("n", "action", { inputs: { v: BROKEN } }) });
    const engine = new Engine(source, {
      execute: () => completed({ text: { nope: 1 } }),
      handle: () => transitionTo("repair"),
    });
    expect(visited(await engine.start(BREAKING))).toBe("start n repair n end");
    expect(plain(engine.executed[1].inputs)).toEqual({ v: 1 });
  });

  it.each([
    ["a", ["root.1@b", "root.0@a"]],
    ["join", ["root.1@b", "root.0@join"]],
    ["end", []],
  ])("to %s leaves a parked sibling alone", async (target, expected) => {
    const engine = new Engine(forked(), { execute: () => pending(), handle: () => transitionTo(target) });
    const instance = await engine.complete(await engine.start(), "a", failed());
    expect([positions(instance), instance.history[2].completedOn, instance.joinArrivals]).toEqual([expected, null, {}]);
    expect(engine.executed.filter((request) => request.node.get("id") === "b")).toHaveLength(1);
  });
});
