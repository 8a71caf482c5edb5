import { describe, expect, test } from "vitest";
import { isContradicted, sightingOf } from "../../src/ledger/sighting.js";
import { blockAt, body, includedAt } from "./bodies.js";

const expired = (height) => ({ kind: "expired", height });
const lost = (height) => ({ kind: "lost", height });
const failed = includedAt(9, { valid: false });
const MISSING = { kind: "missing", isAbsent: false };

describe("at height 10, with a settlement depth of 3,", () => {
  const sighting = (fate, isPartial) => sightingOf(body("tx", [], { fate }), { tipHeight: 10, isPartial });

  test.each([
    ["is in a block", includedAt(9), { kind: "inBlock", block: blockAt(9), valid: true }],
    ["failed its script", failed, { kind: "inBlock", block: blockAt(9), valid: false }],
    ["expired at height 7", expired(7), { kind: "lost", settlement: "EXPIRED" }],
    ["was lost at height 7", lost(7), { kind: "lost", settlement: "CONFLICTED" }],
  ])("a body that %s is reported, even with blocks left to read", (_, fate, seen) => {
    for (const isPartial of [false, true]) expect(sighting(fate, isPartial)).toEqual({ txHash: "tx", ...seen });
  });

  test.each([
    ["has no fate", undefined],
    ["expired at height 8", expired(8)],
    ["was lost at height 8", lost(8)],
  ])("a body that %s is only missing, and not even that until all blocks are read", (_, fate) => {
    expect([sighting(fate, false), sighting(fate, true)]).toEqual([{ txHash: "tx", ...MISSING }, undefined]);
  });

  test("nothing is said of a body in a block until it is known whether it is valid", () => {
    expect(sighting(includedAt(1, { valid: undefined }), false)).toBeUndefined();
  });
});

test.each([
  [undefined, "in a block", includedAt(9), false],
  [undefined, "in no block", undefined, false],
  ["INCLUDED", "in a block", includedAt(9), false],
  ["INCLUDED", "in another block, validity unknown", includedAt(9, { valid: undefined }), false],
  ["INCLUDED", "in no block", undefined, true],
  ["INCLUDED", "failed in another block", failed, true],
  ["EXPIRED", "expired", expired(7), false],
  ["EXPIRED", "in a block", includedAt(9), true],
  ["CONFLICTED", "failed in a block", failed, false],
  ["CONFLICTED", "in a block", includedAt(9), true],
  ["ABANDONED", "in no block", undefined, false],
  ["ABANDONED", "in a block", includedAt(9), true],
])("the settlement %s is held against a body that is %s", (settlement, _, fate, isWrong) => {
  expect(isContradicted(body("tx", [], { settlement, fate }))).toBe(isWrong);
});
