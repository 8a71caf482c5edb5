import { messageOf } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { CommitConflict } from "../../core/ports/store.js";
import { SCOPES } from "../../deposit/holds.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import { DEEPEST_ROLLBACK } from "../chain/follower.js";
import { Pace } from "../chain/pace.js";
import type { Context } from "../execution/context.js";
import { DepositReading } from "./reading.js";
import { watchersIn } from "./round.js";

/** The devnet's requests cost nothing. */
const SHORTEST_PAUSE_MS = { devnet: 1_000, other: 5_000 };
/** A deposit takes the whole settlement depth anyway, so a poll for every few blocks adds little to that. */
const DEPTH_SHARE = 0.2;
/** A backend that refuses our key or quota may ban a client that keeps asking. */
const DENIED_PAUSE_MS = 60_000;
/** Once no deposit waits, polls only look for a deep rollback. The pause between them grows from the first to the last. */
const IDLE_PAUSE_MS = { first: 2_000, growth: 2, last: 1_800_000 };
/** How often an idle sidecar looks in a shared store for deposits, since the sidecar that serves them may die. */
const PEER_CHECK_MS = 5_000;

/** Has the follower read for deposits, at the chain's pace. It has one timer, however many of them wait. */
export class DepositPolling {
  /** Why the last poll came to nothing, if it did. */
  fault?: string;
  readonly #reading: DepositReading;
  readonly #pace = new Pace();
  #state: "stopped" | "idle" | "busy";
  #wasWoken = false;
  #cancelTimer?: () => void;
  #idlePauseMs = IDLE_PAUSE_MS.first;
  /** What is left of that pause. It is counted down by timers, so setting the clock back cannot prolong it. */
  #idleLeftMs = 0;

  constructor(private readonly context: Context) {
    this.#reading = new DepositReading(context);
    this.#state = context.hasChain ? "idle" : "stopped";
  }

  stop(): void {
    this.#state = "stopped";
    this.#cancelTimer?.();
  }

  /** Call it at the start, and whenever a deposit begins to wait. If others wait already, their next poll serves it. */
  wake(): void {
    this.#wasWoken = true;
    if (this.#state === "idle") void this.#turn();
  }

  async #turn(): Promise<void> {
    this.#cancelTimer?.();
    this.#state = "busy";
    this.#wasWoken = false;
    const pauseMs = await this.#pollIfWanted().catch((error: unknown) => this.#pauseAfter(error));
    if ((this.#state as string) === "stopped") return;
    if (pauseMs !== undefined || this.#wasWoken) this.#turnAfter(pauseMs ?? 0);
    else this.#rest();
  }

  #turnAfter(pauseMs: number): void {
    this.#cancelTimer = this.context.runtime.ports.clock.after(pauseMs, () => void this.#turn());
  }

  #rest(): void {
    this.#state = "idle";
    const checkMs = this.context.runtime.ports.peers ? PEER_CHECK_MS : Infinity;
    const pauseMs = Math.min(this.#idleLeftMs, checkMs);
    this.#idleLeftMs -= pauseMs === Infinity ? 0 : pauseMs;
    if (pauseMs < Infinity) this.#turnAfter(pauseMs);
  }

  /** Gives the pause before the next poll, or nothing if no deposit waits. */
  async #pollIfWanted(): Promise<number | undefined> {
    if (await this.#isAnyWaiting()) {
      this.#idlePauseMs = IDLE_PAUSE_MS.first;
      const pauseMs = await this.#poll();
      this.#idleLeftMs = Math.max(pauseMs, IDLE_PAUSE_MS.first);
      return (await this.#isAnyWaiting()) ? pauseMs : undefined;
    }
    if (this.#idleLeftMs > 0) return undefined;
    const point = await this.context.runtime.ports.store.depositPoint();
    const isInReach = point && point.block.height < point.watchedHeight + DEEPEST_ROLLBACK;
    this.#idlePauseMs = Math.min(this.#idlePauseMs * IDLE_PAUSE_MS.growth, IDLE_PAUSE_MS.last);
    this.#idleLeftMs = isInReach ? this.#idlePauseMs : Infinity;
    if (isInReach) await this.#poll();
    return undefined;
  }

  /** A deposit moves from the first of these scopes to the second, so it is seen in one of them at least. */
  async #isAnyWaiting(): Promise<boolean> {
    for (const scope of [SCOPES.joining, SCOPES.watching])
      if ((await watchersIn(this.context, scope, 1)).length > 0) return true;
    return false;
  }

  async #poll(): Promise<number> {
    const { runtime, access, settings } = this.context;
    const closers = await watchersIn(this.context, SCOPES.closing);
    const view = await access.follower.poll();
    if (view.reach && !view.reach.isPartial) this.#pace.note(view.reach.tipHeight, runtime.ports.clock.nowMs());
    const hasMore = await this.#reading.readOn(view, closers);
    this.fault = undefined;
    const { network } = view.info;
    if (hasMore) return 0;

    const blocksAhead = DEPTH_SHARE * settlementDepthOn(network, settings.settlementDepth);
    return Math.max(SHORTEST_PAUSE_MS[network === "devnet" ? "devnet" : "other"], this.#pace.pauseMs(blocksAhead));
  }

  #pauseAfter(error: unknown): number {
    // Another sidecar has read the same blocks first.
    if (error instanceof CommitConflict) return SHORTEST_PAUSE_MS.devnet;
    const isChains = error instanceof ChainError;
    if (this.fault === undefined && this.#state !== "stopped")
      this.context.runtime.ports.log[isChains ? "warn" : "error"]("Deposits cannot be read", {
        error: messageOf(error),
      });
    this.fault = `the last poll failed: ${messageOf(error)}`;
    if (isChains && error.kind === "denied") return error.retryAfterMs ?? DENIED_PAUSE_MS;
    return Math.max(SHORTEST_PAUSE_MS.devnet, this.#pace.pauseMs(1));
  }
}
