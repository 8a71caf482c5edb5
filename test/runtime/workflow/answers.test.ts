import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { approversOf } from "../../../src/runtime/workflow/approvers.js";
import { json } from "../../support/json.js";
import { graph, node } from "../../workflow/definition/build.js";
import { completed } from "../../workflow/machine/answers.js";
import { item, items, openWorld, recipient, TOKEN, TREASURY } from "../payout/world.js";

const task = (id, shows, required = 2) =>
  node(id, "human-task", { outputs: [{ name: "approved" }], sideflow: { approvals: { required }, shows } });
const action = (kind, inputs) => node("pay", "action", { actionType: `sideflow.${kind}`, inputs });
const PAYOUT = action("payout", { payoutId: "context.payoutId", digest: "context.digest" });

async function started(world, context, { pay = PAYOUT, shows = "pay", caller = {} } = {}) {
  const source = graph("start>t t>pay pay>later later>end", {
    t: task("t", shows),
    pay,
    later: task("later", null, 1),
  });
  const request = {
    id: "run",
    source: { document: writeJson(source) },
    context: json(context),
    handler: "fail",
    caller,
  };
  await world.engine.workflows.starts.start(request);
}

async function withPayout(options) {
  const world = await openWorld({ onDisk: true });
  const payoutId = await world.seal(items(2));
  const digest = await world.digest(payoutId);
  await started(world, { payoutId, digest }, options);
  return { world, payoutId, digest };
}

const answer = ({ engine }, tokenName, approved = true, { nodeId = "t", requestId } = {}) =>
  engine.workflows.command(
    "run",
    { kind: "complete", nodeId, result: completed({ approved }) },
    { role: "operator", tokenName, requestId },
  );

async function openTask({ engine }) {
  for await (const listed of engine.workflows.tasks({}, 0, 1)) return listed;
}

async function untilLater(world) {
  for (let ticks = 0; ticks < 30 && (await openTask(world))?.task.nodeId !== "later"; ticks++) await world.tick();
}

