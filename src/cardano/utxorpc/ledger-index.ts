import type { query } from "@utxorpc/spec";
import { LRUCache } from "lru-cache";
import {
  type Address,
  type BlockRef,
  formatOutputRef,
  type Hex,
  type OutputRef,
  type Script,
  type Utxo,
} from "../../core/chain/values.js";
import { addressToBytes } from "../address-bytes.js";
import { decodeOutput } from "../output-cbor.js";
import { fromHex, toHex } from "../raw-cbor.js";
import type { BlockStream } from "./block-stream.js";
import { type Client, required } from "./client.js";
import { NativeTransaction } from "./native.js";
import type { Wire } from "./services.js";

const PAGE_OUTPUTS = 500;
const REFS_AT_ONCE = 64;
const SCRIPT_CHARACTERS = 16 * 1024 * 1024;

export interface IndexedTransaction {
  readonly tx: NativeTransaction;
  readonly cbor: Hex;
  readonly block: BlockRef;
}

/** The server's index of outputs and transactions. */
export class LedgerIndex {
  /** The protocol cannot look a script up, so those in the outputs that were read are kept. */
  readonly #scripts = new LRUCache<Hex, Script>({
    maxSize: SCRIPT_CHARACTERS,
    sizeCalculation: ({ cbor }) => 200 + cbor.length,
  });

  constructor(
    private readonly client: Client,
    private readonly blocks: BlockStream,
  ) {}

  script(hash: Hex): Script | undefined {
    return this.#scripts.get(hash);
  }

  async utxosAt(address: Address): Promise<Utxo[]> {
    const pattern = { case: "cardano", value: { address: { exactAddress: addressToBytes(address) } } } as const;
    const request = { predicate: { match: { utxoPattern: pattern } }, maxItems: PAGE_OUTPUTS };
    const utxos = new Map<string, Utxo>();
    const tokens = new Set<string>();
    let startToken = "";
    do {
      tokens.add(startToken);
      startToken = await this.client.call("SearchUtxos", async (options) => {
        const reply = await this.client.query.searchUtxos({ startToken, ...request }, options);
        for (const utxo of this.#outputsIn(reply)) if (utxo.address === address) utxos.set(formatOutputRef(utxo), utxo);
        if (reply.nextToken && tokens.has(reply.nextToken)) throw new Error("its pages go round in a circle");
        return reply.nextToken;
      });
    } while (startToken);
    return [...utxos.values()];
  }

  async utxosByRef(refs: readonly OutputRef[]): Promise<Utxo[]> {
    const wanted = [...new Map(refs.map((ref) => [formatOutputRef(ref), ref])).values()];
    const found = new Map<string, Utxo>();
    for (let start = 0; start < wanted.length; start += REFS_AT_ONCE) {
      const utxos = await this.#readUtxos(wanted.slice(start, start + REFS_AT_ONCE));
      for (const utxo of utxos) found.set(formatOutputRef(utxo), utxo);
    }
    return wanted.flatMap((ref) => found.get(formatOutputRef(ref)) ?? []);
  }

  /** Gives nothing for a transaction that is in no block, or in one that the index has not reached. */
  transaction(txHash: Hex): Promise<IndexedTransaction | undefined> {
    return this.client.find("ReadTx", async (options) => {
      const reply = await this.client.query.readTx({ hash: fromHex(txHash) }, options);
      if (!reply.tx) return undefined;
      this.blocks.expect(reply.ledgerTip);
      const { hash, height, slot } = required(reply.tx.blockRef, "the transaction's block");
      const tx = NativeTransaction.decode(reply.tx.nativeBytes);
      const block = { hash: toHex(hash), height: Number(height), slot: Number(slot) };
      return { tx, cbor: toHex(reply.tx.nativeBytes), block };
    });
  }

  /** Dingo fails the whole call if one output is missing. Each is then asked for by itself. */
  async #readUtxos(refs: readonly OutputRef[]): Promise<Utxo[]> {
    const keys = refs.map(({ txHash, outputIndex }) => ({ hash: fromHex(txHash), index: outputIndex }));
    const utxos = await this.client.find("ReadUtxos", async (options) =>
      this.#outputsIn(await this.client.query.readUtxos({ keys }, options)),
    );
    if (utxos || refs.length === 1) return utxos ?? [];
    return (await Promise.all(refs.map((ref) => this.#readUtxos([ref])))).flat();
  }

  #outputsIn({ items, ledgerTip }: Pick<Wire<query.ReadUtxosResponse>, "items" | "ledgerTip">): Utxo[] {
    this.blocks.expect(ledgerTip);
    return items.map(({ txoRef, nativeBytes }) => {
      const { hash, index } = required(txoRef, "an output's txo_ref");
      const { referenceScript, ...utxo } = decodeOutput({ txHash: toHex(hash), outputIndex: index }, nativeBytes);
      if (referenceScript && utxo.referenceScriptHash) this.#scripts.set(utxo.referenceScriptHash, referenceScript);
      return utxo;
    });
  }
}
