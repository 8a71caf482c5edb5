import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { compileTemplate, outcome } from "./outcome.js";

const page = readFileSync(new URL("../../../docs/expressions.md", import.meta.url), "utf8");
const roots = { context: parseJson(page.match(/```json\n(.*?)```/s)[1]) };

/** The cells of every table whose first column has this heading. */
function rowsUnder(heading) {
  const rows = page
    .split("\n\n")
    .filter((block) => block.startsWith(`| ${heading} |`))
    .flatMap((table) => table.trim().split("\n").slice(2));
  if (rows.length === 0) throw new Error(`The page has no table of ${heading}`);
  return rows.map((row) => row.slice(2, -2).replaceAll("`", "").split(" | "));
}

describe("the manual page on expressions", () => {
  it.each(rowsUnder("Expression"))("is right about %s", (text, result) => {
    expect(outcome(text, roots).replace(/^fails: .*/, "fails")).toBe(result);
  });

  it.each(rowsUnder("Strict expression"))("is right about %s in a strict run", (text, ordinary, strict) => {
    const results = [false, true].map((isStrict) =>
      outcome(text, { ...roots, isStrict }).replace(/^fails: .*/, "fails"),
    );
    expect(results).toEqual([ordinary, strict]);
  });

  it.each(rowsUnder("Template"))("is right about the template %s", (text, rendered) => {
    expect(compileTemplate(text).render(roots)).toBe(rendered);
  });
});
