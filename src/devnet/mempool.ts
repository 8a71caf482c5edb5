import type { SlotTiming } from "../cardano/scalus.js";
import { formatOutputRef, type Hex } from "../core/chain/values.js";
import { messageOf } from "../core/errors.js";
import type { SubmitOutcome } from "../core/ports/chain.js";
import type { Inclusion } from "./block-log.js";
import { refusalOf } from "./judge.js";
import { Ledger } from "./ledger.js";
import { BLOCK_LIMITS, DEVNET_PARAMETERS } from "./parameters.js";
import { decodeTransaction, type Transaction } from "./transaction.js";

/** A node says this whether the transaction is in its mempool, is on the chain, lost to a rival or lacks its parent. */
const ALL_INPUTS_SPENT = 'ConwayMempoolFailure "All inputs are spent. Transaction has probably already been included"';

/** Transactions that wait for a block, in an order in which all of them apply to the chain's ledger. */
export class Mempool {
  #waiting = new Map<Hex, Transaction>();
  #sizeBytes = 0;
  /** The chain's ledger with the waiting transactions applied. */
  #ledger: Ledger;

  constructor(
    private readonly chainLedger: Ledger,
    private readonly timing: SlotTiming,
    private readonly capacityBytes: number,
  ) {
    this.#ledger = new Ledger(chainLedger);
  }

  get transactions(): Transaction[] {
    return [...this.#waiting.values()];
  }

  get(txHash: Hex): Transaction | undefined {
    return this.#waiting.get(txHash);
  }

  submit(txCbor: Hex, slot: number): SubmitOutcome {
    const tx = read(txCbor);
    if ("reason" in tx) return { kind: "rejected", reason: tx.reason };
    this.dropExpired(slot);
    const missing = new Set(this.#ledger.missingFor(tx));
    if (missing.size > 0) {
      const allSpent = tx.inputs.every((ref) => missing.has(formatOutputRef(ref)));
      return { kind: "unknown", reason: allSpent ? ALL_INPUTS_SPENT : `BadInputsUTxO: ${[...missing].join(", ")}` };
    }
    if (this.#sizeBytes + tx.sizeBytes > this.capacityBytes) {
      return { kind: "busy", reason: `The mempool is full: it holds up to ${this.capacityBytes} bytes` };
    }
    const reason = refusalOf(tx, this.#ledger, slot, this.timing) ?? this.#add(tx);
    return reason ? { kind: "rejected", reason } : { kind: "accepted", txHash: tx.hash };
  }

  /** Applies to the chain's ledger as many transactions as one block holds, passing over those that are held. */
  takeBlock(slot: number, isHeld: (txHash: Hex) => boolean): Inclusion[] {
    this.dropExpired(slot);
    const inclusions: Inclusion[] = [];
    const room: { bytes: number; memory: bigint; steps: bigint } = { ...BLOCK_LIMITS };
    let isStale = false;
    for (const tx of this.#waiting.values()) {
      if (isHeld(tx.hash)) continue;
      const { memory, steps } = tx.executionUnits;
      if (tx.sizeBytes > room.bytes || memory > room.memory || steps > room.steps) break;
      const application = this.chainLedger.apply(tx);
      isStale = true;
      // It builds on one that is held, or a seed has changed the ledger under it.
      if (application.kind === "refused") continue;
      inclusions.push({ tx, undo: application.undo });
      this.#waiting.delete(tx.hash);
      room.bytes -= tx.sizeBytes;
      room.memory -= memory;
      room.steps -= steps;
    }
    if (isStale) this.reset(this.transactions);
    return inclusions;
  }

  dropExpired(slot: number): void {
    const unexpired = this.transactions.filter(({ validToSlot = Infinity }) => slot < validToSlot);
    if (unexpired.length < this.#waiting.size) this.reset(unexpired);
  }

  /** Starts again from the chain's ledger, with those of `candidates` that still apply. Scalus has passed them all. */
  reset(candidates: readonly Transaction[]): void {
    this.#ledger = new Ledger(this.chainLedger);
    this.#waiting = new Map();
    this.#sizeBytes = 0;
    for (const tx of candidates) this.#add(tx);
  }

  /** Returns the reason if the ledger refuses. */
  #add(tx: Transaction): string | undefined {
    const application = this.#ledger.apply(tx);
    if (application.kind === "refused") return application.reason;
    this.#waiting.set(tx.hash, tx);
    this.#sizeBytes += tx.sizeBytes;
    return undefined;
  }
}

function read(txCbor: Hex): Transaction | { readonly reason: string } {
  const { maxTxBytes } = DEVNET_PARAMETERS;
  if (txCbor.length / 2 > maxTxBytes) {
    return { reason: `MaxTxSizeUTxO: ${txCbor.length / 2} bytes, where the limit is ${maxTxBytes}` };
  }
  try {
    return decodeTransaction(txCbor);
  } catch (error) {
    return { reason: `DeserialiseFailure: ${messageOf(error)}` };
  }
}
