import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lastCommonBlock, locate, rollForward } from "../../../src/core/ports/chain-reading.js";

/** Each letter is a block, and names the fork that made it. So `aaab` and `aaaa` share three blocks. */
function chainOf(forks) {
  const hashAt = (height) => (height < 0 ? undefined : `${forks[height]}${height}`);
  const blocks = [...forks].map((_, height) => {
    return { hash: hashAt(height), previousHash: hashAt(height - 1), height, slot: height, txHashes: [`tx-${height}`] };
  });
  const chain = {
    blocks,
    reads: 0,
    at: (height) => ({ hash: hashAt(height), height, slot: height }),
    async readBlocks(fromHeight, limit) {
      chain.reads++;
      return blocks.slice(fromHeight, fromHeight + limit);
    },
  };
  return chain;
}

const ours = chainOf("a".repeat(300));
const hashes = (blocks) => blocks?.map(({ hash }) => hash);
const roll = (chain, point, fromHeight) => rollForward(chain, point, chain.at(chain.blocks.length - 1), fromHeight);

describe("rolling forward from block a2", () => {
  test.each([
    ["gives the blocks that follow", "aaaaa", 0, ["a3", "a4"]],
    ["passes over blocks that cannot hold a body", "aaaaaa", 4, ["a4", "a5"]],
    ["gives none if all are too early", "aaaa", 9, []],
    ["gives the tip alone if no block is wanted", "aaaaaa", undefined, ["a5"]],
    ["follows a fork that keeps the point", "aaabb", 0, ["b3", "b4"]],
    ["notices a fork that replaced the point", "aabbb", 0, undefined],
    ["notices it across blocks that are passed over", "aabbbb", 5, undefined],
    ["notices it when no block is wanted", "aabb", undefined, undefined],
    ["notices it at the point's own height", "aab", 0, undefined],
    ["notices a chain that has become shorter", "aa", 0, undefined],
  ])("%s", async (_, forks, fromHeight, expected) => {
    expect(hashes(await roll(chainOf(forks), ours.at(2), fromHeight))).toEqual(expected);
  });

  test("costs no read at the tip, and one for a page that follows it", async () => {
    const [still, moved] = [chainOf("aaa"), chainOf("aaaaa")];
    expect(await roll(still, ours.at(2), 0)).toEqual([]);
    await roll(moved, ours.at(2), 0);
    expect([still.reads, moved.reads]).toEqual([0, 1]);
  });

  test("reads a hundred blocks at a time", async () => {
    expect(await roll(ours, ours.at(2), 0)).toEqual(ours.blocks.slice(3, 103));
  });

  test("stops where a fork came in the middle of the page", async () => {
    const torn = chainOf("aaaaaaa");
    torn.blocks.splice(5, 2, ...chainOf("aaaabbb").blocks.slice(5));
    expect(hashes(await roll(torn, ours.at(2), 0))).toEqual(["a3", "a4"]);
  });

  test("does not go back to a tip that lags behind the blocks", async () => {
    expect(await rollForward(ours, ours.at(2), ours.at(1), undefined)).toEqual([]);
  });
});

test("with no point, reading begins at the height that is wanted", async () => {
  expect(hashes(await roll(chainOf("aaaa"), undefined, 2))).toEqual(["a2", "a3"]);
});

describe("the last common block", () => {
  const newestFirst = (heights) => heights.toSorted((a, b) => b - a).map(ours.at);

  test("is the newest known block below the fork, whatever gaps there are", async () => {
    const cases = [fc.uniqueArray(fc.nat(59), { maxLength: 40 }), fc.nat(60), fc.nat(70)];
    const property = fc.asyncProperty(...cases, async (heights, sharedCount, newCount) => {
      const known = newestFirst([...heights, 60]);
      const forked = chainOf("a".repeat(sharedCount) + "b".repeat(newCount));
      expect(await lastCommonBlock(forked, known)).toEqual(known.find(({ height }) => height < sharedCount));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    [1, 1],
    [3, 4],
    [290, 16],
  ])("of a fork %i deep takes %i reads at most", async (depth, most) => {
    const forked = chainOf("a".repeat(300 - depth) + "b".repeat(depth));
    const known = newestFirst(ours.blocks.map(({ height }) => height));
    expect(await lastCommonBlock(forked, known)).toEqual(ours.at(299 - depth));
    expect(forked.reads).toBeLessThanOrEqual(most);
  });
});

const indexedAt = (height, valid = true) => ({ kind: "inBlock", block: ours.at(height), valid });

test.each([
  ["is in the block that lists it", indexedAt(2), { block: ours.at(2), valid: true }],
  ["is valid only if the index says so", indexedAt(2, false), { block: ours.at(2), valid: false }],
  ["is not found if the index names a block that does not list it", indexedAt(1), undefined],
  ["is not found if the index is ahead of the blocks", indexedAt(9), undefined],
  ["is not found while it is in a mempool", { kind: "inMempool" }, undefined],
])("a transaction %s", async (_, seen, found) => {
  expect(await locate({ ...chainOf("aaaa"), observe: async () => seen }, "tx-2")).toEqual(found);
});
