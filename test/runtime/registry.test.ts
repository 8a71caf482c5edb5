import { describe, expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { digestOfDefinition } from "../../src/runtime/definitions.js";
import { json } from "../support/json.js";
import { around, graph, node } from "../workflow/definition/build.js";
import { ADA, oneStep, openWorld, STAGING, TREASURY } from "./execution/world.js";

const OPERATOR = { role: "operator", tokenName: "ops" };
const HOST = { role: "host", tokenName: "app" };
const PAY = { actionType: "sideflow.txflow", sideflow: { flow: "flow" } };
const WORKFLOW = writeJson(around("action", PAY));
const [FLOW, OTHER_FLOW] = [oneStep(), oneStep({}, 9 * ADA)];

const guarded = () => openWorld({ wallets: [{ ref: TREASURY, onlyThrough: ["w"] }] });
const start = ({ workflows }, { source = { name: "w" }, caller = HOST, handler = "fail", id = "run" } = {}) =>
  workflows.starts.start({ source, id, context: json({}), handler, caller });

async function registered(world, caller = OPERATOR) {
  await world.executions.register(FLOW, caller);
  await world.workflows.starts.register(WORKFLOW, caller);
  return world;
}

/** Why it or its child failed, or else "completed". */
async function endOf(world, id = "run") {
  const state = () => world.runtime.runs.read(undefined, id, (run) => run.state);
  await world.until(async () => ["completed", "failed"].includes((await state()).status));
  const { failure, children } = await state();
  return failure ? `${failure.reason} ${children[0]?.report?.error?.code}` : "completed";
}

describe("a wallet that pays only through a workflow", () => {
  it("pays for a host's start by name, also after the host has registered the same texts again", async () => {
    const world = await registered(await registered(await guarded()), HOST);
    await start(world);
    expect([await endOf(world), world.paymentsTo("supplier").length]).toEqual(["completed", 1]);
  });

  it("does not pay for the same document sent inline, even by an operator", async () => {
    const world = await registered(await guarded());
    await start(world, { source: { document: WORKFLOW }, caller: OPERATOR });
    expect([await endOf(world), world.signed]).toEqual([expect.stringContaining("WALLET_ONLY_THROUGH"), []]);
  });

  it("keeps a host from the workflow's name, registered or not, and from the name of its TxFlow", async () => {
    const world = await guarded();
    const refusal = { kind: "forbidden", code: "ROLE_REQUIRED", message: expect.stringContaining(TREASURY) };
    await expect(world.workflows.starts.register(WORKFLOW, HOST)).rejects.toMatchObject(refusal);
    await world.workflows.starts.register(WORKFLOW, OPERATOR);
    await expect(world.executions.register(FLOW, HOST)).rejects.toMatchObject(refusal);
    await world.executions.register(FLOW, OPERATOR);
    await expect(world.executions.register(OTHER_FLOW, HOST)).rejects.toMatchObject(refusal);
    await expect(world.workflows.starts.register(`${WORKFLOW} `, HOST)).rejects.toMatchObject(refusal);
    await world.workflows.starts.register(writeJson(around("action", PAY, { id: "other" })), HOST);
  });

  it("refuses a start until an operator has registered a TxFlow that a host had first", async () => {
    const world = await guarded();
    await world.executions.register(FLOW, HOST);
    await world.workflows.starts.register(WORKFLOW, OPERATOR);
    await expect(start(world)).rejects.toThrow('Have an operator register the TxFlow "flow" (now by "app")');
    await world.executions.register(FLOW, OPERATOR);
    expect((await start(world)).created).toBe(true);
  });

  it("trusts a sidecar with no tokens, but no name that an earlier release stored", async () => {
    const world = await guarded();
    await world.executions.register(FLOW);
    const definition = { digest: digestOfDefinition("workflow", WORKFLOW), text: WORKFLOW };
    await world.process.store.saveDefinition(definition, { kind: "workflow", name: "w" });
    await expect(start(world, { caller: {} })).rejects.toMatchObject({ code: "WALLET_ONLY_THROUGH" });
    await world.workflows.starts.register(WORKFLOW);
    expect((await start(world, { caller: {} })).created).toBe(true);
  });

  it("refuses a host whose write comes just after the name was reserved", async () => {
    const world = await guarded();
    await world.executions.register(FLOW, OPERATOR);
    const { store } = world.runtime.ports;
    const save = store.saveDefinition;
    store.saveDefinition = async (...parameters) => {
      store.saveDefinition = save;
      await world.workflows.starts.register(WORKFLOW, OPERATOR);
      return save(...parameters);
    };
    await expect(world.executions.register(OTHER_FLOW, HOST)).rejects.toMatchObject({ code: "ROLE_REQUIRED" });
  });

  it("does not lend an operator's new text to a start that pinned the host's", async () => {
    const world = await guarded();
    await world.executions.register(OTHER_FLOW, HOST);
    await world.workflows.starts.register(WORKFLOW, OPERATOR);
    const { store } = world.runtime.ports;
    const read = store.nameEntry;
    store.nameEntry = async (name) => {
      store.nameEntry = read;
      await world.executions.register(FLOW, OPERATOR);
      return read(name);
    };
    await expect(start(world)).rejects.toMatchObject({ kind: "unavailable", code: "DEFINITION_CHANGED" });
  });

  it("does not let the host's error handler jump to the payment", async () => {
    const world = await guarded();
    await world.executions.register(FLOW, OPERATOR);
    const checked = graph("start>check check?pay check*end pay>end", { pay: node("pay", "action", PAY) });
    await world.workflows.starts.register(writeJson(checked), OPERATOR);
    const resolution = { action: "TRANSITION", targetNodeId: "pay" };
    world.hosts.attach("executor", "work", { execute: async () => ({ kind: "result", result: { status: "FAILED" } }) });
    world.hosts.attach("handler", "mine", { handleError: async () => ({ kind: "resolution", resolution }) });
    await start(world, { handler: "mine" });
    expect([await endOf(world), world.signed]).toEqual([expect.stringContaining("may only retry or fail"), []]);
  });
});

describe("a workflow that a wallet trusts, with a sub-workflow", () => {
  const calling = (id, workflow) =>
    writeJson(around("action", { actionType: "sideflow.workflow", sideflow: { workflow } }, { id }));
  const gate = node("t", "human-task", { outputs: [{ name: "approved" }], sideflow: { approvals: { required: 1 } } });
  const INNER = writeJson(
    graph("start>t t>pay pay>end", { t: gate, pay: node("pay", "action", PAY) }, { id: "inner" }),
  );

  async function nested() {
    const world = await guarded();
    await world.executions.register(FLOW, OPERATOR);
    for (const text of [INNER, calling("w", "inner")]) await world.workflows.starts.register(text, OPERATOR);
    return world;
  }

  const approve = async (world, tokenName) => {
    await world.settle();
    const [{ runId }] = await world.process.store.listTasks({}, 0, 1);
    const command = {
      kind: "complete",
      nodeId: "t",
      result: { status: "COMPLETED", output: json({ approved: true }) },
    };
    return world.workflows.command(runId, command, { role: "operator", tokenName });
  };

  it("reserves the names at every depth", async () => {
    const world = await nested();
    await expect(world.workflows.starts.register(`${INNER} `, HOST)).rejects.toMatchObject({ code: "ROLE_REQUIRED" });
    await expect(world.executions.register(OTHER_FLOW, HOST)).rejects.toMatchObject({ code: "ROLE_REQUIRED" });
  });

  it("hands down its trust and its starter, even when it is itself a sub-workflow of an inline document", async () => {
    const world = await nested();
    await start(world, { source: { document: calling("mine", "w") }, caller: OPERATOR });
    await expect(approve(world, "ops")).rejects.toMatchObject({ code: "STARTER_CANNOT_APPROVE" });
    await approve(world, "ada");
    expect([await endOf(world), world.paymentsTo("supplier").length]).toEqual(["completed", 1]);
  });

  it("lends no trust to that sub-workflow when it is started alone", async () => {
    const world = await nested();
    await start(world, { source: { name: "inner" } });
    await approve(world, "ada");
    expect(await endOf(world)).toContain("WALLET_ONLY_THROUGH");
  });
});

it("keeps a workflow's children to the wallets of the token that started it", async () => {
  const world = await registered(await openWorld());
  await start(world, { id: "barred", caller: { ...HOST, wallets: [STAGING] } });
  expect([await endOf(world, "barred"), world.signed]).toEqual([expect.stringContaining("WALLET_NOT_PERMITTED"), []]);
  await start(world, { caller: { ...HOST, wallets: [TREASURY] } });
  expect(await endOf(world)).toBe("completed");
});
