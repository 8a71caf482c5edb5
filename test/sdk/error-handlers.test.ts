import { completed, DefaultErrorHandler, failed, parseJson, stringifyJson, WorkflowError } from "@sideflow/sdk";
import { ErrorPhase, ResultStatus } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { Exceptions } from "../../sdk/ts/src/exceptions.js";
import { scriptedHost, statelessHost, workflow } from "./support.js";

const FAIL = { action: "FAIL" };
const BROKEN = "context.missing() + 1";
const exception = Object.assign(new Error("Boom"), { status: 503 });
const boom = () => {
  throw exception;
};

async function withLegacyHandler(options) {
  const calls = [];
  const mine = {
    handleNodeError: (_instance, node, result, thrown) => calls.push({ node: node.id, result, thrown }) && FAIL,
    handleNoMatchingEdge: (instance, node) => calls.push({ noEdgeFrom: node.id, status: instance.status }) && FAIL,
  };
  return {
    calls,
    ...(await statelessHost({ executors: { work: () => completed() }, errorHandlers: { mine }, ...options })),
  };
}

describe("a legacy error handler", () => {
  it.each([
    ["INPUT_RESOLUTION", {}, { inputs: { a: BROKEN } }, null],
    ["EXECUTOR_LOOKUP", { provider: () => null }, { actionType: "other" }, null],
    ["EXECUTOR_LOOKUP", { provider: boom }, { actionType: "other" }, null],
    ["EXECUTOR_LOOKUP", {}, { actionType: "other" }, null],
    ["RESULT_VALIDATION", { executors: { work: () => null } }, {}, null],
    ["OUTPUT_VALIDATION", {}, { outputs: [{ name: "a", required: true }] }, { status: "COMPLETED", output: null }],
  ])("gets the WorkflowError in phase %s", async (phase, options, config, result) => {
    const { calls, run } = await withLegacyHandler(options);
    await run(workflow(config));
    expect(calls).toEqual([{ node: "act", result, thrown: expect.any(WorkflowError) }]);
    expect(calls[0].thrown.phase).toBe(phase);
    expect(calls[0].thrown.cause === exception).toBe(options.provider === boom);
  });

  it.each([exception, { not: "an error" }, undefined])(
    "gets the very thing that an executor threw: %s",
    async (thrown) => {
      const { calls, run } = await withLegacyHandler({ executors: { work: () => Promise.reject(thrown) } });
      await run();
      expect(calls[0].thrown).toBe(thrown);
    },
  );

  it("gets a failed result with no exception", async () => {
    const { calls, run } = await withLegacyHandler({ executors: { work: () => failed({ why: "closed" }) } });
    await run();
    expect(calls).toEqual([{ node: "act", result: failed({ why: "closed" }), thrown: null }]);
  });

  it("gets the evaluation error of an edge's condition", async () => {
    const { calls, run } = await withLegacyHandler();
    await run(workflow({}, { condition: BROKEN }));
    expect(calls[0].thrown).not.toBeInstanceOf(WorkflowError);
    expect(calls[0].thrown.message).toContain(BROKEN);
  });

  it("gets the result and the evaluation error of an event's mapping", async () => {
    const { calls, run, sideflow, host } = await withLegacyHandler();
    const config = { eventType: "paid", outputs: [{ contextKey: "a", expression: BROKEN }] };
    const document = workflow(config).replace('"action"', '"receive-event"');
    await sideflow.engine.completeInstanceNode({
      document,
      instanceJson: stringifyJson(await run(document)),
      result: { status: ResultStatus.COMPLETED, outputJson: '{"type":"paid"}' },
      host: await host.forCall("mine"),
    });
    expect(calls[0].result).toEqual(completed({ type: "paid" }));
    expect(calls[0].thrown).not.toBeInstanceOf(WorkflowError);
    expect(calls[0].thrown.message).toContain(BROKEN);
  });

  it("is told through its other method that no edge matches", async () => {
    const { calls, run } = await withLegacyHandler();
    await run(workflow({}, { condition: "false" }));
    expect(calls).toEqual([{ noEdgeFrom: "act", status: "running" }]);
  });

  it("gets the WorkflowError of a timeout, which has neither a result nor an exception", async () => {
    const seen = [];
    const mine = { handleNodeError: (...failure) => seen.push(failure[3]) && FAIL, handleNoMatchingEdge: boom };
    const { ask } = await scriptedHost({ errorHandlers: { mine } });
    await ask("handleError", {
      handler: "mine",
      instanceJson: "{}",
      nodeJson: "{}",
      error: { phase: ErrorPhase.EXECUTION },
    });
    expect(seen).toEqual([expect.any(WorkflowError)]);
  });
});

describe("a structured error handler", () => {
  const withHandler = (mine) => statelessHost({ executors: { work: boom }, errorHandlers: { mine } });

  it("sees every identity, the attempt and the policy", async () => {
    const calls = [];
    const { run } = await withHandler({
      handleError(_instance, _node, _result, error, { attempt, policy }) {
        calls.push({ ...error, attempt, policy });
        return { action: attempt < 2 ? "RETRY" : "FAIL" };
      },
    });
    await run(workflow({ inputs: { a: BROKEN }, retry: { maxAttempts: 5 } }));
    const error = { phase: "INPUT_RESOLUTION", nodeId: "act", edgeId: null, field: "a", expression: BROKEN };
    expect(calls).toMatchObject([1, 2].map((attempt) => ({ ...error, attempt, policy: { maxAttempts: 5 } })));
  });

  it("can build on the default handler, which fails", async () => {
    class Repairing extends DefaultErrorHandler {
      handleError(instance, node, result, error) {
        if (error.cause === exception) return { action: "TRANSITION", targetNodeId: "repair" };
        return super.handleError(instance, node, result, error);
      }
    }
    const { run } = await withHandler(new Repairing());
    expect(await run()).toMatchObject({ status: "waiting", currentNodeId: "repair" });
    expect((await run(workflow({ inputs: { a: BROKEN } }))).failureReason).toMatch(/^INPUT_RESOLUTION/);
  });

  it("is the default handler's way to a legacy method that is overridden", async () => {
    class Legacy extends DefaultErrorHandler {
      handleNodeError = () => ({ action: "TRANSITION", targetNodeId: "repair" });
    }
    expect((await (await withHandler(new Legacy())).run()).currentNodeId).toBe("repair");
  });

  it.each([
    ["throws", () => parseJson("{")],
    ["returns nothing", () => undefined],
    ["gives no action", () => ({})],
    ["gives an unknown action", () => ({ action: "SKIP" })],
    ["gives FAIL an empty target", () => ({ action: "FAIL", targetNodeId: "" })],
    ["gives TRANSITION no target", () => ({ action: "TRANSITION" })],
  ])("that %s fails the instance with both errors", async (_, handleError) => {
    const { run } = await withHandler({ handleError });
    expect((await run()).failureReason).toMatch(/^ERROR_HANDLER.*Boom/);
  });
});

describe("remembered exceptions", () => {
  it("are bounded, and an old one comes back as a copy", () => {
    const exceptions = new Exceptions();
    const old = new RangeError("Old", { cause: new TypeError("Older") });
    const thrown = exceptions.capture(old);
    for (let count = 1; count < 1_024; count++) exceptions.capture(count);
    expect(exceptions.revive(thrown)).toBe(old);
    exceptions.capture("one too many");
    expect(exceptions.revive(thrown)).not.toBe(old);
    expect(exceptions.revive(thrown)).toMatchObject({
      name: "RangeError",
      message: "Old",
      cause: { name: "TypeError" },
    });
  });
});
