import { expect, test } from "vitest";
import { conflicts, spendsOf } from "../../src/ledger/line.js";

const body = (hash, ...inputs) => ({ hash, inputs: inputs.map((txHash) => ({ txHash, outputIndex: 0 })) });
const [first, rebuilt] = [body("first", "coin"), body("rebuilt", "coin", "other")];

test("lines conflict when different members spend one output, however far up", () => {
  expect(conflicts(spendsOf([first]), spendsOf([rebuilt]))).toBe(true);
  expect(conflicts(spendsOf([body("a", "first"), first]), spendsOf([body("b", "rebuilt"), rebuilt]))).toBe(true);
});

test("an ancestor that two lines share is no conflict", () => {
  expect(conflicts(spendsOf([body("a", "x"), first]), spendsOf([body("b", "y"), first]))).toBe(false);
});

test("a line that spends an output twice has no spends", () => {
  expect(spendsOf([body("a", "first", "rebuilt"), first, rebuilt])).toBeUndefined();
});
