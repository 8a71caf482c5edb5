import { describe, expect, test } from "vitest";
import { reportOf } from "../../../src/txflow/execution/summary.js";
import { failed, Scenario } from "./scenario.js";

const timedOut = () => new Scenario().sent().wait(60_000).poll().quiet();
const abandon = { kind: "abandon", stepId: "a", attemptNumber: 1 };

describe("after a restart", () => {
  test("a submit that was under way is unknown, so the chain is read and the hash looked up before a resend", () => {
    const run = new Scenario().built().signed().restart();
    expect([run.doing, run.failedPoll().doing, run.poll().doing]).toEqual(["look", "look", "lookUp a1"]);
    expect(run.lookedUp({ kind: "absent" }).submitted({ kind: "rejected" }).execution.state).toBe("RECOVERY_REQUIRED");
  });

  test("a clock that is set back does not keep it waiting for its look at the chain", () => {
    const run = new Scenario().built().signed().restart().wait(-3_600_000);
    expect(run.poll().poll().doing).toBe("lookUp a1");
  });

  test("a signer's answer is still wanted, and a wait keeps its deadline", () => {
    for (const run of [new Scenario().built(), new Scenario().sent()]) {
      const { work } = run.execution;
      expect(run.wait(5_000).restart().execution.work).toEqual(work);
    }
  });

  test("an execution waits for an operator if the sidecar is set that way", () => {
    expect(new Scenario().sent().restart(false).outcome).toBe("RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS");
  });

  test("one that needs recovery goes on needing it", () => {
    expect(timedOut().restart().blocks(5).execution.state).toBe("RECOVERY_REQUIRED");
  });
});

describe("resuming", () => {
  test("looks at the chain again, and skips the completed steps", () => {
    const run = new Scenario("ab").sent().block("a1").blocks(2).notBuilt(failed("BUILD")).quiet().resume();
    expect([run.log(), run.doing, run.poll().doing]).toEqual([
      ["EXECUTION_RESUMED", "EXECUTION_STARTED"],
      "look",
      "build b",
    ]);
    expect([run.result.error, run.result.steps[1].error]).toEqual([undefined, undefined]);
  });

  test("completes a step whose transaction landed meanwhile", () => {
    expect(timedOut().block("a1").blocks(5).resume().outcome).toBe("COMPLETED: a COMPLETED");
  });

  test("sends a transaction that may be out again, and builds another only once it is known not to land", () => {
    const run = timedOut().resume().poll();
    expect([run.doing, run.execution.resend.txHashes]).toEqual(["confirm a1", ["a1"]]);
    expect(run.poll({ lost: { a1: "EXPIRED" } }).doing).toBe("build a");
  });

  test("does not take back reservations, which another run may have by now", () => {
    const run = new Scenario().built().cancel().resume();
    expect(run.holds.filter(({ scope }) => scope === "inputs")).toEqual([]);
  });

  test("does nothing to an execution that is running or completed", () => {
    for (const run of [new Scenario().sent(), new Scenario().sent().block("a1").blocks(2)]) {
      const before = run.execution;
      expect(run.resume().execution).toEqual(before);
    }
  });
});

describe("abandoning", () => {
  test("settles the attempt, once, so that the step is built again", () => {
    const run = timedOut().apply(abandon).apply(abandon);
    expect([run.log(), run.attempts, run.effects]).toEqual([
      ["ATTEMPT_ABANDONED a1 attempt=1"],
      ["a1 SUBMITTED ABANDONED"],
      [],
    ]);
    expect(run.resume().doing).toBe("build a");
  });

  test("is refused while the execution runs, and for an attempt that is in a block", () => {
    expect(() => new Scenario().sent().apply(abandon)).toThrow(/Cancel it first/);
    expect(() => timedOut().block("a1").apply(abandon)).toThrow(/is on the chain/);
  });
});

test("a parent is told which attempts may land, and whether anything may have been paid", () => {
  const run = new Scenario().sent().cancel();
  expect(reportOf(run.execution)).toMatchObject({ state: "CANCELLED", liveAttempts: ["a1"], mayHavePaid: true });
  expect(reportOf(run.poll({ lost: { a1: "EXPIRED" } }).execution)).toMatchObject({
    liveAttempts: [],
    mayHavePaid: false,
  });
  const paid = new Scenario("ab").sent().block("a1").blocks(5).cancel();
  expect(reportOf(paid.execution)).toMatchObject({ liveAttempts: [], mayHavePaid: true });
});
