import { describe, expect, test } from "vitest";
import { fault, Scenario } from "./scenario.js";

const included = (rollback) => new Scenario("a", { rollback }).sent().block("a1").quiet();
const REBUILD = { action: "RECONCILE_AND_REBUILD" };
const TO_THE_END = { monitoringHorizon: "UNTIL_FLOW_TERMINAL" };

test("FAIL fails with the category ROLLBACK, once enough absences are counted", () => {
  const run = included({ requiredAbsences: 3 }).rollBack("a1");
  expect(run.log()).toEqual(["TRANSACTION_ROLLBACK_SUSPECTED a1 previous_block_height=101"]);
  expect(run.poll().log()).toEqual([
    "TRANSACTION_ROLLED_BACK a1 previous_block_height=101",
    "STEP_FAILED a1",
    "EXECUTION_FAILED",
  ]);
  expect([run.outcome, run.result.attempts[0].errorCode]).toEqual(["FAILED ROLLBACK: a FAILED", "TXFLOW_ROLLBACK"]);
});

test("PAUSE_FOR_RECOVERY stops all progress, and sends nothing again", () => {
  const run = included({ action: "PAUSE_FOR_RECOVERY" }).rollBack("a1").blocks(5);
  expect([run.outcome, run.effects.map(({ kind }) => kind)]).toEqual([
    "RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS",
    ["watch"],
  ]);
});

describe("WAIT_FOR_REINCLUSION", () => {
  const waiting = (more) => included({ action: "WAIT_FOR_REINCLUSION", ...more }).rollBack("a1");

  test("keeps the hash, sends it again, and completes if it comes back", () => {
    const run = waiting();
    expect([run.doing, run.execution.resend.txHashes]).toEqual(["confirm a1", ["a1"]]);
    expect([run.block("a1").blocks(2).outcome, run.attempts]).toEqual(["COMPLETED: a COMPLETED", ["a1 CONFIRMED"]]);
  });

  test("needs recovery unless the depth is reached inside the window", () => {
    expect(waiting().blocks(8).block("a1").block().outcome).toBe("RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS");
  });

  test("needs recovery when the cycles run out", () => {
    expect(waiting({ maxRecoveryCycles: 1 }).block("a1").rollBack("a1").execution.state).toBe("RECOVERY_REQUIRED");
  });
});

