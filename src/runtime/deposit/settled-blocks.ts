import { LRUCache } from "lru-cache";
import { latestTimeOf, type SlotTimes } from "../../core/chain/block-time.js";
import type { Block } from "../../core/chain/values.js";
import { type Chain, ChainError } from "../../core/ports/chain.js";
import type { DatedBlock } from "../../core/ports/deposit-store.js";

/** A search for a time ends within so many blocks of it. Reading them costs about as much as searching on. */
const SEARCH_GRAIN = 16;

/** Dates the chain's settled blocks. It remembers them, which holds until a rollback passes the settlement depth. */
export class SettledBlocks {
  readonly #known = new LRUCache<number, DatedBlock>({ maxSize: 10_000, sizeCalculation: () => 1 });

  constructor(
    private readonly chain: Chain,
    private readonly times: SlotTimes,
  ) {}

  dated(block: Omit<Block, "txHashes">): DatedBlock {
    return { hash: block.hash, height: block.height, slot: block.slot, timeMs: latestTimeOf(block, this.times) };
  }

  /** Asks the backend, whatever is remembered. Gives nothing if it has no block at this height. */
  async read(height: number): Promise<DatedBlock | undefined> {
    const [block] = await this.chain.readBlocks(height, 1, []);
    return block?.height === height ? this.dated(block) : undefined;
  }

  async at(height: number): Promise<DatedBlock | undefined> {
    const block = this.#known.get(height) ?? (await this.read(height));
    if (block) this.#known.set(height, block);
    return block;
  }

  /**
   * A height that is no later than the first block made since a time, and at most one above `last`. The search looks at
   * round heights, so that searches for nearby times ask about the same blocks.
   */
  async heightSince(sinceMs: number, last: DatedBlock): Promise<number> {
    if (last.timeMs < sinceMs) return last.height + 1;
    const isBefore = async (height: number): Promise<boolean> =>
      height <= last.height && ((await this.at(height))?.timeMs ?? -Infinity) < sinceMs;
    let step = SEARCH_GRAIN;
    let height = last.height - (last.height % step);
    while (height > 0 && !(await isBefore(height))) {
      height -= step;
      if (height % (2 * step) === 0) step *= 2;
    }
    for (; step >= SEARCH_GRAIN; step /= 2) if (await isBefore(height + step)) height += step;
    if (height === 0) return 1;
    // The search takes a missing block for one that the backend has let go of. Only a block's own time is proof.
    const found = await this.at(height);
    if (found && found.timeMs >= sinceMs)
      throw new ChainError("network", `The backend did not give the block at ${height}`);
    return found ? height + 1 : height;
  }
}
