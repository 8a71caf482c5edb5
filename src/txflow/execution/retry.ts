/** Whether, and when, a call to the backend is made again. What is repeated is for the phase to say. */
import type { Patience } from "../../core/ports/chain.js";
import type { RetrySettings } from "../document/flow.js";
import type { Draft } from "./draft.js";
import type { Tries } from "./execution.js";
import type { BackendFault } from "./input.js";

/** How long to leave a host that answered "unavailable". That is no failure, so it uses up no try. */
export const HOST_PAUSE_MS = 5_000;

/** A backend that turns a run away for this long has a fault that a person must mend, such as a revoked key. */
export const LONGEST_PATIENCE_MS = 900_000;

/** The pause after the nth failure, from 1. `random` is uniform in [0, 1). */
export function retryDelayMs(retry: RetrySettings, failures: number, random: number): number {
  const { backoff, initialDelayMs, maxDelayMs, jitter } = retry;
  const growth = { fixed: 1, linear: failures, exponential: 2 ** (failures - 1) }[backoff];
  const delayMs = Math.min(initialDelayMs * growth, maxDelayMs);
  return Math.min(maxDelayMs, Math.round(delayMs * (1 - jitter + 2 * jitter * random)));
}

/** Counts one more failure, unless the backend only needs time. Gives the time of the next try, if one is left. */
export function nextTry(
  { settings: { retry }, turn }: Draft,
  tries: Tries,
  { reason: lastFault, retryAfterMs }: Patience & { readonly reason: string },
): Tries | undefined {
  if (retryAfterMs !== undefined) {
    const sinceMs = tries.turnedAway?.sinceMs ?? turn.nowMs;
    const turnedAway = { sinceMs, isTooLong: turn.nowMs - sinceMs >= LONGEST_PATIENCE_MS };
    return { failures: tries.failures, notBeforeMs: turn.nowMs + retryAfterMs, lastFault, turnedAway };
  }
  const failures = tries.failures + 1;
  if (failures >= retry.maxAttempts) return undefined;
  const notBeforeMs = turn.nowMs + retryDelayMs(retry, failures, turn.random());
  return { failures, notBeforeMs, lastFault, turnedAway: undefined };
}

/** As `nextTry`, for a fault that the request may have left out of the retry policy. */
export function nextTryAfter(
  draft: Draft,
  tries: Tries,
  { fault, message, retryAfterMs }: BackendFault,
): Tries | undefined {
  const { retryOnTimeout, retryOnNetworkError } = draft.execution.request;
  const isCovered = { timeout: retryOnTimeout, network: retryOnNetworkError, denied: false }[fault];
  return isCovered || retryAfterMs !== undefined ? nextTry(draft, tries, { reason: message, retryAfterMs }) : undefined;
}
