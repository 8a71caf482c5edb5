import { LRUCache } from "lru-cache";
import { type Address, type Block, formatOutputRef, type Hex, type Utxo } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import type { ChainHistory, HistoryRange, Listing, WholeBlock } from "../../core/ports/chain-history.js";
import { addressToBytes } from "../address-bytes.js";
import { toHex } from "../raw-cbor.js";
import type { BlockStream } from "./block-stream.js";
import type { LedgerIndex } from "./ledger-index.js";
import type { NativeBlock, NativeTransaction } from "./native.js";
import type { Network } from "./network.js";

const PAGE_BLOCKS = 100;
const KEPT_BYTES = 32 * 1024 * 1024;
/** On the public networks. It is only a first guess at how far back a time is. */
const SLOTS_PER_BLOCK = 20;
/** So short a part of a key's hash may match another key's. That only lists a transaction too many. */
const TAG_CHARACTERS = 10;
const HASH_CHARACTERS = 64;
const BYRON_TYPE = 8;

/** What is kept of a block, so that the next wallet need not read it again. */
interface Digest extends Pick<Block, "hash" | "previousHash" | "slot"> {
  /** A line for each transaction: its hash, then a tag for each key that signed it or that it pays. */
  readonly lines: string;
}

/**
 * The protocol has no history of an address, so it is read from blocks. A block does not say whose outputs a transaction
 * spends. But the ledger lets nobody spend from a key's address without that key's signature, and a block has those.
 */
export class BlockHistory implements ChainHistory {
  readonly listsByReading = true;
  readonly #digests = new LRUCache<number, Digest>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ lines }) => 400 + lines.length,
  });
  /** The tags of the addresses that have been listed. */
  readonly #listedTags = new Set<string>();
  #lastListing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly blocks: BlockStream,
    private readonly index: LedgerIndex,
    private readonly network: () => Promise<Network>,
  ) {}

  /** Wallets take turns, so that each finds the blocks that the one before it has read. */
  list(address: Address, range: HistoryRange): Promise<Listing> {
    const listing = this.#lastListing.then(() => this.#list(tagOf(addressToBytes(address)), range));
    this.#lastListing = listing.catch(() => {});
    return listing;
  }

  async wholeBlocks(fromHeight: number, limit: number): Promise<readonly WholeBlock[]> {
    return (await this.blocks.read(fromHeight, limit)).map(({ summary: { txHashes: _, ...block }, transactions }) => ({
      txCbors: transactions.map(({ cbor }) => cbor),
      ...block,
    }));
  }

  async cbor(txHash: Hex): Promise<Hex | undefined> {
    return (await this.index.transaction(txHash))?.cbor;
  }

  async inputs(txHash: Hex): Promise<readonly Utxo[]> {
    const tx = (await this.index.transaction(txHash))?.tx;
    if (!tx) throw new ChainError("network", `The UTxO RPC server no longer has the transaction ${txHash}`);
    const utxos: Utxo[] = [];
    const parents = new Map<Hex, NativeTransaction | undefined>();
    for (const ref of new Map([...tx.inputs, ...tx.collateral].map((each) => [formatOutputRef(each), each])).values()) {
      if (!parents.has(ref.txHash)) parents.set(ref.txHash, (await this.index.transaction(ref.txHash))?.tx);
      const output = parents.get(ref.txHash)?.output(ref) ?? (await this.network()).initialFunds.get(ref.txHash);
      if (output) utxos.push(output);
      else if (this.#maySpendFromListed(tx))
        throw new ChainError("denied", `The UTxO RPC server lacks ${ref.txHash}, whose output ${txHash} spends`);
    }
    return utxos;
  }

  async #list(tag: string, range: HistoryRange): Promise<Listing> {
    this.#listedTags.add(tag);
    const [last] = await this.blocks.read(range.through.height, 1);
    if (!last) return { kind: "behind" };
    const { timing } = await this.network();
    const slot = timing ? Math.floor((range.sinceMs - timing.zeroTimeMs) / timing.slotLengthMs) : 0;
    const start = { height: await this.#firstHeight(range, slot), slot };
    let listing = await this.#scan(tag, start, last.summary);
    if (!listing) {
      // Some of the blocks that were kept have been rolled back.
      this.#digests.clear();
      listing = await this.#scan(tag, start, last.summary);
    }
    // Until the index has a transaction, `cbor` would take it for one that was rolled back.
    const newest = listing?.kind === "listed" ? listing.txHashes.at(-1) : undefined;
    return !listing || (newest && !(await this.index.transaction(newest))) ? { kind: "behind" } : listing;
  }

  /** Gives nothing unless the blocks are linked all the way to `last`. */
  async #scan(tag: string, start: Pick<Block, "height" | "slot">, last: Block): Promise<Listing | undefined> {
    const txHashes: Hex[] = [];
    let previous: Digest | undefined;
    for (let height = start.height; height <= last.height; height++) {
      let digest = this.#digests.get(height);
      if (!digest) {
        const page = await this.blocks.read(height, Math.min(PAGE_BLOCKS, last.height + 1 - height));
        const first = page[0]?.summary;
        if (!first) return undefined;
        // The server has let older blocks go. A chain's own first block has the height 0 or 1.
        if (first.height > Math.max(height, 1)) return { kind: "unavailable" };
        for (const block of page) this.#digests.set(block.summary.height, digestOf(block));
        height = first.height;
        digest = this.#digests.get(height);
      }
      if (!digest || (previous && digest.previousHash !== previous.hash)) return undefined;
      previous = digest;
      if (digest.slot < start.slot) continue;
      for (const line of digest.lines.split("\n"))
        if (line !== "" && line.includes(tag)) txHashes.push(line.slice(0, HASH_CHARACTERS));
    }
    return !previous || previous.hash === last.hash ? { kind: "listed", txHashes } : undefined;
  }

  /** A height that is no later than the first block wanted. */
  async #firstHeight({ fromHeight, through }: HistoryRange, sinceSlot: number): Promise<number> {
    // A power of two, so that wallets whose times are close look at the same blocks.
    let back = 2 ** Math.ceil(Math.log2(Math.max(1, (through.slot - sinceSlot) / SLOTS_PER_BLOCK)));
    for (; sinceSlot > 0 && through.height - back > fromHeight; back *= 2) {
      const [block] = await this.blocks.read(through.height - back, 1);
      if (block && block.summary.slot < sinceSlot) return block.summary.height;
    }
    return Math.max(0, fromHeight);
  }

  #maySpendFromListed({ signers }: NativeTransaction): boolean {
    return this.#listedTags.has("") || signers.some((keyHash) => this.#listedTags.has(keyTag(keyHash)));
  }
}

function digestOf({ summary: { hash, previousHash, slot }, transactions }: NativeBlock): Digest {
  const lineOf = (tx: NativeTransaction): string =>
    [tx.hash, ...new Set([...tx.signers.map(keyTag), ...tx.recipients.map(tagOf)])].join("");
  return { hash, previousHash, slot, lines: transactions.map(lineOf).join("\n") };
}

/**
 * A script may sit in an output that the block does not show, and a Byron address does not show its key. So nothing in a
 * block rules out a spend from those. Their tag is empty, which every transaction matches.
 */
function tagOf(address: Uint8Array): string {
  const type = (address[0] ?? 0) >> 4;
  return type >= BYRON_TYPE || type % 2 === 1 ? "" : keyTag(toHex(address.subarray(1)));
}

function keyTag(keyHash: Hex): string {
  return ` ${keyHash.slice(0, TAG_CHARACTERS)}`;
}
