import { expect, test } from "vitest";
import { devnetSigner } from "../../../src/devnet/accounts.js";
import { DEPTH, item, items, openWorld } from "../payout/world.js";
import { causeOf, outlastHold, reconcilerOf, snapshotOf, VALIDITY_SLOTS } from "./snapshots.js";

const open = () => openWorld({ onDisk: true, maxValidityMs: VALIDITY_SLOTS * 1_000 });

/** The signer answers so many times, and then is silent. */
function signOnly(world, count) {
  world.attach((request) => (count-- > 0 ? devnetSigner.sign(request) : new Promise(() => {})));
}

test.each([false, true])(
  "a half-paid payout adopts its batches, and pays the rest (announced: %s)",
  async (isAnnounced) => {
    const world = await open();
    const id = await world.seal(items(20));
    const restore = await snapshotOf(world);
    signOnly(world, 3);
    await world.payouts.execute(id, await world.digest(id));
    await world.tick(DEPTH + 2);
    await restore({ isAnnounced });
    await world.payouts.execute(id, await world.digest(id));
    await world.tick(3);
    expect([await world.counts(id), await causeOf(world, id)]).toEqual([{ PAID: 12, PENDING: 8 }, "RESTORE_HOLD"]);
    await outlastHold(world);
    expect(await world.finish(id)).toBe("COMPLETED");
    await world.expectLedgerToAgree(id);
  },
);

test("a payout that the backup never had is adopted when it is sent again under its key", async () => {
  const world = await open();
  const restore = await snapshotOf(world);
  await world.finish(await world.pay(items(10)));
  await restore();
  const id = await world.pay(items(10));
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});

test("a list that is sent again in another order pays nothing", async () => {
  const world = await open();
  const restore = await snapshotOf(world);
  signOnly(world, 1);
  await world.pay(items(10));
  await world.tick(DEPTH + 2);
  await restore({ isAnnounced: true });
  await reconcilerOf(world).release({ reason: "nothing is in flight" });
  const id = await world.pay([item(9), ...items(9)]);
  expect([await world.finish(id), await causeOf(world, id)]).toEqual(["FAILED", "PAYOUT_RESTORE_MISMATCH"]);
  expect(world.devnet.truth.transactions()).toHaveLength(1);
});

test("a batch whose items were paid in other batches gives them up", async () => {
  const world = await open();
  const id = await world.seal(items(8));
  const fromSealed = await snapshotOf(world);
  // The first batch is packed with four items, and then finds no host to build with.
  let descriptions = 1;
  const describe = (...args) =>
    descriptions-- > 0 ? devnetSigner.describe(...args) : { kind: "unavailable", reason: "away" };
  const attach = world.attach;
  world.attach = () => world.hosts.attach("resource", "account://treasury", { describe });
  world.attach();
  await world.payouts.execute(id, await world.digest(id));
  const fromPacked = await snapshotOf(world);
  world.attach = attach;
  const parameters = await world.devnet.parameters();
  world.devnet.parameters = async () => ({ ...parameters, maxTxBytes: parameters.maxTxBytes - 65 });
  await fromSealed();
  await world.payouts.execute(id, await world.digest(id));
  await world.finish(id);
  expect(world.devnet.truth.transactions()).toHaveLength(3);
  await fromPacked();
  expect(await world.finish(id)).toBe("COMPLETED");
  expect(await world.events(id)).toContain("BATCH_UNPAID");
  await world.expectLedgerToAgree(id);
});

test("a payout whose wallet has stalled goes on within a minute of the backend's mending", async () => {
  const world = await open();
  world.devnet.lagIndex(1_000);
  await world.finish(await world.pay(items(1), { key: "before the restart" }));
  await world.restart();
  const id = await world.pay(items(2));
  await world.process.advance(1_000_000);
  expect(await causeOf(world, id)).toBe("CATCH_UP_STALLED");
  world.devnet.lagIndex(0);
  await world.tick();
  await world.process.advance(40_000);
  expect(await causeOf(world, id)).toBe(undefined);
});
