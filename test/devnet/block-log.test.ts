import { expect, it } from "vitest";
import { BlockLog } from "../../src/devnet/block-log.js";

it("forgets only the slots of old empty blocks, and never reports a later one", () => {
  const log = new BlockLog("chain", 10);
  const seen = [log.at(0)];
  for (let slot = 1; slot <= 1_000; slot++) {
    if (slot === 300) log.truncate(log.height);
    log.append(slot, slot === 500 ? [{ tx: { hash: "aa" } }] : []);
    seen.push(log.at(slot));
  }
  const now = log.from(0, 2_000);
  const withoutSlot = ({ slot: _, ...block }) => block;
  expect(now.map(withoutSlot)).toEqual(seen.map(withoutSlot));
  expect([...new Set(now.map(({ slot }) => slot))]).toEqual([0, 300, 500, ...seen.slice(-10).map(({ slot }) => slot)]);
  expect(now.every(({ slot, height }) => slot <= height)).toBe(true);
});

it("finds a block by hash only while it is on the chain", () => {
  const log = new BlockLog("chain");
  log.append(0, []);
  const block = log.at(1);
  expect(log.withHash(block.hash)).toEqual(block);
  log.truncate(0);
  expect(log.withHash(block.hash)).toBeUndefined();
  log.append(0, []);
  expect(log.withHash(block.hash)).toBeUndefined();
  expect(log.withHash("nonsense")).toBeUndefined();
});
