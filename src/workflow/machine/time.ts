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

const INSTANT = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(:\d\d)?(\.\d{1,9})?(?:[Zz]|([-+]\d\d)(?::?(\d\d))?)$/;

/** Reads a time such as `2030-01-31T09:00:00+01:00`, rounded up. It needs a zone, so that it does not depend on the machine. */
export function parseInstant(text: string): number | undefined {
  const [, date, time, seconds = ":00", fraction = ".", zoneHours = "+00", zoneMinutes = "00"] =
    INSTANT.exec(text.trim()) ?? [];
  if (date === undefined) return undefined;
  const local = `${date}T${time}${seconds}`;
  const wholeMs = Date.parse(`${local}${zoneHours}:${zoneMinutes}`);
  // `Date` rolls 30 February over into March, so the text has to survive a round trip.
  if (Number.isNaN(wholeMs) || !formatTimestamp(Date.parse(`${local}Z`)).startsWith(local)) return undefined;
  return dueMs(wholeMs, BigInt(fraction.slice(1).padEnd(9, "0")));
}
