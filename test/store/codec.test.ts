import { describe, expect, it } from "vitest";
import { parseJson } from "../../src/core/json/parse.js";
import { LIMITS } from "../../src/core/limits.js";
import { decode, encode } from "../../src/store/codec.js";
import { SHORT_NAMES } from "../../src/store/short-names.js";

const nested = (depth) => (depth === 0 ? 1n : new Map([["in", nested(depth - 1)]]));

describe("the codec", () => {
  it.each([
    ["plain values", { text: "é\0\ud800", flag: false, none: null, list: [1, 1.5, -0, 1e21, [{}]] }],
    ["integers and floats", { amount: 9007199254740993n, data: parseJson('{"i":2,"f":2.0,"z":-0.0}') }],
    ["keys that mean something to JavaScript or to the codec", parseJson('{"__proto__":{"$json":"1"},"$json":"2"}')],
    ["a number longer than input may be", { big: 10n ** BigInt(2 * LIMITS.numberLength) }],
    ["data deeper than input may be", nested(LIMITS.nestingDepth + 10)],
  ])("gives back %s", (_, value) => {
    expect(decode(encode(value))).toStrictEqual(value);
  });

  it("keeps the order of an object's keys, and drops undefined fields", () => {
    const { data, ...rest } = decode(encode({ data: parseJson('{"b":1,"2":1,"1":1}'), absent: undefined }));
    expect([[...data.keys()], rest]).toStrictEqual([["b", "2", "1"], {}]);
  });

  it("reads fields that were stored under their full names", () => {
    const entry = { nodeId: "a", output: parseJson('{"n":1}') };
    expect([encode(entry), decode('{"nodeId":"a","output":{"$json":1}}\n{"n":1}')]).toStrictEqual([
      '{"N":"a","O":{"$":1}}\n{"n":1}',
      entry,
    ]);
  });

  it("gives no two fields the same short name", () => {
    expect(new Set(Object.values(SHORT_NAMES)).size).toBe(Object.keys(SHORT_NAMES).length);
  });

  it.each([[Number.NaN], [new Set()], [new Date(0)], [{ $json: "1" }], [{ $: 1 }], [{ N: "a" }]])(
    "refuses %o, which would come back changed",
    (value) => {
      expect(() => encode({ value })).toThrow(/Broken invariant/);
    },
  );
});
