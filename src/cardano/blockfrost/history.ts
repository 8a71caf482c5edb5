import type { Address, Hex, Utxo } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import type { ChainHistory, HistoryRange, Listing, WholeBlock } from "../../core/ports/chain-history.js";
import { readAcrossForks } from "./across-forks.js";
import { type BlockReader, blockOf } from "./blocks.js";
import type { Client } from "./client.js";
import {
  ADDRESS_TRANSACTIONS,
  BLOCK,
  CBOR,
  type Header,
  PAGE_SIZE,
  TRANSACTION,
  TRANSACTION_UTXOS,
  toUtxo,
} from "./replies.js";

/** Bounds one call's walk back over empty blocks. The next call goes on from where it stopped. */
const MAX_PAGES_BACK = 50;

export class BlockfrostHistory implements ChainHistory {
  /** The blocks above `bottom`, up to and with `topHash`, are empty. */
  #emptyRun?: { readonly topHash: Hex; readonly bottom: Header };
  /** The last block that was found in the index. */
  #indexedHash?: Hex;
  /** Absent until there has been a transaction to try the routes on. */
  #isServed?: boolean;

  constructor(
    private readonly client: Client,
    private readonly blocks: BlockReader,
  ) {}

  async list(address: Address, range: HistoryRange): Promise<Listing> {
    if (this.#lacksRoutes()) return { kind: "unavailable" };
    const newest = await this.#newestFullBlock(range);
    if (newest && !isWanted(range, newest.height, newest.time)) return { kind: "listed", txHashes: [] };
    if (!newest || !(await this.#isIndexed(newest))) return { kind: "behind" };
    if (this.#lacksRoutes()) return { kind: "unavailable" };
    return readAcrossForks(`the transactions of ${address}`, () => this.#readPages(address, range));
  }

  async wholeBlocks(fromHeight: number, limit: number): Promise<readonly WholeBlock[] | undefined> {
    if (this.#lacksRoutes() || !(await this.blocks.serves("txs/cbor"))) return undefined;
    const what = `the blocks from height ${fromHeight}`;
    const blocks: WholeBlock[] = [];
    for (const header of await readAcrossForks(what, () => this.blocks.headers(fromHeight, limit))) {
      const txCbors = await this.blocks.txCbors(header);
      // A server that stores no transaction's bytes answers as one does whose index is behind.
      if (!txCbors) return (await this.#isIndexed(header)) && this.#lacksRoutes() ? undefined : blocks;
      blocks.push({ txCbors, ...blockOf(header) });
    }
    return blocks;
  }

  async cbor(txHash: Hex): Promise<Hex | undefined> {
    const reply = await this.client.findIfServed(`/txs/${txHash}/cbor`, CBOR);
    if (reply || !(await this.client.find(`/txs/${txHash}`, TRANSACTION))) return reply?.cbor;
    // To say nothing would pass it off as rolled back.
    throw new ChainError("network", `Blockfrost has transaction ${txHash}, but /txs/{hash}/cbor does not give it`);
  }

  async inputs(txHash: Hex): Promise<readonly Utxo[]> {
    const reply = await this.client.find(`/txs/${txHash}/utxos`, TRANSACTION_UTXOS);
    if (!reply && (await this.client.find(`/txs/${txHash}`, TRANSACTION)))
      throw new ChainError("network", `Blockfrost has transaction ${txHash}, but not yet its inputs`);
    // Dolos gives an input that it cannot resolve an empty address.
    const spent = (reply?.inputs ?? []).filter(({ reference, address }) => !reference && address);
    // An output may be both an input and collateral. Blockfrost leaves out its tokens where it lists it as collateral.
    spent.sort((one, other) => Number(other.collateral) - Number(one.collateral));
    const byRef = new Map(spent.map((input) => [`${input.tx_hash}#${input.output_index}`, input]));
    return [...byRef.values()].map((input) => toUtxo(input.tx_hash, input));
  }

  #lacksRoutes(): boolean {
    return this.#isServed === false;
  }

  /** Walks back from `through` to a block that has transactions or is out of the range. Gives nothing if it cannot yet. */
  async #newestFullBlock(range: HistoryRange): Promise<Header | undefined> {
    const topHash = range.through.hash;
    let header = await this.client.find(`/blocks/${topHash}`, BLOCK);
    let older: Header[] = [];
    for (let pages = 0; header; header = older.pop()) {
      if (header.hash === this.#emptyRun?.topHash && header.hash !== this.#emptyRun.bottom.hash)
        [header, older] = [this.#emptyRun.bottom, []];
      const { height, time, tx_count: txCount, previous_block: previousHash } = header;
      const isFound = txCount > 0 || !isWanted(range, height, time) || !previousHash || height <= 1;
      if (isFound || (older.length === 0 && pages++ >= MAX_PAGES_BACK)) {
        this.#emptyRun = { topHash, bottom: header };
        return isFound ? header : undefined;
      }
      if (older.length === 0) older = await this.#before(header);
      if (older.at(-1)?.hash !== previousHash) return undefined;
    }
    return undefined;
  }

  async #before({ height, previous_block: previousHash }: Header): Promise<Header[]> {
    if (!(await this.blocks.serves("next")))
      return [(await this.client.find(`/blocks/${previousHash}`, BLOCK)) ?? []].flat();
    const count = Math.min(PAGE_SIZE, height - 1);
    return (await this.blocks.headers(height - count, count)) ?? [];
  }

  /** An index takes transactions in order, so it has all of a block once it has the last. */
  async #isIndexed(header: Header): Promise<boolean> {
    if (header.tx_count === 0 || header.hash === this.#indexedHash) return true;
    const txHash = (await this.blocks.txHashes(header))?.at(-1);
    // A server that cannot list a block's transactions is read by its index alone, which must then keep up with its tip.
    if (!txHash) return !(await this.blocks.serves("txs"));
    if ((await this.client.find(`/txs/${txHash}`, TRANSACTION))?.block !== header.hash) return false;
    this.#isServed ??= await this.#tryRoutes(txHash);
    if (this.#isServed !== undefined) this.#indexedHash = header.hash;
    return this.#isServed !== undefined;
  }

  /** A missing route can answer 404, as an unused address does. So both routes are tried on something that exists. */
  async #tryRoutes(txHash: Hex): Promise<boolean | undefined> {
    const utxos = await this.client.find(`/txs/${txHash}/utxos`, TRANSACTION_UTXOS);
    const made = utxos?.outputs.filter(({ collateral }) => !collateral) ?? [];
    const address = (made[0] ?? utxos?.inputs.find(({ reference }) => !reference))?.address;
    if (!address) return undefined;
    const isServed =
      (await this.client.findIfServed(`/addresses/${address}/transactions?count=1`, ADDRESS_TRANSACTIONS)) &&
      (await this.client.findIfServed(`/txs/${txHash}/cbor`, CBOR));
    if (isServed) return true;
    return (await this.client.find(`/txs/${txHash}`, TRANSACTION)) ? false : undefined;
  }

  /**
   * Reads newest first, since not every server takes `from` and `to`. A new block then only repeats items. A rollback
   * would skip some, so the read begins again if the newest item has changed.
   */
  async #readPages(address: Address, range: HistoryRange): Promise<Listing | undefined> {
    const bounds = `${range.fromHeight > 1 ? `&from=${range.fromHeight}` : ""}&to=${range.through.height}`;
    const readPage = async (page: number, count: number): Promise<Hex[]> => {
      const path = `/addresses/${encodeURIComponent(address)}/transactions?count=${count}&page=${page}&order=desc`;
      const items = (await this.client.find(path + bounds, ADDRESS_TRANSACTIONS)) ?? [];
      return items.filter((item) => isWanted(range, item.block_height, item.block_time)).map((item) => item.tx_hash);
    };
    const txHashes: Hex[] = [];
    for (let page = 1; txHashes.length === (page - 1) * PAGE_SIZE; page++)
      txHashes.push(...(await readPage(page, PAGE_SIZE)));
    if (txHashes.length >= PAGE_SIZE && (await readPage(1, 1))[0] !== txHashes[0]) return undefined;
    return { kind: "listed", txHashes: [...new Set(txHashes)].reverse() };
  }
}

/** A block's time is cut to whole seconds, so it may have been made up to a second later. */
function isWanted({ fromHeight, sinceMs }: HistoryRange, height: number, timeSeconds: number): boolean {
  return height >= fromHeight && (timeSeconds + 1) * 1_000 > sinceMs;
}
