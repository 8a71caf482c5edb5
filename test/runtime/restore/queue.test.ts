import { expect, test } from "vitest";
import { devnetSigner } from "../../../src/devnet/accounts.js";
import { item, items, TREASURY } from "../payout/world.js";
import { ALIAS, openQueueWorld } from "../queue/world.js";
import { causeOf, outlastHold, reconcilerOf, snapshotOf, VALIDITY_SLOTS } from "./snapshots.js";

async function restoredAfterPaying(list, options) {
  const world = await openQueueWorld({ onDisk: true, maxValidityMs: VALIDITY_SLOTS * 1_000 });
  const restore = await snapshotOf(world);
  await world.outcomes(await world.sendAll(list));
  await restore(options);
  return world;
}

test.each([false, true])(
  "payments that are sent again, in other company, are adopted one by one (announced: %s)",
  async (isAnnounced) => {
    const world = await restoredAfterPaying(items(7), { isAnnounced });
    const [fresh, ...some] = await world.sendAll([item(9), item(6), item(4), item(0)]);
    expect([await world.outcomes(some), await causeOf(world, fresh)]).toEqual([Array(3).fill("PAID"), "RESTORE_HOLD"]);
    const all = await world.sendAll(items(7));
    await outlastHold(world);
    expect(await world.outcomes([...all, fresh])).toEqual(Array(8).fill("PAID"));
  },
);

test("an id that is sent again with another amount pays nothing, even after a release", async () => {
  const world = await restoredAfterPaying(items(2), { isAnnounced: true });
  const id = await world.send(item(1, 9_000_000n));
  await world.finish(id);
  await reconcilerOf(world).release({ reason: "nothing is in flight" });
  await world.engine.resume(id);
  expect([await world.finish(id), await causeOf(world, id), world.sizes()]).toEqual([
    "FAILED",
    "PAYMENT_RESTORE_MISMATCH",
    [2],
  ]);
});

test("payments that are sent again under both references to their wallet are adopted", async () => {
  const world = await restoredAfterPaying(items(2));
  world.attachAlias();
  const ids = await Promise.all([world.send(item(0), { fromRef: ALIAS }), world.send(item(1))]);
  await world.settle();
  await outlastHold(world);
  expect([await world.outcomes(ids), world.sizes()]).toEqual([["PAID", "PAID"], [2]]);
});

test("an adopted transaction counts against the cap, which refuses none of its own payments", async () => {
  const wallets = [{ ref: TREASURY, maxPerDay: { lovelace: 5_000_000n } }];
  const world = await restoredAfterPaying(items(2), { wallets });
  for (const each of items(2)) expect(await world.outcomes([await world.send(each)])).toEqual(["PAID"]);
  await expect(world.send(item(2))).rejects.toMatchObject({ code: "WALLET_MAX_PER_DAY" });
});

test("a batch that the store has kept builds nothing once another reference's queue has adopted its transaction", async () => {
  const world = await openQueueWorld({ onDisk: true, maxValidityMs: VALIDITY_SLOTS * 1_000 });
  // The host describes the wallet for the packing and is then silent, so the batch is stored without a body.
  let questions = 0;
  const describe = (ref) => (++questions === 1 ? devnetSigner.describe(ref) : new Promise(() => {}));
  const [working, silent] = [world.attach, () => world.hosts.attach("resource", TREASURY, { describe })];
  world.attach = silent;
  world.attach();
  const id = await world.send(item(0));
  const restore = await snapshotOf(world);
  world.attach = working;
  await world.restart();
  await world.outcomes([id]);

  world.attach = silent;
  await restore();
  world.attachAlias();
  await world.finish(await world.send(item(0), { fromRef: ALIAS }));
  await outlastHold(world);
  world.attach = working;
  await world.restart();
  expect([await world.outcomes([id]), world.sizes()]).toEqual([["PAID"], [1]]);
});
