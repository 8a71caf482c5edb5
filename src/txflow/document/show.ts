/** How diagnostics quote a document. What they quote is cut short, or one long key could fill thousands of them. */
import { formatPath, type Path } from "../../core/json/document.js";
import { quoted } from "../../core/json/syntax-error.js";
import { describeType, isArray, isObject, type Json } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";

/** Enough for an address or a hash. */
const SHOWN_LENGTH = 200;

export function clip(text: string): string {
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function show(value: Json): string {
  if (isObject(value) || isArray(value)) return describeType(value);
  return writeJson(typeof value === "string" ? clip(value) : value);
}

/** Shows what stands where text is wanted, with the quoted form of a scalar. */
export function showUnquoted(value: Json, spelling?: string): string {
  if (isObject(value) || isArray(value)) return show(value);
  // An empty value is null too, and it was hardly meant as that word.
  if (value === null && spelling === undefined) return 'empty or null; if the word is meant, write "null"';
  const read = spelling === undefined ? show(value) : `${clip(spelling)}, which YAML reads as ${show(value)}`;
  return `${read}; for text, write ${quoted(spelling ?? show(value))}`;
}

/** Shows what stands where an integer is wanted. `2000000.0` looks like one, so a float is called by its name. */
export function showNonInteger(value: Json): string {
  if (typeof value !== "number") return show(value);
  return `the float ${show(value)}; write a whole number, with no decimal point or exponent`;
}

export function showPath(path: Path): string {
  return formatPath(path.map((part) => (typeof part === "string" ? clip(part) : part)));
}
