import { describe, expect, test } from "vitest";
import { causeOf } from "../../../src/core/attention.js";
import { batchId } from "../../../src/payout/batch.js";
import { countsOf, runStateOf } from "../../../src/payout/payout.js";
import { DEPTH, item, items, openWorld } from "./world.js";

const attention = async (world, id) => causeOf((await world.process.store.run(id)).record.attention)?.code;

async function until(world, isReached) {
  for (let ticks = 0; !(await isReached()); ticks++) {
    expect(ticks).toBeLessThan(60);
    await world.tick();
  }
}

test("a payout that ends with unpaid items needs attention", async () => {
  const world = await openWorld();
  const id = await world.pay([item(1, 10n ** 17n)]);
  expect(await attention(world, id)).toBe("PAYOUT_INSUFFICIENT_FUNDS");
});

test("one that was cancelled does not", async () => {
  const world = await openWorld();
  world.attach(() => new Promise(() => {}));
  const id = await world.pay(items(2));
  await world.engine.cancel(id);
  await world.tick(2);
  expect(await attention(world, id)).toBeUndefined();
});

describe("a paid item that is rolled back", () => {
  async function rolledBack() {
    const world = await openWorld();
    const id = await world.pay(items(6));
    const payout = () => world.payouts.get(id);
    await world.tick(2 * DEPTH);
    expect(runStateOf(await payout())).toBe("COMPLETED");
    const { feeLovelace } = (await payout()).paid;
    world.devnet.hold();
    world.devnet.rollback(2 * DEPTH, "drop");
    await until(world, () => attention(world, id));
    await world.settle();
    return { world, id, payout, feeLovelace };
  }

  test("is pending again, and needs attention until its transaction is back", async () => {
    const { world, id, payout, feeLovelace } = await rolledBack();
    expect([await attention(world, id), countsOf(await payout()).PENDING]).toEqual(["TXFLOW_ROLLED_BACK", 6]);
    const signatures = world.signed.length;
    world.devnet.release();
    await until(world, async () => runStateOf(await payout()) === "COMPLETED");
    expect([await attention(world, id), world.signed.length]).toEqual([undefined, signatures]);
    expect((await payout()).paid).toEqual({
      items: 6,
      transactions: 2,
      amounts: [{ unit: "lovelace", quantity: 12_000_015n }],
      feeLovelace,
    });
  });

  test("is unpaid, and says so, once its transaction has expired", async () => {
    const { world, id, payout } = await rolledBack();
    world.devnet.advanceSlots(8_000);
    await until(world, async () => runStateOf(await payout()) === "FAILED");
    expect([await attention(world, id), countsOf(await payout()).EXPIRED]).toEqual(["PAYOUT_ITEMS_UNPAID", 6]);
  });
});

describe("a paid item that is lost to a rival before the rollback is even noticed", () => {
  async function lose(world) {
    await world.process.advance(3_600_000);
    world.devnet.rollback(2 * DEPTH, "drop");
    await world.rivalSpend();
    world.devnet.makeBlocks(4 * DEPTH);
    await world.process.advance(600_000);
  }

  test("is paid again", async () => {
    const world = await openWorld();
    const id = await world.pay(items(2));
    await world.tick(2 * DEPTH);
    await lose(world);
    await world.tick(3 * DEPTH);
    expect([await world.finish(id), await attention(world, id)]).toEqual(["COMPLETED", undefined]);
    await world.expectLedgerToAgree(id);
  });

  test("needs attention if its payout was cancelled", async () => {
    const world = await openWorld();
    const id = await world.pay(items(2));
    await world.engine.cancel(id);
    await world.tick(2 * DEPTH);
    await lose(world);
    await world.tick(3 * DEPTH);
    expect([await attention(world, id), countsOf(await world.payouts.get(id)).CANCELLED]).toEqual([
      "PAYOUT_ROLLED_BACK",
      2,
    ]);
  });
});

test("a batch that was taken for unpaid, and lands, makes its payout need attention and pay no more", async () => {
  const world = await openWorld();
  world.devnet.hold();
  const id = await world.pay(items(2));
  await world.engine.cancel(id);
  await world.tick();
  await world.engine.executions.abandon(
    { executionId: batchId(id, 1), stepId: "pay", attemptNumber: 1 },
    { reason: "lost" },
  );
  await world.tick();
  world.devnet.release();
  await until(world, () => attention(world, id));
  expect(await attention(world, id)).toBe("TXFLOW_PAID_AFTER_ENDING");
  const refusal = { code: "PAYOUT_PAID_AFTER_ENDING" };
  await expect(world.engine.resume(id)).rejects.toMatchObject(refusal);
  await expect(world.engine.payouts.retry(id, [items(2)[0].id])).rejects.toMatchObject(refusal);
  await world.engine.runtime.commands.dismiss(id, { reason: "checked" });
  await world.engine.payouts.retry(id, [items(2)[0].id]);
});

test("a dismissal tries again every batch that a broken invariant set aside", async () => {
  const world = await openWorld();
  const id = await world.pay(items(6));
  const { bodies } = world.engine.executions.context;
  const read = bodies.transaction.bind(bodies);
  bodies.transaction = async (body) => ({ ...(await read(body)), ...(body.settlement && { outputs: [] }) });
  await world.tick(2 * DEPTH);
  expect([await attention(world, id), world.errors.splice(0).length]).toEqual(["INTERNAL_FAULT", 2]);
  bodies.transaction = read;
  await world.engine.runtime.commands.dismiss(id, { reason: "mended" });
  expect(await world.finish(id)).toBe("COMPLETED");
});
