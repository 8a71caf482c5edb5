import { type Clock, sleep } from "../core/ports/clock.js";
import { DUE_NOW, type QueuedEffect } from "../core/ports/store.js";

/** With `open`, the effect may still be open, and the store says when it is due. */
export type JobEnd = "closed" | "open" | "failed";

export interface QueueContext {
  readonly clock: Clock;
  /** How many jobs may run at once. */
  capacity(): number;
  /** The queue's stored effects, soonest first. */
  read(limit: number): Promise<readonly QueuedEffect[]>;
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

/** The id of an effect's callback. It outlives the process, so that a host's answer can too. */
export function callIdOf(runId: string, effectId: string): string {
  return `${encodeURIComponent(runId)}/${effectId}`;
}

/**
 * One queue of stored effects. Memory holds only the jobs that are running and the time at which the store is worth
 * reading again, so a backlog of any size costs one timer.
 */
export class EffectQueue {
  readonly #running = new Set<string>();
  /** No stored effect that is not running is due before this. */
  #nextDueMs = Number.POSITIVE_INFINITY;
  /** Those of the running jobs that have failed, and only wait. */
  #paused = 0;
  #reading = false;
  #stopped = false;
  #timer?: { readonly dueMs: number; cancel(): void };

  constructor(private readonly context: QueueContext) {}

  /** Takes an effect that has just been stored. It skips the store if nothing is ahead of it. */
  add(effect: QueuedEffect): void {
    const nowMs = this.context.clock.nowMs();
    const isNext = effect.dueMs <= nowMs && this.#nextDueMs > nowMs && !this.#reading;
    if (isNext && this.#room() > 0) this.start(effect);
    else this.expect(effect.dueMs);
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
      // A wake that came while the job ran was passed over, so only the store knows when the effect is due now.
      if (end === "closed") this.advance();
      else this.expect(DUE_NOW);
    });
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
      const limit = this.#running.size + Math.min(this.#room(), PAGE) + 1;
      nextDueMs = this.#startDue(await this.context.read(limit), limit);
    } catch (error) {
      this.context.failed(error);
      await sleep(this.context.clock, RETRY_MS);
    }
    this.#reading = false;
    this.expect(nextDueMs);
  }

  /** Gives the time at which to read again. */
  #startDue(effects: readonly QueuedEffect[], limit: number): number {
    const nowMs = this.context.clock.nowMs();
    for (const effect of effects) {
      if (this.#running.has(callIdOf(effect.runId, effect.id))) continue;
      if (effect.dueMs > nowMs || this.#room() <= 0) return effect.dueMs;
      this.start(effect);
    }
    return effects.length < limit ? Number.POSITIVE_INFINITY : DUE_NOW;
  }

  #room(): number {
    return this.context.capacity() - this.#running.size + Math.min(this.#paused, MAX_PAUSED);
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
