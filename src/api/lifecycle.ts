import { EventEmitter, once } from "node:events";
import { Refusal } from "../core/errors.js";
import type { Clock } from "../core/ports/clock.js";

export const SHUTTING_DOWN = new Refusal("unavailable", "SHUTTING_DOWN", "The sidecar is stopping; call again");

/** Whether the sidecar should be sent work, and the means to end the calls that would otherwise never end. */
export class Lifecycle {
  #isStopping = false;
  #storeWorks = true;
  #hasEndedWaits = false;
  readonly #waits = new Set<AbortController>();
  readonly #readiness = new EventEmitter().setMaxListeners(0);

  constructor(private readonly clock: Clock) {}

  get isReady(): boolean {
    return this.#storeWorks && !this.#isStopping;
  }

  /** Resolves when readiness may have changed, or `signal` is aborted. */
  async readinessChange(signal: AbortSignal): Promise<void> {
    await once(this.#readiness, "change", { signal }).catch(() => {});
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
  openWait(caller: AbortSignal, timeoutMs?: number): { readonly signal: AbortSignal; close(): void } {
    const wait = new AbortController();
    const giveUp = (): void => wait.abort(caller.reason ?? null);
    if (this.#hasEndedWaits) wait.abort(SHUTTING_DOWN);
    if (caller.aborted) giveUp();
    caller.addEventListener("abort", giveUp);
    const cancelTimeout = timeoutMs === undefined ? undefined : this.clock.after(timeoutMs, giveUp);
    this.#waits.add(wait);
    return {
      signal: wait.signal,
      close: () => {
        caller.removeEventListener("abort", giveUp);
        cancelTimeout?.();
        this.#waits.delete(wait);
      },
    };
  }

  /** Runs a stream that ends with `SHUTTING_DOWN` if the sidecar stops first. */
  async *stream<Item>(caller: AbortSignal, open: (signal: AbortSignal) => AsyncIterable<Item>): AsyncGenerator<Item> {
    const { signal, close } = this.openWait(caller);
    try {
      yield* open(signal);
      signal.throwIfAborted();
    } finally {
      close();
    }
  }
}
