import { completed, FatalError, pending } from "@sideflow/sdk";
import { ErrorPhase, LookbackMode, Severity } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { LIMITS } from "../../../src/core/limits.js";
import { FakeClock } from "../../support/fake-clock.js";
import { attachRawHost } from "../../support/raw-host.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { graph, node, workflow } from "../../workflow/definition/build.js";
import { BROKEN } from "../../workflow/machine/graphs.js";
import { attachHost, documentAround, refusalOf, refused, result } from "../support.js";

const TASK = documentAround("human-task");
const read = async (call) => JSON.parse((await call).instanceJson);

/** Starts an instance, and gives the fields that the other calls share. */
async function parked(document, { context = {}, handler, ...offers } = {}) {
  const sidecar = await startTestSidecar({ clock: new FakeClock(0) });
  const host = await (await attachHost(sidecar, offers)).forCall(handler);
  const { instanceJson } = await sidecar.engine.startInstance({ document, host, contextJson: JSON.stringify(context) });
  return { ...sidecar, at: { document, instanceJson, host, nodeId: "n" } };
}

describe("ValidateWorkflow", () => {
  it("locates the problems of YAML", async () => {
    const { engine } = await startTestSidecar();
    expect(
      await engine.validateWorkflow({ document: "id: w\nname: W\nnodes:\n  - id: a\n    type: nap\n" }),
    ).toMatchObject({
      valid: false,
      diagnostics: [{ code: "INVALID_NODE_TYPE", severity: Severity.ERROR, nodeId: "a", line: 5 }],
    });
  });

  it("cuts a list that would not fit a message, and says so", async () => {
    const { engine } = await startTestSidecar();
    const start = node("n".repeat(100_000), "start", { inputs: Array(200).fill(1) });
    const { valid, diagnostics } = await engine.validateWorkflow({ document: writeJson(workflow([start], [])) });
    const message = expect.stringContaining(`${201 - diagnostics.length} more`);
    expect([valid, diagnostics.at(-1)]).toMatchObject([
      false,
      { code: "DIAGNOSTICS_TRUNCATED", severity: Severity.ERROR, message },
    ]);
  });
});

describe("calls that move an instance", () => {
  it("call the host's executor, handler and listeners in order", async () => {
    const heard = [];
    const work = () => (heard.includes("EXECUTION") ? completed({ n: 1 }) : Promise.reject(new Error("boom")));
    const { at } = await parked(documentAround("action"), {
      handler: "mine",
      executors: { work },
      errorHandlers: { mine: { handleError: (_, __, ___, { phase }) => heard.push(phase) && { action: "RETRY" } } },
      listeners: [
        { onNodeEntered: (_, { id }) => heard.push(id), onWorkflowCompleted: ({ status }) => heard.push(status) },
      ],
    });
    expect(heard).toEqual(["start", "n", "EXECUTION", "end", "completed"]);
    expect(JSON.parse(at.instanceJson).context).toEqual({ n: 1 });
  });

  it("complete the current node, keeping numbers exact", async () => {
    const { engine, at } = await parked(TASK);
    const outputJson = '{"big":9007199254740993,"float":2.0}';
    const { instanceJson } = await engine.completeInstanceNode({
      ...at,
      nodeId: "",
      result: { ...result(), outputJson },
    });
    expect(instanceJson).toContain(`"status":"completed","currentNodeId":"end","context":${outputJson}`);
    expect(await refused(engine.completeInstanceNode({ ...at, instanceJson }))).toBe(
      "FailedPrecondition ILLEGAL_STATE",
    );
  });

  it("cancel, and time a receiver out", async () => {
    const { engine, at } = await parked(
      writeJson(graph("start>n n>end n!endLate", { n: node("n", "receive-event", { timeout: "PT1S" }) })),
    );
    expect((await read(engine.cancelInstance(at))).status).toBe("cancelled");
    expect((await read(engine.timeOutReceiver(at))).currentNodeId).toBe("endLate");
  });

  it("list and run a delayed retry", async () => {
    const answers = [null, completed()];
    const document = documentAround("action", { retry: { maxAttempts: 2, delay: "PT9S" } });
    const { engine, at } = await parked(document, { handler: "retry", executors: { work: () => answers.shift() } });
    expect((await engine.getPendingRetries(at)).retries).toMatchObject([
      { nodeId: "n", branchId: "root", attempt: 2, retryAt: { seconds: 9n } },
    ]);
    expect((await read(engine.retryNode(at))).status).toBe("completed");
  });

  it("refuse a bad definition, context, instance or host", async () => {
    const { engine, at } = await parked(TASK);
    const start = (fields) => refused(engine.startInstance({ document: TASK, ...fields }));
    const needy = writeJson(
      graph("start>end", { start: node("start", "start", { inputs: [{ name: "a", required: true }] }) }),
    );
    expect(await start({ document: "" })).toBe("InvalidArgument WORKFLOW_INVALID");
    expect(await start({ document: needy })).toBe("InvalidArgument ILLEGAL_ARGUMENT");
    expect(await start({ contextJson: "[]" })).toBe("InvalidArgument INVALID_JSON");
    expect(await start({ host: { hostId: "gone" } })).toBe("Unavailable HOST_LOST");
    expect(await start({ host: { ...at.host, errorHandler: "mine" } })).toBe("InvalidArgument NOT_OFFERED");
    expect(await refused(engine.cancelInstance({ ...at, instanceJson: "{}" }))).toBe(
      "InvalidArgument ILLEGAL_ARGUMENT",
    );
  });

  it("refuse a result that would overfill the context, and name an instance that outgrows a message", async () => {
    const half = "x".repeat(LIMITS.dataBytes / 2);
    const { engine, at } = await parked(TASK, { context: { half } });
    const overfilling = await refusalOf(engine.completeInstanceNode({ ...at, result: result({ other: half }) }));
    expect(overfilling).toMatchObject({
      is: "ResourceExhausted DATA_TOO_LARGE",
      message: expect.stringContaining("4194304"),
    });
    const copying = node("n", "human-task", { inputs: { copy: "context.half" } });
    const instance = JSON.parse(at.instanceJson);
    instance.history[0].output = { filler: "x".repeat(LIMITS.rpcMessageBytes - 1.5 * half.length) };
    const looping = {
      ...at,
      document: writeJson(graph("start>n n>n", { n: copying })),
      instanceJson: JSON.stringify(instance),
    };
    expect(await refused(engine.completeInstanceNode({ ...looping, result: result() }))).toBe(
      "ResourceExhausted INSTANCE_TOO_LARGE",
    );
  });

  it("let a fatal fault out, past the handler", async () => {
    const executors = { work: () => Promise.reject(new FatalError("heap")) };
    const fatal = await refusalOf(parked(documentAround("action"), { executors, handler: "retry" }));
    expect(fatal).toMatchObject({ is: "Aborted HOST_FATAL", thrown: { message: "heap" } });
  });

  it("fail when their host is lost in mid-action", async () => {
    const { engine, hosts } = await startTestSidecar();
    const host = await attachRawHost(hosts, { actionTypes: ["work"] });
    const call = refused(engine.startInstance({ document: documentAround("action"), host: { hostId: host.id } }));
    await host.next();
    host.drop();
    expect(await call).toBe("Unavailable HOST_LOST");
  });
});

