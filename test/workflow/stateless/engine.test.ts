import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeJson } from "../../../src/core/json/write.js";
import { completeNode, loadDefinition, startWorkflow } from "../../../src/workflow/stateless/engine.js";
import { json } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { completed, FATAL, failed, pending, RETRY, threw } from "../machine/answers.js";
import { forked, visited } from "../machine/graphs.js";
import { at, Engine, raised, thrownBy } from "./harness.js";

describe("starting", () => {
  const declared = [
    { name: "a", required: true },
    { name: "b", required: true },
    { name: "c", defaultValue: 1 },
  ];
  const withInputs = graph("start>n n>end", { start: node("start", "start", { inputs: declared }) });

  it("refuses a workflow that asks to be strict, and does not run it laxly", async () => {
    const source = graph("start>n n>end", { start: node("start", "start", { sideflow: { strict: true } }) });
    await expect(new Engine(source).start()).rejects.toMatchObject({ raised: { code: "STRICT_NEEDS_DURABLE_RUN" } });
  });

  it("writes the whole instance", async () => {
    const source = graph("start?n n>end", {
      start: node("start", "start", { inputs: [{ name: "go" }, { name: "absent" }] }),
      n: node("n", "action", { inputs: { twice: "context.size * 2" }, outputs: [{ name: "x", contextKey: "y" }] }),
    });
    const instance = await new Engine(source, { execute: () => completed({ x: 1, z: null }) }).start({
      go: true,
      size: 2,
    });
    const entry = (nodeId) => ({ nodeId, nodeName: nodeId, branchId: "root", enteredOn: at(0), completedOn: at(0) });
    expect(instance).toStrictEqual({
      id: "run",
      workflowId: "w",
      status: "completed",
      currentNodeId: "end",
      context: { go: true, size: 2, y: 1, z: null },
      history: [
        { ...entry("start"), edgeId: null, edgeCondition: null, input: { go: true }, output: {} },
        {
          ...entry("n"),
          edgeId: "start?n",
          edgeCondition: "context.go",
          input: { twice: 4 },
          output: { y: 1, z: null },
        },
        { ...entry("end"), edgeId: "n>end", edgeCondition: null, output: null },
      ],
      activeBranches: [],
      joinArrivals: {},
      failureReason: null,
      createdOn: at(0),
      updatedOn: at(0),
    });
  });

  it("takes the caller's id, and applies no default values", async () => {
    const { id, context } = await new Engine(withInputs).start({ a: 1, b: 2 }, "mine");
    expect({ id, context }).toEqual({ id: "mine", context: { a: 1, b: 2 } });
  });

  it.each([
    [{}, "Missing required input: a"],
    [{ a: null }, "Required input is null: a"],
    [{ a: false }, "Missing required input: b"],
  ])("tells the caller, and nobody else, what %j lacks", async (context, message) => {
    const engine = new Engine(withInputs, { handle: () => RETRY });
    await expect(engine.start(context)).rejects.toMatchObject({ ...raised("argument"), message });
    expect([engine.executed, engine.handled, engine.heard]).toEqual([[], [], []]);
  });

  it("refuses an invalid definition with every problem, warnings included", async () => {
    const engine = new Engine(around("action", { actionType: null, inputs: null }));
    const problems = [{ code: "MISSING_ACTION_TYPE" }, { code: "MISSING_ACTION_INPUTS" }];
    await expect(engine.start()).rejects.toMatchObject(raised("validation", { problems }));
    expect(engine.heard).toEqual([]);
    expect(thrownBy(() => loadDefinition(json([])))).toMatchObject(raised("validation"));
  });

  it("keeps numbers exact, and leaves its arguments alone", async () => {
    const { environment, definition } = new Engine(around("wait"));
    const context = parseJson('{"big":9007199254740993,"float":2.0,"__proto__":1}');
    const waiting = await startWorkflow(environment, definition, context);
    const before = writeJson(waiting);
    const done = await completeNode(environment, definition, waiting, "n", completed({ more: 1 }));
    expect(writeJson(done.get("context"))).toBe('{"big":9007199254740993,"float":2.0,"__proto__":1,"more":1}');
    expect([writeJson(waiting), context.size]).toEqual([before, 3]);
  });

  it("lets simultaneous calls reach one executor at once, and keeps them apart", async () => {
    const releases = [];
    const execute = (_, { inputs }) =>
      new Promise((resolve) => {
        releases.push(() => resolve(completed({ echo: inputs.get("who") })));
        if (releases.length === 2) for (const release of releases.reverse()) release();
      });
    const engine = new Engine(around("action", { inputs: { who: "context.who" } }), { execute });
    const instances = await Promise.all([engine.start({ who: "a" }), engine.start({ who: "b" })]);
    expect(instances.map(({ context }) => context.echo)).toEqual(["a", "b"]);
  });
});

