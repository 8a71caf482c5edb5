/** Workflows whose children are real executions, judged by what the ledger holds. */
import { describe, expect, test } from "vitest";
import { causeOf } from "../../../src/core/attention.js";
import { json } from "../../support/json.js";
import { ADA, flow, openWorld, payment, SETTLEMENT_DEPTH, STAGING, step, TREASURY } from "./world.js";

const steps = [
  step("one", TREASURY, { intents: [payment("one", "${{ inputs.amount }}")] }),
  step("two", STAGING, { intents: [payment("two", "${{ inputs.amount }}")] }),
];
const refusing = { sign: async () => ({ kind: "refused", reason: "no" }) };

const action = (id, config) => ({ id, type: "action", config });
const pay = (sideflow) =>
  action("pay", {
    actionType: "sideflow.txflow",
    inputs: { amount: "context.amount" },
    sideflow: { flow: "flow", ...sideflow },
  });

async function startParent(world, nodes, links = "start>pay pay>end") {
  await world.executions.register(flow(steps, {}, { parameters: { amount: { type: "integer", required: true } } }));
  const edges = links.split(" ").map((id) => ({ id, source: id.split(">")[0], target: id.split(">")[1] }));
  const all = [{ id: "start", type: "start" }, ...nodes, { id: "end", type: "end" }];
  const source = { document: JSON.stringify({ id: "order", name: "Order", nodes: all, edges }) };
  const context = json({ amount: 5 * ADA });
  const { runId } = await world.workflows.starts.start({ source, context, handler: "fail", caller: {} });
  await world.settle();
  const stateOf = async (id) => (await world.record(id)).state;
  const childId = (await world.waits(runId)).find(({ kind }) => kind === "CHILD").subject;
  return {
    runId,
    childId,
    command: (command) => world.workflows.command(runId, command, {}),
    states: async () => [await stateOf(runId), await stateOf(childId)],
    reaches: (state) => world.until(async () => (await stateOf(runId)) === state),
    paid: () => [world.paymentsTo("one").length, world.paymentsTo("two").length],
  };
}

test("a timeout cancels the child at once, but fails the node only when its transaction is settled", async () => {
  const world = await openWorld();
  world.devnet.hold();
  const { states, reaches, paid, command } = await startParent(world, [pay({ timeout: "PT6S" })]);
  await world.tick(6 + SETTLEMENT_DEPTH + 2);
  expect(await states()).toEqual(["WAITING", "CANCELLED"]);
  world.devnet.release();
  await reaches("FAILED");
  expect(paid()).toEqual([1, 0]);

  await command({ kind: "retry" });
  await reaches("COMPLETED");
  expect(paid()).toEqual([1, 1]);
});

test("a cancel ends the parent at once, which lists the transaction that may still land", async () => {
  const world = await openWorld();
  world.devnet.hold();
  const { runId, states, command } = await startParent(world, [pay()]);
  await command({ kind: "cancel" });
  await world.settle();
  expect(await states()).toEqual(["CANCELLED", "CANCELLED"]);
  const live = async () => (await world.process.store.run(runId)).head.children[0].report.liveAttempts;
  expect(await live()).toEqual([world.signed[0].txHash]);
  await world.settleAll();
  expect([await live(), await world.waits(runId)]).toEqual([[], []]);
});

test("a sibling's failure cancels the child, bars a redirect while it is live, and a retry reuses it", async () => {
  const world = await openWorld();
  world.devnet.hold();
  const nodes = [pay(), action("ship", { actionType: "ship" })];
  const { states, reaches, paid, command } = await startParent(world, nodes, "start>pay start>ship pay>end ship>end");
  const ship = (status) =>
    world.hosts.attach("executor", "ship", {
      execute: async () => ({ kind: "result", result: { status, output: json({}) } }),
    });
  ship("FAILED");
  await world.settle();
  expect(await states()).toEqual(["FAILED", "CANCELLED"]);
  await expect(command({ kind: "redirect", targetNodeId: "end" })).rejects.toMatchObject({ code: "CHILD_NOT_SETTLED" });

  ship("COMPLETED");
  world.devnet.release();
  await command({ kind: "retry" });
  await reaches("COMPLETED");
  expect([...(await states()), ...paid()]).toEqual(["COMPLETED", "COMPLETED", 1, 1]);
});

test("a child that failed keeps the node parked until its unsigned body expires, and then skips what it paid", async () => {
  const world = await openWorld();
  world.attach(STAGING, refusing);
  const { childId, states, reaches, paid, command } = await startParent(world, [pay()]);
  await world.finish(childId);
  await world.tick(SETTLEMENT_DEPTH + 2);
  expect(await states()).toEqual(["WAITING", "PARTIALLY_COMPLETED"]);
  await world.settleAll();
  await reaches("FAILED");

  world.attach(STAGING);
  await command({ kind: "redirect", targetNodeId: "pay" });
  await reaches("COMPLETED");
  expect([await states(), paid()]).toEqual([
    ["COMPLETED", "COMPLETED"],
    [1, 1],
  ]);
});

