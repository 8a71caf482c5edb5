import { formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import { readAddressUtxos } from "./address-utxos.js";
import type { Client } from "./client.js";
import { TRANSACTION, TRANSACTION_UTXOS, type TransactionUtxos, toUtxo } from "./replies.js";

interface TransactionOutput {
  readonly utxo: Utxo;
  readonly spender?: Hex;
  /** Set if the lack of a spender does not show that the output exists and is unspent. */
  readonly isDoubtful: boolean;
}

/** Finds outputs by reference, from the transactions that made them. */
export class OutputReader {
  /** Some servers leave `consumed_by_tx` null even for a spent output. Absent until a reply has shown which kind this is. */
  #namesSpenders?: boolean;

  constructor(private readonly client: Client) {}

  async unspent(refs: readonly OutputRef[]): Promise<Utxo[]> {
    const outputs = new Map<string, TransactionOutput>();
    for (const txHash of new Set(refs.map((ref) => ref.txHash))) {
      for (const output of await this.#outputsOf(txHash)) outputs.set(formatOutputRef(output.utxo), output);
    }
    const wanted = [...new Set(refs.map(formatOutputRef))].flatMap((ref) => outputs.get(ref) ?? []);
    const candidates = wanted.filter(({ spender }) => !spender);
    const listed = new Set<string>();
    for (const address of new Set(candidates.filter((each) => each.isDoubtful).map(({ utxo }) => utxo.address))) {
      for (const utxo of await readAddressUtxos(this.client, address)) listed.add(formatOutputRef(utxo));
    }
    return candidates.flatMap(({ utxo, isDoubtful }) =>
      !isDoubtful || listed.has(formatOutputRef(utxo)) ? [utxo] : [],
    );
  }

  async spenderOf({ txHash, outputIndex }: OutputRef): Promise<Hex | undefined> {
    const reply = await this.#read(txHash);
    return reply?.outputs.find((output) => output.output_index === outputIndex)?.consumed_by_tx ?? undefined;
  }

  async #read(txHash: Hex): Promise<TransactionUtxos | undefined> {
    const reply = await this.client.find(`/txs/${encodeURIComponent(txHash)}/utxos`, TRANSACTION_UTXOS);
    if (reply?.outputs.some((output) => output.consumed_by_tx)) this.#namesSpenders = true;
    return reply;
  }

  /**
   * A collateral return is listed whether or not it came to exist, and never has a spender. Nor can the other outputs of
   * a transaction whose script failed be taken to exist.
   */
  async #outputsOf(txHash: Hex): Promise<TransactionOutput[]> {
    const reply = await this.#read(txHash);
    if (!reply) return [];
    const isValid =
      reply.inputs.every(({ collateral }) => !collateral) ||
      (await this.client.find(`/txs/${txHash}`, TRANSACTION))?.valid_contract;
    // This transaction has spent its inputs, so a server that names spenders must name it for them.
    const spent = reply.inputs.find(({ collateral, reference }) => !collateral && !reference);
    if (this.#namesSpenders === undefined && isValid && spent && (await this.#read(spent.tx_hash)))
      this.#namesSpenders ??= false;
    return reply.outputs.map((output) => ({
      utxo: toUtxo(txHash, output),
      spender: output.consumed_by_tx ?? undefined,
      isDoubtful: !isValid || output.collateral || !this.#namesSpenders,
    }));
  }
}
