import type { LineCounter } from "yaml";
import { yaml } from "../libraries.js";
import { LIMITS } from "../limits.js";
import { atOnce, type Pausable } from "../pausable.js";
import { type LocatedValue, offsetOf, spellingOf } from "./offsets.js";
import { parseJson, parseLocatedJson } from "./parse.js";
import { withCause } from "./pasted.js";
import { JSON_COMMENT_REASON, nestingReason, type Position, positionAt, TextSyntaxError } from "./syntax-error.js";
import { isArray, isObject, type Json } from "./value.js";
import { parseYaml, type YamlOptions } from "./yaml.js";

/** Keys and indexes from a document's root down to one of its values. */
export type Path = readonly (string | number)[];

export interface SourceDocument {
  readonly value: Json;
  /** Where the value at `path` was written or, if there is none, its nearest ancestor. Cheap after the first call. */
  locate(path: Path): Position;
  /** How the scalar at `path` was written, if its value does not tell: `TRUE` for true, `+1` for 1, `1.50` for 1.5. */
  spellingAt(path: Path): string | undefined;
}

export interface DocumentOptions
  extends Partial<Pick<YamlOptions, "nestingDepth" | "yamlAliases" | "secretKeys" | "lexemesPerPiece">> {
  /** Every reading gives the same values. They differ only in what they refuse. */
  readonly reading?: keyof typeof READINGS;
}

/** A comment above JSON hides its `{`, and YAML would take the comment for a value. */
const COMMENTED_JSON = /^\s*\/[/*]/;

const READINGS = {
  /** Refuses text that YAML drops, and scalars that lose a part of their spelling, such as the phone number `+3161234`. */
  strict: { refusesDroppedText: true, refusedSpellings: /^(?:\+\d+|-0|Null|NULL)$/ },
  /** For a caller that knows which of its fields are text, and asks `spellingAt` about those. */
  typed: { refusesDroppedText: true, refusedSpellings: /^(?:Null|NULL)$/ },
  /** For a stored definition. It was accepted once, and its runs must go on whatever is refused since. */
  stored: { refusesDroppedText: false },
} as const;

/** Reads text as JSON if it starts with `{`, and otherwise as YAML. Throws `TextSyntaxError`. */
export function readDocument(source: string, options: DocumentOptions = {}): SourceDocument {
  return atOnce(readingDocument(source, options));
}

export function* readingDocument(source: string, options: DocumentOptions = {}): Pausable<SourceDocument> {
  // A carriage return alone ends a line too, which the YAML library does not know.
  const text = source.replace(/^\uFEFF/, "").replace(/\r(?!\n)/g, "\n");
  try {
    return yield* parseDocument(text, options);
  } catch (error) {
    throw error instanceof TextSyntaxError ? withCause(error, text) : error;
  }
}

function* parseDocument(text: string, options: DocumentOptions): Pausable<SourceDocument> {
  const { nestingDepth = LIMITS.nestingDepth, yamlAliases = LIMITS.yamlAliases } = options;
  const { reading = "strict", secretKeys = [], lexemesPerPiece } = options;
  if (text.trimStart().startsWith("{")) {
    // Most documents have nothing to locate, so offsets are only noted, in a second pass, once one does.
    const locate = locator(text, () => parseLocatedJson(text, nestingDepth));
    const value = parseJson(text, nestingDepth);
    yield;
    return { value, locate, spellingAt: () => undefined };
  }
  if (reading !== "stored" && COMMENTED_JSON.test(text)) {
    throw new TextSyntaxError(JSON_COMMENT_REASON, positionAt(text, text.search(/\S/)));
  }
  const root = yield* parseYaml(text, { nestingDepth, yamlAliases, secretKeys, lexemesPerPiece, ...READINGS[reading] });
  const { value, spellings } = root;
  // Aliases can nest a value deeper than its text.
  if (isDeeperThan(value, nestingDepth)) throw new TextSyntaxError(nestingReason(nestingDepth));
  return {
    value,
    locate: locator(text, () => root),
    spellingAt: (path) => (reading === "stored" ? undefined : spellingOf(value, spellings, path)),
  };
}

/** Writes a path the way diagnostics show it: `$.spec.steps[2].id`. */
export function formatPath(path: Path): string {
  return `$${path.map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`)).join("")}`;
}

export function isDeeperThan(value: Json, levels: number): boolean {
  if (!isObject(value) && !isArray(value)) return false;
  return levels === 0 || [...value.values()].some((member) => isDeeperThan(member, levels - 1));
}

function locator(text: string, readRoot: () => LocatedValue): SourceDocument["locate"] {
  let root: LocatedValue | undefined;
  let lines: LineCounter | undefined;
  return (path) => {
    root ??= readRoot();
    lines ??= indexLines(text);
    const { line, col } = lines.linePos(offsetOf(root, path));
    return { line, column: col };
  };
}

function indexLines(text: string): LineCounter {
  const lines = new (yaml().LineCounter)();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return lines;
}
