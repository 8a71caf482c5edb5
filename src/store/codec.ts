/**
 * Stores heads, history entries and events as lines of JSON. The first line is the value. Whatever plain JSON would
 * alter stands on a later line as exact text, and the first line gives that line's number.
 */
import { invariant } from "../core/errors.js";
import { parseJson } from "../core/json/parse.js";
import { isObject, type Json } from "../core/json/value.js";
import { writeJson } from "../core/json/write.js";
import { withoutRepeats, withRepeats } from "./repeats.js";

const LINE = "$json";

export function encode(value: unknown): string {
  const lines: Json[] = [];
  let text = JSON.stringify(outline(value, lines) ?? null);
  for (const exact of withoutRepeats(lines)) text += `\n${writeJson(exact)}`;
  return text;
}

export function decode(text: string): unknown {
  if (!text.includes("\n")) return JSON.parse(text);
  const [first = "", ...rest] = text.split("\n");
  return fillIn(JSON.parse(first), withRepeats(rest.map(decodeExact)));
}

/** Limits are for input. What was stored must always open. */
export function decodeExact(text: string): Json {
  return parseJson(text, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
}

/** Copies only what leads to an exact value. */
function outline(value: unknown, lines: Json[]): unknown {
  if (typeof value === "number") {
    invariant(Number.isFinite(value), "only finite numbers can be stored");
    return Object.is(value, -0) ? reference(value, lines) : value;
  }
  if (typeof value === "bigint") return reference(value, lines);
  if (typeof value !== "object" || value === null) return value;
  if (isObject(value)) return reference(value, lines);
  if (Array.isArray(value)) return value.map((item) => outline(item, lines));
  const isPlain = Object.getPrototypeOf(value) === Object.prototype && !(LINE in value);
  invariant(isPlain, "only plain objects with fixed keys can be stored");
  let fields = value as Record<string, unknown>;
  for (const key in value) {
    const field = (value as typeof fields)[key];
    const outlined = outline(field, lines);
    if (outlined === field) continue;
    if (fields === value) fields = { ...value };
    fields[key] = outlined;
  }
  return fields;
}

function reference(exact: Json, lines: Json[]): object {
  // An action's inputs come twice running: in its history entry, and in its attempt.
  return { [LINE]: lines.at(-1) === exact ? lines.length : lines.push(exact) };
}

function fillIn(value: unknown, exact: readonly Json[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  const line = fields[LINE];
  if (typeof line === "number") return exact[line - 1];
  for (const key in fields) fields[key] = fillIn(fields[key], exact);
  return fields;
}
