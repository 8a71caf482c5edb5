import { LosslessNumber, parseJson, stringifyJson } from "@sideflow/sdk";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseJson as parseAsSidecar } from "../../src/core/json/parse.js";

describe("the kit's JSON", () => {
  it("gives plain numbers wherever they are exact, also beside those that are not", () => {
    expect(parseJson("[1, 2.5, 9007199254740991, 9007199254740993, 2.0, 1e3]")).toEqual([
      1,
      2.5,
      9007199254740991,
      9007199254740993n,
      new LosslessNumber("2.0"),
      new LosslessNumber("1e3"),
    ]);
  });

  it("keeps every number's value and kind, wherever it stands", () => {
    const digits = (maxLength) => fc.string({ unit: fc.constantFrom(..."00001599"), minLength: 1, maxLength });
    const optional = (part) => fc.oneof(fc.constant(""), part);
    const number = fc
      .tuple(
        fc.constantFrom("", "-"),
        digits(22).map((text) => BigInt(text)),
        optional(digits(20).map((text) => `.${text}`)),
        optional(fc.constantFrom("e0", "E2", "e-3", "e+25")),
      )
      .map((parts) => parts.join(""));
    const place = fc.constantFrom("#", " # ", "[#]", "[0,#,0]", '{"a":#}', '{"a":\n # \n}');
    fc.assert(
      fc.property(number, place, (written, template) => {
        const text = template.replace("#", written);
        expect(parseAsSidecar(stringifyJson(parseJson(text)))).toEqual(parseAsSidecar(text));
      }),
      { seed: 7, numRuns: 3_000 },
    );
  });

  it.each([
    '{"__proto__":{"admin":true}}',
    '{"__proto__":{"admin":true},"n":2.0}',
    '{"toJSON":1,"isLosslessNumber":true,"n":2.0}',
  ])("treats the keys of %s as any others", (text) => {
    expect(parseJson(text).admin).toBeUndefined();
    expect(stringifyJson(parseJson(text))).toBe(text);
  });

  it("follows toJSON", () => {
    expect(stringifyJson({ at: new Date(0), sum: { toJSON: () => 5n } })).toBe(
      '{"at":"1970-01-01T00:00:00.000Z","sum":5}',
    );
  });

  it("refuses what would silently be lost", () => {
    const cycle = {};
    cycle.self = cycle;
    expect(() => stringifyJson([1n, Number.NaN])).toThrow("NaN has no JSON form");
    expect(() => stringifyJson({ a: new Map([["k", 1]]) })).toThrow("A Map has no JSON form");
    expect(() => stringifyJson({ a: Promise.resolve(1) })).toThrow("A Promise has no JSON form");
    expect(() => stringifyJson(cycle)).toThrow("contains itself");
  });
});
