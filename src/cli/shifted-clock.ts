import type { Clock, MovableClock } from "../core/ports/clock.js";

interface Timer {
  readonly dueMs: number;
  readonly callback: () => void;
  cancel?(): void;
}

/** Runs at the pace of another clock, and ahead of it by as much as it has been advanced. */
export class ShiftedClock implements MovableClock {
  readonly #timers = new Set<Timer>();
  #shiftMs = 0;

  constructor(private readonly base: Clock) {}

  nowMs(): number {
    return this.base.nowMs() + this.#shiftMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer: Timer = { dueMs: this.nowMs() + delayMs, callback };
    this.#timers.add(timer);
    this.#arm(timer, delayMs);
    return () => {
      this.#timers.delete(timer);
      timer.cancel?.();
    };
  }

  advance(byMs: number): void {
    this.#shiftMs += byMs;
    for (const timer of [...this.#timers].sort((one, other) => one.dueMs - other.dueMs))
      this.#arm(timer, Math.max(0, timer.dueMs - this.nowMs()));
  }

  #arm(timer: Timer, delayMs: number): void {
    timer.cancel?.();
    timer.cancel = this.base.after(delayMs, () => {
      this.#timers.delete(timer);
      timer.callback();
    });
  }
}
