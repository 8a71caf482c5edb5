import { expect } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeJson } from "../../../src/core/json/write.js";
import { atOnce } from "../../../src/core/pausable.js";
import { compileExpression, EvaluationError } from "../../../src/workflow/expression/expression.js";
import { compilingTemplate } from "../../../src/workflow/expression/template.js";

export const ROOTS = {
  context: parseJson(`{
    "n": 42, "f": 2.0, "s": "abc", "nothing": null, "list": [7, 8], "object": {"1": "one", "k": null}, "é变": 1,
    "big": 18446744073709551616, "__proto__": {"constructor": 5}
  }`),
};

/** The result as JSON text, or `fails: ` and the reason. */
export function outcome(text, roots = ROOTS) {
  try {
    return writeJson(compileExpression(text).evaluate(roots));
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return `fails: ${error.reason}`;
  }
}

/** Reads lines of `expression → JSON` or `expression → fails: part of the reason`, and checks each. */
export function expectOutcomes(lines, roots = ROOTS) {
  for (const line of lines.trim().split("\n")) {
    const [text, expected] = line.trim().split(" → ");
    const actual = outcome(text, roots);
    const isExpectedFailure =
      [actual, expected].every((it) => it.startsWith("fails: ")) && actual.includes(expected.slice(7));
    expect.soft(isExpectedFailure ? expected : actual, text).toBe(expected);
  }
}

export const compileTemplate = (text) => atOnce(compilingTemplate(text));
