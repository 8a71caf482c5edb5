import { describe, expect, test } from "vitest";
import { attentionOf } from "../../../src/txflow/execution/attention.js";
import { Scenario } from "./scenario.js";

const cause = (run) => attentionOf(run.execution)?.code;
const timedOut = (steps) => new Scenario(steps).sent().wait(60_000).poll().quiet();

test("a completed run needs attention while its payment is off the chain, and no longer once it is back", () => {
  const run = new Scenario().sent().block("a1").blocks(2);
  expect([run.execution.state, cause(run)]).toEqual(["COMPLETED", undefined]);
  expect(cause(run.lose("a1").poll())).toBe("TXFLOW_ROLLED_BACK");
  expect(cause(run.block("a1"))).toBeUndefined();
});

test("a payment that is lost for good says so, and resuming builds it again", () => {
  const run = new Scenario().sent().block("a1").blocks(2).lose("a1");
  expect(attentionOf(run.poll({ lost: { a1: "CONFLICTED" } }).execution).message).toContain("can no longer land");
  expect([run.resume().doing, cause(run)]).toEqual(["build a", undefined]);
});

test.each([
  ["failed", () => new Scenario().built().signed().submitted({ kind: "rejected" })],
  ["cancelled", () => new Scenario().sent().cancel()],
])("a %s run needs attention from when its transaction lands until it is resumed", (_, ended) => {
  const run = ended();
  expect([cause(run), cause(run.block("a1")), cause(run.blocks(5))]).toEqual([
    undefined,
    "TXFLOW_PAID_AFTER_ENDING",
    "TXFLOW_PAID_AFTER_ENDING",
  ]);
  expect([run.resume().outcome, cause(run)]).toEqual(["COMPLETED: a COMPLETED", undefined]);
});

test("a second step that lands late is a new cause, so a dismissal of the first does not cover it", () => {
  const run = new Scenario("ab", { mode: "PIPELINED" }).sent().sent().cancel().poll();
  const first = attentionOf(run.block("a1").execution);
  const second = attentionOf(run.block("b1").execution);
  expect([first.code, second.code]).toEqual(["TXFLOW_PAID_AFTER_ENDING", "TXFLOW_PAID_AFTER_ENDING"]);
  expect(second.message).toBe(`${first.message}. The chain contradicts 1 more of its steps`);
});

describe("a run that stopped because it did not know", () => {
  test("completes by itself once the blocks confirm its last transaction", () => {
    const run = timedOut("a").block("a1").block();
    expect(run.execution.state).toBe("RECOVERY_REQUIRED");
    expect(run.block().log()).toEqual(["TRANSACTION_CONFIRMED a1", "STEP_COMPLETED a1", "EXECUTION_COMPLETED"]);
    expect([run.result.error, run.result.steps[0].error, cause(run)]).toEqual([undefined, undefined, undefined]);
  });

  test("sends no further step unasked, and says that resuming is safe", () => {
    const run = timedOut("ab").block("a1").blocks(5);
    expect([run.execution.state, run.doing]).toEqual(["RECOVERY_REQUIRED", "nothing"]);
    expect(attentionOf(run.execution).message).toContain("Resuming is safe");
  });

  test("has a new cause when another of its steps lands, so a dismissal does not cover that", () => {
    const run = new Scenario("ab", { mode: "PIPELINED" }).sent().sent().wait(60_000).poll();
    const before = attentionOf(run.execution).message;
    const after = attentionOf(run.block(run.execution.error.stepId === "a" ? "b1" : "a1").execution).message;
    expect(after).toBe(`${before}. The chain has 1 more of its steps, which resuming records`);
  });
});

test.each([
  ["its flow asks to pause on a rollback", () => paused({ rollback: { action: "PAUSE_FOR_RECOVERY" } })],
  ["the sidecar is set to wait after a restart", () => new Scenario().sent().restart(false)],
])("a run does not complete by itself if %s", (_, stopped) => {
  expect(stopped().block("a1").blocks(5).execution.state).toBe("RECOVERY_REQUIRED");
});

function paused(settings) {
  return new Scenario("a", settings).sent().block("a1").rollBack("a1");
}
