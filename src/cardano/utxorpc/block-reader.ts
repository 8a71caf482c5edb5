import { Code } from "@connectrpc/connect";
import { LRUCache } from "lru-cache";
import type { BlockRef, Hex } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { fromHex, toHex } from "../raw-cbor.js";
import { type Client, required, StatusError } from "./client.js";
import { NativeBlock } from "./native.js";

/** The most that Dolos gives in one reply. */
const PAGE_BLOCKS = 100;
const LANDMARKS = 10_000;
const TRIES = 3;
/** Going back one block costs about as much as reading this many forward. */
const BACKWARD_COST = 10;
const SLOTS_AT_ONCE = 8;
/** After this many blocks whose inputs were followed, the rest of the way is gone block by block. */
const LEAPS = 200;
const INPUTS_PER_LEAP = 32;
/** A public network that made no block for this long could not go on. */
const MAX_GAP_SLOTS = 129_600;

type Point = Pick<BlockRef, "hash" | "slot">;

/**
 * Reads blocks by height. The protocol reads on from a block, and a server need not find one by its height. So the reader
 * remembers the blocks that it has met, as landmarks to read on from.
 */
export class BlockReader {
  readonly #landmarks = new LRUCache<number, BlockRef>({ maxSize: LANDMARKS, sizeCalculation: () => 1 });

  constructor(private readonly client: Client) {}

  /** The block need not be on the chain. That is checked when it is used. */
  note({ hash, height, slot }: BlockRef): void {
    this.#landmarks.set(height, { hash, height, slot });
  }

