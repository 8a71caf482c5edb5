import { isInteger, isLosslessNumber, LosslessNumber, parse, stringify } from "lossless-json";

/**
 * A number is a `number` unless that would change it: an integer past 2^53 is a `bigint`, and a whole float such as
 * `2.0` is a `LosslessNumber`.
 */
export type Json = null | boolean | string | number | bigint | LosslessNumber | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

/** Finds every number that `JSON.parse` could change: a long one, or a whole float. A match in a string only costs time. */
const DELICATE_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE]|\d+\.0+(?:[\s,\]}]|$))/;

/** Far beyond what the sidecar takes. It is here to name a cycle before the stack overflows. */
const MAX_DEPTH = 1_000;

/** Reads a `_json` field exactly. `Value` is the caller's claim, and is not checked. */
export function parseJson<Value = Json>(text: string): Value {
  return DELICATE_NUMBER.test(text) ? (parse(text, null, { parseNumber }) as Value) : JSON.parse(text);
}

/** Writes a `_json` field exactly. It throws where `JSON.stringify` would silently write `null` or `{}` instead. */
export function stringifyJson(value: unknown): string {
  const text = hasExactNumbers(value, 0) ? stringify(value) : JSON.stringify(value);
  if (text === undefined) throw new TypeError(`A value of type ${typeof value} has no JSON form`);
  return text;
}

function parseNumber(text: string): number | bigint | LosslessNumber {
  const number = Number(text);
  if (isInteger(text)) return Number.isSafeInteger(number) ? number : BigInt(text);
  return Number.isInteger(number) || !Number.isFinite(number) ? new LosslessNumber(text) : number;
}

function hasExactNumbers(value: unknown, depth: number): boolean {
  if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`${value} has no JSON form`);
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  if (isLosslessNumber(value)) return true;
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    throw new TypeError(`A ${value.constructor.name} has no JSON form; give a plain object or an array`);
  }
  if (depth > MAX_DEPTH) throw new TypeError(`The value contains itself, or has more than ${MAX_DEPTH} levels`);
  if ("toJSON" in value && typeof value.toJSON === "function") return hasExactNumbers(value.toJSON(), depth + 1);
  let found = false;
  for (const member of Object.values(value)) found = hasExactNumbers(member, depth + 1) || found;
  return found;
}