describe("an operator's resume of a child", () => {
  const NOT_AWAITED = { code: "CHILD_NOT_AWAITED" };

  /** The child has failed, and the parent waits for its unsigned body to expire. */
  async function failedChild(sideflow) {
    const world = await openWorld();
    world.attach(STAGING, refusing);
    const family = await startParent(world, [pay(sideflow)]);
    await world.finish(family.childId);
    world.attach(STAGING);
    /** `delay` comes between the look at the parent and the commit. */
    const resume = (delay) => {
      const { store } = world.process;
      const { commit } = store;
      store.commit = async (write) => {
        if (write.record.id === family.childId) {
          store.commit = commit;
          await delay?.();
        }
        return commit(write);
      };
      return world.engine.resume(family.childId);
    };
    return { world, resume, ...family };
  }

  test("is seen by a parent that still waits", async () => {
    const { resume, reaches, paid } = await failedChild();
    await resume();
    await reaches("COMPLETED");
    expect(paid()).toEqual([1, 1]);
  });

  test("is refused once the child has ended for good, though the parent has yet to act on that", async () => {
    const { world, resume, reaches, paid, childId } = await failedChild();
    const { runs } = world.runtime;
    const read = runs.read.bind(runs);
    let tellParent = null;
    runs.read = async (type, id, look) => {
      const found = await read(type, id, look);
      const isLastReport = id === childId && found?.report?.liveAttempts.length === 0;
      if (isLastReport && !tellParent) await new Promise((resolve) => (tellParent = resolve));
      return found;
    };
    await world.settleAll();
    await expect(resume()).rejects.toMatchObject(NOT_AWAITED);
    tellParent();
    await reaches("FAILED");
    await world.tick(5);
    expect(paid()).toEqual([1, 0]);
  });

  test("is refused if the parent's time runs out before the resume is stored", async () => {
    const { world, resume, paid } = await failedChild({ timeout: "PT1M" });
    await expect(resume(() => world.wait(60_000))).rejects.toMatchObject(NOT_AWAITED);
    await world.tick(5);
    expect(paid()).toEqual([1, 0]);
  });
});

test.each([
  ["are an error once a step is paid", STAGING, "FAILED", [1, 0]],
  ["get a new child if nothing was paid", TREASURY, "COMPLETED", [1, 1]],
])("other bindings %s", async (_, signer, state, payments) => {
  const world = await openWorld();
  world.attach(signer, refusing);
  const reprice = (amount) =>
    world.hosts.attach("executor", "price", {
      execute: async () => ({ kind: "result", result: { status: "COMPLETED", output: json({ amount }) } }),
    });
  reprice(5 * ADA);
  const nodes = [action("price", { actionType: "price", outputs: [{ name: "amount" }] }), pay()];
  const { childId, states, reaches, paid, command } = await startParent(world, nodes, "start>price price>pay pay>end");
  await world.finish(childId);
  await world.settleAll();
  await reaches("FAILED");

  world.attach(signer);
  reprice(6 * ADA);
  await command({ kind: "redirect", targetNodeId: "price" });
  await world.tick(10);
  expect([(await states())[0], paid()]).toEqual([state, payments]);
});

describe("a child that needs attention", () => {
  async function uncertainChild() {
    const world = await openWorld();
    world.devnet.hold();
    const family = await startParent(world, [pay()]);
    await world.wait(30_000);
    const causes = () =>
      Promise.all([family.runId, family.childId].map(async (id) => causeOf((await world.record(id)).attention)));
    return { world, causes, ...family };
  }

  test("makes its parent need it too, with the cause, until that has ended", async () => {
    const { world, causes, childId, runId } = await uncertainChild();
    const cause = { code: "TXFLOW_RECOVERY_REQUIRED", message: expect.stringContaining("was not confirmed") };
    expect(await causes()).toEqual([{ ...cause, runId: childId }, cause]);
    await world.engine.resume(childId);
    await world.settle();
    expect(await causes()).toEqual([undefined, undefined]);
    const types = (await world.events(runId)).map(({ type }) => type);
    expect(types.filter((type) => type.startsWith("ATTENTION"))).toEqual(["ATTENTION_NEEDED", "ATTENTION_ENDED"]);
  });

  test("is dismissed with its parent, and a new cause calls for attention again", async () => {
    const { world, causes, runId } = await uncertainChild();
    await world.runtime.commands.dismiss(runId, { actor: "ada", reason: "known" });
    await world.settle();
    expect(await causes()).toEqual([undefined, undefined]);
    expect((await world.events(runId)).at(-1)).toMatchObject({
      type: "ATTENTION_DISMISSED",
      actor: "ada",
      reason: "known",
    });
    world.devnet.release();
    await world.tick(2);
    expect((await causes()).map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringContaining("Resuming is safe")),
    );
  });

  test("reaches a parent that has completed, when its payment is rolled back", async () => {
    const world = await openWorld();
    const { runId, reaches } = await startParent(world, [pay()]);
    await reaches("COMPLETED");
    world.devnet.hold();
    world.devnet.rollback(3, "drop");
    await world.tick(2);
    expect(causeOf((await world.record(runId)).attention)?.code).toBe("TXFLOW_ROLLED_BACK");
  });
});
