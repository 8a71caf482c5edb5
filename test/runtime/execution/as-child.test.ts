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
  return { world };
}

/** A workflow that runs the flow, and fails if that does. */
async function startOrder(world, { id = "order", amount = 5 * ADA } = {}) {
  const sideflow = { flow: "flow" };
  const config = { actionType: "sideflow.txflow", inputs: { amount: "context.amount" }, sideflow };
  const source = { document: writeJson(around("action", config)) };
  await world.workflows.starts.start({ id, source, context: json({ amount }), handler: "fail", caller: {} });
  await world.settle();
  const read = () => world.runtime.runs.read(undefined, id, (run) => world.workflows.detailOf(run, 10));
  return {
    childId: (await world.waits(id)).find(({ kind }) => kind === "CHILD")?.subject,
    reaches: (state) => world.until(async () => (await world.record(id)).state === state),
    read,
  };
}

test("a child is started once, and gives its parent its result", async () => {
  const { world } = await openParent();
  const { childId, reaches, read } = await startOrder(world);
  await reaches("COMPLETED");
  const transactionHashes = { one: world.paymentsTo("one")[0], two: world.paymentsTo("two")[0] };
  expect(plain((await read()).instance).context).toMatchObject({
    executionId: childId,
    state: "COMPLETED",
    transactionHashes,
  });
  expect([(await world.record(childId)).parentId, world.signed.length]).toEqual(["order", 2]);
});

test("a run that has taken the child's id does not pass for the child", async () => {
  const { world } = await openParent();
  const { childId } = await startOrder(world, { id: "first" });
  const executionId = childId.replace("first", "order");
  await world.executions.start({ source: { name: "flow" }, bindings: json({ amount: 5 * ADA }), executionId });
  const order = await startOrder(world);
  await order.reaches("COMPLETED");
  await world.settleAll();
  expect(order.childId).not.toBe(executionId);
  expect([world.paymentsTo("one").length, world.paymentsTo("two").length]).toEqual([3, 3]);
});

test("a caller's start under a child's id is a conflict, and not a repeat", async () => {
  const { world } = await openParent();
  const { childId: executionId } = await startOrder(world);
  const { result } = await world.executions.start({
    source: { name: "flow" },
    bindings: json({ amount: 5 * ADA }),
    executionId,
  });
  expect(result.error.code).toBe("TXFLOW_EXECUTION_ID_CONFLICT");
});

test("a new request resumes a child that failed, past its completed steps; a repeat of the old one does not", async () => {
  const { world } = await openParent();
  world.attach(STAGING, refusing);
  const { childId } = await startOrder(world);
  await world.finish(childId);
  world.attach(STAGING);
  const { askId } = await world.runtime.runs.read(undefined, childId, ({ state }) => state);
  const ask = (id) =>
    world.runtime.commands.submit(childId, { kind: "ask", askId: id, bindings: json({ amount: 5 * ADA }) });
  await ask(askId);
  expect(await world.result(childId)).toMatchObject({ state: "PARTIALLY_COMPLETED", error: { category: "SIGN" } });
  await ask("second");
  expect([(await world.finish(childId)).state, world.paymentsTo("one").length]).toEqual(["COMPLETED", 1]);
});

test("other bindings are refused until every attempt is settled unpaid", async () => {
  const { world } = await openParent();
  world.attach(TREASURY, refusing);
  const { childId } = await startOrder(world);
  const ask = () =>
    world.runtime.commands.submit(childId, { kind: "ask", askId: "other", bindings: json({ amount: 6 * ADA }) });
  expect((await ask()).kind).toBe("refused");
  await world.settleAll();
  expect(await ask()).toEqual({ kind: "replace" });
});

test("bindings that do not fit the flow fail the node, with the cause", async () => {
  const { world } = await openParent();
  const { read } = await startOrder(world, { amount: "five" });
  expect((await read()).error.message).toContain("TXFLOW_COMPILATION_FAILED");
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
  await world.engine.resume(childId);
  expect((await world.finish(childId)).state).toBe("COMPLETED");
});

test("a workflow's child gets its sensitive values from the workflow again after a restart", async () => {
  const { world, runId } = await startWorkflowWithSensitiveChild();
  await world.restart();
  await world.until(async () => (await world.record(runId)).state === "COMPLETED");
  expect([world.paymentsTo("one").length, world.paymentsTo("two").length]).toEqual([1, 1]);
});
