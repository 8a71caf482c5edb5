import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { json } from "../../support/json.js";
import { testStoreHas } from "../../support/stores.js";
import { graph, node } from "../../workflow/definition/build.js";
import { refusal } from "../../workflow/durable/harness.js";
import { completed } from "../../workflow/machine/answers.js";
import { ADA, flow, openWorld, payment, step, TREASURY } from "../execution/world.js";

const SECRET = "Planted-Value-0815";
const REF = "secret://memo/7";
const memo = { type: "metadata", metadata: '{"674": {"msg": ["${{ inputs.memo }}"]}}' };
const paying = (to, spec) => flow([step("pay", TREASURY, { intents: [payment(to, 2 * ADA)] })], {}, spec);
const WITH_MEMO = flow(
  ["one", "two"].map((id) => step(id, TREASURY, { intents: [payment(id, 2 * ADA), memo] })),
  {},
  { parameters: { memo: { type: "string", required: true, sensitive: true } } },
);

const pay = (sideflow = {}, inputs = {}) =>
  node("pay", "action", { actionType: "sideflow.txflow", inputs, sideflow: { flow: "flow", ...sideflow } });
const APPROVED = graph("start>approve approve>pay pay>end", { approve: node("approve", "human-task"), pay: pay() });
const only = (payer) => graph("start>pay pay>end", { pay: payer });
const BY_REFERENCE = only(pay({ secureBindingRefs: { memo: "'secret://memo/' += context.order" } }));

async function start(world, definition, context = {}) {
  const source = { document: writeJson(definition) };
  await world.workflows.starts.start({ id: "run", source, context: json(context), handler: "fail", caller: {} });
  await world.settle();
}
const command = (world, fields) => world.workflows.command("run", fields, {});
const approve = (world) => command(world, { kind: "complete", nodeId: "approve", result: completed() });
const until = (world, state) => world.until(async () => (await world.record("run")).state === state);
const failureOf = async (world) => (await world.process.store.run("run")).head.failure.reason;
const offer = (world, answer = { kind: "resolved", value: SECRET }) =>
  world.hosts.attach("resource", REF, { resolve: async () => answer });

describe("a run's TxFlows", () => {
  it("are those that were registered when it started, even after a restart", async () => {
    const world = await openWorld({ onDisk: true });
    await world.executions.register(paying("meant"));
    await start(world, APPROVED);
    await world.executions.register(paying("other"));
    await world.restart();
    await approve(world);
    await until(world, "COMPLETED");
    expect([world.paymentsTo("meant").length, world.paymentsTo("other").length]).toEqual([1, 0]);
    const { details } = (await world.events("run")).find(({ type }) => type === "CHILD_STARTED");
    expect((await world.record(details.get("childRunId"))).parentId).toBe("run");
  });

  it("must be registered before it starts", async () => {
    const world = await openWorld();
    await expect(start(world, APPROVED)).rejects.toEqual(refusal("DEFINITION_NOT_FOUND"));
    expect(await world.process.store.run("run")).toBeUndefined();
  });

  it("stay the same for an operator's retry, whose failure says to start a new run", async () => {
    const world = await openWorld();
    await world.executions.register(paying("meant", { parameters: { lost: { type: "string", required: true } } }));
    await start(world, only(pay()));
    await world.executions.register(paying("other"));
    await command(world, { kind: "retry" });
    await until(world, "FAILED");
    expect(await failureOf(world)).toContain("start a new run");
    expect(world.paymentsTo("other")).toEqual([]);
  });
});

describe("a child's sensitive parameter", () => {
  async function open() {
    const world = await openWorld({ onDisk: true });
    await world.executions.register(WITH_MEMO);
    return world;
  }

  it("is refused as an input, at registration and at a start", async () => {
    const world = await open();
    const leaking = only(pay({}, { memo: "context.memo" }));
    const { name, diagnostics } = await world.workflows.starts.register(writeJson(leaking));
    const leak = { code: "SIDEFLOW_SENSITIVE_INPUT", message: expect.stringContaining("secureBindingRefs") };
    expect([name, diagnostics.at(-1)]).toMatchObject([undefined, leak]);
    await expect(start(world, leaking, { memo: SECRET })).rejects.toMatchObject({ diagnostics: [leak] });
  });

  it("is the only kind that takes a reference", async () => {
    const stray = only(pay({ secureBindingRefs: { note: "'secret://note'" } }));
    const diagnostics = [{ code: "SIDEFLOW_STRAY_SECURE_BINDING_REF" }];
    await expect(start(await open(), stray)).rejects.toMatchObject({ diagnostics });
  });

  it("is asked of a host, again after a restart, and is stored nowhere", async () => {
    const world = await open();
    await start(world, BY_REFERENCE, { order: 7 });
    expect(await world.waits("run")).toMatchObject([{ kind: "HOST", subject: REF }]);
    offer(world);
    await world.settle();
    await world.restart();
    expect(await world.waits("run")).toMatchObject([{ kind: "CHILD" }]);
    offer(world);
    await until(world, "COMPLETED");
    expect(world.devnet.truth.transactions()[1].cbor).toContain(Buffer.from(SECRET).toString("hex"));
    expect(await testStoreHas(world.path, SECRET)).toBe(false);
  });

  it("fails the node if the host refuses it, and a retry then finds the same child", async () => {
    const world = await open();
    offer(world, { kind: "refused", reason: SECRET });
    await start(world, BY_REFERENCE, { order: 7 });
    expect(await failureOf(world)).toContain(`${REF}, was refused`);
    expect(await failureOf(world)).not.toContain(SECRET);
    offer(world);
    world.attach(TREASURY, { sign: async () => ({ kind: "refused", reason: "no" }) });
    await command(world, { kind: "retry" });
    await world.settleAll();
    await until(world, "FAILED");
    world.attach(TREASURY);
    await command(world, { kind: "retry" });
    await until(world, "COMPLETED");
    expect((await world.events("run")).filter(({ type }) => type === "CHILD_STARTED")).toHaveLength(1);
  });
});