describe("calls that look", () => {
  it("describe a parked action, and no other kind of node", async () => {
    const document = documentAround("action", {
      inputs: { v: BROKEN, n: "1 + 1" },
      outputs: [{ name: "a", contextKey: "b" }],
    });
    const { engine, at } = await parked(document, { executors: { work: () => pending() } });
    expect((await engine.getActionInfo(at)).info).toMatchObject({
      actionType: "work",
      resolvedInputsJson: '{"v":null,"n":2}',
      expectedOutputs: [{ name: "a", type: "string", contextKey: "b" }],
    });
    for (const call of [engine.getHumanTaskInfo, engine.getReceiveEventInfo, engine.getWaitInfo])
      expect((await call(at)).info).toBeUndefined();

    const instanceJson = at.instanceJson.replace('"context":{}', '"context":{"text":"x"}');
    expect(await refusalOf(engine.getActionInfo({ ...at, instanceJson }))).toMatchObject({
      is: "FailedPrecondition WORKFLOW_ERROR",
      workflowError: { phase: ErrorPhase.INPUT_RESOLUTION, nodeId: "n", field: "v", expression: BROKEN },
    });
  });

  it("describe a task", async () => {
    const outputs = [{ name: "pick", widget: "select", defaultValue: "a", options: [{ value: "a" }] }];
    const { engine, at } = await parked(documentAround("human-task", { title: "context.who", outputs }), {
      context: { who: "Ann" },
    });
    expect((await engine.getHumanTaskInfo(at)).info).toMatchObject({
      title: "Ann",
      body: "Decide",
      outputs: [{ label: "pick", defaultValueJson: '"a"', options: [{ value: "a" }] }],
    });
  });

  it("describe a receiver, and try events against it", async () => {
    const correlationKey = { subscriptionKey: "context.order", eventKey: "event.order" };
    const config = {
      correlationKey,
      lookback: "PT1.5S",
      match: ["true"],
      outputs: [{ contextKey: "a", expression: "event.a" }],
    };
    const { engine, at } = await parked(documentAround("receive-event", config), { context: { order: 7 } });
    expect((await engine.getReceiveEventInfo(at)).info).toMatchObject({
      subscriptionKey: "7",
      matchExpressions: ["true"],
      outputMappings: [{ contextKey: "a", expression: "event.a" }],
      lookbackMode: LookbackMode.DURATION,
      lookbackDuration: { seconds: 1n, nanos: 500_000_000 },
    });
    for (const order of ["7", "7.0", "7.5"]) {
      const request = { ...at, eventJson: `{"type":"paid","order":${order}}` };
      expect([(await engine.matchesEvent(request)).matches, (await engine.evaluateEventKey(request)).key]).toEqual([
        order !== "7.5",
        order,
      ]);
    }
  });

  it("describe a wait", async () => {
    const { engine, at } = await parked(documentAround("wait", { duration: "-PT1.5S" }));
    expect((await engine.getWaitInfo(at)).info.duration).toMatchObject({ seconds: -1n, nanos: -500_000_000 });
  });

  it("resolve an expression, or say why not", async () => {
    const { engine } = await startTestSidecar();
    expect((await engine.resolveExpression({ expression: "context.n / 2", contextJson: '{"n":4}' })).valueJson).toBe(
      "2.0",
    );
    expect(await refusalOf(engine.resolveExpression({ expression: "nope" }))).toMatchObject({
      is: "InvalidArgument EVALUATION_FAILED",
      message: "Failed to evaluate condition: nope",
      thrown: { message: expect.stringContaining("nope") },
    });
  });
});
