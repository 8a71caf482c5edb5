import { describe, expect, it } from "vitest";
import { readDocument } from "../../../src/core/json/document.js";
import { writeJson } from "../../../src/core/json/write.js";

const read = (text, options) => writeJson(readDocument(text, options).value);

describe("text that YAML would drop", () => {
  it.each([
    ["if: ", "! context.held", ""],
    ["if: ", "! context.held", " # a remark"],
    ["if: ", "!context.held && context.ok", ""],
    ["if: ", "!!context.held", ""],
    ["if: ", "!(context.a || context.b)", ""],
    ["if: { a: ", "! context.held", ", b: 1 }"],
    ["if:\n  - ", "! event.held", ""],
    ["if: ", "context.tag == 'lot #7' && context.ok", ""],
    ["if: ", 'context.tag == "a # b"', ""],
    ["if: ", "#{context.ok}", ""],
    ["note: ", "Invoice #12", ""],
    ["note: ", "Invoice #12", " # a remark"],
    ["note: { a: ", "Invoice #12", ", b: 1 }"],
    ["note:\n  - ", "#12", ""],
    ["note: ", "&Co payroll", ""],
    ["note: ", "&Co", "\nnext: 1"],
    ["note: ", "*urgent*", ""],
    ["note: { a: ", "Rent, March", ", b: 1 }"],
    ["sum: { lovelace: ", "2,500", " }"],
  ])("is refused after %j in %j, with a quoted form that keeps it", (before, meant, after) => {
    const form = JSON.stringify(meant);
    expect(() => readDocument(before + meant + after)).toThrow(`To keep the text, write ${form} (line`);
    expect(read(before + form + after)).toContain(form);
  });

  it.each([
    ["a: { b:1 }", "each key needs a colon, a space and a value"],
    ["- &a {x: 1}\n- &b {x: 2}\n- <<: *a\n  <<: *b", /The merge key << is repeated.*line 4, column 3/],
  ])("is refused in %j", (text, message) => {
    expect(() => readDocument(text)).toThrow(message);
  });

  it("is not quoted back if it may be a secret", () => {
    for (const text of ["token: !hush", "- { token: hush #1 }", '"token":\n  *hush']) {
      expect(() => readDocument(text, { secretKeys: ["token"] })).toThrow(/^(?!.*hush).*write "…"/);
    }
  });

  it("is still dropped from a stored definition", () => {
    const text = "a: ! x\nb: x #1\nc: &c x\nd: { e: x, y }\nf: +1\ng: NULL\n<<: {h: 1}\n<<: {h: 2}";
    expect(read(text, { reading: "stored" })).toBe(
      '{"a":"x","b":"x","c":"x","d":{"e":"x","y":null},"f":1,"g":null,"h":1}',
    );
  });
});

it.each([
  ["a: x # a remark", '{"a":"x"}'],
  ["a: x   #a remark", '{"a":"x"}'],
  ["a: x ## a remark\r\nb: y #\r\n", '{"a":"x","b":"y"}'],
  ["a: 5 #ada", '{"a":5}'],
  ['a: "x" #remark', '{"a":"x"}'],
  ["a: #remark\n  b: 1\n#remark", '{"a":{"b":1}}'],
  ["a: Bob's order # it's late", `{"a":"Bob's order"}`],
  ["a: x == 'y' # not 'z'", `{"a":"x == 'y'"}`],
  ["a: x#1 != y && !z", '{"a":"x#1 != y && !z"}'],
  ["a: >-\n  ! x #1", '{"a":"! x #1"}'],
  ["a: &unused { b: 1, }\nc: &used x\nd: *used", '{"a":{"b":1},"c":"x","d":"x"}'],
])("%j loses nothing but remarks, and is read", (text, expected) => {
  expect(read(text)).toBe(expected);
});
