import { evaluateScripts, type SlotTiming } from "../cardano/scalus.js";
import type {
  Address,
  Block,
  BlockRef,
  Hex,
  OutputRef,
  ProtocolParameters,
  Script,
  Utxo,
} from "../core/chain/values.js";
import { Refusal } from "../core/errors.js";
import type { Chain, ChainInfo, Evaluation, Observation, ResolvedUtxo, SubmitOutcome } from "../core/ports/chain.js";
import type { Clock } from "../core/ports/clock.js";
import { BlockLog } from "./block-log.js";
import { ChainIndex } from "./chain-index.js";
import { Faults } from "./faults.js";
import { DevnetHistory } from "./history.js";
import { Ledger } from "./ledger.js";
import { Mempool } from "./mempool.js";
import { BLOCK_LIMITS, DEVNET_PARAMETERS, SAFE_ZONE_SLOTS } from "./parameters.js";
import { type SeedOutput, Seeds, withoutScript } from "./seeds.js";
import { Truth } from "./truth.js";

export interface DevnetOptions {
  /** Slot 0 is the second in which the devnet starts. */
  readonly clock: Clock;
  /** Without it, only `makeBlocks` makes blocks. Several blocks may share a slot. */
  readonly blockIntervalMs?: number;
  /** 1,000 by default. */
  readonly slotLengthMs?: number;
  /** Two blocks' worth by default, as on a node. */
  readonly mempoolBytes?: number;
  /** Off by default. When on, `observe` does not lag with the index. */
  readonly authoritativeAbsence?: boolean;
}

/** A one-node chain in memory. Every call does its work before it returns, so a fake clock makes it deterministic. */
export class Devnet implements Chain {
  readonly faults: Faults;
  readonly seed: Seeds;
  readonly truth: Truth;
  readonly timing: SlotTiming;
  readonly blocks: BlockLog;
  /** What queries see. It may lag. */
  readonly index: ChainIndex;
  readonly history: DevnetHistory;

  readonly #tipIndex: ChainIndex;
  readonly #mempool: Mempool;
  /** The bytes of transactions that a control took away, for `bringBack`. */
  readonly #dropped = new Map<Hex, Hex>();
  #lagBlocks = 0;
  #skippedMs = 0;
  #isHeld: (txHash: Hex) => boolean = () => false;
  #cancelNextBlock?: () => void;

