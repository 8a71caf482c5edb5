import type { ChainError, SubmitOutcome } from "../core/ports/chain.js";

/** A node holds a submit for as long as its mempool is full. It takes a block to make room, so sooner is no use. */
const PAUSE_AFTER_TIMEOUT_MS = 20_000;

/** For a submit that got no verdict. Only one that was denied is known not to have been read. */
export function outcomeOfFault({ kind, message: reason, retryAfterMs }: ChainError): SubmitOutcome {
  if (kind === "denied") return { kind: "busy", reason, retryAfterMs };
  return { kind: "unknown", reason, ...(kind === "timeout" && { retryAfterMs: PAUSE_AFTER_TIMEOUT_MS }) };
}
