import { z } from "zod";
import {
  type Address,
  type Block,
  type BlockRef,
  formatOutputRef,
  type Hex,
  type OutputRef,
  type ProtocolParameters,
  type Script,
  type Utxo,
} from "../../core/chain/values.js";
import type { Chain, ChainInfo, Evaluation, Observation, ResolvedUtxo, SubmitOutcome } from "../../core/ports/chain.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import { evaluateScripts } from "../scalus.js";
import { readAddressUtxos } from "./address-utxos.js";
import { readBlocks } from "./blocks.js";
import { Client } from "./client.js";
import { type Network, readNetwork } from "./network.js";
import { type BlockfrostOptions, readSettings } from "./options.js";
import { BLOCK, PARAMETERS, TRANSACTION, TRANSACTION_UTXOS, toUtxo } from "./replies.js";
import { readScript } from "./scripts.js";

/** A public network's timing changes once in years, but a devnet's does whenever it restarts. */
const NETWORK_CACHE_MS = 60_000;

interface TransactionOutput {
  readonly utxo: Utxo;
  readonly spender?: Hex;
  /** Set if the lack of a spender does not show that the output exists and is unspent. */
  readonly isDoubtful: boolean;
}

/** A chain behind the Blockfrost API. */
export class BlockfrostChain implements Chain {
  readonly #client: Client;
  readonly #authoritativeAbsence: boolean;
  #cached?: { readonly network: Network; readonly untilMs: number };

  /** Throws `Refusal` for bad options, and makes no request. */
  constructor(
    options: BlockfrostOptions,
    private readonly clock: Clock,
    log?: Log,
  ) {
    const settings = readSettings(options);
    this.#client = new Client(settings, clock, log);
    this.#authoritativeAbsence = settings.authoritativeAbsence;
  }

  async info(): Promise<ChainInfo> {
    const { name, timing } = await this.#network();
    return { network: name, slotLengthMs: timing.slotLengthMs, authoritativeAbsence: this.#authoritativeAbsence };
  }

  parameters(): Promise<ProtocolParameters> {
    return this.#client.get("/epochs/latest/parameters", PARAMETERS);
  }

  async tip(): Promise<BlockRef> {
    const { hash, height, slot } = await this.#client.get("/blocks/latest", BLOCK);
    return { hash, height, slot };
  }

  utxosAt(address: Address): Promise<readonly Utxo[]> {
    return readAddressUtxos(this.#client, address);
  }

  async utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]> {
    const outputs = new Map<string, TransactionOutput>();
    for (const txHash of new Set(refs.map((ref) => ref.txHash))) {
      for (const output of await this.#outputsOf(txHash)) outputs.set(formatOutputRef(output.utxo), output);
    }
    const wanted = [...new Set(refs.map(formatOutputRef))].flatMap((ref) => outputs.get(ref) ?? []);
    const candidates = wanted.filter(({ spender }) => !spender);
    const listed = new Set<string>();
    for (const address of new Set(candidates.filter((each) => each.isDoubtful).map(({ utxo }) => utxo.address))) {
      for (const utxo of await this.utxosAt(address)) listed.add(formatOutputRef(utxo));
    }
    return candidates.flatMap(({ utxo, isDoubtful }) =>
      !isDoubtful || listed.has(formatOutputRef(utxo)) ? [utxo] : [],
    );
  }

  async spenderOf({ txHash, outputIndex }: OutputRef): Promise<Hex | undefined> {
    const reply = await this.#client.find(`${txPath(txHash)}/utxos`, TRANSACTION_UTXOS);
    return reply?.outputs.find((output) => output.output_index === outputIndex)?.consumed_by_tx ?? undefined;
  }

  script(hash: Hex): Promise<Script | undefined> {
    return readScript(this.#client, hash);
  }

  submit(txCbor: Hex): Promise<SubmitOutcome> {
    return this.#client.submit(txCbor);
  }

  async observe(txHash: Hex): Promise<Observation> {
    const included = await this.#inclusionOf(txHash);
    if (included) return included;
    if (await this.#client.find(`/mempool/${encodeURIComponent(txHash)}`, z.object({}))) return { kind: "inMempool" };
    // It may have left the mempool for a block between the two requests, which matters once absence counts as proof.
    const justIncluded = this.#authoritativeAbsence ? await this.#inclusionOf(txHash) : undefined;
    return justIncluded ?? { kind: "absent" };
  }

  readBlocks(fromHeight: number, limit: number): Promise<readonly Block[]> {
    return readBlocks(this.#client, fromHeight, limit);
  }

  /** Runs here, because Blockfrost's evaluator trails its index and only the hosted service has one. */
  async evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation> {
    const [{ timing }, { costModels }] = await Promise.all([this.#network(), this.parameters()]);
    return evaluateScripts(txCbor, utxos, timing, costModels);
  }

  /** Fails the calls that are under way, and all later ones. */
  close(): void {
    this.#client.close();
  }

  async #network(): Promise<Network> {
    if (!this.#cached || this.clock.nowMs() >= this.#cached.untilMs) {
      this.#cached = { network: await readNetwork(this.#client), untilMs: this.clock.nowMs() + NETWORK_CACHE_MS };
    }
    return this.#cached.network;
  }

  async #inclusionOf(txHash: Hex): Promise<(Observation & { kind: "inBlock" }) | undefined> {
    const tx = await this.#client.find(txPath(txHash), TRANSACTION);
    if (!tx) return undefined;
    const block = { hash: tx.block, height: tx.block_height, slot: tx.slot };
    return { kind: "inBlock", block, valid: tx.valid_contract };
  }

  /**
   * A collateral return is listed whether or not it came to exist, and never has a spender. Older servers name no
   * spenders at all. Nor can the other outputs of a transaction whose script failed be taken to exist.
   */
  async #outputsOf(txHash: Hex): Promise<TransactionOutput[]> {
    const reply = await this.#client.find(`${txPath(txHash)}/utxos`, TRANSACTION_UTXOS);
    if (!reply) return [];
    const isValid = reply.inputs.every(({ collateral }) => !collateral) || (await this.#inclusionOf(txHash))?.valid;
    return reply.outputs.map((output) => ({
      utxo: toUtxo(txHash, output),
      spender: output.consumed_by_tx ?? undefined,
      isDoubtful: !isValid || output.collateral || output.consumed_by_tx === undefined,
    }));
  }
}

function txPath(txHash: Hex): string {
  return `/txs/${encodeURIComponent(txHash)}`;
}
