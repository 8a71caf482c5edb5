import type {
  Address,
  Block,
  BlockRef,
  Hex,
  OutputRef,
  ProtocolParameters,
  Script,
  Utxo,
} from "../../core/chain/values.js";
import type {
  Chain,
  ChainInfo,
  Evaluation,
  Observation,
  ResolvedUtxo,
  SubmitOutcome,
  Traffic,
} from "../../core/ports/chain.js";
import type { ChainHistory } from "../../core/ports/chain-history.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import { priceScripts } from "../evaluator.js";
import { BlockReader } from "./block-reader.js";
import { BlockStream } from "./block-stream.js";
import { Client, required, type UtxoRpcOptions } from "./client.js";
import { askEvaluator } from "./evaluation.js";
import { BlockHistory } from "./history.js";
import { LedgerIndex } from "./ledger-index.js";
import { Mempool } from "./mempool.js";
import { type Network, readNetwork } from "./network.js";
import { checkParameters } from "./parameters.js";

/** A chain behind a UTxO RPC server, by the protocol's version v1alpha. */
export class UtxoRpcChain implements Chain {
  readonly history: ChainHistory;
  readonly #client: Client;
  readonly #reader: BlockReader;
  readonly #blocks: BlockStream;
  readonly #index: LedgerIndex;
  readonly #mempool: Mempool;
  readonly #authoritativeAbsence: boolean;
  #cached?: { readonly network: Network; readonly session?: object };
  #repairs: readonly string[] = [];

  /** Makes no call. */
  constructor(
    options: UtxoRpcOptions,
    clock: Clock,
    private readonly log?: Log,
  ) {
    this.#authoritativeAbsence = options.authoritativeAbsence ?? false;
    this.#client = new Client(options, clock);
    this.#reader = new BlockReader(this.#client);
    this.#blocks = new BlockStream(this.#client, this.#reader, clock, log);
    this.#index = new LedgerIndex(this.#client, this.#blocks);
    this.#mempool = new Mempool(this.#client);
    this.#client.onUnreachable = () => this.#blocks.drop();
    this.history = new BlockHistory(this.#blocks, this.#index, () => this.#network());
  }

  async info(): Promise<ChainInfo> {
    return { authoritativeAbsence: this.#authoritativeAbsence, ...(await this.#network()).info };
  }

  async parameters(): Promise<ProtocolParameters> {
    const given = await this.#client.call("ReadParams", async (options) => {
      const { values } = await this.#client.query.readParams({}, options);
      return required(values?.params.value, "Cardano's parameters");
    });
    const { parameters, repairs } = checkParameters(given);
    const fields = repairs.join("; ");
    if (fields && fields !== this.#repairs.join("; "))
      this.log?.warn("Some of the UTxO RPC server's protocol parameters are unusable", { fields });
    this.#repairs = repairs;
    return parameters;
  }

  /** The fields that were unusable when the parameters were last read, each with what was done about it. */
  get repairs(): readonly string[] {
    return this.#repairs;
  }

  async tip(): Promise<BlockRef> {
    const { hash, height, slot } = (await this.#blocks.tip()).summary;
    return { hash, height, slot };
  }

  utxosAt(address: Address): Promise<readonly Utxo[]> {
    return this.#index.utxosAt(address);
  }

  utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]> {
    return this.#index.utxosByRef(refs);
  }

  /** The protocol does not name spenders, so only one in the latest blocks is found. */
  async spenderOf(ref: OutputRef): Promise<Hex | undefined> {
    if ((await this.utxosByRef([ref])).length > 0) return undefined;
    return (await this.#blocks.latest()).map((block) => block.spenderOf(ref)).findLast(Boolean);
  }

  /** The protocol cannot look a script up, so only one on an output that was read is found. */
  async script(hash: Hex): Promise<Script | undefined> {
    return this.#index.script(hash);
  }

  submit(txCbor: Hex): Promise<SubmitOutcome> {
    return this.#mempool.submit(txCbor);
  }

  async observe(txHash: Hex): Promise<Observation> {
    const found = await this.#index.transaction(txHash);
    if (found) {
      this.#reader.note(found.block);
      return { kind: "inBlock", block: found.block, valid: found.tx.valid };
    }
    if (await this.#mempool.has(txHash)) return { kind: "inMempool" };
    // The stream can bring a block before the index has it, which matters once absence counts as proof.
    for (const {
      summary: { hash, height, slot },
      transactions,
    } of this.#authoritativeAbsence ? await this.#blocks.latest() : []) {
      const tx = transactions.find((each) => each.hash === txHash);
      if (tx) return { kind: "inBlock", block: { hash, height, slot }, valid: tx.valid };
    }
    return { kind: "absent" };
  }

  remember(block: BlockRef): void {
    this.#reader.suggest(block);
  }

  async readBlocks(fromHeight: number, limit: number): Promise<readonly Block[]> {
    return (await this.#blocks.read(fromHeight, limit)).map(({ summary }) => summary);
  }

  async evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation> {
    const [{ timing }, parameters] = await Promise.all([this.#network(), this.parameters()]);
    return priceScripts(txCbor, utxos, { parameters, timing, askBackend: () => askEvaluator(this.#client, txCbor) });
  }

  traffic(): Traffic {
    return this.#client.traffic;
  }

  /** Fails the calls that are under way, and all later ones. */
  close(): void {
    this.#client.close();
  }

  /** A devnet's timing changes when it restarts, which ends the stream. So the answer is kept while the stream lasts. */
  async #network(): Promise<Network> {
    const { session } = this.#blocks;
    if (!session || session !== this.#cached?.session)
      this.#cached = { network: await readNetwork(this.#client), session };
    return this.#cached.network;
  }
}
