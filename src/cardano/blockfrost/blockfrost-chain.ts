import { z } from "zod";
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
import {
  type Chain,
  ChainError,
  type ChainInfo,
  type Evaluation,
  type Observation,
  type ResolvedUtxo,
  type Sought,
  type SubmitOutcome,
  type Traffic,
} from "../../core/ports/chain.js";
import type { ChainHistory } from "../../core/ports/chain-history.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import { priceScripts } from "../evaluator.js";
import { isOnTime } from "../slot-times.js";
import { readAddressUtxos } from "./address-utxos.js";
import { BlockReader } from "./blocks.js";
import { Client } from "./client.js";
import { askForCosts } from "./evaluate.js";
import { BlockfrostHistory } from "./history.js";
import { type Network, readNetwork } from "./network.js";
import { type BlockfrostOptions, readSettings } from "./options.js";
import { OutputReader } from "./outputs.js";
import { probe, type RouteReport } from "./probe.js";
import { BLOCK, PARAMETERS, TRANSACTION } from "./replies.js";
import { ScriptReader } from "./scripts.js";
import { submit } from "./submit.js";

/** Every tip is checked against the network's slot times, so a change of network shows much sooner than this. */
const NETWORK_CACHE_MS = 3_600_000;

/** A chain behind the Blockfrost API. */
export class BlockfrostChain implements Chain {
  readonly history: ChainHistory;
  readonly #client: Client;
  readonly #submitter: { readonly client: Client; readonly path: string };
  readonly #blocks: BlockReader;
  readonly #outputs: OutputReader;
  readonly #scripts: ScriptReader;
  readonly #authoritativeAbsence: boolean;
  #cached?: { readonly network: Network; readonly untilMs: number };

  /** Throws `Refusal` for bad options, and makes no request. */
  constructor(
    options: BlockfrostOptions,
    private readonly clock: Clock,
    log?: Log,
  ) {
    const settings = readSettings(options);
    const client = new Client(settings, clock, log);
    this.#client = client;
    this.#submitter = settings.submitUrl
      ? { client: new Client({ ...settings, url: settings.submitUrl, projectId: undefined }, clock, log), path: "" }
      : { client, path: "/tx/submit" };
    this.#blocks = new BlockReader(client);
    this.#outputs = new OutputReader(client);
    this.#scripts = new ScriptReader(client);
    this.history = new BlockfrostHistory(client, this.#blocks);
    this.#authoritativeAbsence = settings.authoritativeAbsence;
  }

  /** Asks the server which routes it has. `faultOf` tells whether they are enough. */
  probe(): Promise<RouteReport[]> {
    const { client, path } = this.#submitter;
    return probe(this.#client, this.#blocks, () => client.send(path, Buffer.alloc(0)));
  }

  /** The time on the server's clock, to the second, if its replies tell it. */
  async serverTimeMs(): Promise<number | undefined> {
    return Date.parse((await this.#client.read("/blocks/latest")).date ?? "") || undefined;
  }

  async info(): Promise<ChainInfo> {
    const { name, timing, safeZoneSlots } = await this.#network();
    return {
      network: name,
      slotLengthMs: timing.slotLengthMs,
      slotZeroMs: timing.zeroTimeMs,
      safeZoneSlots,
      authoritativeAbsence: this.#authoritativeAbsence,
    };
  }

  parameters(): Promise<ProtocolParameters> {
    return this.#client.get("/epochs/latest/parameters", PARAMETERS);
  }

  async tip(): Promise<BlockRef> {
    const header = await this.#client.get("/blocks/latest", BLOCK);
    const before = this.#cached?.network;
    if (before && !isOnTime(header, before.timing)) {
      // The caller may have asked for the network just now, and must not take this tip for one of that network's.
      // A run starts over at once, and uses up no try.
      const { name } = await this.#readNetwork();
      if (name !== before.name)
        throw new ChainError("network", `The backend has moved from ${before.name} to ${name}`, 0);
    }
    return { hash: header.hash, height: header.height, slot: header.slot };
  }

  async utxosAt(address: Address): Promise<readonly Utxo[]> {
    return this.#scripts.noteCarriers(await readAddressUtxos(this.#client, address));
  }

  async utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]> {
    return this.#scripts.noteCarriers(await this.#outputs.unspent(refs));
  }

  spenderOf(ref: OutputRef): Promise<Hex | undefined> {
    return this.#outputs.spenderOf(ref);
  }

  script(hash: Hex): Promise<Script | undefined> {
    return this.#scripts.read(hash);
  }

  submit(txCbor: Hex): Promise<SubmitOutcome> {
    return submit(this.#submitter.client, this.#submitter.path, txCbor);
  }

  async observe(txHash: Hex): Promise<Observation> {
    const included = await this.#inclusionOf(txHash);
    if (included) return included;
    if (await this.#client.findIfServed(`/mempool/${encodeURIComponent(txHash)}`, z.object({})))
      return { kind: "inMempool" };
    // It may have left the mempool for a block between the two requests, which matters once absence counts as proof.
    const justIncluded = this.#authoritativeAbsence ? await this.#inclusionOf(txHash) : undefined;
    return justIncluded ?? { kind: "absent" };
  }

  readBlocks(fromHeight: number, limit: number, sought?: Sought): Promise<readonly Block[]> {
    return this.#blocks.read(fromHeight, limit, sought);
  }

  async evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation> {
    const [{ timing }, parameters] = await Promise.all([this.#network(), this.parameters()]);
    return priceScripts(txCbor, utxos, { parameters, timing, askBackend: () => askForCosts(this.#client, txCbor) });
  }

  traffic(): Traffic {
    const { requests, fault } = this.#client.traffic;
    return { requests, fault: fault ?? this.#submitter.client.traffic.fault };
  }

  /** Fails the calls that are under way, and all later ones. */
  close(): void {
    this.#client.close();
    this.#submitter.client.close();
  }

  async #network(): Promise<Network> {
    return this.#cached && this.clock.nowMs() < this.#cached.untilMs ? this.#cached.network : this.#readNetwork();
  }

  async #readNetwork(): Promise<Network> {
    this.#cached = { network: await readNetwork(this.#client), untilMs: this.clock.nowMs() + NETWORK_CACHE_MS };
    return this.#cached.network;
  }

  async #inclusionOf(txHash: Hex): Promise<(Observation & { kind: "inBlock" }) | undefined> {
    const tx = await this.#client.find(`/txs/${encodeURIComponent(txHash)}`, TRANSACTION);
    if (!tx) return undefined;
    const block = { hash: tx.block, height: tx.block_height, slot: tx.slot };
    return { kind: "inBlock", block, valid: tx.valid_contract };
  }
}
