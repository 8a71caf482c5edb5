/** RE2 can take seconds to compile a short pattern, and cannot be interrupted. So its work is estimated and paid first. */
import { STEP_COSTS, SURCHARGES } from "../limits.js";

/** A counted repeat, a quotation, an escape, a class or any one character. */
const PART = /\{(\d+)(?:,(\d*))?\}|\\Q(.*?)(?:\\E|$)|\\[pPx]\{\w*\}|\\.|\[\^?\]?(?:\\.|[^\\\]])*\]|./gs;
/** The upper end of a range in a class. */
const RANGE_END = /-(?:\\x\{([0-9a-fA-F]{1,6})\}|(.))/gsu;
/** RE2 refuses more before it does any work, also as the product of nested repeats. */
const MAX_REPEAT = 1_000;
/** No later character has another case. */
const LAST_CASED_CODE_POINT = 0x1e943;

/** In steps. */
export function compilationCost(pattern: string): number {
  const unicodeClasses = pattern.match(/\\[pP]/g)?.length ?? 0;
  return (
    Math.min(expandedSize(pattern), MAX_REPEAT * pattern.length) * STEP_COSTS.patternCompilation +
    unicodeClasses * SURCHARGES.unicodeClass +
    foldedCharacters(pattern) * SURCHARGES.slowCharacter
  );
}

/** About as many instructions as the pattern has once its repeats are written out. */
function expandedSize(pattern: string): number {
  const beforeGroups: number[] = [];
  let total = 0;
  let last = 0;
  for (const [part, least, most, quoted] of pattern.matchAll(PART)) {
    if (least !== undefined) {
      const times = Number(most || least);
      if (times > 1 && times <= MAX_REPEAT) [total, last] = [total + last * (times - 1), last * times];
    } else if (part === "(") beforeGroups.push(total);
    else if (part === ")") last = total - (beforeGroups.pop() ?? 0);
    else [total, last] = [total + (quoted?.length ?? 1), 1];
  }
  return total;
}

/** Where case is ignored, RE2 looks at every character of every range. */
function foldedCharacters(pattern: string): number {
  if (!/\(\?[a-zA-Z]*i/.test(pattern)) return 0;
  let count = 0;
  for (const [, hex, character] of pattern.matchAll(RANGE_END)) {
    count += Math.min(hex ? Number.parseInt(hex, 16) : (character?.codePointAt(0) ?? 0), LAST_CASED_CODE_POINT);
  }
  return count;
}
