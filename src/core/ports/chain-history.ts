/** The past, as a backend tells it. It shows deposits, a wallet's statement, and payments that a store has forgotten. */
import type { Address, Block, BlockRef, Hex, Utxo } from "../chain/values.js";

/** The blocks that are asked about. Both lower bounds apply. */
export interface HistoryRange {
  readonly fromHeight: number;
  /** Only blocks that were made after this time are wanted. */
  readonly sinceMs: number;
  /** A tip that the backend has given. The answer must be whole up to this block's height, and may go further. */
  readonly through: BlockRef;
}

export type Listing =
  /** Oldest first. It has every transaction that spends from the address or pays to it, and may have others. */
  | { readonly kind: "listed"; readonly txHashes: readonly Hex[] }
  /** The index is not known to have reached `through`. Ask again later. */
  | { readonly kind: "behind" }
  | { readonly kind: "unavailable" };

export interface WholeBlock extends Omit<Block, "txHashes"> {
  /** Every transaction, with its witnesses and metadata. */
  readonly txCbors: readonly Hex[];
}

/** Every call throws `ChainError` when it cannot answer. Only a transaction that it has given is asked about. */
export interface ChainHistory {
  /** Set if `list` has no index of addresses to ask, and so costs as much as reading the range's blocks. */
  readonly listsByReading?: boolean;
  /**
   * Up to `limit` linked blocks from `fromHeight`, or from the first that the backend has. They end before one that its
   * index has yet to take in. Gives nothing, or is absent, if the backend cannot give a block's transactions.
   */
  wholeBlocks?(fromHeight: number, limit: number): Promise<readonly WholeBlock[] | undefined>;
  list(address: Address, range: HistoryRange): Promise<Listing>;
  /** The whole transaction, with its witnesses and metadata. Gives nothing if it has been rolled back. */
  cbor(txHash: Hex): Promise<Hex | undefined>;
  /**
   * The outputs that the transaction names as inputs or as collateral, although they are spent by now. One that the
   * backend cannot resolve is left out, but never one at an address whose listing had the transaction.
   */
  inputs(txHash: Hex): Promise<readonly Utxo[]>;
}
