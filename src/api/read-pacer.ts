import type { Signal } from "../core/signal.js";

/** Each may load megabytes, and those that begin in one turn are all in memory at once. */
const READS_PER_TURN = 16;

/** Spreads a burst of reads over turns of the event loop, so that it neither fills the heap nor holds up the runs. */
export class ReadPacer {
  readonly #waiting = new Set<() => void>();
  #begun = 0;

  /** Gives nothing if the read may begin at once. */
  turn(signal: Signal): Promise<void> | undefined {
    if (this.#begun === READS_PER_TURN) return this.#wait(signal);
    if (this.#begun++ === 0) setImmediate(() => this.#nextTurn());
    return undefined;
  }

  /** A read whose caller has gone holds no place at the gate, so nothing would bound the line if it stayed in it. */
  #wait(signal: Signal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.#waiting.add(resolve);
      signal.addEventListener("abort", () => this.#waiting.delete(resolve) && reject(signal.reason));
    });
  }

  #nextTurn(): void {
    this.#begun = 0;
    for (const begin of this.#waiting) {
      this.#waiting.delete(begin);
      begin();
      if (++this.#begun === READS_PER_TURN) break;
    }
    if (this.#begun > 0) setImmediate(() => this.#nextTurn());
  }
}
