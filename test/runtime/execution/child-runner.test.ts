import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { start } from "../../../src/workflow/durable/start.js";
import { json, plain } from "../../support/json.js";
import { around } from "../../workflow/definition/build.js";
import { ADA, flow, openWorld, payment, STAGING, step, TREASURY } from "./world.js";

const steps = [
  step("one", TREASURY, { intents: [payment("one", "${{ inputs.amount }}")] }),
  step("two", STAGING, { intents: [payment("two", "${{ inputs.amount }}")] }),
];
const refusing = { sign: async () => ({ kind: "refused", reason: "no" }) };

async function openParent({ sensitive = false, ...options } = {}) {
  const world = await openWorld(options);
  await world.executions.register(
    flow(steps, {}, { parameters: { amount: { type: "integer", required: true, sensitive } } }),
  );
  const request = (requestId, amount = 5 * ADA) => ({
    id: "child",
    parentId: "parent",
    requestId,
    flow: "flow",
    bindings: json({ amount }),
  });
  const run = (...args) => world.executions.children.run(request(...args), {});
  const report = () => world.executions.children.report(request("any"));
  return { world, request, run, report };
}

test("a child is started once, and its report has the output when it completes", async () => {
  const { world, run, report } = await openParent();
  expect([await report(), await run("first"), await run("first")]).toEqual([undefined, undefined, undefined]);
  await world.finish("child");
  const transactionHashes = { one: world.paymentsTo("one")[0], two: world.paymentsTo("two")[0] };
  expect(plain((await report()).output)).toMatchObject({ executionId: "child", state: "COMPLETED", transactionHashes });
  expect((await world.record("child")).parentId).toBe("parent");
});

test("a new request resumes a child that failed, past its completed steps; a repeat of the old one does not", async () => {
  const { world, run, report } = await openParent();
  world.attach(STAGING, refusing);
  await run("first");
  await world.finish("child");
  world.attach(STAGING);
  await run("first");
  expect(await report()).toMatchObject({
    state: "PARTIALLY_COMPLETED",
    mayHavePaid: true,
    error: { category: "SIGN" },
  });
  await run("second");
  expect([(await world.finish("child")).state, world.paymentsTo("one").length]).toEqual(["COMPLETED", 1]);
});

test("other bindings are refused until every attempt is settled unpaid", async () => {
  const { world, run } = await openParent();
  world.attach(TREASURY, refusing);
  await run("first");
  await world.finish("child");
  expect((await run("second", 6 * ADA)).kind).toBe("refused");
  await world.settleAll();
  expect(await run("third", 6 * ADA)).toEqual({ kind: "replace" });
});

test("a cancelled child lists what may still land", async () => {
  const { world, request, run, report } = await openParent();
  await run("first");
  await world.settle();
  await world.executions.children.cancel(request("cancel"));
  expect(await report()).toMatchObject({ state: "CANCELLED", liveAttempts: [world.signed[0].txHash] });
});

test("a flow that is not registered, or bindings that do not fit it, are refused", async () => {
  const { world, request, run } = await openParent();
  expect((await world.executions.children.run({ ...request("first"), flow: "other" }, {})).message).toMatch(
    /^DEFINITION_NOT_FOUND/,
  );
  expect((await run("first", "five")).message).toMatch(/^TXFLOW_COMPILATION_FAILED/);
});

/** Starts a run as a release without pins stored it: with the sensitive value among its inputs. */
async function startWorkflowWithSensitiveChild() {
  const { world } = await openParent({ sensitive: true, onDisk: true });
  const config = { actionType: "sideflow.txflow", inputs: { amount: "context.amount" }, sideflow: { flow: "flow" } };
  const { runs, definitions } = world.runtime;
  const type = runs.typeOf("workflow");
  const loaded = await definitions.save(type, writeJson(around("action", config)));
  const request = { id: "order", context: json({ amount: 5 * ADA }), handler: "fail" };
  const run = { id: "order", name: "order", requestDigest: "", definition: loaded };
  await runs.create(type, run, (turn) => start(loaded.definition, request, { messagePosition: 0, ...turn }), {});
  await world.settle();
  return { world, runId: "order" };
}

test("a cancelled workflow's child that is resumed after a restart still gets its sensitive values", async () => {
  const { world, runId } = await startWorkflowWithSensitiveChild();
  const [{ subject: childId }] = await world.waits(runId);
  await world.workflows.command(runId, { kind: "cancel" }, {});
  await world.settleAll();
  await world.restart();
  await world.executions.resume(childId);
  expect((await world.finish(childId)).state).toBe("COMPLETED");
});

test("a workflow's child gets its sensitive values from the workflow again after a restart", async () => {
  const { world, runId } = await startWorkflowWithSensitiveChild();
  await world.restart();
  await world.until(async () => (await world.record(runId)).state === "COMPLETED");
  expect([world.paymentsTo("one").length, world.paymentsTo("two").length]).toEqual([1, 1]);
});
