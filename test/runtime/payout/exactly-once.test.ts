import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { DEPTH, items, openWorld } from "./world.js";

test("through 20 kills, lost replies, a rival's spend and rollbacks, each recipient is paid once, as the receipts say", async () => {
  const world = await openWorld({ onDisk: true, devnet: { mempoolBytes: 1_200 } });
  const { devnet } = world;
  const id = await world.seal(items(120));
  await world.payouts.execute(id, await world.digest(id));
  let rolledBack = 0;
  let lostToRival = [];
  for (let kill = 1; kill <= 20; kill++) {
    if (kill === 6) lostToRival = await world.rivalSpend();
    if (kill % 3 === 1) devnet.faults.loseNextReply({ taken: kill % 2 === 0 });
    if (kill % 5 === 0) {
      rolledBack += devnet.rollback(DEPTH - 1, kill % 10 === 0 ? "drop" : "mempool").length;
      devnet.makeBlocks(DEPTH - 1);
    }
    devnet.makeBlocks();
    // Each kill falls at another commit of the work that the block and the time set off.
    await world.clock.advance(2_000, setImmediate);
    for (let turn = 0; turn < (kill * 7) % 23; turn++) await setImmediate();
    expect((await world.record(id)).state).toBe("RUNNING");
    await world.restart();
    await world.settle();
  }
  expect([await world.finish(id), await world.counts(id)]).toEqual(["COMPLETED", { PAID: 120 }]);
  await world.expectLedgerToAgree(id);
  expect(rolledBack).toBeGreaterThan(0);
  const landed = new Set(devnet.truth.transactions().map(({ hash }) => hash));
  expect(lostToRival.filter((hash) => !landed.has(hash))).not.toEqual([]);
});
