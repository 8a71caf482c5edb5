import type { RE2JS } from "re2js";
import { re2js } from "../../../core/libraries.js";
import type { Budget } from "../budget.js";
import { checkLimit, Fault, quote } from "../fault.js";
import { EXPRESSION_LIMITS, STEP_COSTS, SURCHARGES } from "../limits.js";
import { SplitParts } from "../value.js";
import { compilationCost } from "./pattern-cost.js";

/** One escape, quotation or character class of a pattern, or what else a refusal has to look at. */
const PIECE = /\\Q.*?(?:\\E|$)|\\[pPx]\{\w*\}|\\.|\[\^?\]?(?:\\.|[^\\\]])*|\(\?(?:<?[=!]|>|[a-zA-Z-]*)|[*+?}]\+|\{,/gs;

/** Java's forms that cannot be matched in linear time, or to which RE2 would silently give another meaning. */
const REFUSED: readonly (readonly [piece: RegExp, name: string])[] = [
  [/^\\[1-9k]/, "a backreference"],
  [/^\(\?<?[=!]/, "a lookahead or lookbehind"],
  [/^\(\?>/, "an atomic group"],
  [/^[*+?}]\+/, "a possessive quantifier"],
  [/^\[(?:\\.|[^\\])*?(?:\[|&&)/s, "a nested or intersected character class"],
  [/^(?:\[(?:\\.|[^\\])*?)?\\v/s, "the escape \\v"],
  [/^\(\?.*U/, "the flag U"],
  [/^\{,/, "a repeat with no lower bound"],
];

/** Kept per evaluation: a shared cache would make the step count depend on what ran before. */
const compiledPatterns = new WeakMap<Budget, Map<string, RE2JS>>();

export function matchesWhole(text: string, pattern: string, budget: Budget): boolean {
  return prepare(pattern, text, budget).testExact(text);
}

/** Java's `split`. A positive `limit` caps the parts, and only a limit of 0 drops the empty ones at the end. */
export function split(text: string, pattern: string, limit: number, budget: Budget): SplitParts {
  const parts = new SplitParts();
  let partStart = 0;
  for (const [start, end] of separators(text, pattern, budget)) {
    if (parts.length + 1 === limit) break;
    if (end === 0) continue;
    budget.spend(1);
    checkLimit("collectionSize", parts.push(text.slice(partStart, start)));
    partStart = end;
  }
  parts.push(text.slice(partStart));
  while (limit === 0 && partStart > 0 && parts.at(-1) === "") parts.pop();
  return parts;
}

function* separators(text: string, pattern: string, budget: Budget): Generator<[start: number, end: number]> {
  const compiled = prepare(pattern, text, budget);
  const matcher = compiled.matcher(text);
  // With open-ended repeats, each search may read on to the end before it settles on a short match.
  const readsFarAhead = /[*+]|,\}/.test(pattern);
  const size = compiled.programSize();
  while (matcher.find()) {
    budget.surcharge(SURCHARGES.patternSearch);
    const rest = text.length - matcher.end();
    budget.scan(size * (readsFarAhead ? rest : Math.min(size, rest)));
    yield [matcher.start(), matcher.end()];
  }
}

/** Compiles the pattern, and pays for the worst case of one pass over `text`. */
function prepare(pattern: string, text: string, budget: Budget): RE2JS {
  const known = compiledPatterns.get(budget) ?? new Map<string, RE2JS>();
  const compiled = known.get(pattern) ?? compile(pattern, budget);
  compiledPatterns.set(budget, known.set(pattern, compiled));
  budget.spend(Math.ceil(compiled.programSize() * text.length * STEP_COSTS.patternMatching));
  return compiled;
}

function compile(pattern: string, budget: Budget): RE2JS {
  checkLimit("patternLength", pattern.length);
  budget.spend(pattern.length * STEP_COSTS.patternCompilation);
  for (const [piece] of pattern.matchAll(PIECE)) {
    const refused = REFUSED.find(([form]) => form.test(piece));
    if (refused) throw new Fault(`The pattern ${quote(pattern)} uses ${refused[1]}, which is not supported`);
  }
  budget.surcharge(compilationCost(pattern));
  try {
    const compiled = re2js().RE2JS.compile(pattern);
    budget.spend(Math.min(compiled.programSize(), EXPRESSION_LIMITS.patternSize) * STEP_COSTS.patternCompilation);
    checkLimit("patternSize", compiled.programSize());
    return compiled;
  } catch (error) {
    if (!(error instanceof re2js().RE2JSException)) throw error;
    throw new Fault(`The pattern ${quote(pattern)} is invalid or not supported: ${error.message}`);
  }
}
