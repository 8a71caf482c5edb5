import { expect, test } from "vitest";
import { Scenario } from "./scenario.js";

const sent = (settings) => new Scenario("a", settings).sent().quiet();

test("the including block is depth 0", () => {
  expect(sent({ confirmation: { minConfirmations: 0 } }).block("a1").execution.state).toBe("COMPLETED");
  const run = sent({ confirmation: { minConfirmations: 1 } });
  expect([run.block("a1").execution.state, run.block().execution.state]).toEqual(["RUNNING", "COMPLETED"]);
});

test("plain polling succeeds at the first sighting, and tracks no depth", () => {
  const run = sent({ confirmation: { kind: "polling" } }).block("a1");
  expect(run.log()).toEqual(["TRANSACTION_CONFIRMED a1", "STEP_COMPLETED a1", "EXECUTION_COMPLETED"]);
});

test("inclusion in another block starts the depth again", () => {
  const run = sent().block("a1").block().quiet().block("a1");
  expect(run.log()).toEqual(["TRANSACTION_IN_BLOCK a1 block_height=103"]);
  expect(run.result.attempts[0].inclusions.map(({ rolledBack }) => rolledBack)).toEqual([true, false]);
});

test("a failed poll proves nothing", () => {
  const run = sent().block("a1");
  const before = run.execution;
  expect(run.failedPoll().failedPoll().failedPoll().execution).toEqual(before);
});

test("a wait that runs out needs recovery, whether or not the backend answers", () => {
  for (const run of [sent().wait(59_000).poll(), sent().wait(59_000).failedPoll()]) {
    expect([run.outcome, run.attempts]).toEqual(["RECOVERY_REQUIRED CONFIRMATION: a IN_PROGRESS", ["a1 SUBMITTED"]]);
  }
  expect(sent().block("a1").wait(59_000).poll().outcome).toBe("RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS");
});

test("a wait that ran out while nobody was looking still succeeds if the chain confirms it", () => {
  const run = sent().block("a1").wait(600_000);
  run.tipHeight += 30;
  expect(run.poll().execution.state).toBe("COMPLETED");
});

test("a transaction that was never in a block is not rolled back, but sent again", () => {
  const run = sent().blocks(2);
  expect(run.execution.resend).toBeUndefined();
  expect(run.block().effects).toContainEqual(expect.objectContaining({ kind: "resend", txHashes: ["a1"] }));
  expect(run.blocks(10).log()).toEqual([]);
});

test("one that is known not to land is not built again unasked", () => {
  const run = sent().poll({ lost: { a1: "CONFLICTED" } });
  expect([run.outcome, run.attempts]).toEqual([
    "RECOVERY_REQUIRED CONFIRMATION: a IN_PROGRESS",
    ["a1 FAILED CONFLICTED"],
  ]);
});

test("an absence that is not authoritative only raises a suspicion, and the wait runs out", () => {
  const run = sent({ rollback: { action: "RECONCILE_AND_REBUILD" } })
    .block("a1")
    .quiet()
    .lose("a1");
  for (let polls = 0; polls < 60; polls++) run.poll({ isAbsent: false });
  expect(run.log()).toEqual([
    "TRANSACTION_ROLLBACK_SUSPECTED a1 previous_block_height=101",
    "RECOVERY_REQUIRED a1",
    "RECOVERY_REQUIRED",
  ]);
});

test("absences count only in a row, at the run's own pace, and with the tip back at the block's height", () => {
  const run = sent().block("a1").lose("a1");
  run.tipHeight--;
  expect(run.poll().poll().poll().attempts).toEqual(["a1 IN_BLOCK"]);
  run.tipHeight++;
  expect(run.poll().poll({ isAbsent: false }).poll().poll({ afterMs: 10 }).attempts).toEqual(["a1 IN_BLOCK"]);
  expect(run.poll().attempts).toEqual(["a1 ROLLED_BACK"]);
});

test("a transaction whose script failed on the chain fails its step", () => {
  const sighting = { kind: "inBlock", txHash: "a1", block: { hash: "b", height: 101, slot: 1 }, valid: false };
  const run = sent().apply({ kind: "polled", report: { atMs: 0, tipHeight: 110, sightings: [sighting] } });
  expect([run.outcome, run.attempts]).toEqual(["FAILED SUBMISSION: a FAILED", ["a1 FAILED CONFLICTED"]]);
});

test("an attempt is watched after its run has ended, until it is at the settlement depth", () => {
  const run = sent().block("a1").blocks(4);
  expect([run.execution.state, run.effects.map(({ kind }) => kind)]).toEqual(["COMPLETED", ["watch"]]);
  expect([run.block().effects, run.holds, run.attempts]).toEqual([[], [], ["a1 CONFIRMED INCLUDED"]]);
});

test("a completed run sends a vanished payment again", () => {
  expect(sent().block("a1").blocks(2).lose("a1").poll().execution.resend.txHashes).toEqual(["a1"]);
});

test("a flow with no confirmation waits until its transaction has expired, however long that takes", () => {
  const run = new Scenario("a", { confirmation: { kind: "polling" } }).sent().wait(3_600_000).blocks(3);
  expect(run.doing).toBe("confirm a1");
  expect(run.poll({ lost: { a1: "EXPIRED" } }).execution.error.message).toContain("expired and can no longer land");
});
