import { printable } from "../io.js";

/** Of a longer line, such as a whole document in compact JSON, only so much is shown around the place. */
const BEFORE_CHARACTERS = 60;
const MAX_CHARACTERS = 110;

/** A line of source, with a caret under one column. Both count from 1. */
export function excerptLines(source: string, line: number, column: number): string[] {
  const from = source.length > MAX_CHARACTERS ? Math.max(column - 1 - BEFORE_CHARACTERS, 0) : 0;
  const to = from + MAX_CHARACTERS;
  const shown = (start: number, end: number): string => printable(source.slice(start, end).replaceAll("\t", " "));
  const before = (from > 0 ? "…" : "") + shown(from, column - 1);
  const after = shown(column - 1, to) + (to < source.length ? "…" : "");
  const number = String(line).padStart(5);
  return [`${number} | ${before}${after}`, `${" ".repeat(number.length)} | ${" ".repeat([...before].length)}^`];
}