describe("a task that shows a payout", () => {
  it("keeps an answer across a restart, and gives the payout and its batch the approvers that came before", async () => {
    const { world, payoutId, digest } = await withPayout();
    const totals = [{ unit: "lovelace", quantity: 4_000_001n }];
    const showing = { kind: "payout", payoutId, digest, itemCount: 2, totals, fromRef: TREASURY, state: "WAITING" };
    await answer(world, "ada");
    await world.restart();
    expect(await openTask(world)).toMatchObject({ showing, task: { approvals: { missing: 1 } } });
    await answer(world, "bob");
    await untilLater(world);
    await answer(world, "cy", true, { nodeId: "later" });
    const { store } = world.process;
    const [batch] = await store.listRuns({ parentId: payoutId }, Number.MAX_SAFE_INTEGER, 1);
    const found = await Promise.all([payoutId, batch.id, "run", "absent"].map((id) => approversOf(store, id)));
    expect(found).toEqual([["ada", "bob"], ["ada", "bob"], [], []]);
  });

  it.each(["pay", "context.payoutId"])("cancels it on a decline, when it shows %s", async (shows) => {
    const { world, payoutId, digest } = await withPayout({ shows });
    await answer(world, "ada", false);
    await expect(world.payouts.execute(payoutId, digest)).rejects.toMatchObject({ code: "PAYOUT_CANCELLED" });
    await expect(world.engine.resume(payoutId)).rejects.toMatchObject({ kind: "wrong-state" });
    expect((await world.process.store.events(payoutId, 0, 100)).at(-1)).toMatchObject({
      type: "PAYOUT_CANCELLED",
      tokenName: "ada",
      reason: "it was declined at task t of run run",
    });
    expect([await world.finish("run"), world.signed]).toEqual(["FAILED", []]);
  });

  it("leaves it alone when the decline is refused, or it has been executed", async () => {
    const { world, payoutId, digest } = await withPayout();
    const decline = { kind: "complete", nodeId: "t", result: completed({ approved: false }) };
    await expect(world.engine.workflows.command("run", decline, { role: "host", tokenName: "app" })).rejects.toThrow();
    await world.payouts.execute(payoutId, digest);
    expect((await openTask(world)).showing.state).toBe("RUNNING");
    await answer(world, "ada", false);
    expect(await world.finish(payoutId)).toBe("COMPLETED");
  });

  it("stays open, and can only be declined, if the store fails between the cancel and the answer", async () => {
    const { world, payoutId } = await withPayout();
    const { store } = world.engine.runtime.ports;
    const { commit } = store;
    store.commit = (written) => (written.record.id === "run" ? Promise.reject(new Error("disk")) : commit(written));
    await expect(answer(world, "ada", false)).rejects.toThrow("disk");
    store.commit = commit;
    expect((await world.record(payoutId)).state).toBe("CANCELLED");
    await expect(answer(world, "bob")).rejects.toMatchObject({ code: "NOTHING_TO_APPROVE" });
    expect(await answer(world, "ada", false)).toBe("applied");
  });

  it.each([
    ["not sealed", async (world) => ({ payoutId: await world.draft(), digest: "d" })],
    ["not that of this payout's list", async (world) => ({ payoutId: await world.seal([item(1)]), digest: "d" })],
    ["no such payout", () => ({ payoutId: "run", digest: "d" })],
    ["no such payout", () => ({ payoutId: "a\0b", digest: "d" })],
  ])("shows no figures and takes no yes while there is a problem: %s", async (problem, contextIn) => {
    const world = await openWorld();
    await started(world, await contextIn(world));
    const { showing } = await openTask(world);
    expect([showing.problem, showing.totals]).toEqual([expect.stringContaining(problem), undefined]);
    await expect(answer(world, "ada")).rejects.toMatchObject({ code: "NOTHING_TO_APPROVE" });
  });

  it("takes no yes from the operator who started the run", async () => {
    const { world } = await withPayout({ caller: { role: "operator", tokenName: "ada" } });
    await expect(answer(world, "ada")).rejects.toMatchObject({ code: "STARTER_CANNOT_APPROVE" });
  });

  it("does not tell a second person with the same request id that their answer counted", async () => {
    const { world } = await withPayout();
    for (const _ of [1, 2]) expect(await answer(world, "ada", true, { requestId: "yes" })).toBe("applied");
    await expect(answer(world, "bob", true, { requestId: "yes" })).rejects.toMatchObject({ code: "REQUEST_CONFLICT" });
  });
});

describe("a task that shows a payment", () => {
  const pay = action("payment", {
    from: `'${TREASURY}'`,
    to: "context.to",
    lovelace: "context.sum",
    tokens: "context.tokens",
  });

  it("shows its recipient and amounts, and names the approvers of the payment", async () => {
    const world = await openWorld();
    await started(world, { to: recipient(1), sum: 3_000_000, tokens: { [TOKEN]: 0 } }, { pay });
    const amounts = [{ unit: "lovelace", quantity: 3_000_000n }];
    expect((await openTask(world)).showing).toEqual({
      kind: "payment",
      fromRef: TREASURY,
      address: recipient(1),
      amounts,
    });
    for (const name of ["ada", "bob"]) await answer(world, name);
    await untilLater(world);
    const [payment] = await world.process.store.listRuns({ parentId: "run" }, Number.MAX_SAFE_INTEGER, 1);
    expect([payment.state, await approversOf(world.process.store, payment.id)]).toEqual(["COMPLETED", ["ada", "bob"]]);
  });

  it.each([2.5, -1])("cannot be approved for %s lovelace", async (sum) => {
    const world = await openWorld();
    await started(world, { to: recipient(1), sum, tokens: {} }, { pay });
    await expect(answer(world, "ada")).rejects.toMatchObject({ code: "NOTHING_TO_APPROVE" });
  });
});
