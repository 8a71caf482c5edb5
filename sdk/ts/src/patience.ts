import { Code, ConnectError } from "@connectrpc/connect";

/** Node.js fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** How long a caller waits for a call: until its signal is aborted or its time is up. */
export class Patience {
  readonly #deadlineMs?: number;

  /** A timeout of zero or less means none, as in Connect's own transports. */
  constructor(
    private readonly signal?: AbortSignal,
    timeoutMs = 0,
  ) {
    if (timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS) this.#deadlineMs = performance.now() + timeoutMs;
  }

  /** Rounded up, so it is never 0. */
  get leftMs(): number | undefined {
    return this.#deadlineMs && Math.max(1, Math.ceil(this.#deadlineMs - performance.now()));
  }

  throwIfAborted(): void {
    if (this.signal?.aborted) throw this.#cancellation();
  }

  /** Calls `giveUp` when the caller does. Gives the function that stops watching, if there is anything to watch. */
  watch(giveUp: (error: ConnectError) => void): (() => void) | undefined {
    const { signal, leftMs } = this;
    if (!signal && !leftMs) return undefined;
    const onAbort = (): void => giveUp(this.#cancellation());
    const onTimeout = (): void => giveUp(new ConnectError("the operation timed out", Code.DeadlineExceeded));
    const timer = leftMs && setTimeout(onTimeout, leftMs);
    signal?.addEventListener("abort", onAbort);
    return () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
    };
  }

  #cancellation(): ConnectError {
    return ConnectError.from(this.signal?.reason, Code.Canceled);
  }
}
