import type { Address, Hex, Utxo } from "../core/chain/values.js";
import type { ChainHistory, HistoryRange, Listing, WholeBlock } from "../core/ports/chain-history.js";
import type { BlockLog } from "./block-log.js";
import type { ChainIndex } from "./chain-index.js";
import type { Faults } from "./faults.js";
import { withoutScript } from "./seeds.js";
import { createdBy, spentBy } from "./transaction.js";

/** Wallets' histories, as far as the devnet's index has read. */
export class DevnetHistory implements ChainHistory {
  constructor(
    private readonly blocks: BlockLog,
    private readonly index: ChainIndex,
    private readonly faults: Faults,
    private readonly endOfSlotMs: (slot: number) => number,
  ) {}

  async list(address: Address, { fromHeight, sinceMs, through }: HistoryRange): Promise<Listing> {
    this.faults.check("history");
    const unread = this.blocks.inclusionsIn(this.index.height + 1, through.height);
    if (unread.length > 0) return { kind: "behind" };
    const wanted = this.touching(address, fromHeight).filter(
      ({ height }) => this.endOfSlotMs(this.blocks.at(height).slot) > sinceMs,
    );
    return { kind: "listed", txHashes: wanted.map(({ txHash }) => txHash) };
  }

  async wholeBlocks(fromHeight: number, limit: number): Promise<readonly WholeBlock[]> {
    this.faults.check("history");
    const blocks: WholeBlock[] = [];
    for (const { txHashes: _, ...block } of this.blocks.from(Math.max(0, fromHeight), limit)) {
      const txCbors = this.blocks.inclusionsIn(block.height, block.height).map(({ tx }) => tx.cbor);
      if (txCbors.length > 0 && block.height > this.index.height) break;
      blocks.push({ txCbors, ...block });
    }
    return blocks;
  }

  async cbor(txHash: Hex): Promise<Hex | undefined> {
    this.faults.check("history");
    return this.index.transaction(txHash)?.tx?.cbor;
  }

  async inputs(txHash: Hex): Promise<readonly Utxo[]> {
    this.faults.check("history");
    const { inputs = [], collateral = [] } = this.index.transaction(txHash)?.tx ?? {};
    const outputs = new Set([...inputs, ...collateral].flatMap((ref) => this.index.output(ref) ?? []));
    return [...outputs].map(({ utxo }) => withoutScript(utxo));
  }

  /** The indexed transactions that spend from an address or pay to it, oldest first. */
  touching(address: Address, fromHeight = 0): { readonly txHash: Hex; readonly height: number }[] {
    return this.blocks.inclusionsIn(fromHeight, this.index.height).flatMap(({ tx, height }) => {
      const utxos = [...createdBy(tx), ...spentBy(tx).map((ref) => this.index.output(ref)?.utxo)];
      return utxos.some((utxo) => utxo?.address === address) ? { txHash: tx.hash, height } : [];
    });
  }
}
