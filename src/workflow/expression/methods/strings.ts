import { checkLimit, Fault } from "../fault.js";
import { SURCHARGES } from "../limits.js";
import { joinTexts } from "../text-form.js";
import { isNumeric } from "../value.js";
import { type Call, methods } from "./method.js";
import { matchesWhole, split } from "./patterns.js";

export const STRING_METHODS = methods<string>({
  length: [[0], (text) => BigInt(text.length)],
  isEmpty: [[0], (text) => text === ""],
  isBlank: [[0], (text, call) => trim(text, isWhitespace, call) === ""],
  contains: [[1], (text, call) => text.includes(sought(text, call.string(0), call))],
  startsWith: [[1, 2], startsWith],
  endsWith: [[1], (text, call) => text.endsWith(call.text(0))],
  equals: [[1], (text, call) => text === call.value(0)],
  equalsIgnoreCase: [[1], equalsIgnoreCase],
  indexOf: [[1, 2], (text, call) => BigInt(text.indexOf(textOrCharacter(text, call), call.index(1)))],
  lastIndexOf: [[1, 2], lastIndexOf],
  substring: [[1, 2], substring],
  toLowerCase: [[0], (text, call) => inOtherCase(text.toLowerCase(), call)],
  toUpperCase: [[0], (text, call) => inOtherCase(text.toUpperCase(), call)],
  trim: [[0], (text, call) => trim(text, (character) => character <= " ", call)],
  strip: [[0], (text, call) => trim(text, isWhitespace, call)],
  concat: [[1], (text, call) => joinTexts(text, call.text(0))],
  replace: [[2], replace],
  split: [[1, 2], (text, call) => split(text, call.text(0), call.index(1), call.budget)],
  matches: [[1], (text, call) => matchesWhole(text, call.text(0), call.budget)],
});

const MAX_CODE_POINT = 0x10ffff;
/** A search may compare all that is sought at every place. Up to this many characters count as one reading. */
const SOUGHT_PER_READING = 16;

function inOtherCase(text: string, call: Call): string {
  call.budget.surcharge(text.length * SURCHARGES.slowCharacter);
  checkLimit("stringLength", text.length);
  return text;
}

/** Pays for a search. */
function sought(text: string, part: string, call: Call): string {
  call.budget.scan(text.length * Math.floor(part.length / SOUGHT_PER_READING));
  return part;
}

/** Java reads a number here as a code point. */
function textOrCharacter(text: string, call: Call): string {
  if (call.value(0) === null) throw call.wrongType(0, "a string or a code point");
  if (!isNumeric(call.value(0))) return sought(text, call.text(0), call);
  const codePoint = call.index(0);
  const neverFound = `${text} `;
  return codePoint >= 0 && codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : neverFound;
}

function startsWith(text: string, call: Call): boolean {
  const offset = call.index(1);
  return offset >= 0 && offset <= text.length && text.startsWith(call.text(0), offset);
}

function lastIndexOf(text: string, call: Call): bigint {
  const part = textOrCharacter(text, call);
  const from = call.has(1) ? call.index(1) : text.length;
  return from < 0 ? -1n : BigInt(text.lastIndexOf(part, from));
}

function substring(text: string, call: Call): string {
  const start = call.index(0);
  const end = call.has(1) ? call.index(1) : text.length;
  if (start >= 0 && start <= end && end <= text.length) return text.slice(start, end);
  throw new Fault(`The range from ${start} to ${end} does not lie in a string of ${text.length} character(s)`);
}

function replace(text: string, call: Call): string {
  const part = sought(text, call.string(0), call);
  const replacement = call.string(1);
  const pieces = part === "" ? ["", ...text.split(""), ""] : text.split(part);
  call.budget.spend(pieces.length);
  const length = text.length + (pieces.length - 1) * (replacement.length - part.length);
  checkLimit("stringLength", length);
  call.budget.scan(length);
  return pieces.join(replacement);
}

function equalsIgnoreCase(text: string, call: Call): boolean {
  const other = call.text(0);
  if (text.length !== other.length) return false;
  call.budget.spend(text.length);
  call.budget.surcharge(text.length * SURCHARGES.allocation);
  return Array.from(text, foldCase).join("") === Array.from(other, foldCase).join("");
}

/** Java compares one character with one, so ß does not match SS. */
function foldCase(character: string): string {
  const upper = character.toUpperCase();
  return (upper.length === character.length ? upper : character).toLowerCase().slice(0, character.length);
}

/** Java's whitespace, which leaves out the spaces that do not break. */
function isWhitespace(character: string): boolean {
  const isSeparatorControl = character >= "\x1c" && character <= "\x1f";
  return isSeparatorControl || /[^\S\u00a0\u2007\u202f\ufeff]/.test(character);
}

function trim(text: string, isDropped: (character: string) => boolean, call: Call): string {
  let start = 0;
  let end = text.length;
  while (start < end && isDropped(text.charAt(start))) start++;
  while (start < end && isDropped(text.charAt(end - 1))) end--;
  call.budget.surcharge((text.length - (end - start)) * SURCHARGES.slowCharacter);
  return text.slice(start, end);
}
