import { describeType } from "../../core/json/value.js";
import { Decimal } from "./decimal.js";

/** Every `Json` is a `Value`, so host data is read in place. No value changes once it is built, except a stream. */
export type Value = Key | Numeric | ValueArray | ValueObject | ValueSet | Lambda | Stream | Optional;

/** An integer is a `bigint` and a float is a `number`. */
export type Numeric = bigint | number | BigInteger | Decimal;
export type ValueArray = readonly Value[];
export type ValueObject = ReadonlyMap<Key, Value>;
/** Only a literal such as `{1: 'a'}` has keys that are not strings. */
export type Key = null | boolean | string | bigint | number;

/** A result of arithmetic on a big integer. It stays big, and so never wraps, even when it would fit in 64 bits. */
export class BigInteger {
  constructor(readonly integer: bigint) {}
}

export class ValueSet {
  /** @param members Each member under its fingerprint, in the order first seen. */
  constructor(readonly members: ReadonlyMap<string, Value>) {}
}

/** What `split` gives. It is an array, and has the `length` property that Java's native arrays have. */
export class SplitParts extends Array<string> {}

export class Lambda {
  constructor(readonly call: (args: ValueArray) => Value) {}
}

export class Stream {
  /** @param next Uses up one item, and gives `undefined` when there are no more. */
  constructor(readonly next: () => Value | undefined) {}
}

export class Optional {
  /** @param content Null if the optional is empty. */
  constructor(readonly content: Value) {}
}

export function isValueArray(value: Value): value is ValueArray {
  return Array.isArray(value);
}

export function isValueObject(value: Value): value is ValueObject {
  return value instanceof Map;
}

export function isKey(value: Value): value is Key {
  return value === null || typeof value !== "object";
}

export function isNumeric(value: Value): value is Numeric {
  return (
    typeof value === "bigint" || typeof value === "number" || value instanceof BigInteger || value instanceof Decimal
  );
}

export const MIN_INTEGER = -(2n ** 63n);
export const MAX_INTEGER = 2n ** 63n - 1n;

export function isBig(value: Value): boolean {
  return typeof value === "bigint" ? value < MIN_INTEGER || value > MAX_INTEGER : value instanceof BigInteger;
}

/** Names a value's type for an error message, article included. */
export function describe(value: Value): string {
  if (typeof value === "number") return "a float";
  if (isKey(value)) return describeType(value);
  if (isValueArray(value)) return "an array";
  if (value instanceof BigInteger) return "an integer";
  if (value instanceof Decimal) return "a decimal";
  if (value instanceof ValueSet) return "a set";
  if (value instanceof Lambda) return "a lambda";
  if (value instanceof Stream) return "a stream";
  return value instanceof Optional ? "an optional" : "an object";
}
