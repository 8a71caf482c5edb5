import { expect, test } from "vitest";
import { datedByNextBlock, datedByTip, hasRunOut, holdAfterFinding } from "../../src/ledger/restore-hold.js";

const dating = { tip: { height: 7, slot: 400 }, validitySlots: 100 };
const fresh = { cause: "behind", sinceMs: 9, untilSlot: 500, datedAtHeight: 7 };
const open = { cause: "backup", sinceMs: 1, untilSlot: 100 };
const ended = { ...open, endedMs: 5 };
const released = { ...ended, release: { reason: "sure", tipHeight: 10 } };
const found = (validToSlot, height = 10) => [{ block: { height }, transaction: { validToSlot } }];

test.each([
  ["nothing found begins no hold", undefined, [], undefined],
  ["a first find begins one", undefined, found(50), fresh],
  ["an open hold covers what expires within it", open, found(100), open],
  ["an open hold grows for what does not", open, found(101), { ...open, untilSlot: 500, datedAtHeight: 7 }],
  ["a hold that ran out has covered what landed during it", ended, found(100), ended],
  ["a later body shows a second restore", ended, found(101), fresh],
  ["a release covers what had landed by then", released, found(900, 10), released],
  ["what lands after a release holds again", released, found(50, 11), fresh],
])("%s", (_, hold, transactions, expected) => {
  expect(holdAfterFinding(hold, transactions, dating, 9)).toEqual(expected);
});

test("a hold runs out only with a settled block of its last slot", () => {
  const cases = [
    [open, { slot: 100 }],
    [open, { slot: 99 }],
    [open, undefined],
    [{ cause: "backup" }, { slot: 1e9 }],
  ];
  expect(cases.map(([hold, settled]) => hasRunOut(hold, settled))).toEqual([true, false, false, false]);
});

test("a hold that was dated by a tip which a fork had taken back lasts from the next block", () => {
  const provisional = datedByTip({ cause: "backup", sinceMs: 1 }, dating);
  const dated = datedByNextBlock(provisional, { height: 8, slot: 460 }, dating);

  expect(hasRunOut(provisional, { slot: 1e9 })).toBe(false);
  expect([559, 560].map((slot) => hasRunOut(dated, { slot }))).toEqual([false, true]);
});
