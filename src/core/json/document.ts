import type { LineCounter } from "yaml";
import { yaml } from "../libraries.js";
import { LIMITS } from "../limits.js";
import { type LocatedValue, offsetOf } from "./offsets.js";
import { parseJson, parseLocatedJson } from "./parse.js";
import { withCause } from "./pasted.js";
import { nestingReason, type Position, TextSyntaxError } from "./syntax-error.js";
import { isArray, isObject, type Json } from "./value.js";
import { parseYaml } from "./yaml.js";

/** Keys and indexes from a document's root down to one of its values. */
export type Path = readonly (string | number)[];

export interface SourceDocument {
  readonly value: Json;
  /** Where the value at `path` was written or, if there is none, its nearest ancestor. Cheap after the first call. */
  locate(path: Path): Position;
}

export interface DocumentLimits {
  readonly nestingDepth: number;
  readonly yamlAliases: number;
}

/** Reads text as JSON if it starts with `{`, and otherwise as YAML. Throws `TextSyntaxError`. */
export function readDocument(source: string, limits: DocumentLimits = LIMITS): SourceDocument {
  // A carriage return alone ends a line too, which the YAML library does not know.
  const text = source.replace(/^\uFEFF/, "").replace(/\r(?!\n)/g, "\n");
  try {
    return parseDocument(text, limits);
  } catch (error) {
    throw error instanceof TextSyntaxError ? withCause(error, text) : error;
  }
}

function parseDocument(text: string, limits: DocumentLimits): SourceDocument {
  if (text.trimStart().startsWith("{")) {
    // Most documents have nothing to locate, so offsets are only noted, in a second pass, once one does.
    const locate = locator(text, () => parseLocatedJson(text, limits.nestingDepth));
    return { value: parseJson(text, limits.nestingDepth), locate };
  }
  const root = parseYaml(text, limits.nestingDepth, limits.yamlAliases);
  // Aliases can nest a value deeper than its text.
  if (isDeeperThan(root.value, limits.nestingDepth)) throw new TextSyntaxError(nestingReason(limits.nestingDepth));
  return { value: root.value, locate: locator(text, () => root) };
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
