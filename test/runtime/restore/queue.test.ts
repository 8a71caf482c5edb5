import { expect, test } from "vitest";
import { item, items } from "../payout/world.js";
import { openQueueWorld } from "../queue/world.js";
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
