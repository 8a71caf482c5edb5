import { setTimeout as delay } from "node:timers/promises";
import { Code, ConnectError } from "@connectrpc/connect";
import { errorDetail, type Sideflow } from "./client.js";

const FIRST_DELAY_MS = 50;
/** The sidecar is next door and trying is cheap, while every second of waiting holds up runs. */
const MAX_DELAY_MS = 1_000;

/**
 * Reads a stream to its end, opening it again whenever it breaks. It throws only if the sidecar refuses the call, and
 * ends quietly once `stop` is aborted or the connection is closed. The signal given to `open` lasts for that one try.
 */
export async function* reconnecting<Item>(
  sideflow: Sideflow,
  open: (signal: AbortSignal) => AsyncIterable<Item>,
  stop?: AbortSignal,
): AsyncGenerator<Item> {
  const stops = stop ? [sideflow.signal, stop] : [sideflow.signal];
  const isStopped = (): boolean => stops.some(({ aborted }) => aborted);
  let current = new AbortController();
  const abortCurrent = (): void => current.abort();
  for (const signal of stops) signal.addEventListener("abort", abortCurrent);
  try {
    for (let failures = 0; !isStopped(); failures++) {
      try {
        if (failures > 0) await delay(backoffMs(failures), undefined, { signal: current.signal });
        for await (const item of open(current.signal)) {
          failures = 0;
          yield item;
        }
        return;
      } catch (thrown) {
        if (isStopped()) return;
        const error = ConnectError.from(thrown);
        if (isRefusal(error)) throw error;
        if (failures === 0) sideflow.warn(`Waiting for the sidecar at ${sideflow.address}: ${error.rawMessage}`);
      }
      abortCurrent();
      current = new AbortController();
    }
  } finally {
    abortCurrent();
    for (const signal of stops) signal.removeEventListener("abort", abortCurrent);
  }
}

/** Jitter keeps the hosts of a restarted sidecar from all coming back at once. */
function backoffMs(failures: number): number {
  return Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), MAX_DELAY_MS) * (0.5 + Math.random() / 2);
}

/** A broken connection surfaces under many codes, even `InvalidArgument`, so the code alone does not tell. */
function isRefusal(error: ConnectError): boolean {
  if ([Code.Unauthenticated, Code.PermissionDenied, Code.Unimplemented].includes(error.code)) return true;
  const code = errorDetail(error)?.code;
  return code !== undefined && code !== "OVERLOADED" && error.code !== Code.Unavailable && error.code !== Code.Internal;
}
