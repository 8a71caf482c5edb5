import { expect, test } from "vitest";
import { isRivalSettled, roundBetween, suspectsAt } from "../../src/ledger/rivals.js";
import { body, byHash, includedAt, nameOf, utxo } from "./bodies.js";

const asked = (bodies, tipHeight) =>
  suspectsAt(byHash(...bodies), tipHeight, tipHeight).map(({ input }) => nameOf(input));

test("a body's inputs are asked about only once a rival could have settled", () => {
  const builtAtHeight13 = body("ours", ["coin"], { fromHeight: 10, settlementDepth: 3 });
  expect([asked([builtAtHeight13], 15), asked([builtAtHeight13], 16)]).toEqual([[], ["coin"]]);
});

test.each([
  ["is in a block", { fate: includedAt(5) }],
  ["was refused, and whose run has ended", { standing: undefined }],
  ["has expired", { fate: { kind: "expired", height: 5 } }],
])("nothing is asked for a body that %s", (_, more) => {
  expect(asked([body("ours", ["coin"], more)], 100)).toEqual([]);
});

test("an abandoned body is still asked about, since it may land", () => {
  expect(asked([body("ours", ["coin"], { settlement: "ABANDONED", standing: undefined })], 100)).toEqual(["coin"]);
});

test("the change of a body is asked about only once that body is in a block", () => {
  const child = body("child", ["parent"]);
  expect(asked([body("parent", ["coin"]), child], 100)).toEqual(["coin"]);
  expect(asked([body("parent", ["coin"], { fate: includedAt(5) }), child], 100)).toEqual(["parent"]);
});

const many = (count, address) =>
  Array.from({ length: count }, (_, number) => body(`${address}-tx${number}`, [utxo(`${address}${number}`, address)]));

test("each wallet gets four questions a round at most, however many bodies it has", () => {
  expect(asked(many(500, "busy"), 100)).toHaveLength(4);
  expect(asked([...many(500, "busy"), ...many(1, "quiet")], 100)).toContain("quiet0");
});

test.each([1, 3, 4, 5, 8, 13])("each of %i inputs has its turn in as few rounds as that allows", (count) => {
  const heights = Array.from({ length: Math.ceil(count / 4) }, (_, number) => 101 + number);
  expect(new Set(heights.flatMap((height) => asked(many(count, "wallet"), height))).size).toBe(count);
});

test("there are two rounds of questions in a settlement depth, however the polls fall", () => {
  const polls = [
    [0, 14],
    [14, 15],
    [15, 29],
    [29, 50],
  ];
  expect(polls.map(([from, to]) => roundBetween(from, to, 30))).toEqual([undefined, 1, undefined, 3]);
});

test("a rival counts only at the body's settlement depth", () => {
  const ours = body("ours", ["coin"], { settlementDepth: 3 });
  expect([9, 12, 13].map((tipHeight) => isRivalSettled(ours, 10, tipHeight))).toEqual([false, false, true]);
});
