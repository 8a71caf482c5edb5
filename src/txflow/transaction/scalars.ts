/** The scalars of a transaction. Unlike the envelope's, they may be written as text, since expressions yield text. */
import { type Hex, LOVELACE } from "../../core/chain/values.js";
import type { Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { nonBlank, oneOf, type Reader, refine, where } from "../document/reader.js";
import { show, showNonInteger } from "../document/show.js";

/**
 * YAML reads a hash that happens to have no letter as an integer, which turns back into the same text. `+1` and `TRUE`
 * would turn into other text, so they are refused.
 */
export const text: Reader<string> = (value, place) =>
  typeof value === "string" || ((typeof value === "bigint" || typeof value === "boolean") && !place.spelling)
    ? String(value)
    : place.failAsText("must be text", value);

export const nonBlankText = nonBlank(text);

export function integerOf(value: Json | undefined): bigint | undefined {
  if (typeof value === "bigint") return value;
  const isIntegerText =
    typeof value === "string" && value.length <= LIMITS.numberLength && /^\s*[+-]?\d+\s*$/.test(value);
  return isIntegerText ? BigInt(value) : undefined;
}

export const integer: Reader<bigint> = (value, place) =>
  integerOf(value) ?? place.fail("type", "must be an integer", showNonInteger(value));

export const nonNegative = where(integer, "must be 0 or more", (value) => value >= 0n);
export const positive = where(integer, "must be above 0", (value) => value > 0n);

/** For slots, indexes and counts, which are held as numbers. */
export function smallInteger(minimum: number, maximum = Number.MAX_SAFE_INTEGER): Reader<number> {
  const rule = `must be from ${minimum} to ${maximum}`;
  return refine(
    where(integer, rule, (value) => value >= minimum && value <= maximum),
    Number,
  );
}

export const flag: Reader<boolean> = (value, place) => {
  if (typeof value === "boolean") return value;
  const word = typeof value === "string" ? value.trim().toLowerCase() : undefined;
  return word === "true" || word === "false"
    ? word === "true"
    : place.fail("type", "must be true or false", show(value));
};

export function word<const T extends string>(...names: T[]): Reader<T> {
  return oneOf(names, (name) => name.trim());
}

export function wordInAnyCase<const T extends string>(...names: T[]): Reader<T> {
  return oneOf(names, (name) => name.trim().toLowerCase());
}

function hexOf(written: string): Hex | undefined {
  const digits = written.replace(/^0x/, "");
  return digits.length % 2 === 0 && !/[^0-9a-f]/i.test(digits) ? digits.toLowerCase() : undefined;
}

export const hexOrEmpty: Reader<Hex> = refine(
  text,
  (written, place) => hexOf(written) ?? place.fail("value", "must be an even number of hex digits", show(written)),
);

export const hex = nonBlank(hexOrEmpty);
export const transactionHash = where(hex, "must have 64 hex digits", (digits) => digits.length === 64);

export const unit: Reader<string> = refine(nonBlankText, (written, place) =>
  written === LOVELACE
    ? written
    : (hexOf(written) ?? place.fail("value", "must be lovelace, or a policy id and asset name in hex", show(written))),
);

export const assetName: Reader<Hex> = refine(text, (written, place) =>
  written.startsWith("0x") ? hexOrEmpty(written, place) : Buffer.from(written).toString("hex"),
);
