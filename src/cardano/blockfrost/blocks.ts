import { z } from "zod";
import type { Block, Hex } from "../../core/chain/values.js";
import { ChainError, type Sought } from "../../core/ports/chain.js";
import { readAcrossForks } from "./across-forks.js";
import { type Client, isNoRoute } from "./client.js";
import { BLOCK, CBORS, HEADERS, type Header, PAGE_SIZE, TRANSACTION, TX_HASHES } from "./replies.js";

/** A block this deep is on every machine behind a load balancer, and is hardly ever rolled back. */
export const STEADY_DEPTH = 10;

type ListRoute = "next" | "txs" | "txs/cbor";
type HashesByBlock = ReadonlyMap<Hex, readonly Hex[]>;

/** Reads blocks by `/blocks/{id}/next` and `/blocks/{id}/txs`, or by other routes from a server that lacks those. */
export class BlockReader {
  readonly #isServed = new Map<ListRoute, boolean>();
  #findsTransactions = false;

  constructor(private readonly client: Client) {}

  /** The blocks must link, and their transactions are asked for by hash, so a block of another fork cannot slip in. */
  read(fromHeight: number, limit: number, sought?: Sought): Promise<Block[]> {
    return readAcrossForks(`the blocks from height ${fromHeight}`, async () => {
      const headers = await this.headers(fromHeight, limit);
      if (!headers) return undefined;
      const isHeadersOnly = typeof sought === "object" && sought.length === 0;
      const full = isHeadersOnly ? [] : headers.filter(({ tx_count: txCount }) => txCount > 0);
      const hashes = (await this.#listAll(full)) ?? (await this.#lookUp(full, sought));
      if (!hashes) return undefined;
      return headers.map((header) => ({ txHashes: hashes.get(header.hash) ?? [], ...blockOf(header) }));
    });
  }

  /** Gives nothing if a rollback came between two requests. */
  async headers(fromHeight: number, limit: number): Promise<Header[] | undefined> {
    if (limit < 1) return [];
    const paged = this.#isServed.get("next") === false ? undefined : await this.#byPages(fromHeight, limit);
    if (!paged && (await this.serves("next"))) return undefined;
    const headers = paged ?? (await this.#oneByOne(fromHeight, limit));
    const isOneChain = headers?.slice(1).every((header, before) => header.previous_block === headers[before]?.hash);
    return isOneChain ? headers : undefined;
  }

  /** Gives nothing if the block is gone, or if the server cannot list its transactions. */
  txHashes(header: Header): Promise<Hex[] | undefined> {
    return this.#transactions(header, "txs", TX_HASHES);
  }

  /** As `txHashes`. It also gives nothing if the server's index lacks the bytes of any of them. */
  async txCbors(header: Header): Promise<Hex[] | undefined> {
    return (await this.#transactions(header, "txs/cbor", CBORS))?.map(({ cbor }) => cbor);
  }

  /** A 404 can mean that the block is missing or that the route is. So this asks about a block that surely exists. */
  async serves(route: ListRoute): Promise<boolean> {
    const isServed =
      this.#isServed.get(route) ??
      (await readAcrossForks(`/blocks/{id}/${route}`, async () => {
        const tip = await this.client.get("/blocks/latest", BLOCK);
        const { hash } = (await this.#at(Math.max(1, tip.height - STEADY_DEPTH))) ?? tip;
        if (await this.client.findIfServed(`/blocks/${hash}/${route}?count=1`, z.array(z.unknown()))) return true;
        return (await this.#at(hash)) ? false : undefined;
      }));
    this.#isServed.set(route, isServed);
    return isServed;
  }

  /**
   * Whether a server that lists no block's transactions has `/txs/{hash}`. Without it, every transaction would seem never
   * to have landed. No true hash is at hand to ask about, so it must show the route by refusing a malformed one.
   */
  async findsTransactions(): Promise<boolean> {
    if (!this.#findsTransactions) {
      const reply = await this.client.read("/txs/0");
      this.#findsTransactions = reply.status === 400 && !isNoRoute(reply);
    }
    return this.#findsTransactions;
  }

  async #transactions<Item>(header: Header, route: ListRoute, shape: z.ZodType<Item[]>): Promise<Item[] | undefined> {
    if (this.#isServed.get(route) === false) return undefined;
    const items: Item[] = [];
    for (let page = 1; page <= Math.ceil(header.tx_count / PAGE_SIZE); page++) {
      const path = `/blocks/${header.hash}/${route}?count=${PAGE_SIZE}&page=${page}`;
      items.push(...((await this.client.findIfServed(path, shape)) ?? []));
    }
    return items.length === header.tx_count ? items : undefined;
  }

  #at(hashOrHeight: Hex | number): Promise<Header | undefined> {
    return this.client.find(`/blocks/${hashOrHeight}`, BLOCK);
  }

  async #byPages(fromHeight: number, limit: number): Promise<Header[] | undefined> {
    // A chain starts at height 0 or at height 1, and its first block has none before it to ask from.
    const first = fromHeight > 1 ? undefined : (fromHeight < 1 && (await this.#at(0))) || (await this.#at(1));
    if (fromHeight <= 1 && !first) return [];
    const headers = first ? [first] : [];
    while (headers.length < limit) {
      const last = headers.at(-1);
      const count = Math.min(PAGE_SIZE, limit - headers.length);
      const path = `/blocks/${last?.hash ?? fromHeight - 1}/next?count=${count}`;
      const page = await this.client.findIfServed(path, HEADERS);
      if (!page) {
        // Another server may have come to stand behind the URL. Its 404 must not pass for "no new block".
        this.#isServed.delete("next");
        return !last && (await this.serves("next")) ? [] : undefined;
      }
      headers.push(...page);
      if (page.length < count) break;
    }
    return headers;
  }

  /** Dingo also gives blocks that its ledger has yet to apply, so only the tip and its ancestors are taken. */
  async #oneByOne(fromHeight: number, limit: number): Promise<Header[] | undefined> {
    const tip = await this.client.get("/blocks/latest", BLOCK);
    const headers: Header[] = [];
    for (let height = Math.max(0, fromHeight); height <= tip.height && headers.length < limit; height++) {
      const header = height === tip.height ? tip : await this.#at(height);
      if (!header && height === 0) continue;
      if (!header) return undefined;
      if (header.height !== height)
        throw new ChainError("denied", `Blockfrost answered /blocks/${height} with the block at ${header.height}`);
      headers.push(header);
    }
    const isBelowTip = headers.length > 0 && headers.at(-1) !== tip;
    return isBelowTip && (await this.#at(tip.height))?.hash !== tip.hash ? undefined : headers;
  }

  async #listAll(headers: readonly Header[]): Promise<HashesByBlock | undefined> {
    const hashes = new Map<Hex, Hex[]>();
    for (const header of headers) {
      const txHashes = await this.txHashes(header);
      if (!txHashes) return undefined;
      hashes.set(header.hash, txHashes);
    }
    return hashes;
  }

  /**
   * Asks the index where each sought transaction is. That is right only if the index has every block up to the tip.
   * Dingo, the one known server that needs this, writes both in one database transaction.
   */
  async #lookUp(headers: readonly Header[], sought: Sought | undefined): Promise<HashesByBlock | undefined> {
    if (await this.serves("txs")) return undefined;
    if (!sought) throw new ChainError("denied", "Blockfrost has no /blocks/{id}/txs to list a block's transactions");
    if (!(await this.findsTransactions()))
      throw new ChainError("denied", "Blockfrost has neither /blocks/{id}/txs nor /txs/{hash} to show what has landed");
    const hashes = new Map(headers.map(({ hash }): [Hex, Hex[]] => [hash, []]));
    let unfound = headers.reduce((sum, header) => sum + header.tx_count, 0);
    for (const txHash of typeof sought === "function" ? await sought() : sought) {
      if (unfound === 0) break;
      const tx = await this.client.find(`/txs/${txHash}`, TRANSACTION);
      if (tx && hashes.get(tx.block)?.push(txHash)) unfound--;
    }
    return hashes;
  }
}

export function blockOf(header: Header): Omit<Block, "txHashes"> {
  const { hash, height, slot, previous_block: previousHash, time_ms: timeMs } = header;
  return { hash, height, slot, ...(previousHash && { previousHash }), ...(timeMs !== undefined && { timeMs }) };
}
