import { expect, it } from "vitest";
import { escaped, namedValue, withPlainAmounts } from "../../src/console/data/readable.js";
import { DAY_MS, flowsBySteps, roundedUp, startOf } from "../../src/console/wallets/flows.js";

it.each([
  ["Pay 25157000 lovelace.", "Pay 25.157 ada."],
  ["(1,500,000 Lovelace)", "(1.5 ada)"],
  ["fee=170000lovelace", "fee=0.17 ada"],
  ["-5 lovelace", "-0.000005 ada"],
  ["2.5E7 lovelace", "25 ada"],
  ["2.5E7 ada, or 1.23456789E7.", "25,000,000 ada, or 12,345,678.9."],
  ["9.007199254740993E15 lovelace", "9,007,199,254.740993 ada"],
  ["1234.5 lovelace", "1,234.5 lovelace"],
  ["order 1042 25157000 lovelace", "order 1042 25.157 ada"],
])("restates %j", (text, restated) => {
  expect(withPlainAmounts(text)).toBe(restated);
});

it.each([
  "order 25157000",
  "hash 12E7 and v2.5E7",
  "1.500.000 lovelace",
  "1.500 lovelace",
  "25 157 000 lovelace",
  "25 157 000lovelace",
  "1'500'000 lovelace",
  "1,50,000 lovelace",
  "5-10 lovelace",
  "25\u202e157000 lovelace",
  "\u202e 0001 lovelace",
  "1.0E-5",
])("leaves %j as it is, since restating it could give a wrong amount", (text) => {
  expect(withPlainAmounts(text)).toBe(text);
});

it("takes a value's unit from its name", () => {
  const shown = ["lovelace", "feeLovelace", "orderId", "usdPerLovelace"].map((name) => namedValue(name, "2500000"));
  expect(shown).toEqual(["2.5 ada", "2.5 ada", "2500000", "2500000"]);
});

it("escapes what reorders or hides text, and leaves scripts and line breaks alone", () => {
  expect(escaped("a\u202eb\u2066\u200f\u200b\u0008")).toBe("a⟨U+202E⟩b⟨U+2066⟩⟨U+200F⟩⟨U+200B⟩⟨U+0008⟩");
  expect(escaped("שלום\n\tمی\u200cروم")).toBe("שלום\n\tمی\u200cروم");
});

it("sums movements by the day, with fees apart, on a round scale", () => {
  const period = { stepMs: DAY_MS, steps: 2 };
  const startMs = startOf(period, 10.5 * DAY_MS);
  const line = (day, lovelace, feeLovelace = 0n) => ({ timeMs: day * DAY_MS, lovelace, feeLovelace });
  expect(flowsBySteps([line(9, 5n), line(9.9, -3n, 1n), line(10, -2n), line(11, 7n)], period, startMs)).toEqual([
    { inLovelace: 5n, outLovelace: 3n, feeLovelace: 1n },
    { inLovelace: 7n, outLovelace: 2n, feeLovelace: 0n },
  ]);
  expect([0n, 2_000_001n, 50_000_000n].map(roundedUp)).toEqual([1_000_000n, 3_000_000n, 50_000_000n]);
});
