import { setImmediate } from "node:timers/promises";

/** A clock that moves only when a test moves it. */
export class FakeClock {
  #nowMs;
  #timers = new Set();

  constructor(nowMs = Date.UTC(2030, 0, 1)) {
    this.#nowMs = nowMs;
  }

  nowMs() {
    return this.#nowMs;
  }

  after(delayMs, callback) {
    const timer = { dueMs: this.#nowMs + Math.max(0, delayMs), callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Moves time on, firing each timer at its due time. `settle` waits for the work that a timer set off. */
  async advance(byMs, settle = setImmediate) {
    const untilMs = this.#nowMs + byMs;
    await settle();
    for (let timer = this.#next(untilMs); timer; timer = this.#next(untilMs)) {
      this.#timers.delete(timer);
      this.#nowMs = Math.max(this.#nowMs, timer.dueMs);
      timer.callback();
      await settle();
    }
    this.#nowMs = untilMs;
  }

  /** Sets the time at once, as a suspended machine or an outage does. Overdue timers fire on the next `advance`. */
  jump(byMs) {
    this.#nowMs += byMs;
  }

  #next(untilMs) {
    let next = null;
    for (const timer of this.#timers) {
      if (timer.dueMs <= untilMs && (!next || timer.dueMs < next.dueMs)) next = timer;
    }
    return next;
  }
}
