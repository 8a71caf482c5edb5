import { EventEmitter } from "node:events";
import { Refusal } from "../core/errors.js";
import type { Clock } from "../core/ports/clock.js";
import { Aborter, type Signal } from "../core/signal.js";

export const SHUTTING_DOWN = new Refusal("unavailable", "SHUTTING_DOWN", "The sidecar is stopping; call again");

/** Whether the sidecar should be sent work, and the means to end the calls that would otherwise never end. */
export class Lifecycle {
  /** Aborted once the listeners take no more calls, so that the streams of calls take none either. */
  readonly closing = new Aborter();
  #isStopping = false;
  #storeWorks = true;
  #hasEndedWaits = false;
  readonly #waits = new Set<Aborter>();
  readonly #readiness = new EventEmitter().setMaxListeners(0);

  constructor(readonly clock: Clock) {}

  /** The chain has no say. An unready sidecar takes its whole pod out of service, and most work needs no chain. */
  get isReady(): boolean {
    return this.#storeWorks && !this.#isStopping;
  }

  get storeWorks(): boolean {
    return this.#storeWorks;
  }

  /** Resolves when readiness may have changed, or `signal` is aborted. */
  readinessChange(signal: Signal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this.#readiness.off("change", end);
        signal.removeEventListener("abort", end);
        resolve();
      };
      this.#readiness.on("change", end);
      signal.addEventListener("abort", end);
      if (signal.aborted) end();
    });
  }

  setStoreWorks(works: boolean): void {
    this.#storeWorks = works;
    this.#readiness.emit("change");
  }

  turnUnready(): void {
    this.#isStopping = true;
    this.#readiness.emit("change");
  }

  /** Ends every stream and waiting call, now and from now on, so that clients go elsewhere or try again. */
  endWaits(): void {
    this.#hasEndedWaits = true;
    for (const wait of this.#waits) wait.abort(SHUTTING_DOWN);
  }

  /** Opens a wait, whose signal is aborted when the caller goes, the sidecar stops or, with no reason, time is up. */
  openWait(caller: Signal, timeoutMs?: number): { readonly signal: Signal; close(): void } {
    const wait = new Aborter();
    const giveUp = (): void => wait.abort(caller.reason ?? null);
    if (this.#hasEndedWaits) wait.abort(SHUTTING_DOWN);
    if (caller.aborted) giveUp();
    caller.addEventListener("abort", giveUp);
    const cancelTimeout = timeoutMs === undefined ? undefined : this.clock.after(timeoutMs, giveUp);
    this.#waits.add(wait);
    return {
      signal: wait,
      close: () => {
        caller.removeEventListener("abort", giveUp);
        cancelTimeout?.();
        this.#waits.delete(wait);
      },
    };
  }

  /** Runs a stream that ends with `SHUTTING_DOWN` if the sidecar stops first. */
  async *stream<Item>(caller: Signal, open: (signal: Signal) => AsyncIterable<Item>): AsyncGenerator<Item> {
    const { signal, close } = this.openWait(caller);
    try {
      yield* open(signal);
      signal.throwIfAborted();
    } finally {
      close();
    }
  }
}
