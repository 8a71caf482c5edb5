/** ISO-8601 durations of days and below, as `java.time.Duration` reads and writes them, held in nanoseconds. */
import type { Json } from "../../core/json/value.js";

export const NS_PER_MS = 1_000_000n;
const NS_PER_SECOND = 1_000_000_000n;
const NS_PER_MINUTE = 60n * NS_PER_SECOND;
const NS_PER_HOUR = 60n * NS_PER_MINUTE;
const NS_PER_DAY = 24n * NS_PER_HOUR;
const RANGE_NS = 2n ** 63n * NS_PER_SECOND;

// Twenty significant digits are out of range in any unit, so longer numbers are never converted.
const NUMBER = String.raw`([-+]?0*\d{1,19})`;
const TIME = String.raw`T(?!$)(?:${NUMBER}H)?(?:${NUMBER}M)?(?:${NUMBER}(?:[.,](\d{0,9}))?S)?`;
const DURATION = new RegExp(`^([-+]?)P(?!$)(?:${NUMBER}D)?(?:${TIME})?$`, "i");

/** Nanoseconds, or null if the value is not a duration. */
export function parseDuration(value: Json): bigint | null {
  const match = typeof value === "string" ? DURATION.exec(value) : null;
  if (!match) return null;
  const [, sign, days = "0", hours = "0", minutes = "0", seconds = "0", fraction = ""] = match;
  const sumNs =
    BigInt(days) * NS_PER_DAY +
    BigInt(hours) * NS_PER_HOUR +
    BigInt(minutes) * NS_PER_MINUTE +
    BigInt(seconds + fraction.padEnd(9, "0"));
  const totalNs = sign === "-" ? -sumNs : sumNs;
  return totalNs >= -RANGE_NS && totalNs < RANGE_NS ? totalNs : null;
}

export function parsePositiveDuration(value: Json): bigint | null {
  const durationNs = parseDuration(value);
  return durationNs !== null && durationNs > 0n ? durationNs : null;
}

/** Writes hours, minutes and seconds, each with its own sign: `PT48H`, `PT-1M-0.5S`, `PT0S`. */
export function formatDuration(durationNs: bigint): string {
  if (durationNs === 0n) return "PT0S";
  const sign = durationNs < 0n ? "-" : "";
  const sizeNs = durationNs < 0n ? -durationNs : durationNs;
  const fraction = `.${String(sizeNs % NS_PER_SECOND).padStart(9, "0")}`.replace(/\.?0*$/, "");
  const part = (amount: string, unit: string): string => (amount === "0" ? "" : sign + amount + unit);
  const hours = part(`${sizeNs / NS_PER_HOUR}`, "H");
  const minutes = part(`${(sizeNs % NS_PER_HOUR) / NS_PER_MINUTE}`, "M");
  const seconds = part(`${(sizeNs % NS_PER_MINUTE) / NS_PER_SECOND}${fraction}`, "S");
  return `PT${hours}${minutes}${seconds}`;
}
