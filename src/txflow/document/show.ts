/** How diagnostics quote a document. What they quote is cut short, or one long key could fill thousands of them. */
import { formatPath, type Path } from "../../core/json/document.js";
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

export function showPath(path: Path): string {
  return formatPath(path.map((part) => (typeof part === "string" ? clip(part) : part)));
}