describe("RECONCILE_AND_REBUILD", () => {
  test("makes a new attempt, and goes on watching the old one", () => {
    const run = included(REBUILD).rollBack("a1").sent().block("a2").blocks(2);
    expect([run.outcome, run.attempts]).toEqual(["COMPLETED: a COMPLETED", ["a1 SUPERSEDED", "a2 CONFIRMED"]]);
    expect(run.blocks(3).effects.map(({ kind }) => kind)).toEqual(["watch"]);
    expect(run.poll({ lost: { a1: "CONFLICTED" } }).effects).toEqual([]);
  });

  test("keeps the transaction if reconciling finds it", () => {
    expect(included(REBUILD).rollBack("a1").notBuilt({ kind: "found", txHash: "a1" }).doing).toBe("confirm a1");
  });

  test("needs recovery if reconciling is inconclusive", () => {
    expect(included(REBUILD).rollBack("a1").notBuilt(fault("network")).outcome).toBe(
      "RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS",
    );
  });

  test("takes up the old attempt if the new body is the very same", () => {
    expect(included(REBUILD).rollBack("a1").sent({ hash: "a1" }).attempts).toEqual(["a1 SUBMITTED"]);
  });

  test("waits for the next block while no body can exclude the old one", () => {
    const run = included(REBUILD).rollBack("a1").notBuilt({ kind: "cannotConflict", tipHeight: 101 });
    expect(run.poll().effects.map(({ kind }) => kind)).toEqual(["watch"]);
    expect(run.block().effects.map(({ kind }) => kind)).toEqual(["build", "watch"]);
  });

  test("takes whichever attempt lands as the outcome", () => {
    const run = included(REBUILD).rollBack("a1").sent().block("a1").blocks(2);
    expect([run.result.steps[0].transactionHash, run.attempts]).toEqual(["a1", ["a1 CONFIRMED", "a2 SUPERSEDED"]]);
  });

  test("fails when the cycles run out, and rebuilds nothing with none", () => {
    const once = included({ ...REBUILD, maxRecoveryCycles: 1 })
      .rollBack("a1")
      .sent()
      .block("a2")
      .rollBack("a2");
    const never = included({ ...REBUILD, maxRecoveryCycles: 0 }).rollBack("a1");
    expect([once.outcome, never.outcome]).toEqual(["FAILED ROLLBACK: a FAILED", "FAILED ROLLBACK: a FAILED"]);
  });

  const chain = (rebuildScope) =>
    new Scenario("abcd", { mode: "PIPELINED", rollback: { ...REBUILD, rebuildScope } })
      .sent()
      .sent({ on: ["a1"] })
      .sent()
      .sent({ on: ["b1"] })
      .block("a1", "c1")
      .quiet();

  test.each(["INVALIDATED_CLOSURE", "AFFECTED_STEP"])(
    "under %s rebuilds all that spent a lost output, and no more",
    (scope) => {
      const run = chain(scope).rollBack("a1");
      expect(run.log().slice(-2)).toEqual([
        "RECOVERY_REQUIRED b1 rolled_back_producer=a",
        "RECOVERY_REQUIRED d1 rolled_back_producer=a",
      ]);
      expect(run.result.attempts[1]).toMatchObject({
        state: "RECOVERY_REQUIRED",
        errorCode: "TXFLOW_ROLLBACK_INVALIDATED",
      });
      expect([run.doing, run.sent().doing, run.sent().doing, run.sent().doing]).toEqual([
        "build a",
        "build b",
        "build d",
        "confirm a2",
      ]);
    },
  );

  test("builds again what was built on an attempt that another has displaced", () => {
    const run = chain("INVALIDATED_CLOSURE")
      .rollBack("a1")
      .sent()
      .sent({ on: ["a2"] })
      .sent({ on: ["b2"] });
    expect(run.block("a1").doing).toBe("build b");
    expect(
      run
        .block("b1", "d1")
        .blocks(2)
        .result.steps.map((step) => step.transactionHash),
    ).toEqual(["a1", "b1", "c1", "d1"]);
  });
});

describe("the horizon", () => {
  const secondStepSent = (rollback) => new Scenario("ab", { rollback }).sent().block("a1").blocks(2).sent().quiet();

  test("UNTIL_STEP_CONFIRMED pays no heed to a step that has reached its depth", () => {
    const run = secondStepSent({}).rollBack("a1");
    expect([run.log(), run.block("b1").blocks(2).execution.state]).toEqual([[], "COMPLETED"]);
  });

  test("UNTIL_FLOW_TERMINAL watches it for as long as the flow runs", () => {
    expect(secondStepSent(TO_THE_END).rollBack("a1").outcome).toBe("FAILED ROLLBACK: a FAILED, b IN_PROGRESS");
  });

  test("UNTIL_FLOW_TERMINAL neither completes nor begins a step while an earlier one is in doubt", () => {
    const run = secondStepSent(TO_THE_END).block("b1").lose("a1");
    run.tipHeight += 2;
    expect([run.poll({ isAbsent: false }).doing, run.execution.state]).toEqual(["confirm a1", "RUNNING"]);
    const early = new Scenario("ab", { rollback: TO_THE_END }).sent().block("a1").blocks(2);
    expect([early.doing, early.lose("a1").poll({ isAbsent: false }).doing]).toEqual(["build b", "confirm a1"]);
  });

  test("a rollback after a completed step is a partial completion", () => {
    expect(secondStepSent({}).block("b1").rollBack("b1").outcome).toBe(
      "PARTIALLY_COMPLETED ROLLBACK: a COMPLETED, b FAILED",
    );
  });
});