  /** Notes a block that a caller knows from earlier, unless one has been met at its height since. */
  suggest(block: BlockRef): void {
    if (!this.#landmarks.has(block.height)) this.note(block);
  }

  /** The tip's block is read unless it is among `known`, because Dolos does not give a tip's height. */
  async tip(known: readonly NativeBlock[] = []): Promise<NativeBlock> {
    for (let left = TRIES; left > 0; left--) {
      const point = await this.client.call("ReadTip", async (options) => {
        const { hash, slot } = required((await this.client.sync.readTip({}, options)).tip, "the tip");
        return { hash: toHex(hash), slot: Number(slot) };
      });
      if (!point.hash) throw new ChainError("network", "The UTxO RPC server has no block yet");
      const block = known.find(({ summary }) => summary.hash === point.hash) ?? (await this.#fetch(point));
      if (block) return block;
    }
    throw keepsForking();
  }

  /** Up to `limit` linked blocks of the current chain, from `fromHeight` or the first that the server has. */
  async read(fromHeight: number, limit: number): Promise<NativeBlock[]> {
    for (let left = TRIES; left > 0; left--) {
      const tip = await this.tip();
      const toHeight = Math.min(fromHeight + limit - 1, tip.summary.height);
      if (toHeight < fromHeight) return [];
      if (fromHeight === tip.summary.height) return [tip];
      const start = await this.#pointBelow(fromHeight, tip.summary);
      const blocks = await this.#readOn(start, fromHeight, limit, tip.summary.height);
      if (blocks) return blocks;
      this.#landmarks.clear();
    }
    throw keepsForking();
  }

  /** Gives nothing if `start`, or a block after it, is no longer on the chain. */
  async #readOn(
    start: BlockRef | undefined,
    fromHeight: number,
    limit: number,
    tipHeight: number,
  ): Promise<NativeBlock[] | undefined> {
    const blocks: NativeBlock[] = [];
    for (let last = start; blocks.length < limit && (last?.height ?? -1) < tipHeight; ) {
      const wanted = Math.max(0, fromHeight - (last?.height ?? -1) - 1) + limit - blocks.length;
      const page = await this.#after(last, wanted);
      if (page.length === 0) return undefined;
      for (const block of page) {
        if (last && block.summary.previousHash !== last.hash) return undefined;
        last = block.summary;
        if (last.height >= fromHeight) blocks.push(block);
      }
    }
    return blocks.slice(0, limit);
  }

  /** Dolos begins a page with the block that was named, and Dingo with the next. */
  async #after(point: Point | undefined, count: number): Promise<NativeBlock[]> {
    const request = { startToken: point && toWire(point), maxItems: Math.min(count + 1, PAGE_BLOCKS) };
    const page = await this.client.find("DumpHistory", async (options) =>
      (await this.client.sync.dumpHistory(request, options)).block.map((block) => this.#met(new NativeBlock(block))),
    );
    return (page ?? []).filter(({ summary }) => summary.hash !== point?.hash);
  }

  /** A block below `height` from which to read on. With none, reading starts at the chain's beginning. */
  async #pointBelow(height: number, tip: BlockRef): Promise<BlockRef | undefined> {
    const next = this.#landmarks.get(height - 1);
    if (next || height <= 1) return next;
    const named = await this.#fetchOne({ height: BigInt(height - 1) }).catch((error: unknown) => {
      // Dolos goes by the height. Dingo fails to parse a reference that has no hash.
      if (error instanceof StatusError && [Code.Unknown, Code.InvalidArgument].includes(error.code)) return undefined;
      throw error;
    });
    if (named?.summary.height === height - 1) return named.summary;
    await this.#leapToward(height, tip);
    const { below, above } = this.#around(height, tip);
    if (height - (below?.height ?? 0) <= BACKWARD_COST * (above.height - height + 1)) return below;
    let block = (await this.#fetch(above)) ?? (await this.#fetch(tip));
    while (block && block.summary.height >= height) block = await this.#parentOf(block);
    if (block) return block.summary;
    this.#landmarks.clear();
    throw new ChainError("network", `The UTxO RPC server does not give the blocks back to height ${height}`);
  }

  #around(height: number, tip: BlockRef): { readonly below?: BlockRef; readonly above: BlockRef } {
    let [below, above]: [BlockRef | undefined, BlockRef] = [undefined, tip];
    for (const landmark of this.#landmarks.values()) {
      if (landmark.height < height && landmark.height > (below?.height ?? -1)) below = landmark;
      if (landmark.height >= height && landmark.height < above.height) above = landmark;
    }
    return { below, above };
  }

  /** An input names an older transaction, and the server can say which block has that. So inputs lead to old landmarks. */
  async #leapToward(height: number, tip: BlockRef): Promise<void> {
    for (let left = LEAPS; left > 0; left--) {
      const { below, above } = this.#around(height, tip);
      if (height - (below?.height ?? 0) <= PAGE_BLOCKS || above.height - height <= PAGE_BLOCKS / BACKWARD_COST) return;
      const block = await this.#fetch(above);
      if (!block) return;
      const origins = new Set(block.transactions.flatMap(({ inputs }) => inputs.map(({ txHash }) => txHash)));
      await Promise.all([...origins].slice(0, INPUTS_PER_LEAP).map((txHash) => this.#noteBlockOf(txHash)));
      if (this.#around(height, tip).above.height === above.height && !(await this.#parentOf(block))) return;
    }
  }

  #noteBlockOf(txHash: Hex): Promise<void> {
    return this.client.find("ReadTx", async (options) => {
      const point = (await this.client.query.readTx({ hash: fromHex(txHash) }, options)).tx?.blockRef;
      if (point) this.note({ hash: toHex(point.hash), height: Number(point.height), slot: Number(point.slot) });
    });
  }

  /** Dingo finds a block only by its hash and slot together. A header names its parent's hash, so the slot is tried for. */
  async #parentOf({ summary: { previousHash, slot, height } }: NativeBlock): Promise<NativeBlock | undefined> {
    const hash = previousHash as Hex;
    const known = this.#landmarks.get(height - 1);
    if (known && known.hash === hash) return this.#fetch(known);
    for (let next = slot; previousHash && next >= 0 && slot - next < MAX_GAP_SLOTS; next -= SLOTS_AT_ONCE) {
      const slots = Array.from({ length: Math.min(SLOTS_AT_ONCE, next + 1) }, (_, back) => next - back);
      const parent = (await Promise.all(slots.map((each) => this.#fetch({ hash, slot: each })))).find(Boolean);
      if (parent) return parent;
    }
    return undefined;
  }

  async #fetch(point: Point): Promise<NativeBlock | undefined> {
    const block = await this.#fetchOne(toWire(point));
    // When Dolos does not know the hash, it gives whichever block has that slot.
    return block?.summary.hash === point.hash ? block : undefined;
  }

  #fetchOne(ref: { hash?: Uint8Array; slot?: bigint; height?: bigint }): Promise<NativeBlock | undefined> {
    return this.client.find("FetchBlock", async (options) => {
      const [block] = (await this.client.sync.fetchBlock({ ref: [ref] }, options)).block;
      return block && this.#met(new NativeBlock(block));
    });
  }

  #met(block: NativeBlock): NativeBlock {
    this.note(block.summary);
    return block;
  }
}

export function toWire({ hash, slot }: Point): { hash: Uint8Array; slot: bigint } {
  return { hash: fromHex(hash), slot: BigInt(slot) };
}

function keepsForking(): ChainError {
  return new ChainError("network", `The chain forked during each of ${TRIES} tries to read its blocks`);
}
