import { LRUCache } from "lru-cache";
import type { Address, Hex } from "../../core/chain/values.js";
import type { ChainHistory, WholeBlock } from "../../core/ports/chain-history.js";
import type { DatedBlock, LookBack } from "../../core/ports/deposit-store.js";
import { type Arrival, arrivalsIn } from "../../deposit/matching.js";
import type { Context } from "../execution/context.js";
import type { SettledBlocks } from "./settled-blocks.js";

const PAGE_BLOCKS = 100;
/** About what the history of one address costs, in requests, where a block costs one. */
const ADDRESS_COST = 4;
/** About four days of mainnet. */
const REMEMBERED_BYTES = 16 * 1024 * 1024;
/** An address ends in its checksum. Two that end alike only have a block read again for nothing. */
const TAG_CHARACTERS = 8;

export const NO_HISTORY = "the chain backend gives neither the transactions of a block nor the history of an address";

export type Reading =
  /** Each address's arrivals are in the order of the chain. There may be some at addresses that nobody asked about. */
  | { readonly kind: "read"; readonly through: DatedBlock; readonly arrivals: readonly Arrival[] }
  /** The backend's index has yet to take the next block in. */
  | { readonly kind: "behind" }
  | { readonly kind: "unavailable"; readonly reason: string };

/** Gives up to `limit` of the addresses that a reading is for. */
export type Sought = (limit: number) => Promise<readonly LookBack[]>;

const tagOf = (address: Address): string => address.slice(-TAG_CHARACTERS);

/**
 * Finds the outputs in a stretch of settled blocks. It reads the blocks, which costs the same however many addresses are
 * watched, unless asking about each address is cheaper or is all that the backend can do.
 */
export class ArrivalReader {
  /** By height, a tag for each address that the block pays. A look-back reads again only the blocks that concern it. */
  readonly #payees = new LRUCache<number, string>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (tags) => 100 + tags.length,
  });

  constructor(
    private readonly context: Context,
    private readonly history: ChainHistory,
    private readonly blocks: SettledBlocks,
  ) {}

  /** It may stop short of `last`, so that a long stretch holds up nothing else. */
  async read(fromHeight: number, last: DatedBlock, sought: Sought): Promise<Reading> {
    let unread = 0;
    for (let height = fromHeight; height <= last.height; height++) if (!this.#payees.has(height)) unread++;
    const affordable = this.history.listsByReading ? 0 : Math.floor((unread - 1) / ADDRESS_COST);
    const few = affordable > 0 ? await sought(affordable + 1) : undefined;
    const byAddress = few && few.length <= affordable ? await this.#byAddress(few, last) : undefined;
    if (byAddress && byAddress.kind !== "unavailable") return byAddress;
    return (await this.#byBlocks(fromHeight, last)) ?? this.#byAddress(await sought(Number.MAX_SAFE_INTEGER), last);
  }

  /** As `read`, but it passes over the blocks that are known to pay none of these addresses. */
  async lookBack(lookBacks: readonly LookBack[], last: DatedBlock): Promise<Reading> {
    const tags = new Set(lookBacks.map(({ address }) => tagOf(address)));
    const mayPay = (height: number): boolean =>
      this.#payees
        .get(height)
        ?.split(" ")
        .some((tag) => tags.has(tag)) ?? true;
    let from = lookBacks[0]?.nextHeight ?? Infinity;
    while (from <= last.height && !mayPay(from)) from++;
    if (from > last.height) return { kind: "read", through: last, arrivals: [] };
    const only = this.#payees.has(from) ? await this.blocks.at(from) : undefined;
    return this.read(from, only ?? last, async (limit) => lookBacks.slice(0, limit));
  }

  /** Gives nothing if the backend cannot give whole blocks. */
  async #byBlocks(fromHeight: number, last: DatedBlock): Promise<Reading | undefined> {
    const page = await this.history.wholeBlocks?.(fromHeight, Math.min(PAGE_BLOCKS, last.height + 1 - fromHeight));
    if (!page) return undefined;
    const [first, through] = [page[0], page.at(-1)];
    if (!first || !through) return { kind: "behind" };
    if (first.height > fromHeight)
      return {
        kind: "unavailable",
        reason: "the chain backend has let go of the blocks that were made since the run began",
      };
    const arrivals: Arrival[][] = [];
    for (const block of page) arrivals.push(await this.#arrivalsIn(block));
    return { kind: "read", through: this.blocks.dated(through), arrivals: arrivals.flat() };
  }

  async #arrivalsIn(whole: WholeBlock): Promise<Arrival[]> {
    const { builder, runtime } = this.context;
    const block = this.blocks.dated(whole);
    const transactions = await Promise.all(whole.txCbors.map((cbor) => builder.readLanded(cbor)));
    const arrivals = transactions.flatMap((transaction) => arrivalsIn(transaction, block));
    this.#payees.set(block.height, [...new Set(arrivals.map(({ address }) => tagOf(address)))].join(" "));
    if (transactions.length > 0) await runtime.ports.giveWay();
    return arrivals;
  }

  async #byAddress(lookBacks: readonly LookBack[], through: DatedBlock): Promise<Reading> {
    const byTransaction = new Map<Hex, Arrival[] | undefined>();
    const arrivals: Arrival[] = [];
    for (const { address, nextHeight: fromHeight } of lookBacks) {
      const listing = await this.history.list(address, { fromHeight, sinceMs: 0, through });
      if (listing.kind === "unavailable") return { kind: "unavailable", reason: NO_HISTORY };
      if (listing.kind === "behind") return listing;
      for (const txHash of listing.txHashes) {
        const made = byTransaction.get(txHash) ?? (await this.#arrivalsOf(txHash, through));
        if (!made) return { kind: "behind" };
        byTransaction.set(txHash, made);
        arrivals.push(...made.filter((arrival) => arrival.address === address));
      }
    }
    return { kind: "read", through, arrivals };
  }

  /** Gives nothing if the index no longer has a transaction that it listed. */
  async #arrivalsOf(txHash: Hex, through: DatedBlock): Promise<Arrival[] | undefined> {
    const seen = await this.context.chain.observe(txHash);
    if (seen.kind !== "inBlock") return undefined;
    if (seen.block.height > through.height) return [];
    const [block, cbor] = [await this.blocks.at(seen.block.height), await this.history.cbor(txHash)];
    if (block?.hash !== seen.block.hash || cbor === undefined) return undefined;
    return arrivalsIn(await this.context.builder.readLanded(cbor), block);
  }
}
