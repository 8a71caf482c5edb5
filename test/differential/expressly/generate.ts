import fc from "fast-check";
import { GRAMMAR } from "./grammar.js";

const MAX_DEPTH = 4;

/** `count` different expressions, always the same ones for one seed. */
export function generateExpressions(count, seed) {
  const expressions = new Set();
  const [choices] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed, numRuns: 1 });
  const below = (bound) => choices.next().value % bound;
  const expand = (type, depth) => {
    const { leaves, forms } = GRAMMAR[type];
    const options = !forms || (leaves && (depth <= 0 || below(5) === 0)) ? leaves : forms;
    return options[below(options.length)].replace(/«(\w+)»/g, (_, hole) => expand(hole, depth - 1));
  };
  while (expressions.size < count) expressions.add(expand("whole", 2 + below(MAX_DEPTH - 1)));
  return [...expressions];
}
