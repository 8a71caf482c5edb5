import { setImmediate } from "node:timers/promises";
import type { Clock } from "../../src/core/ports/clock.js";

interface Timer {
  dueMs: number;
  callback?: () => void;
}

export const START_MS = Date.UTC(2030, 0, 1);

/** True time, which moves only from one timer to the next. */
export class Scheduler implements Clock {
  #nowMs = START_MS;
  /** Latest first. A run has a few dozen timers at once, too few for a heap to pay. */
  readonly #timers: Timer[] = [];
  #unfinished = 0;

  nowMs(): number {
    return this.#nowMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer: Timer = { dueMs: this.#nowMs + Math.max(0, delayMs), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ dueMs }) => dueMs > timer.dueMs) + 1, 0, timer);
    return () => {
      timer.callback = undefined;
    };
  }

  /** Moves time on as if every machine had been suspended meanwhile: each timer has as long to go as before. */
  leap(durationMs: number): void {
    this.#nowMs += durationMs;
    for (const timer of this.#timers) timer.dueMs += durationMs;
  }

  /** Fires no timer until `work` is done, which makes one instant of work that takes turns of the real event loop. */
  standStillFor<Result>(work: Promise<Result>): Promise<Result> {
    this.#unfinished++;
    return work.finally(() => this.#unfinished--);
  }

  /** Fires the next timer, and resolves when all the promises that it set off have run. Gives false if there is none. */
  async step(): Promise<boolean> {
    let timer = this.#timers.pop();
    while (timer && !timer.callback) timer = this.#timers.pop();
    if (!timer) return false;
    this.#nowMs = timer.dueMs;
    timer.callback?.();
    do await setImmediate();
    while (this.#unfinished > 0);
    return true;
  }
}
