import { KEPT_FROM_LENGTH, keepText, keptText } from "./kept-text.js";
import { isArray, isObject, type Json, type JsonArray, type JsonObject } from "./value.js";

/** Printable ASCII, less the quote and the backslash. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/** Writes compact JSON that `parseJson` reads back unchanged. */
export function writeJson(value: Json): string {
  if (typeof value === "string") return writeString(value);
  if (isObject(value)) return keptText(value) ?? writeObject(value);
  if (isArray(value)) return keptText(value) ?? writeArray(value);
  return typeof value === "number" ? writeFloat(value) : String(value);
}

function writeObject(object: JsonObject): string {
  // Adding copies nothing, where `join` would copy each large member once more.
  let members = "";
  for (const [key, member] of object) members += `${members && ","}${writeString(key)}:${writeJson(member)}`;
  const text = `{${members}}`;
  if (text.length >= KEPT_FROM_LENGTH) keepText(object, text);
  return text;
}

function writeArray(array: JsonArray): string {
  const text = `[${array.map(writeJson).join(",")}]`;
  if (text.length >= KEPT_FROM_LENGTH) keepText(array, text);
  return text;
}

export function writeString(text: string): string {
  return NEEDS_NO_ESCAPE.test(text) ? `"${text}"` : JSON.stringify(text);
}

/** Writes JSON for people, indented by two spaces. */
export function writeIndentedJson(value: Json, indent = ""): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (isObject(value)) {
    const members = [...value].map(([key, member]) => `${JSON.stringify(key)}: ${writeIndentedJson(member, inner)}`);
    return block("{", members, "}");
  }
  if (!isArray(value)) return writeJson(value);
  const items = value.map((item) => writeIndentedJson(item, inner));
  return block("[", items, "]");
}

/** Writes JSON with sorted keys, so that equal values give equal text. */
export function writeCanonicalJson(value: Json): string {
  return writeJson(sortKeys(value));
}

function sortKeys(value: Json): Json {
  // An array of plain values is returned as it is, so that the text which is kept of it can be used.
  if (isArray(value)) return value.some((item) => typeof item === "object") ? value.map(sortKeys) : value;
  if (!isObject(value)) return value;
  const members = [...value].sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(members.map(([key, member]) => [key, sortKeys(member)]));
}

function writeFloat(value: number): string {
  if (!Number.isFinite(value)) throw new RangeError(`${value} has no JSON form`);
  if (Object.is(value, -0)) return "-0.0";
  const text = String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
