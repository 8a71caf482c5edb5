import { NS_PER_MS } from "../definition/duration.js";
import type { Timestamp } from "./state.js";

/** The last instant with a four-digit year. */
export const LAST_WRITABLE_MS = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

const LAST_DUE_MS = BigInt(Number.MAX_SAFE_INTEGER);

export function formatTimestamp(time: Timestamp): string {
  return typeof time === "string" ? time : new Date(time).toISOString();
}

/** Rounded down. */
export function toMs(time: Timestamp): number {
  return typeof time === "string" ? Date.parse(time) : time;
}

/** The first whole millisecond that is at least `durationNs` after `time`, so that nothing fires early. */
export function dueMs(time: Timestamp, durationNs = 0n): number {
  const finerDigits = typeof time === "string" ? (/\.\d{3}(\d+)Z/.exec(time)?.[1] ?? "") : "";
  const dueNs = BigInt(toMs(time)) * NS_PER_MS + BigInt(finerDigits.padEnd(6, "0")) + durationNs;
  if (dueNs <= 0n) return 0;
  const roundedMs = (dueNs + NS_PER_MS - 1n) / NS_PER_MS;
  return Number(roundedMs < LAST_DUE_MS ? roundedMs : LAST_DUE_MS);
}