  constructor(private readonly options: DevnetOptions) {
    const { clock, blockIntervalMs = 1, slotLengthMs = 1_000, mempoolBytes = 2 * BLOCK_LIMITS.bytes } = options;
    for (const [name, value] of Object.entries({ blockIntervalMs, slotLengthMs, mempoolBytes }))
      checkCount(name, value, 1);
    const ledger = new Ledger();
    this.timing = { zeroTimeMs: Math.floor(clock.nowMs() / 1_000) * 1_000, zeroSlot: 0, slotLengthMs };
    this.blocks = new BlockLog(String(clock.nowMs()));
    this.index = new ChainIndex(this.blocks);
    this.#tipIndex = new ChainIndex(this.blocks);
    this.#mempool = new Mempool(ledger, this.timing, mempoolBytes);
    this.faults = new Faults(clock);
    const endOfSlotMs = (slot: number): number => this.timing.zeroTimeMs + (slot + 1) * slotLengthMs;
    this.history = new DevnetHistory(this.blocks, this.index, this.faults, endOfSlotMs);
    this.seed = new Seeds(ledger, [this.index, this.#tipIndex]);
    this.truth = new Truth(this.blocks, ledger, this.#tipIndex, this.#mempool, this.seed);
    this.resumeBlocks();
  }

  async info(): Promise<ChainInfo> {
    this.faults.check("info");
    const { authoritativeAbsence = false } = this.options;
    const { slotLengthMs, zeroTimeMs: slotZeroMs } = this.timing;
    return { network: "devnet", slotLengthMs, slotZeroMs, safeZoneSlots: SAFE_ZONE_SLOTS, authoritativeAbsence };
  }

  async parameters(): Promise<ProtocolParameters> {
    this.faults.check("parameters");
    return DEVNET_PARAMETERS;
  }

  async tip(): Promise<BlockRef> {
    this.faults.check("tip");
    return this.#refAt(this.blocks.height);
  }

  async utxosAt(address: Address): Promise<readonly Utxo[]> {
    this.faults.check("utxosAt");
    this.seed.openAccount(address);
    return this.index.unspentAt(address).map(({ utxo }) => withoutScript(utxo));
  }

  async utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]> {
    this.faults.check("utxosByRef");
    const outputs = new Set(refs.map((ref) => this.index.output(ref)));
    return [...outputs].flatMap((output) => (output && !output.spender ? [withoutScript(output.utxo)] : []));
  }

  async spenderOf(ref: OutputRef): Promise<Hex | undefined> {
    this.faults.check("spenderOf");
    return this.index.output(ref)?.spender;
  }

  async script(hash: Hex): Promise<Script | undefined> {
    this.faults.check("script");
    return this.index.script(hash);
  }

  async submit(txCbor: Hex): Promise<SubmitOutcome> {
    return this.faults.aroundSubmit(() => this.#mempool.submit(txCbor, this.slot));
  }

  async observe(txHash: Hex): Promise<Observation> {
    this.faults.check("observe");
    return this.locate(txHash);
  }

  /** What `observe` answers when no outage is in the way. */
  locate(txHash: Hex): Observation {
    const found = (this.options.authoritativeAbsence ? this.#tipIndex : this.index).transaction(txHash);
    if (found) return { kind: "inBlock", block: this.#refAt(found.height), valid: found.tx?.valid ?? true };
    this.#mempool.dropExpired(this.slot);
    return { kind: this.#mempool.get(txHash) ? "inMempool" : "absent" };
  }

  async readBlocks(fromHeight: number, limit: number): Promise<readonly Block[]> {
    this.faults.check("readBlocks");
    return this.blocks.from(Math.max(0, fromHeight), limit);
  }

  async evaluate(txCbor: Hex, utxos: readonly ResolvedUtxo[]): Promise<Evaluation> {
    this.faults.check("evaluate");
    return evaluateScripts(txCbor, utxos, this.timing, DEVNET_PARAMETERS.costModels);
  }

  /** The slot that a block made now would have. It holds still if the clock is set back. */
  get slot(): number {
    return this.#slotAt(this.#timeMs);
  }

  get #timeMs(): number {
    return Math.max(this.blocks.tipTimeMs ?? this.timing.zeroTimeMs, this.options.clock.nowMs() + this.#skippedMs);
  }

  /** Gives an address one new output. `seed.outputs` makes many, with datums and scripts. */
  fund(address: Address, lovelace: bigint, tokens?: SeedOutput["tokens"]): Utxo {
    return this.seed.outputs([{ address, lovelace, tokens }])[0] as Utxo;
  }

  /** Returns the new tip. */
  makeBlocks(count = 1): BlockRef {
    checkCount("count", count);
    for (let made = 0; made < count; made++) {
      const timeMs = this.#timeMs;
      const slot = this.#slotAt(timeMs);
      this.blocks.append(slot, this.#mempool.takeBlock(slot, this.#isHeld), timeMs);
    }
    this.#updateIndexes();
    return this.#refAt(this.blocks.height);
  }

  /** Moves the chain's time ahead of the clock. The tip shows it from the next block on. */
  advanceSlots(slots: number): void {
    checkCount("slots", slots);
    this.#skippedMs += slots * this.timing.slotLengthMs;
    this.#mempool.dropExpired(this.slot);
  }

  /** Takes blocks off the tip, and returns the hashes of their transactions. Time does not go back. */
  rollback(blocks: number, transactions: "mempool" | "drop" = "mempool"): Hex[] {
    checkCount("blocks", blocks, 0, this.blocks.height);
    const height = this.blocks.height - blocks;
    const inclusions = this.blocks.inclusionsIn(height + 1, this.blocks.height);
    for (const { undo } of inclusions.toReversed()) undo();
    this.index.rewindTo(height);
    this.#tipIndex.rewindTo(height);
    this.blocks.truncate(height);
    const undone = inclusions.map(({ tx }) => tx);
    this.#mempool.reset([...undone, ...this.#mempool.transactions]);
    const txHashes = undone.map(({ hash }) => hash);
    if (transactions === "drop") this.drop(txHashes);
    return txHashes;
  }

  /** Takes transactions out of the mempool, along with those that build on them. */
  drop(txHashes: readonly Hex[]): void {
    const [before, unwanted] = [this.#mempool.transactions, new Set(txHashes)];
    this.#mempool.reset(before.filter(({ hash }) => !unwanted.has(hash)));
    for (const { hash, cbor } of before) if (!this.#mempool.get(hash)) this.#dropped.set(hash, cbor);
  }

  /** Submits a dropped transaction again, as a peer that had kept it would. */
  bringBack(txHash: Hex): SubmitOutcome {
    const txCbor = this.#dropped.get(txHash);
    if (!txCbor)
      throw new Refusal("not-found", "DEVNET_NOT_DROPPED", `The devnet has dropped no transaction ${txHash}`);
    return this.#mempool.submit(txCbor, this.slot);
  }

  /** Keeps transactions (all, by default) in the mempool and out of blocks, until `release`. */
  hold(isHeld: (txHash: Hex) => boolean = () => true): void {
    this.#isHeld = isHeld;
  }

  release(): void {
    this.hold(() => false);
  }

  /** From now on, queries show a block only once this many follow it. `tip` and `readBlocks` do not lag. */
  lagIndex(blocks: number): void {
    checkCount("blocks", blocks);
    this.#lagBlocks = blocks;
    this.#updateIndexes();
  }

  pauseBlocks(): void {
    this.#cancelNextBlock?.();
  }

  resumeBlocks(): void {
    this.pauseBlocks();
    const { clock, blockIntervalMs } = this.options;
    if (blockIntervalMs === undefined) return;
    this.#cancelNextBlock = clock.after(blockIntervalMs, () => {
      this.makeBlocks();
      this.resumeBlocks();
    });
  }

  /** Stops the block timer, which is all that keeps a process alive. */
  close(): void {
    this.pauseBlocks();
  }

  #slotAt(timeMs: number): number {
    return Math.floor((timeMs - this.timing.zeroTimeMs) / this.timing.slotLengthMs);
  }

  #updateIndexes(): void {
    this.#tipIndex.advanceTo(this.blocks.height);
    this.index.advanceTo(this.blocks.height - this.#lagBlocks);
  }

  #refAt(height: number): BlockRef {
    const { hash, slot } = this.blocks.at(height);
    return { hash, height, slot };
  }
}

function checkCount(name: string, value: number, least = 0, most = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new Refusal("invalid", "DEVNET_INVALID_REQUEST", `${name} is ${value}, but must be a whole number ${range}`);
}