describe("completing", () => {
  it("merges pending output without recording it or telling a listener", async () => {
    const engine = new Engine(around("action", { outputs: [{ name: "job", contextKey: "jobId" }] }), {
      execute: () => pending({ job: 1 }),
    });
    const parked = await engine.start();
    engine.nowMs += 5;
    engine.heard = [];
    const still = await engine.complete(parked, "n", pending({ job: 2 }));
    expect(parked.context).toEqual({ jobId: 1 });
    expect(still).toEqual({ ...parked, context: { jobId: 2 }, updatedOn: at(5) });
    expect([still.history[1].output, engine.heard]).toEqual([null, []]);
  });

  it("does not check a person's answer, and replaces only top-level keys", async () => {
    const engine = new Engine(around("human-task", { outputs: [{ name: "ok", required: true }] }));
    const done = await engine.call(
      "completeCurrentNode",
      await engine.start({ o: { a: 1 } }),
      completed({ o: { b: 2 } }),
    );
    expect([done.status, done.context]).toEqual(["completed", { o: { b: 2 } }]);
  });

  it("gives the same answer to the same stored instance, since it keeps nothing", async () => {
    const engine = new Engine(graph("start>n n>a a>end", { n: node("n", "wait") }));
    const waiting = await engine.start();
    expect(await engine.complete(waiting, "n")).toEqual(await engine.complete(waiting, "n"));
    expect(engine.executed).toHaveLength(2);
  });

  it("refuses an instance that is not waiting at that node", async () => {
    const engine = new Engine(forked(), { execute: () => pending() });
    const waiting = await engine.start();
    const cancelled = await engine.call("cancelWorkflow", waiting);
    const refusal = (code) => raised("state", { code });
    await expect(engine.complete(cancelled, "a")).rejects.toMatchObject(refusal("INSTANCE_NOT_WAITING"));
    await expect(engine.complete(waiting, "join")).rejects.toMatchObject(refusal("NODE_NOT_WAITING"));
    await expect(engine.call("completeCurrentNode", waiting, completed())).rejects.toMatchObject(
      refusal("NO_CURRENT_NODE"),
    );
    await expect(new Engine(around("wait")).complete(waiting, "a")).rejects.toMatchObject(refusal("NODE_NOT_DEFINED"));
  });

  it("reads an instance from before forks, but resumes it only once it has branches", async () => {
    const engine = new Engine(around("wait"));
    const { activeBranches, joinArrivals, history, ...rest } = await engine.start();
    const old = { ...rest, history: history.map(({ branchId, ...entry }) => entry) };
    await expect(engine.complete(old, "n")).rejects.toMatchObject(raised("state"));
    expect(visited(await engine.complete({ ...old, activeBranches }, "n"))).toBe("start n end");
  });
});

describe("cancelling", () => {
  it("leaves branches and entries as they stand, and happens once", async () => {
    const engine = new Engine(around("wait"));
    const waiting = await engine.start();
    engine.heard = [];
    const cancelled = await engine.call("cancelWorkflow", waiting);
    expect(cancelled).toEqual({ ...waiting, status: "cancelled" });
    expect(await engine.call("cancelWorkflow", cancelled)).toEqual(cancelled);
    expect(engine.heard.map(({ kind, instance }) => [kind, instance.get("status")])).toEqual([
      ["workflowCancelled", "cancelled"],
    ]);
  });
});

