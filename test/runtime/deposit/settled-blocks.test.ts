import { expect, test } from "vitest";
import { SettledBlocks } from "../../../src/runtime/deposit/settled-blocks.js";

const TIMES = { slotZeroMs: 0, slotLengthMs: 1_000 };
const blockAt = (height) => ({ hash: String(height), height, slot: height });

/** A chain with a block in every slot. `lacks` says which of them a read does not find. */
function open(lacks = () => false) {
  const reads = [];
  const readBlocks = async (height) => (reads.push(height) && lacks(height) ? [] : [blockAt(height)]);
  const blocks = new SettledBlocks({ readBlocks }, TIMES);
  return { reads, heightSince: (slot) => blocks.heightSince(slot * 1_000, blocks.dated(blockAt(100_000))) };
}

test("a search ends just short of the time, and one for a nearby time asks next to nothing more", async () => {
  for (const slot of [1, 17, 4_096, 77_777, 99_999, 100_000]) {
    const { reads, heightSince } = open();
    expect(slot - (await heightSince(slot))).toSatisfy((early) => early >= 0 && early < 16);
    const count = reads.length;
    await heightSince(slot - 1);
    expect([count < 30, reads.length - count < 3]).toEqual([true, true]);
  }
  expect(await open().heightSince(100_001)).toBe(100_001);
});

test("a block that the backend fails to give once does not make the search end too late", async () => {
  const missed = new Set();
  const { heightSince } = open((height) => height > 99_000 && !missed.has(height) && missed.add(height));
  await expect(heightSince(5_000)).rejects.toMatchObject({ name: "ChainError" });
});
