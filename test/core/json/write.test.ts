import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDocument } from "../../../src/core/json/document.js";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeCanonicalJson, writeIndentedJson, writeJson } from "../../../src/core/json/write.js";

const text = fc.oneof(fc.string({ unit: "binary", maxLength: 6 }), fc.constantFrom("__proto__", "1", "\ud800"));
const { value: anyJson } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    text,
    fc.bigInt(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie("value")), { maxLength: 4 }).map((members) => new Map(members)),
  ),
}));

describe("writing JSON", () => {
  it.each(["42", "42.0", "-0.0", "1e+21", "1.5e-7", "9007199254740993", '{"b":[],"a":{},"__proto__":null}'])(
    "gives %s back unchanged",
    (written) => {
      expect(writeJson(parseJson(written))).toBe(written);
    },
  );

  it.each([
    ['{"a":[1,"é"]}', '{"a":[1,"é"]}'],
    ['{"a": 1}', '{"a":1}'],
    ["[1\n]", "[1]"],
    ['"\\u0041\\/"', '"A/"'],
    ['"\ud800"', '"\\ud800"'],
    ["1.50", "1.5"],
    ["1e2", "100.0"],
    ["-0", "0"],
  ])("writes %j as %j within a large object too, whose text is kept", (read, written) => {
    const large = `{"text":"${"x".repeat(300)}"}`;
    const around = (member) => `{"before":${large},"in":{"large":${large},"member":${member}},"after":${large}}`;
    expect(writeJson(parseJson(around(read)))).toBe(around(written));
  });

  it.each([Number.NaN, Number.POSITIVE_INFINITY])("refuses %d", (value) => {
    expect(() => writeJson([value])).toThrow("has no JSON form");
  });

  it("indents for people", () => {
    const written = writeIndentedJson(parseJson('{"a":[1,2.0],"b":{},"c":[]}'));
    expect(written).toBe('{\n  "a": [\n    1,\n    2.0\n  ],\n  "b": {},\n  "c": []\n}');
  });

  it("sorts keys at every level in the canonical form, and leaves arrays in order", () => {
    expect(writeCanonicalJson(parseJson('{"b":[2,{"z":1,"y":1.0}],"a":0}'))).toBe('{"a":0,"b":[2,{"y":1.0,"z":1}]}');
  });

  it.each([writeJson, writeIndentedJson, writeCanonicalJson])("round-trips any value through %o", (write) => {
    const roundTrips = fc.property(anyJson, (value) => {
      expect(parseJson(write(value))).toStrictEqual(value);
    });
    fc.assert(roundTrips, { seed: 1, numRuns: 300 });
  });

  it("writes text that means the same when read as YAML", () => {
    const meansTheSame = fc.property(anyJson, (value) => {
      expect(readDocument(`--- ${writeJson(value)}`).value).toStrictEqual(value);
    });
    fc.assert(meansTheSame, { seed: 1, numRuns: 300 });
  });
});
