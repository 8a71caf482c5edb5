import type { Block, Hex } from "../core/chain/values.js";
import { sha256 } from "../core/digest.js";
import { invariant } from "../core/errors.js";
import type { Transaction } from "./transaction.js";

export interface Inclusion {
  readonly tx: Transaction;
  /** Takes the transaction's effects off the ledger. */
  readonly undo: () => void;
}

/** A block, and the empty ones after it up to the next entry. */
interface Entry {
  readonly height: number;
  readonly slot: number;
  readonly timeMs?: number;
  /** How many rollbacks came before it. */
  readonly branch: number;
  readonly inclusions: readonly Inclusion[];
}

const HEIGHT_CHARACTERS = 12;

/**
 * The current chain, from an empty block at height 0. Memory grows with transactions and not with time: a hash is
 * computed from the block's height and branch, and an old empty block forgets its own slot and reports that of an
 * earlier block, which can only make a reader slower to conclude that a transaction has expired.
 */
export class BlockLog {
  #entries: Entry[] = [{ height: 0, slot: 0, branch: 0, inclusions: [] }];
  #height = 0;
  #branch = 0;
  #entriesSinceThinning = 0;
  readonly #watchers = new Set<() => void>();

  constructor(
    private readonly chainId: string,
    /** How many of the latest entries are sure to keep their slots. */
    private readonly exactEntries = 50_000,
  ) {}

  get height(): number {
    return this.#height;
  }

  get tipTimeMs(): number | undefined {
    return this.#entryAt(this.#height).timeMs;
  }

  /** Calls back whenever the tip has moved, either way. Returns a function that ends this. */
  watch(onMove: () => void): () => void {
    this.#watchers.add(onMove);
    return () => this.#watchers.delete(onMove);
  }

  append(slot: number, inclusions: readonly Inclusion[], timeMs?: number): void {
    const last = this.#entryAt(this.#height++);
    if (inclusions.length > 0 || last.slot !== slot || last.branch !== this.#branch) {
      this.#entries.push({ height: this.#height, slot, timeMs, branch: this.#branch, inclusions });
      if (++this.#entriesSinceThinning === this.exactEntries) this.#thin();
    }
    for (const onMove of this.#watchers) onMove();
  }

  /** Drops the blocks above `height`. Those that take their place get other hashes. */
  truncate(height: number): void {
    this.#entries.length = this.#positionOf(height) + 1;
    this.#height = height;
    this.#branch++;
    for (const onMove of this.#watchers) onMove();
  }

  /** The block at a height from 0 to the tip's. */
  at(height: number): Block {
    const { slot, timeMs } = this.#entryAt(height);
    return {
      hash: this.#hashAt(height),
      height,
      slot,
      ...(timeMs !== undefined && { timeMs }),
      ...(height > 0 && { previousHash: this.#hashAt(height - 1) }),
      txHashes: this.inclusionsIn(height, height).map(({ tx }) => tx.hash),
    };
  }

  /** Up to `limit` blocks, from a height that is not negative. */
  from(height: number, limit: number): Block[] {
    return Array.from({ length: Math.min(limit, this.#height + 1 - height) }, (_, offset) => this.at(height + offset));
  }

  withHash(hash: Hex): Block | undefined {
    const height = Number.parseInt(hash.slice(-HEIGHT_CHARACTERS), 16);
    return height >= 0 && height <= this.#height && this.#hashAt(height) === hash ? this.at(height) : undefined;
  }

  /** The transactions from one height to another, both included, oldest first. */
  inclusionsIn(fromHeight: number, toHeight: number): (Inclusion & { readonly height: number })[] {
    return this.#entries
      .slice(this.#positionOf(fromHeight - 1) + 1, this.#positionOf(toHeight) + 1)
      .flatMap(({ height, inclusions }) => inclusions.map((inclusion) => ({ ...inclusion, height })));
  }

  #hashAt(height: number): Hex {
    const digest = sha256(`${this.chainId} ${this.#entryAt(height).branch} ${height}`);
    return digest.slice(HEIGHT_CHARACTERS) + height.toString(16).padStart(HEIGHT_CHARACTERS, "0");
  }

  #entryAt(height: number): Entry {
    const entry = this.#entries[this.#positionOf(height)];
    invariant(entry, `there is no block at height ${height}`);
    return entry;
  }

  /** The position of the last entry at or below `height`, or -1. */
  #positionOf(height: number): number {
    let [low, high] = [-1, this.#entries.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#entries[middle]?.height ?? Infinity) <= height) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #thin(): void {
    const firstExact = this.#entries.length - this.exactEntries;
    this.#entries = this.#entries.filter(
      ({ branch, inclusions }, position, entries) =>
        position >= firstExact || inclusions.length > 0 || branch !== entries[position - 1]?.branch,
    );
    this.#entriesSinceThinning = 0;
  }
}
