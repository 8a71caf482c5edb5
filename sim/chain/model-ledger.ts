import {
  type Address,
  type Block,
  type BlockRef,
  formatOutputRef,
  type Hex,
  type OutputRef,
  type Utxo,
  type Witness,
} from "../../src/core/chain/values.js";
import { sha256 } from "../../src/core/digest.js";
import { invariant } from "../../src/core/errors.js";
import type { BuiltTransaction } from "../../src/core/ports/builder.js";
import type { Chain, Observation, SubmitOutcome } from "../../src/core/ports/chain.js";
import type { HistoryRange, Listing, WholeBlock } from "../../src/core/ports/chain-history.js";
import type { Clock } from "../../src/core/ports/clock.js";
import { DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import type { StandingTransaction } from "../world/facts.js";
import { START_MS } from "../world/scheduler.js";
import { accountNamed, type Ledger } from "./ledger.js";
import { ModelBuilder, modelUtxo } from "./model-builder.js";

type Transaction = Pick<BuiltTransaction, "hash" | "inputs" | "outputs" | "validToSlot"> & { readonly cbor: Hex };
type Included = Transaction & { readonly height: number };

const SLOT_MS = 1_000;

/** Inputs, expiry, a mempool, forks and a lagging index. A run has so few transactions that queries go through them all. */
export class ModelLedger implements Ledger {
  readonly builder = new ModelBuilder();
  readonly chain: Chain;
  readonly #blocks: Block[] = [{ hash: "block-0", height: 0, slot: 0, txHashes: [] }];
  readonly #funds: Utxo[] = [];
  #included: Included[] = [];
  #mempool: Transaction[] = [];
  #indexedHeight = 0;
  #lagBlocks = 0;
  #blocksMade = 0;
  #forkSlot?: number;

  constructor(
    private readonly clock: Clock,
    private readonly authoritativeAbsence: boolean,
  ) {
    this.chain = {
      info: async () => ({ network: "devnet", slotLengthMs: SLOT_MS, slotZeroMs: START_MS, authoritativeAbsence }),
      // Room for three payments, so that a short payout takes several batches.
      parameters: async () => ({ ...DEVNET_PARAMETERS, maxTxBytes: 470 }),
      tip: async () => this.blockAt(this.height),
      utxosAt: async (address) => this.#unspent(this.#indexed).filter((utxo) => utxo.address === address),
      utxosByRef: async (refs) => this.#unspent(this.#indexed).filter((utxo) => refs.some(isSameAs(utxo))),
      spenderOf: async (ref) => this.#indexed.find(({ inputs }) => inputs.some(isSameAs(ref)))?.hash,
      script: async () => undefined,
      submit: async (txCbor) => this.#submit(txCbor),
      observe: async (txHash) => this.#observe(txHash),
      readBlocks: async (fromHeight, limit) => this.#blocks.slice(fromHeight, fromHeight + limit),
      evaluate: async () => ({ kind: "evaluated", costs: [] }),
      history: {
        list: async (address, range) => this.#list(address, range),
        wholeBlocks: async (fromHeight, limit) => this.#wholeBlocks(fromHeight, limit),
        cbor: async (txHash) => this.#indexed.find(({ hash }) => hash === txHash)?.cbor,
        inputs: async (txHash) => this.#indexed.find(({ hash }) => hash === txHash)?.inputs ?? [],
      },
    };
  }

  get height(): number {
    return this.#blocks.length - 1;
  }

  witness(ref: string, txHash: Hex): Witness {
    return { publicKey: accountNamed(ref).keyHash, signature: txHash };
  }

  unsignedFrom(bodyCbor: Hex): Hex {
    return bodyCbor;
  }

  blockAt(height: number): BlockRef {
    const block = this.#blocks[height];
    invariant(block, `there is no block at height ${height}`);
    return { hash: block.hash, height, slot: block.slot };
  }

  transactions(): StandingTransaction[] {
    return this.#included;
  }

  waiting(): readonly Transaction[] {
    return this.#mempool;
  }

  utxosAt(address: Address): Utxo[] {
    return this.#unspent(this.#included).filter((utxo) => utxo.address === address);
  }

  fund(address: Address, lovelace: bigint): void {
    this.#funds.push(modelUtxo(sha256(`coin-${this.#funds.length}`), 0, { address, lovelace }));
  }

  makeBlock(isEmpty: boolean): void {
    this.#refill(this.#mempool);
    const taken = isEmpty ? [] : this.#mempool.splice(0);
    const { hash: previousHash } = this.blockAt(this.height);
    const height = this.height + 1;
    const txHashes = taken.map(({ hash }) => hash);
    this.#blocks.push({ hash: `block-${++this.#blocksMade}`, height, slot: this.#slot, previousHash, txHashes });
    this.#included = [...this.#included, ...taken.map((transaction) => ({ ...transaction, height }))];
    this.#forkSlot = undefined;
    this.lagIndex(this.#lagBlocks);
  }

  rollback(blocks: number, transactions: "mempool" | "drop"): void {
    this.#blocks.length -= blocks;
    this.#indexedHeight = Math.min(this.#indexedHeight, this.height);
    const undone = this.#included.filter(({ height }) => height > this.height);
    this.#included = this.#included.filter(({ height }) => height <= this.height);
    this.#refill(transactions === "drop" ? this.#mempool : [...undone, ...this.#mempool]);
  }

  backdate(): void {
    this.#forkSlot = Math.min(this.#slot, this.blockAt(this.height).slot + 1);
  }

  drop(txHashes: readonly Hex[]): void {
    this.#refill(this.#mempool.filter(({ hash }) => !txHashes.includes(hash)));
  }

  lagIndex(blocks: number): void {
    this.#lagBlocks = blocks;
    this.#indexedHeight = Math.max(this.#indexedHeight, this.height - blocks);
  }

  get #slot(): number {
    return this.#forkSlot ?? Math.floor((this.clock.nowMs() - START_MS) / SLOT_MS);
  }

  get #indexed(): Included[] {
    return this.#included.filter(({ height }) => height <= this.#indexedHeight);
  }

  #unspent(transactions: readonly Transaction[]): Utxo[] {
    const spent = new Set(transactions.flatMap(({ inputs }) => inputs.map(formatOutputRef)));
    const made = this.#funds.concat(...transactions.map(({ outputs }) => outputs));
    return made.filter((utxo) => !spent.has(formatOutputRef(utxo)));
  }

  #submit(txCbor: Hex): SubmitOutcome {
    const transaction = this.builder.read(txCbor);
    if (!transaction) return { kind: "rejected", reason: "These bytes are no signed transaction" };
    this.#refill(this.#mempool);
    const outcome = this.#admit({ ...transaction, cbor: txCbor });
    // A node may quote any part of what it refuses.
    return outcome.kind === "accepted" ? outcome : { ...outcome, reason: `${outcome.reason}: ${transaction.summary}` };
  }

  #admit({ hash, inputs, outputs, validToSlot, cbor }: Transaction): SubmitOutcome {
    const unspent = this.#unspent([...this.#included, ...this.#mempool]);
    if (!inputs.every((input) => unspent.some(isSameAs(input)))) return { kind: "unknown", reason: "Bad inputs" };
    if (this.#slot >= validToSlot) return { kind: "rejected", reason: "Expired" };
    this.#mempool.push({ hash, inputs, outputs, validToSlot, cbor });
    return { kind: "accepted", txHash: hash };
  }

  /** Makes the mempool hold those of these transactions that are still valid. */
  #refill(transactions: readonly Transaction[]): void {
    this.#mempool = [];
    for (const transaction of transactions) this.#admit(transaction);
  }

  #list(address: Address, { fromHeight, sinceMs, through }: HistoryRange): Listing {
    if (this.#indexedHeight < through.height) return { kind: "behind" };
    const listed = this.#indexed.filter(
      ({ height, inputs, outputs }) =>
        height >= fromHeight &&
        START_MS + (this.blockAt(height).slot + 1) * SLOT_MS > sinceMs &&
        [...inputs, ...outputs].some((utxo) => utxo.address === address),
    );
    return { kind: "listed", txHashes: listed.map(({ hash }) => hash) };
  }

  #wholeBlocks(fromHeight: number, limit: number): WholeBlock[] {
    return this.#blocks.slice(fromHeight, Math.min(fromHeight + limit, this.#indexedHeight + 1)).map((block) => ({
      txCbors: this.#included.filter(({ height }) => height === block.height).map(({ cbor }) => cbor),
      ...block,
    }));
  }

  #observe(txHash: Hex): Observation {
    const found = (this.authoritativeAbsence ? this.#included : this.#indexed).find(({ hash }) => hash === txHash);
    if (found) return { kind: "inBlock", block: this.blockAt(found.height), valid: true };
    return { kind: this.#mempool.some(({ hash }) => hash === txHash) ? "inMempool" : "absent" };
  }
}

function isSameAs(one: OutputRef): (other: OutputRef) => boolean {
  return (other) => one.outputIndex === other.outputIndex && one.txHash === other.txHash;
}
