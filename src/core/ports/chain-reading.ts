/** Reading a chain forward from a point, and finding where it forked, with the calls that every backend has. */
import type { Block, BlockRef, Hex } from "../chain/values.js";
import type { Chain, Sought } from "./chain.js";

/** Bounds one read, so that attempts settle while a long outage is caught up with. */
const PAGE_BLOCKS = 100;

/**
 * Gives the next blocks after `point`, or nothing if `point` is no longer on the chain. Blocks below `fromHeight` are
 * passed over. If none is wanted at all, only `tip` is given, without its transactions.
 */
export async function rollForward(
  chain: Chain,
  point: BlockRef | undefined,
  tip: BlockRef,
  fromHeight: number | undefined,
  sought: Sought,
): Promise<readonly Block[] | undefined> {
  if (point?.hash === tip.hash) return [];
  if (point) chain.remember?.(point);
  const nextHeight = (point?.height ?? -1) + 1;
  const page =
    fromHeight === undefined
      ? [{ txHashes: [], ...tip }].filter(({ height }) => height >= nextHeight)
      : await chain.readBlocks(Math.max(nextHeight, fromHeight), PAGE_BLOCKS, sought);
  const blocks = linkedStart(page);
  const previousHash = blocks[0]?.height === nextHeight ? blocks[0].previousHash : undefined;
  const followsPoint = !point || (previousHash ? previousHash === point.hash : await isOnChain(chain, point));
  return followsPoint ? blocks : undefined;
}

/** Of blocks that are given newest first, and of which the first is gone, finds the newest that is still on the chain. */
export async function lastCommonBlock(chain: Chain, known: readonly BlockRef[]): Promise<BlockRef | undefined> {
  let [gone, kept] = [0, known.length];
  // Most forks are short, so the steps back start small and double, until halving the rest is quicker.
  for (let stride = 1; kept - gone > 1; stride *= 2) {
    const middle = Math.min(gone + stride, Math.floor((gone + kept) / 2));
    if (await isOnChain(chain, known[middle] as BlockRef)) kept = middle;
    else gone = middle;
  }
  return known[kept];
}

/** Finds the block that holds a transaction. The index only points the way: the block itself has to list it. */
export async function locate(chain: Chain, txHash: Hex): Promise<{ block: BlockRef; valid: boolean } | undefined> {
  const seen = await chain.observe(txHash);
  if (seen.kind !== "inBlock") return undefined;
  const [block] = await chain.readBlocks(seen.block.height, 1, [txHash]);
  if (!block?.txHashes.includes(txHash)) return undefined;
  return { block: { hash: block.hash, height: block.height, slot: block.slot }, valid: seen.valid };
}

export async function isOnChain(chain: Chain, block: BlockRef): Promise<boolean> {
  chain.remember?.(block);
  return (await chain.readBlocks(block.height, 1, []))[0]?.hash === block.hash;
}

/** A fork in the middle of a read can leave a page whose later blocks do not follow from its earlier ones. */
function linkedStart(page: readonly Block[]): readonly Block[] {
  const gap = page.findIndex((block, index) => index > 0 && block.previousHash !== page[index - 1]?.hash);
  return gap < 0 ? page : page.slice(0, gap);
}
