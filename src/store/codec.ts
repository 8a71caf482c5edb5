/** Stores heads, history entries and events as JSON. What plain JSON would alter is kept as exact text under one tag. */
import { invariant } from "../core/errors.js";
import { parseJson } from "../core/json/parse.js";
import { isObject, type Json, type JsonObject } from "../core/json/value.js";
import { writeJson } from "../core/json/write.js";

const EXACT = "$json";

/** A context is written again by each step that leaves it alone, and objects never change. */
const encodedObjects = new WeakMap<JsonObject, string>();

export function encode(value: unknown): string {
  switch (typeof value) {
    case "string":
    case "boolean":
      return JSON.stringify(value);
    case "undefined":
      return "null";
    case "bigint":
      return exact(value);
    case "number":
      invariant(Number.isFinite(value), `${value} cannot be stored`);
      return Object.is(value, -0) ? "-0.0" : String(value);
    default:
      if (value === null) return "null";
      if (Array.isArray(value)) return `[${value.map(encode).join(",")}]`;
      return isObject(value) ? encodeExactObject(value) : encodeFields(value as Record<string, unknown>);
  }
}

export function decode(text: string): unknown {
  return revive(JSON.parse(text));
}

/** Limits are for input. What was stored must always open. */
export function decodeExact(text: string): Json {
  return parseJson(text, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
}

function exact(value: Json): string {
  return `{"${EXACT}":${JSON.stringify(writeJson(value))}}`;
}

function encodeExactObject(object: JsonObject): string {
  let text = encodedObjects.get(object);
  if (text === undefined) {
    text = exact(object);
    encodedObjects.set(object, text);
  }
  return text;
}

function encodeFields(fields: Record<string, unknown>): string {
  const isPlain = Object.getPrototypeOf(fields) === Object.prototype && !(EXACT in fields);
  invariant(isPlain, "only plain objects with fixed keys can be stored");
  let members = "";
  for (const key in fields) {
    if (fields[key] !== undefined) members += `${members && ","}${JSON.stringify(key)}:${encode(fields[key])}`;
  }
  return `{${members}}`;
}

function revive(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  const text = fields[EXACT];
  if (typeof text === "string") return decodeExact(text);
  for (const key in fields) fields[key] = revive(fields[key]);
  return fields;
}
