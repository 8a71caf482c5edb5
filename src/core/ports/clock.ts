import type { Signal } from "../signal.js";

export interface Clock {
  nowMs(): number;
  /** Calls back once, no sooner than `delayMs` from now. Returns a function that cancels the call. */
  after(delayMs: number, callback: () => void): () => void;
}

/** A clock that users' own tests can put forward. */
export interface MovableClock extends Clock {
  /** The timers that come due fire soon after this has returned. */
  advance(byMs: number): void;
}

/** Resolves after `delayMs`, or rejects with the signal's reason as soon as it is aborted. */
export function sleep(clock: Clock, delayMs: number, signal?: Signal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const onAbort = (): void => {
      cancel();
      reject(signal?.reason);
    };
    const cancel = clock.after(delayMs, () => {
      signal?.removeEventListener("abort", onAbort);
      resolve();
    });
    signal?.addEventListener("abort", onAbort);
  });
}
