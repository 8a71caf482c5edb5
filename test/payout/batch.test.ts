import { describe, expect, test } from "vitest";
import { batchId, batchNumberOf, orderFor, paidBodyOf, unpaidReportOf } from "../../src/payout/batch.js";
import { body, includedAt } from "../ledger/bodies.js";

const settled = (settlement, more) => body("tx", [], { settlement, standing: undefined, ...more });
const errorIn = (category, retryable = false) => ({ code: "CODE", message: "Why", category, retryable });
const child = (state, error, liveAttempts = []) => ({ state, error, liveAttempts });
const PROBLEM = { code: "CODE", message: "Why" };

test("a batch's id gives back its number, whatever the payout is called", () => {
  expect(batchNumberOf(batchId("march-batch-7", 12))).toBe(12);
});

test.each([
  ["settled as included", settled("INCLUDED", { fate: includedAt(5) }), true],
  ["in a block, but not settled", body("tx", [], { fate: includedAt(5) }), false],
  ["settled, and then rolled back", settled("INCLUDED"), false],
  ["settled after its script failed", settled("CONFLICTED", { fate: includedAt(5, { valid: false }) }), false],
])("a body that is %s is judged paid or not", (_, candidate, isPaid) => {
  expect(paidBodyOf([settled("EXPIRED"), candidate])).toBe(isPaid ? candidate : undefined);
});

describe("a batch keeps its items", () => {
  test.each([
    ["while it runs, even with no body", child("RUNNING"), []],
    ["while it reports a live attempt", child("FAILED", errorIn("SIGN"), ["tx"]), [settled("EXPIRED")]],
    ["if a body is live that its report does not have yet", child("FAILED"), [body("tx", [], { standing: "stray" })]],
    ["if its paid body is rolled back, and it has not heard", child("COMPLETED"), [settled("INCLUDED")]],
  ])("%s", (_, report, bodies) => {
    expect(unpaidReportOf(report, bodies).kind).toBe("live");
  });

  test.each([
    ["submitted", true, true],
    ["inBlock", true, true],
    ["reserved", true, false],
    ["stray", true, false],
    ["submitted", false, false],
  ])("and with a body that is %s (current: %s) is sent: %s", (standing, isCurrent, isSent) => {
    expect(unpaidReportOf(child("RUNNING"), [body("tx", [], { standing, isCurrent })]).isSent).toBe(isSent);
  });

  test("and names an obstacle only if trying again would not help", () => {
    const obstacleOf = (error) => unpaidReportOf(child("FAILED", error, ["tx"]), [body("tx", [])]).obstacle;
    expect([errorIn("SIGN"), errorIn("NETWORK")].map(obstacleOf)).toEqual([PROBLEM, undefined]);
  });
});

describe("a batch that has stopped, and cannot pay,", () => {
  const rejected = (count) => Array.from({ length: count }, () => settled("CONFLICTED"));
  const inRows = (...settlements) =>
    settlements.map((settlement, bodyRow) => settled(settlement, { bodyRow })).reverse();

  test.each([
    ["expired", "its last body expired", errorIn("CONFIRMATION"), inRows("CONFLICTED", "EXPIRED")],
    ["lost", "its last body lost an input", errorIn("CONFIRMATION"), inRows("EXPIRED", "CONFLICTED")],
    ["lost", "its body was abandoned", errorIn("RECOVERY"), inRows("ABANDONED")],
    ["lost", "the backend was down", errorIn("NETWORK"), []],
    ["lost", "the coins were busy", errorIn("RESOURCE", true), []],
    ["lost", "the ledger rejected four bodies", errorIn("SUBMISSION"), rejected(4)],
    ["refused", "the ledger rejected five", errorIn("SUBMISSION"), rejected(5)],
    ["unbuilt", "it could not be built", errorIn("BUILD"), []],
    ...["SIGN", "RESOURCE", "POLICY", "VALIDATION", "INTERNAL"].map((category) => [
      "refused",
      `its error is of the category ${category}`,
      errorIn(category),
      inRows("EXPIRED"),
    ]),
  ])("is %s if %s", (cause, _, error, bodies) => {
    expect(unpaidReportOf(child("FAILED", error), bodies)).toEqual({ kind: "unpaid", cause, error: PROBLEM });
  });
});

describe("the order for a batch's execution", () => {
  const stopped = { state: "RECOVERY_REQUIRED", endedMs: 10_000 };
  const completed = { ...stopped, state: "COMPLETED" };
  const live = { kind: "live", liveAttempts: ["tx"] };
  const [RESUME, CANCEL] = [{ command: "resume" }, { command: "cancel" }];

  test.each([
    ["is none while it runs", live, { state: "RUNNING" }, true, {}],
    ["is none once it has paid and completed", { kind: "paid" }, completed, true, {}],
    ["is to resume if it has paid, so that it completes", { kind: "paid" }, stopped, false, RESUME],
    ["is to cancel if its items are taken back", { kind: "unpaid" }, stopped, true, CANCEL],
    ["is to cancel even if it had completed", { kind: "unpaid" }, completed, true, CANCEL],
    ["is to resume if it may still pay", live, stopped, true, RESUME],
    ["is none if its payout was cancelled", live, stopped, false, {}],
    ["is none if it has met an obstacle", { ...live, obstacle: PROBLEM }, stopped, true, {}],
    ["is none while its rolled back transaction may return", live, completed, true, {}],
    [
      "is to look again if it has yet to hear of a rollback",
      { ...live, liveAttempts: [] },
      completed,
      true,
      { untilMs: 65_000 },
    ],
  ])("%s", (_, batch, report, isWanted, order) => {
    expect(orderFor(batch, report, isWanted, 60_000)).toEqual(order);
  });

  test("waits five seconds after a stop, unless the clock was set back", () => {
    const orders = [9_999, 10_000, 14_999, 15_000].map((nowMs) => orderFor(live, stopped, true, nowMs));
    expect(orders).toEqual([RESUME, { untilMs: 15_000 }, { untilMs: 15_000 }, RESUME]);
  });
});
