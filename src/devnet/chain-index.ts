import { scriptHash } from "../cardano/output-cbor.js";
import { type Address, formatOutputRef, type Hex, type OutputRef, type Script } from "../core/chain/values.js";
import { invariant } from "../core/errors.js";
import type { ResolvedUtxo } from "../core/ports/chain.js";
import type { BlockLog } from "./block-log.js";
import { createdBy, spentBy, type Transaction } from "./transaction.js";

export interface IndexedOutput {
  readonly utxo: ResolvedUtxo;
  /** Outputs that were seeded count as part of the block at height 0. */
  readonly height: number;
  /** Orders outputs from oldest to newest. */
  readonly sequence: number;
  spender?: Hex;
}

export interface IndexedTransaction {
  readonly height: number;
  /** Absent for seeded outputs, which no transaction made. */
  readonly tx?: Transaction;
  readonly created: readonly IndexedOutput[];
}

/** What an indexer knows, having read the chain up to some height. */
export class ChainIndex {
  readonly #transactions = new Map<Hex, IndexedTransaction>();
  readonly #unspent = new Map<Address, Set<IndexedOutput>>();
  readonly #scripts = new Map<Hex, Script>();
  #height = 0;
  #sequence = 0;

  constructor(private readonly blocks: BlockLog) {}

  get height(): number {
    return this.#height;
  }

  /** Reads on to `height`, unless it is already past it. */
  advanceTo(height: number): void {
    if (height <= this.#height) return;
    for (const { tx, height: txHeight } of this.blocks.inclusionsIn(this.#height + 1, height)) {
      this.#markInputs(tx, tx.hash);
      this.#add(tx.hash, txHeight, createdBy(tx), tx);
      for (const script of tx.scripts) this.#scripts.set(scriptHash(script), script);
    }
    this.#height = height;
  }

  /** Forgets the blocks above `height`, which must still be in the log. Scripts stay known. */
  rewindTo(height: number): void {
    if (height >= this.#height) return;
    for (const { tx } of this.blocks.inclusionsIn(height + 1, this.#height).toReversed()) {
      for (const output of this.#transactions.get(tx.hash)?.created ?? []) this.#unlist(output);
      this.#transactions.delete(tx.hash);
      this.#markInputs(tx, undefined);
    }
    this.#height = height;
  }

  seed(txHash: Hex, utxos: readonly ResolvedUtxo[]): void {
    this.#add(txHash, 0, utxos);
  }

  transaction(hash: Hex): IndexedTransaction | undefined {
    return this.#transactions.get(hash);
  }

  /** Spent or not. */
  output({ txHash, outputIndex }: OutputRef): IndexedOutput | undefined {
    const created = this.#transactions.get(txHash)?.created;
    // A collateral return is the only output of its transaction, but is numbered after those that were not made.
    return created?.[outputIndex - (created[0]?.utxo.outputIndex ?? 0)];
  }

  /** Oldest first. */
  unspentAt(address: Address): IndexedOutput[] {
    return [...(this.#unspent.get(address) ?? [])].sort((a, b) => a.sequence - b.sequence);
  }

  script(hash: Hex): Script | undefined {
    return this.#scripts.get(hash);
  }

  #add(txHash: Hex, height: number, utxos: readonly ResolvedUtxo[], tx?: Transaction): void {
    const created = utxos.map((utxo) => ({ utxo, height, sequence: this.#sequence++ }));
    this.#transactions.set(txHash, { height, tx, created });
    for (const output of created) {
      this.#list(output);
      const { referenceScript, referenceScriptHash } = output.utxo;
      if (referenceScript && referenceScriptHash) this.#scripts.set(referenceScriptHash, referenceScript);
    }
  }

  #markInputs(tx: Transaction, spender: Hex | undefined): void {
    for (const ref of spentBy(tx)) {
      const output = this.output(ref);
      invariant(output, `${tx.hash} spent ${formatOutputRef(ref)}, which was never indexed`);
      output.spender = spender;
      if (spender) this.#unlist(output);
      else this.#list(output);
    }
  }

  #list(output: IndexedOutput): void {
    const { address } = output.utxo;
    this.#unspent.set(address, (this.#unspent.get(address) ?? new Set<IndexedOutput>()).add(output));
  }

  #unlist(output: IndexedOutput): void {
    const outputs = this.#unspent.get(output.utxo.address);
    if (outputs?.delete(output) && outputs.size === 0) this.#unspent.delete(output.utxo.address);
  }
}
