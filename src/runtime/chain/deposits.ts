import { LRUCache } from "lru-cache";
import type { Block, Hex } from "../../core/chain/values.js";
import type { Chain } from "../../core/ports/chain.js";
import type { LedgerStore } from "../../core/ports/ledger-store.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";

/** Tells strangers' recent deposits from settled outputs. It reads blocks only when a wallet has an output that is new. */
export class Deposits {
  /** Transactions that are settled, or ours. */
  readonly #trusted = new LRUCache<Hex, true>({ maxSize: 100_000, sizeCalculation: () => 1 });
  #recent: readonly Block[] = [];

  constructor(
    private readonly store: LedgerStore,
    private readonly chain: Chain,
    private readonly settlementDepth: number | undefined,
  ) {}

  /** Call it after the outputs were listed, so that the tip is no older than any of them. */
  async shallowAmong(txHashes: readonly Hex[]): Promise<Set<Hex>> {
    const unknown = new Set(txHashes.filter((hash) => !this.#trusted.get(hash)));
    const strangers = new Set(unknown);
    if (unknown.size > 0) for (const { hash } of await this.store.bodies([...unknown])) strangers.delete(hash);
    const recent = strangers.size > 0 ? await this.#unsettledBlocks() : [];
    const shallow = new Set(recent.flatMap((block) => block.txHashes.filter((hash) => strangers.has(hash))));
    for (const hash of unknown) if (!shallow.has(hash)) this.#trusted.set(hash, true);
    return shallow;
  }

  async #unsettledBlocks(): Promise<readonly Block[]> {
    const { network } = await this.chain.info();
    const tip = await this.chain.tip();
    const fromHeight = Math.max(0, tip.height - settlementDepthOn(network, this.settlementDepth) + 1);
    const read = (from: number): Promise<readonly Block[]> => this.chain.readBlocks(from, tip.height - from + 1);
    const kept = this.#recent.filter(({ height }) => height >= fromHeight && height <= tip.height);
    const last = kept[0]?.height === fromHeight ? kept.at(-1) : undefined;
    const newer = last && last.height < tip.height ? await read(last.height + 1) : [];
    const isSameChain = last !== undefined && last.hash === (newer[0]?.previousHash ?? tip.hash);
    this.#recent = isSameChain ? [...kept, ...newer] : await read(fromHeight);
    return this.#recent;
  }
}
