import { type Clock, sleep } from "../../core/ports/clock.js";

export interface Pace {
  readonly requestsPerSecond: number;
  readonly burst: number;
  /** The pause after a first failure. It doubles with each failure that follows a pause. */
  readonly backoffMs: number;
}

const MAX_BACKOFF_MS = 30_000;

/** A token bucket with a shared pause: when the service pushes back on one call, all of them wait. */
export class Pacer {
  #tokens: number;
  #filledAtMs: number;
  #pausedUntilMs = 0;
  #failures = 0;
  #queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly clock: Clock,
    private readonly pace: Pace,
    private readonly signal: AbortSignal,
  ) {
    this.#tokens = pace.burst;
    this.#filledAtMs = clock.nowMs();
  }

  /** Resolves when one more request may be sent. Callers are served in order. */
  turn(): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      for (let waitMs = this.#waitMs(); waitMs > 0; waitMs = this.#waitMs())
        await sleep(this.clock, waitMs, this.signal);
      this.#tokens--;
    });
    return this.#queue;
  }

  backOff(): void {
    const nowMs = this.clock.nowMs();
    // Requests that were in flight together fail together, and count as one.
    if (nowMs < this.#pausedUntilMs) return;
    this.#pausedUntilMs = nowMs + Math.min(MAX_BACKOFF_MS, this.pace.backoffMs * 2 ** Math.min(this.#failures++, 30));
  }

  /** The service says that its own bucket is empty, as when another client shares our address. */
  emptyBucket(): void {
    this.#tokens = 0;
    this.#filledAtMs = this.clock.nowMs();
  }

  succeeded(): void {
    this.#failures = 0;
  }

  #waitMs(): number {
    const { requestsPerSecond, burst } = this.pace;
    const nowMs = this.clock.nowMs();
    this.#tokens = Math.min(burst, this.#tokens + (Math.max(0, nowMs - this.#filledAtMs) * requestsPerSecond) / 1_000);
    // A clock that has been set back must not bring back a pause that is over.
    if (nowMs < this.#filledAtMs) this.#pausedUntilMs -= this.#filledAtMs - nowMs;
    this.#filledAtMs = nowMs;
    return Math.max(this.#pausedUntilMs - nowMs, Math.ceil(((1 - this.#tokens) * 1_000) / requestsPerSecond));
  }
}
