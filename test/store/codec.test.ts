import { describe, expect, it } from "vitest";
import { parseJson } from "../../src/core/json/parse.js";
import { writeJson } from "../../src/core/json/write.js";
import { LIMITS } from "../../src/core/limits.js";
import { decode, encode } from "../../src/store/codec.js";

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

  it("stores a large list once too", () => {
    const context = parseJson(`{"list":["${"x".repeat(300)}",1]}`);
    const value = { context, inputs: new Map([["all", context.get("list")]]) };
    const text = encode(value);
    expect([text.match(/x{300}/g).length, decode(text)]).toStrictEqual([1, value]);
  });

  it("stores a large member once, however many objects have it", () => {
    const order = parseJson(`{"text":"${"x".repeat(300)}"}`);
    const context = new Map([
      ["a", 1n],
      ["order", order],
      ["again", order],
    ]);
    const inputs = new Map([
      ["first", order],
      ["long", "y".repeat(300)],
      ["last", order],
    ]);
    const value = { amount: 1n, context, inputs };
    const text = encode(value);
    const decoded = decode(text);
    expect([text.match(/x{300}/g).length, decoded]).toStrictEqual([1, value]);
    expect([writeJson(decoded.inputs), encode(decoded)]).toEqual([writeJson(inputs), text]);
  });

  it.each([[Number.NaN], [new Set()], [new Date(0)], [{ $json: "1" }]])(
    "refuses %o, which would come back changed",
    (value) => {
      expect(() => encode({ value })).toThrow(/Broken invariant/);
    },
  );
});
