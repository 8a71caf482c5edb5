import type { query, sync } from "@utxorpc/spec";
import { ChainError } from "../../core/ports/chain.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import { toHex } from "../raw-cbor.js";
import { type BlockReader, toWire } from "./block-reader.js";
import type { Client } from "./client.js";
import { NativeBlock } from "./native.js";
import type { Wire } from "./services.js";

const KEPT_BLOCKS = 100;
/** The stream's deadline. The next question opens another, so a sidecar with nothing to follow receives no blocks. */
const STREAM_MS = 600_000;
/** A stream that has hung looks like a chain with no new block. After this long, the server is asked which it is. */
const SILENCE_MS = 60_000;

/** The chain's latest blocks, which `FollowTip` keeps up to date. While it does, reading them makes no call. */
export class BlockStream {
  /** Linked, and ending with the tip. */
  #blocks: readonly NativeBlock[] = [];
  #stream?: AbortController;
  #heardAtMs = 0;
  /** The hash of a tip that a query was answered at, and that the stream had not yet brought. */
  #awaited?: string;
  #catchingUp?: Promise<void>;
  #hasWarned = false;

  constructor(
    private readonly client: Client,
    private readonly reader: BlockReader,
    private readonly clock: Clock,
    private readonly log?: Log,
  ) {}

  /** Stands for the stream that is open, if one is. A server that restarts ends it. */
  get session(): object | undefined {
    return this.#stream;
  }

  /** Opens the stream if need be. The tip is no older than any that a query has been answered at. */
  async tip(): Promise<NativeBlock> {
    // A catch-up that is under way may have read its tip before the caller's query was answered.
    await this.#catchingUp;
    const isBehind = this.#awaited !== undefined && !this.#has(this.#awaited);
    if (!this.#stream || isBehind || this.#isSilent()) {
      this.#catchingUp ??= this.#catchUp().finally(() => (this.#catchingUp = undefined));
      await this.#catchingUp;
    }
    return this.#blocks.at(-1) as NativeBlock;
  }

  async read(fromHeight: number, limit: number): Promise<readonly NativeBlock[]> {
    if (this.#stream) {
      await this.tip();
      const { height, previousHash } = (this.#blocks[0] as NativeBlock).summary;
      const skipped = Math.max(0, fromHeight - height);
      if (fromHeight >= height || !previousHash) return this.#blocks.slice(skipped, skipped + limit);
    }
    const page = await this.reader.read(fromHeight, limit);
    const older = page.findIndex(({ summary }) => summary.hash === this.#blocks[0]?.summary.previousHash) + 1;
    this.#blocks = [...page.slice(0, older), ...this.#blocks].slice(-KEPT_BLOCKS);
    return page;
  }

  /** As many blocks as are kept, up to the tip. */
  async latest(): Promise<readonly NativeBlock[]> {
    const { height } = (await this.tip()).summary;
    return this.read(Math.max(0, height + 1 - KEPT_BLOCKS), KEPT_BLOCKS);
  }

  /** Notes the tip at which a query was answered. */
  expect(ledgerTip: Wire<query.ChainPoint> | undefined): void {
    if (!ledgerTip?.hash.length || ledgerTip.slot < (this.#blocks.at(-1)?.summary.slot ?? 0)) return;
    this.#awaited = toHex(ledgerTip.hash);
  }

  drop(): void {
    this.#stream?.abort();
    this.#stream = undefined;
  }

  async #catchUp(): Promise<void> {
    const awaited = this.#awaited;
    const tip = await this.reader.tip(this.#blocks);
    if (this.#awaited === awaited) this.#awaited = undefined;
    const { hash, previousHash } = tip.summary;
    // A stream that is speaking may be ahead of the tip that was read.
    const agrees = this.#isSilent() ? this.#blocks.at(-1)?.summary.hash === hash : this.#has(hash);
    this.#heardAtMs = this.clock.nowMs();
    if (this.#stream && agrees) return;
    this.drop();
    this.#blocks = [...this.#through(previousHash), tip].slice(-KEPT_BLOCKS);
    this.#open(tip);
  }

  #open({ summary }: NativeBlock): void {
    const controller = new AbortController();
    this.#stream = controller;
    this.client
      .call(
        "FollowTip",
        async (options) => {
          for await (const { action } of this.client.sync.followTip({ intersect: [toWire(summary)] }, options))
            if (this.#stream !== controller || !this.#follow(action)) return;
        },
        { lifeMs: STREAM_MS, controller },
      )
      .catch((error: unknown) => {
        if (controller.signal.aborted || !(error instanceof ChainError) || this.#hasWarned) return;
        this.#hasWarned = true;
        this.log?.warn("The stream of blocks broke; the tip is asked for until it is back", { reason: error.message });
      })
      .finally(() => {
        if (this.#stream === controller) this.drop();
      });
  }

  /** Tells whether the action fits the blocks that are kept. If not, following starts again from the server's tip. */
  #follow(action: Wire<sync.FollowTipResponse>["action"]): boolean {
    if (!action.case) return true;
    const block = action.case === "reset" ? undefined : new NativeBlock(action.value);
    const kept = this.#through(action.case === "reset" ? toHex(action.value.hash) : block?.summary.previousHash);
    if (kept.length === 0) return false;
    this.#blocks = kept;
    this.#heardAtMs = this.clock.nowMs();
    if (block && action.case === "apply") {
      this.#blocks = [...kept, block].slice(-KEPT_BLOCKS);
      this.#hasWarned = false;
      this.reader.note(block.summary);
      if (block.summary.hash === this.#awaited) this.#awaited = undefined;
    }
    return true;
  }

  /** The kept blocks up to the one with this hash, or none if it is not among them. */
  #through(hash: string | undefined): readonly NativeBlock[] {
    return this.#blocks.slice(0, this.#blocks.findLastIndex(({ summary }) => summary.hash === hash) + 1);
  }

  #has(hash: string): boolean {
    return this.#through(hash).length > 0;
  }

  #isSilent(): boolean {
    return this.clock.nowMs() - this.#heardAtMs >= SILENCE_MS;
  }
}
