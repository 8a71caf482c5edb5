import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileExpression } from "../../../src/workflow/expression/expression.js";
import { generateExpressions } from "../../differential/expressly/generate.js";
import { expectOutcomes, outcome } from "./outcome.js";

describe("the expression parser", () => {
  it("reads literals and names", () =>
    expectOutcomes(String.raw`
      [007, 5., .5, 1e3, 1.5E-2, true, null] → [7,5.0,0.5,1000.0,0.015,true,null]
      ['it\'s', "a\"\\"] → ["it's","a\"\\"]
      context.é变 → 1
      9223372036854775808 → fails: does not fit in 64 bits
      true ? 1 : 9223372036854775808 → 1
      {1, 2: 3} → fails: both set members and`));

  it("groups by precedence", () =>
    expectOutcomes(`
      1 + 2 * 3 - 4 - 1 → 2
      1 + 2 += 3 * 4 → "312"
      1 < 2 == 2 += 0 < 21 → true
      true or false and false → true
      false ? 1 : true ? 2 : 3 → 2
      a = b = 2; a + b → 4
      not empty context.list → true`));

  it.each([
    ["${1}", "bare"],
    ["#{1}", "bare"],
    ["1 === 1", 'found "=" (character 5)'],
    ["a ?? b", "Expected a value"],
    ["a ?: b", "Expected a value"],
    ["ns:fn()", 'found ":"'],
    ["+1", "Expected a value"],
    ["0x1F", "Expected an operator"],
    ["false && 1e", "Expected an operator"],
    ["[1,]", "Expected a value"],
    ["context.empty", "reserved word"],
    ["context.list.0", "Expected an operator"],
    ["'\\n'", "can be escaped"],
    ["'\\\"'", "can be escaped"],
    ["'open", "not closed"],
    ["1 } 2", 'found "}"'],
  ])("refuses %s", (text, reason) => {
    expect(compileExpression(text).syntaxError).toContain(reason);
    expect(outcome(text)).toContain(reason);
  });

  it("answers damaged text with a value or an evaluation error, and never another exception", () => {
    const source = fc.constantFrom(...generateExpressions(300, 7));
    const damage = fc.string({ unit: fc.constantFrom(..."()[]{}'\"\\.,:;?=->+e1x é\ud800"), maxLength: 2 });
    const property = fc.property(source, fc.nat(), fc.nat(3), damage, (text, place, cut, inserted) => {
      const at = place % text.length;
      const damaged = text.slice(0, at) + inserted + text.slice(at + cut);
      const { syntaxError } = compileExpression(damaged);
      expect(outcome(damaged)).toEqual(syntaxError ? `fails: ${syntaxError}` : expect.any(String));
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
