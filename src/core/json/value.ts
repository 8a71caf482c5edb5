/**
 * JSON that loses nothing. An integer is a `bigint` and a float is a `number`, so `42` stays distinct from `42.0`.
 * An object is a `Map`, so keys keep their written order and `__proto__` is a key like any other.
 */
export type Json = null | boolean | string | bigint | number | JsonArray | JsonObject;
export type JsonArray = readonly Json[];
export type JsonObject = ReadonlyMap<string, Json>;

export const EMPTY_OBJECT: JsonObject = new Map();

export function isObject(value: unknown): value is JsonObject {
  return value instanceof Map;
}

export function isArray(value: unknown): value is JsonArray {
  return Array.isArray(value);
}

/** Builds an object from fixed field names, leaving out those that are `undefined`. */
export function jsonObject(fields: Readonly<Record<string, Json | undefined>>): JsonObject {
  const object = new Map<string, Json>();
  for (const key in fields) {
    const value = fields[key];
    if (value !== undefined) object.set(key, value);
  }
  return object;
}

/** Names a value's type for an error message, article included. */
export function describeType(value: Json): string {
  if (value === null) return "null";
  if (isObject(value)) return "an object";
  if (isArray(value)) return "an array";
  return typeof value === "bigint" ? "an integer" : `a ${typeof value}`;
}