describe("a receiver's timeout", () => {
  const receiver = node("n", "receive-event", { timeout: "PT1H", outputs: [{ contextKey: "x", expression: "nope" }] });

  it("takes the timeout edge at once, with no mapping", async () => {
    const engine = new Engine(graph("start>n n>end n!endLate", { n: receiver }));
    const late = await engine.call("onReceiveEventTimeout", await engine.start(), "n");
    expect([visited(late), late.history[1].output]).toEqual(["start n endLate", {}]);
    expect(engine.heard.find(({ kind }) => kind === "nodeCompleted").result).toEqual(completed());
    expect(await engine.call("onReceiveEventTimeout", late, "n")).toEqual(late);
  });

  it("is ignored by other nodes, and refused without a timeout edge", async () => {
    const [wait, untimed] = [new Engine(around("wait")), new Engine(around("receive-event"))];
    const waiting = await wait.start();
    expect(await wait.call("onReceiveEventTimeout", waiting, "n")).toEqual(waiting);
    await expect(untimed.call("onReceiveEventTimeout", await untimed.start(), "n")).rejects.toMatchObject(
      raised("state"),
    );
  });
});

describe("a fatal fault", () => {
  it.each([
    ["an executor", { execute: () => FATAL, handle: () => RETRY }, 0],
    ["a handler", { execute: () => failed(), handle: () => FATAL }, 1],
    ["a listener", { listen: () => FATAL, handle: () => RETRY }, 0],
  ])("in %s comes out of the call", async (_, host, handlerCalls) => {
    const engine = new Engine(around("action"), host);
    await expect(engine.start()).rejects.toMatchObject(raised("fatal", { thrown: FATAL.thrown }));
    expect(engine.handled).toHaveLength(handlerCalls);
    expect(engine.transcript).not.toContain("workflowFailed");
  });
});

describe("listeners", () => {
  const run = async (host) => {
    const engine = new Engine(around("action", { outputs: [{ name: "x", contextKey: "y" }] }), host);
    return { instance: await engine.start(), engine };
  };

  it("hear each step in order, with the instance as it then stood", async () => {
    const { engine } = await run({ execute: () => completed({ x: 1 }) });
    const stood = engine.heard.map(({ instance }, index) => {
      const history = instance.get("history").map((entry) => (entry.get("completedOn") ? "closed" : "open"));
      return `${engine.transcript[index]}: ${instance.get("status")} [${history}] ${writeJson(instance.get("context"))}`;
    });
    expect(stood).toEqual([
      "workflowStarted: running [] {}",
      "nodeEntered start: running [] {}",
      "edgeFollowed start>n: running [closed] {}",
      "nodeEntered n: running [closed,open] {}",
      'nodeCompleted n: running [closed,closed] {"y":1}',
      'edgeFollowed n>end: running [closed,closed] {"y":1}',
      'nodeEntered end: running [closed,closed,open] {"y":1}',
      'workflowCompleted: completed [closed,closed,closed] {"y":1}',
    ]);
    expect(engine.heard[4].result).toEqual(completed({ x: 1 }));
  });

  it("have heard of a node before its executor runs", async () => {
    const order = [];
    const listen = ({ kind }) => void order.push(kind);
    await run({ listen, execute: () => order.push("execute") && pending() });
    expect(order).toEqual(["workflowStarted", "nodeEntered", "edgeFollowed", "nodeEntered", "execute"]);
  });

  it("hear of a failure in place of a completion", async () => {
    const { engine } = await run({ execute: () => failed() });
    expect(engine.transcript.slice(3)).toEqual(["nodeEntered n", "workflowFailed"]);
  });

  it("cannot stop or change a workflow by throwing", async () => {
    const [plain, hindered] = [await run({}), await run({ listen: () => threw("veto") })];
    expect(hindered.instance).toEqual(plain.instance);
    expect(hindered.engine.transcript).toEqual(plain.engine.transcript);
  });

  it("hear of an edge into a join before the arrival is recorded", async () => {
    const engine = new Engine(forked());
    await engine.start();
    const arrivals = (edgeId) =>
      engine.heard.find(({ edge }) => edge?.get("id") === edgeId).instance.get("joinArrivals");
    expect([writeJson(arrivals("a>join")), writeJson(arrivals("b>join"))]).toEqual(["{}", '{"join":["a>join"]}']);
  });
});
