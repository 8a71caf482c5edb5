/** Each may load megabytes, and those that begin in one turn are all in memory at once. */
const READS_PER_TURN = 16;

/** Spreads a burst of reads over turns of the event loop, so that it neither fills the heap nor holds up the runs. */
export class ReadPacer {
  readonly #waiting: (() => void)[] = [];
  #begun = 0;

  /** Gives nothing if the read may begin at once. */
  turn(): Promise<void> | undefined {
    if (this.#begun === READS_PER_TURN) return new Promise((resolve) => this.#waiting.push(resolve));
    if (this.#begun++ === 0) setImmediate(() => this.#nextTurn());
    return undefined;
  }

  #nextTurn(): void {
    const released = this.#waiting.splice(0, READS_PER_TURN);
    this.#begun = released.length;
    if (released.length > 0) setImmediate(() => this.#nextTurn());
    for (const begin of released) begin();
  }
}
