import { type Clock, sleep } from "../core/ports/clock.js";
import { DUE_NOW, type QueuedEffect } from "../core/ports/store.js";
import type { Claims } from "./claims.js";
import { callIdOf } from "./run-type.js";

/**
 * With `open`, the effect may still be open, and the store says when it is due. With `returned`, it goes back to the
 * store, for a sidecar that has a host and memory for it.
 */
export type JobEnd = "closed" | "open" | "returned" | "failed";

export interface QueueContext {
  readonly clock: Clock;
  readonly claims: Claims;
  /** How many jobs may run at once. */
  capacity(): number;
  /** Performs an effect. It never rejects. */
  perform(effect: QueuedEffect): Promise<JobEnd>;
  failed(error: unknown): void;
}

/** Effects read from the store at a time, which bounds the work of one turn of the event loop. */
const PAGE = 256;
/** The longest wait on one timer, after which the clock is read again in case it was set. */
const MAX_WAIT_MS = 10_000;
/** The pause after a failure. It is a timer and not a stored time, which a clock that is set back would prolong. */
const RETRY_MS = 1_000;
/** So many jobs may sit out that pause without taking the place of others. */
const MAX_PAUSED = 4 * PAGE;

/**
 * One queue of stored effects. Memory holds only the jobs that are running and the time at which the store is worth
 * reading again, so a backlog of any size costs one timer.
 */
export class EffectQueue {
  readonly #running = new Set<string>();
  /** Those of the running jobs whose effect has been claimed again since they began. */
  readonly #reclaimed = new Set<string>();
  /** No stored effect that is not running is due before this. */
  #nextDueMs = Number.POSITIVE_INFINITY;
  /** Those of the running jobs that have failed, and only wait. */
  #paused = 0;
  /** Those of the running jobs that are waiting for a host. */
  #aside = 0;
  #reading = false;
  #stopped = false;
  #timer?: { readonly dueMs: number; cancel(): void };

  constructor(private readonly context: QueueContext) {}

  /** Takes an effect that its commit has claimed. It skips the store if nothing is ahead of it. */
  add(effect: QueuedEffect): void {
    const nowMs = this.context.clock.nowMs();
    const isNext = effect.dueMs <= nowMs && this.#nextDueMs > nowMs && !this.#reading;
    if (isNext && this.#room() > 0) this.start(effect);
    else {
      this.context.claims.release(effect, false);
      this.expect(effect.dueMs);
    }
  }

  /** Notes that the store may hold an effect that is due at this time. */
  expect(dueMs: number): void {
    this.#nextDueMs = Math.min(this.#nextDueMs, dueMs);
    this.advance();
  }

  /** Starts what is due, as far as there is room, or waits for the next due time. */
  advance(): void {
    if (this.#stopped || this.#reading || this.#nextDueMs === Number.POSITIVE_INFINITY) return;
    if (this.#nextDueMs > this.context.clock.nowMs()) this.#wakeAt(this.#nextDueMs);
    else if (this.#room() > 0) void this.#startFromStore();
  }

  /** Starts a job whether or not there is room, unless the effect has one. */
  start(effect: QueuedEffect): void {
    const callId = callIdOf(effect.runId, effect.id);
    if (this.#stopped || this.#running.has(callId)) return;
    this.#running.add(callId);
    void this.context.perform(effect).then(async (end) => {
      if (end === "failed") await this.#pause();
      this.#running.delete(callId);
      const isClaimed = this.#reclaimed.delete(callId) || end === "returned" || end === "failed";
      if (isClaimed) this.context.claims.release(effect, end === "failed");
      // A wake that came while the job ran was passed over, so only the store knows when the effect is due now.
      if (end === "closed" && !isClaimed) this.advance();
      else this.expect(DUE_NOW);
    });
  }

  /** Lets another job take this one's place for as long as it waits. */
  async standAside<Result>(wait: Promise<Result>): Promise<Result> {
    this.#aside++;
    this.advance();
    try {
      return await wait;
    } finally {
      this.#aside--;
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#timer?.cancel();
  }

  async #pause(): Promise<void> {
    this.#paused++;
    this.advance();
    await sleep(this.context.clock, RETRY_MS);
    this.#paused--;
  }

  async #startFromStore(): Promise<void> {
    this.#reading = true;
    // What `expect` hears during the read is kept, because the read may have missed it.
    this.#nextDueMs = Number.POSITIVE_INFINITY;
    let nextDueMs = DUE_NOW;
    try {
      const claimed = await this.context.claims.take(Math.min(this.#room(), PAGE), this.#running);
      for (const effect of claimed.effects) {
        const callId = callIdOf(effect.runId, effect.id);
        if (this.#running.has(callId)) this.#reclaimed.add(callId);
        else this.start(effect);
      }
      nextDueMs = claimed.nextDueMs ?? Number.POSITIVE_INFINITY;
    } catch (error) {
      this.context.failed(error);
      await sleep(this.context.clock, RETRY_MS);
    }
    this.#reading = false;
    this.expect(nextDueMs);
  }

  #room(): number {
    return this.context.capacity() - this.#running.size + this.#aside + Math.min(this.#paused, MAX_PAUSED);
  }

  #wakeAt(dueMs: number): void {
    if (this.#timer && this.#timer.dueMs <= dueMs) return;
    this.#timer?.cancel();
    const { clock } = this.context;
    const cancel = clock.after(Math.min(dueMs - clock.nowMs(), MAX_WAIT_MS), () => {
      this.#timer = undefined;
      this.advance();
    });
    this.#timer = { dueMs, cancel };
  }
}
