import type { Block, BlockRef, Hex } from "../../core/chain/values.js";
import type { Chain } from "../../core/ports/chain.js";

const PAGE_BLOCKS = 50;
/** Bounds one poll, so that attempts settle, and the window moves on, while a long outage is caught up with. */
const READS_PER_POLL = 10;
/** Kept below the lowest height asked for, so that a watch that begins a little lower costs no second reading. */
const SPARE_BLOCKS = 50;

/** The blocks that we have read: a run of the current chain with no gap, each linked to the one before by its hash. */
export class BlockWindow {
  #blocks: Block[] = [];
  readonly #byTransaction = new Map<Hex, BlockRef>();
  #fromHeight = Number.POSITIVE_INFINITY;

  get tip(): BlockRef | undefined {
    return this.#blocks.at(-1);
  }

  /** Whether it has every block of the chain from this height to its tip. */
  covers(height: number): boolean {
    const [first] = this.#blocks;
    return first !== undefined && (first.height <= height || first.previousHash === undefined);
  }

  at(height: number): BlockRef | undefined {
    return this.#blocks[height - (this.#blocks[0]?.height ?? 0)];
  }

  blockOf(txHash: Hex): BlockRef | undefined {
    return this.#byTransaction.get(txHash);
  }

  /** Reads on towards the chain's tip, stepping back over any fork. Tells whether it got there. */
  async follow(chain: Chain, fromHeight: number): Promise<boolean> {
    const chainTip = await chain.tip();
    this.#moveStart(fromHeight);
    for (let reads = 0; reads < READS_PER_POLL; reads++) {
      const { tip } = this;
      if (tip?.hash === chainTip.hash) return true;
      const page = await chain.readBlocks(tip ? tip.height + 1 : this.#fromHeight, PAGE_BLOCKS);
      if (page.length === 0) {
        if (!tip || (await chain.readBlocks(tip.height, 1))[0]?.hash === tip.hash) return true;
        this.#forget(this.#blocks.splice(-1));
      } else if (!page.every((block) => this.#append(block))) this.#forget(this.#blocks.splice(-1));
      else if ((this.tip?.height ?? 0) >= chainTip.height) return true;
    }
    return false;
  }

  #moveStart(fromHeight: number): void {
    const nextHeight = (this.tip?.height ?? this.#fromHeight) + 1;
    if (fromHeight < this.#fromHeight || fromHeight > nextHeight) {
      this.#forget(this.#blocks.splice(0));
      this.#fromHeight = fromHeight;
      return;
    }
    this.#fromHeight = Math.max(this.#fromHeight, fromHeight - SPARE_BLOCKS);
    this.#forget(this.#blocks.splice(0, this.#fromHeight - (this.#blocks[0]?.height ?? 0)));
  }

  /** Gives false for a block that does not follow from the tip. */
  #append(block: Block): boolean {
    const { tip } = this;
    if (tip && (block.previousHash !== tip.hash || block.height !== tip.height + 1)) return false;
    this.#blocks.push(block);
    const ref = { hash: block.hash, height: block.height, slot: block.slot };
    for (const txHash of block.txHashes) this.#byTransaction.set(txHash, ref);
    return true;
  }

  #forget(blocks: readonly Block[]): void {
    for (const { txHashes } of blocks) for (const txHash of txHashes) this.#byTransaction.delete(txHash);
  }
}
