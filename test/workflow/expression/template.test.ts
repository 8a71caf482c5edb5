import { describe, expect, it } from "vitest";
import { compileTemplate, ROOTS } from "./outcome.js";

describe("a template", () => {
  it.each([
    ["<b>${context.n}</b> & ${'<'}", "<b>42</b> & <"],
    ["\\${context.n} $ { } \\n", "${context.n} $ { } \\n"],
    ["${'}\\''}${{'a': 1}.a}", "}'1"],
    ["a${null}b${unknown}c${1 +}d", "abcd"],
    ["${x = 1}${x}", "1"],
    ["${f = x -> f(x); f(1)}${1}", "1"],
  ])("renders %s", (text, rendered) => {
    expect(compileTemplate(text).render(ROOTS)).toBe(rendered);
  });

  it.each(["${1", "${'}", "${{1}", "a ${}", "${ }"])("finds %s malformed", (text) => {
    expect(compileTemplate(text)).toMatchObject({ malformed: true, parts: [] });
  });

  it("lists its parts for validation", () => {
    const { malformed, parts } = compileTemplate("${1} and ${1 +}");
    expect([malformed, ...parts.map((part) => part.syntaxError !== undefined)]).toEqual([false, false, true]);
  });

  it("bounds the text and the work of all its parts together", () => {
    const roots = { context: new Map([["s", "a".repeat(3_000_000)]]) };
    expect(compileTemplate("${context.s}${context.s}").render(roots).length).toBe(3_000_000);
    expect(compileTemplate("${context.s.indexOf('a')}".repeat(100)).render(roots)).toBe("0".repeat(21));
  });
});
