import { LRUCache } from "lru-cache";
import type { Address, Hex } from "../../core/chain/values.js";
import type { Chain } from "../../core/ports/chain.js";
import type { LedgerStore } from "../../core/ports/ledger-store.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";

/** Tells strangers' recent outputs from settled ones. It asks the backend only about an output that is new. */
export class ShallowCoins {
  /** Transactions that are settled, or ours. */
  readonly #trusted = new LRUCache<Hex, true>({ maxSize: 100_000, sizeCalculation: () => 1 });

  constructor(
    private readonly store: LedgerStore,
    private readonly chain: Chain,
    private readonly settlementDepth: number | undefined,
  ) {}

  /** Call it after the outputs were listed, so that the tip is no older than any of them. */
  async among(address: Address, txHashes: readonly Hex[]): Promise<Set<Hex>> {
    const unknown = new Set(txHashes.filter((hash) => !this.#trusted.get(hash)));
    const strangers = new Set(unknown);
    if (unknown.size > 0) for (const { hash } of await this.store.bodies([...unknown])) strangers.delete(hash);
    const recent = strangers.size > 0 ? await this.#unsettled(address, [...strangers]) : [];
    const shallow = new Set(recent.filter((hash) => strangers.has(hash)));
    for (const hash of unknown) if (!shallow.has(hash)) this.#trusted.set(hash, true);
    return shallow;
  }

  /** A wallet's history costs a few requests, where the blocks cost one each. */
  async #unsettled(address: Address, sought: readonly Hex[]): Promise<readonly Hex[]> {
    const { network } = await this.chain.info();
    const tip = await this.chain.tip();
    const fromHeight = Math.max(0, tip.height - settlementDepthOn(network, this.settlementDepth) + 1);
    const listing = await this.chain.history?.list(address, { fromHeight, sinceMs: 0, through: tip });
    if (listing?.kind === "listed") return listing.txHashes;
    const blocks = await this.chain.readBlocks(fromHeight, tip.height - fromHeight + 1, sought);
    return blocks.flatMap(({ txHashes }) => txHashes);
  }
}
