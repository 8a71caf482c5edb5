import Big from "big.js";
import { LAST_WRITABLE_MS } from "../machine/time.js";
import type { Shape } from "./field-reader.js";

const ISO_INSTANT = /^((?:\d{4}|[-+]\d{6})-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d{1,9})?Z$/;

/** Text is kept as it came, since it may be finer than a millisecond. Very old instances have epoch seconds. */
export const TIMESTAMP: Shape<string> = {
  expected: 'a UTC time such as "2030-01-31T12:00:00.000Z"',
  read(value) {
    if (typeof value === "string") return isInstant(value) ? value : undefined;
    return typeof value === "bigint" || typeof value === "number" ? fromEpochSeconds(Number(value)) : undefined;
  },
};

/** `Date` rolls 30 February over into March, so the text has to survive a round trip. */
function isInstant(text: string): boolean {
  const toSeconds = ISO_INSTANT.exec(text)?.[1];
  const date = new Date(text);
  return toSeconds !== undefined && !Number.isNaN(date.getTime()) && date.toISOString().startsWith(toSeconds);
}

function fromEpochSeconds(seconds: number): string | undefined {
  if (seconds < 0 || seconds * 1000 > LAST_WRITABLE_MS) return undefined;
  // Going through the decimal digits keeps binary rounding noise out of the fraction.
  const [whole, nanoseconds] = new Big(seconds).toFixed(9).split(".");
  const fraction = `.${nanoseconds}`.replace(/\.?(000)+$/, "");
  return new Date(Number(whole) * 1000).toISOString().replace(".000", fraction);
}
