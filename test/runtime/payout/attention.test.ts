import { describe, expect, test } from "vitest";
import { causeOf } from "../../../src/core/attention.js";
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
    expect((await payout()).paid).toEqual({ items: 6, transactions: 2, feeLovelace });
  });

  test("is unpaid, and says so, once its transaction has expired", async () => {
    const { world, id, payout } = await rolledBack();
    world.devnet.advanceSlots(8_000);
    await until(world, async () => runStateOf(await payout()) === "FAILED");
    expect([await attention(world, id), countsOf(await payout()).EXPIRED]).toEqual(["PAYOUT_ITEMS_UNPAID", 6]);
  });
});
