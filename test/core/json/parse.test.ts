import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { TextSyntaxError } from "../../../src/core/json/syntax-error.js";
import { writeJson } from "../../../src/core/json/write.js";

describe("parseJson", () => {
  it.each([
    ["42", 42n],
    ["42.0", 42],
    ["42e0", 42],
    ["-0.0", -0],
    ["9007199254740993", 9007199254740993n],
    ["-123456789012345678901234567890", -123456789012345678901234567890n],
    [String.raw`"a\"\\\n\u00e9\ud83d\ude00"`, 'a"\\\né😀'],
    [" \t\r\n[true, false, null] ", [true, false, null]],
  ])("reads %s exactly", (text, value) => {
    expect(parseJson(text)).toStrictEqual(value);
  });

  it("keeps keys in the order written, numeric ones too", () => {
    expect([...parseJson('{"b":0,"2":0,"a":0,"1":0}').keys()]).toEqual(["b", "2", "a", "1"]);
  });

  it("treats __proto__ as a key like any other", () => {
    const value = parseJson('{"__proto__":{"polluted":true}}');
    expect(value.get("__proto__")).toEqual(new Map([["polluted", true]]));
    expect(value.polluted).toBeUndefined();
  });

  it.each([
    ["", "Expected a value but the text ended (line 1, column 1)"],
    ['{"a":1,\r\n  "\\u0061":2}', 'The key "a" is repeated (line 2, column 3)'],
    ['{"a":1,}', "JSON allows no comma before a closing }. Remove it (line 1, column 8)"],
    ['{"a" 1}', 'Expected ":" but found "1"'],
    ['{"a":1', 'Expected "," or "}" but the text ended'],
    ["[1 2]", 'Expected "," or "]" but found "2"'],
    ["[1] // note", "JSON has no comments. Remove this one (line 1, column 5)"],
    ['{\n  /* note */ "a": 1}', "JSON has no comments. Remove this one (line 2, column 3)"],
    ['{"a": 1 # note\n}', "JSON has no comments"],
    ['{"a": [1]\n,\n}', "JSON allows no comma before a closing }. Remove it (line 3, column 1)"],
    ["[1] / 2", 'Expected the end of the text but found "/"'],
    ["01", 'Expected the end of the text but found "1"'],
    ["NaN", 'Expected a value but found "N"'],
    ["tru", 'Expected a value but found "t"'],
    ['["abc\\', "A string is not closed (line 1, column 2)"],
    ['"a\nb"', "A string holds a line break or another control character (line 1, column 3)"],
    ['"\\x41"', "A string holds an invalid escape"],
    ["1e999", "The number 1e999 is too large"],
  ])("refuses %j and says where", (text, message) => {
    expect(() => parseJson(text)).toThrow(message);
  });

  it("reads up to the nesting limit and no further", () => {
    const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
    expect(writeJson(parseJson(nested(100)))).toBe(nested(100));
    expect(() => parseJson(nested(101))).toThrow("deeper than the limit of 100 levels (line 1, column 101)");
    expect(() => parseJson('{"a":'.repeat(500_000))).toThrow("deeper than the limit of 100 levels");
    expect(() => parseJson(nested(3), 2)).toThrow("deeper than the limit of 2 levels");
  });

  it("reads numbers up to the length limit and no longer", () => {
    expect(parseJson("9".repeat(1000))).toBe(10n ** 1000n - 1n);
    expect(() => parseJson("9".repeat(1001))).toThrow("longer than the limit of 1000 characters");
  });

  it("agrees with JSON.parse on damaged documents, apart from its own stricter rules", () => {
    const damage = fc.record({
      text: fc.json({ maxDepth: 3 }),
      at: fc.nat(),
      removed: fc.nat(2),
      inserted: fc.string({ unit: fc.constantFrom(...'{}[]",:\\/u01.eE+- \n\t\u00a0\0tn'), maxLength: 2 }),
    });
    const outcome = (read) => {
      try {
        // Writing it again makes 0 of -0, which has no integer of its own.
        return JSON.stringify(read());
      } catch (error) {
        if (!(error instanceof SyntaxError || error instanceof TextSyntaxError)) throw error;
        fc.pre(!/is repeated|is too large/.test(error.message));
        return "refused";
      }
    };
    const agrees = fc.property(damage, ({ text, at, removed, inserted }) => {
      const cut = at % (text.length + 1);
      const damaged = text.slice(0, cut) + inserted + text.slice(cut + removed);
      const ours = outcome(() => JSON.parse(writeJson(parseJson(damaged))));
      expect(ours).toBe(outcome(() => JSON.parse(damaged)));
    });
    fc.assert(agrees, { seed: 1, numRuns: 3000 });
  });
});
