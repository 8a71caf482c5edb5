import { Code } from "@connectrpc/connect";
import { describe, expect, it } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { rawTransaction } from "../../support/raw-transaction.js";
import { failing, HABITS, start } from "./servers.js";

/** The protocol does not carry the devnet's exact times. */
const blocksOf = (devnet, fromHeight, limit) =>
  devnet.blocks.from(fromHeight, limit).map(({ timeMs, ...block }) => block);

const ALICE = accountAddress("alice");
const arrival = (chain, tip) => expect.poll(() => chain.tip(), { interval: 2 }).toEqual(tip);
const countOf = (calls, name) => calls.filter((call) => call === name).length;

/** Makes blocks that are a few slots apart, as a real chain's are. */
function grow(devnet, count) {
  for (let made = 0; made < count; made++) {
    devnet.advanceSlots(1 + ((made * 7) % 11));
    devnet.makeBlocks();
  }
  return devnet.tip();
}

describe.each(Object.entries(HABITS))("the stream of blocks, as %s serves it", (_, habits) => {
  async function following() {
    const world = await start([habits]);
    await world.chain.tip();
    await world.chain.info();
    await expect.poll(() => world.calls).toContain("followTip");
    return world;
  }

  it("brings blocks and rollbacks with no further call", async () => {
    const { devnet, chain, calls } = await following();
    calls.length = 0;
    await devnet.submit(rawTransaction({ inputs: devnet.truth.utxosAt(ALICE) }).cbor);
    for (const move of [
      () => grow(devnet, 5),
      () => devnet.rollback(2),
      () => devnet.rollback(3),
      () => grow(devnet, 4),
    ]) {
      await move();
      await arrival(chain, await devnet.tip());
      expect(await chain.readBlocks(0, 100)).toEqual(blocksOf(devnet, 0, 100));
      await chain.info();
    }
    expect(calls).toEqual([]);
  });

  it("starts again after a rollback that is deeper than the blocks it keeps", async () => {
    const { devnet, chain } = await following();
    await arrival(chain, await grow(devnet, 130));
    devnet.rollback(120);
    await arrival(chain, await grow(devnet, 3));
    expect(await chain.readBlocks(5, 100)).toEqual(blocksOf(devnet, 5, 100));
  });

  it("goes on after an outage, with the blocks that it missed", async () => {
    const { devnet, chain } = await following();
    devnet.faults.startOutage();
    devnet.makeBlocks(3);
    await expect.poll(() => chain.tip().catch(({ kind }) => kind)).toBe("network");
    devnet.faults.endOutage();
    expect(await chain.tip()).toEqual(await devnet.tip());
    expect(await chain.readBlocks(1, 9)).toEqual(blocksOf(devnet, 1, 9));
  });
});

describe("a stream that fails", () => {
  const hanging = () => ({
    async *followTip(_, { signal }) {
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      yield {};
    },
  });

  it("by hanging is noticed after a minute", async () => {
    const { devnet, chain, clock } = await start([hanging]);
    const [before, after] = [await chain.tip(), await grow(devnet, 2)];
    expect(await chain.tip()).toEqual(before);
    await clock.advance(60_000);
    expect(await chain.tip()).toEqual(after);
  });

  it("by lagging never gives a tip that is older than the outputs just listed", async () => {
    const { devnet, chain } = await start([hanging]);
    await chain.tip();
    const tip = await grow(devnet, 1);
    await chain.utxosAt(ALICE);
    expect(await chain.tip()).toEqual(tip);
  });

  it("at once leaves the tip to be asked for, and is logged once", async () => {
    const { devnet, chain, warnings } = await start([failing("followTip", "no streams here", Code.Unimplemented)]);
    for (let round = 0; round < 3; round++) await arrival(chain, await grow(devnet, 1));
    expect(warnings).toMatchObject([{ reason: expect.stringContaining("no streams here") }]);
  });
});

it("ends the stream at its deadline, and opens another only when it is asked for the tip", async () => {
  let open = 0;
  const counting = (own) => ({
    async *followTip(request, context) {
      open++;
      try {
        yield* own.followTip(request, context);
      } finally {
        open--;
      }
    },
  });
  const { devnet, chain, clock, warnings } = await start([counting]);
  await chain.tip();
  await expect.poll(() => open).toBe(1);
  await clock.advance(600_000);
  await expect.poll(() => open).toBe(0);
  const tip = await grow(devnet, 2);
  expect(await chain.tip()).toEqual(tip);
  await expect.poll(() => open).toBe(1);
  expect(warnings).toEqual([]);
});

describe("where a block cannot be asked for by its height", () => {
  it("a recent one is found by going back from the tip, once", async () => {
    const { devnet, chain, calls } = await start([HABITS.Dingo]);
    await grow(devnet, 500);
    expect(await chain.readBlocks(490, 5)).toEqual(blocksOf(devnet, 490, 5));
    expect(countOf(calls, "dumpHistory")).toBe(1);
    calls.length = 0;
    expect(await chain.readBlocks(492, 100)).toEqual(blocksOf(devnet, 492, 100));
    expect(calls).toEqual(["readTip", "fetchBlock", "dumpHistory"]);
  });

  it("an old one is found by following inputs back", async () => {
    const { devnet, chain, calls } = await start([HABITS.Dingo]);
    let [coin] = devnet.truth.utxosAt(ALICE);
    for (let payment = 0; payment < 5; payment++) {
      devnet.makeBlocks(2_000);
      const tx = rawTransaction({ inputs: [coin] });
      await devnet.submit(tx.cbor);
      await grow(devnet, 2);
      coin = tx.change;
    }
    expect(await chain.readBlocks(4_010, 3)).toEqual(blocksOf(devnet, 4_010, 3));
    expect(calls.length).toBeLessThan(40);
  });

  it.each([0, 1])("reading goes on from a remembered block with no search (%i above it)", async (above) => {
    const { devnet, chain, calls } = await start([HABITS.Dingo]);
    const point = await grow(devnet, 450);
    await grow(devnet, 40);
    chain.remember(point);
    expect(await chain.readBlocks(450 + above, 9)).toEqual(blocksOf(devnet, 450 + above, 9));
    expect(calls.length).toBeLessThan(25);
  });

  it("a remembered block that was rolled back is not taken for part of the chain", async () => {
    const { devnet, chain } = await start([HABITS.Dingo]);
    const point = await grow(devnet, 200);
    devnet.rollback(3);
    await grow(devnet, 6);
    for (const height of [201, 200]) {
      chain.remember(point);
      expect(await chain.readBlocks(height, 9)).toEqual(blocksOf(devnet, height, 9));
    }
  });
});
