import { describe, expect, test } from "vitest";
import { failed, Scenario } from "./scenario.js";

describe("SEQUENTIAL", () => {
  test("confirms each step before it begins the next", () => {
    const run = new Scenario("ab").sent().block("a1").blocks(2);
    expect(run.log()).toEqual([
      "EXECUTION_CREATED",
      "COMPILATION_COMPLETED fingerprint=print",
      "EXECUTION_STARTED",
      "STEP_STARTED a index=0 total=2",
      "TRANSACTION_PREPARED a1 attempt=1",
      "TRANSACTION_SUBMITTING a1 attempt=1",
      "TRANSACTION_SUBMITTED a1",
      "TRANSACTION_IN_BLOCK a1 block_height=101",
      "CONFIRMATION_DEPTH_CHANGED a1 depth=1",
      "CONFIRMATION_DEPTH_CHANGED a1 depth=2",
      "TRANSACTION_CONFIRMED a1",
      "STEP_COMPLETED a1",
      "STEP_STARTED b index=1 total=2",
    ]);
    expect(run.sent().block("b1").blocks(2).log().at(-1)).toBe("EXECUTION_COMPLETED");
    expect(run.outcome).toBe("COMPLETED: a COMPLETED, b COMPLETED");
  });

  test("is partly completed when a step fails after one that was confirmed, even one that has left the head", () => {
    const run = new Scenario("abc").sent().block("a1").blocks(5);
    expect(run.execution.steps.map(({ id }) => id)).toEqual(["b"]);
    expect(run.quiet().notBuilt(failed("BUILD")).log()).toEqual(["STEP_FAILED b", "EXECUTION_FAILED"]);
    expect(run.outcome).toBe("PARTIALLY_COMPLETED BUILD: a COMPLETED, b FAILED");
    expect(run.result.error.stepId).toBe("b");
  });

  test("keeps its head the same size however many steps lie behind it", () => {
    const run = new Scenario("abcdefghijklmnopqrstuvwxyz");
    const sizes = [..."abcdefghijklmnopqrstuvwxy"].map(
      (id) => run.sent().block(`${id}1`).blocks(2).execution.steps.length,
    );
    expect(Math.max(...sizes)).toBe(2);
    expect(run.result.steps).toHaveLength(26);
  });
});

describe("PIPELINED", () => {
  test("submits every step before any is confirmed, and completes them in order", () => {
    const run = new Scenario("ab", { mode: "PIPELINED" }).sent().sent();
    expect(run.doing).toBe("confirm a1");
    expect(run.block("b1").blocks(2).outcome).toBe("RUNNING: a IN_PROGRESS, b IN_PROGRESS");
    expect(
      run
        .block("a1")
        .blocks(1)
        .quiet()
        .blocks(1)
        .log()
        .filter((line) => line.startsWith("STEP")),
    ).toEqual(["STEP_COMPLETED a1", "STEP_COMPLETED b1"]);
  });

  test("reports a step that is out as in progress, with its hash, when a later one fails", () => {
    const run = new Scenario("abc", { mode: "PIPELINED" }).sent().notBuilt(failed("BUILD"));
    expect(run.outcome).toBe("FAILED BUILD: a IN_PROGRESS, b FAILED");
    expect(run.result.steps[0]).toMatchObject({ transactionHash: "a1", spentInputs: [{ txHash: "coin-a1" }] });
  });
});

describe("BATCH", () => {
  const signedBatch = () => new Scenario("abc", { mode: "BATCH" }).built().signed().built().signed().built().signed();

  test("signs every step before it sends any, and then sends them in order", () => {
    const run = signedBatch();
    expect(run.attempts).toEqual(["a1 SUBMITTING", "b1 SIGNED", "c1 SIGNED"]);
    expect([run.doing, run.accepted().doing, run.accepted().doing, run.accepted().doing]).toEqual([
      "submit a1",
      "submit b1",
      "submit c1",
      "confirm a1",
    ]);
  });

  test("sends nothing if a build fails, and leaves out the steps that were only built", () => {
    const run = new Scenario("ab", { mode: "BATCH" }).built().signed().notBuilt(failed("BUILD"));
    expect(run.outcome).toBe("FAILED BUILD: b FAILED");
    expect(run.log().join()).not.toContain("SUBMITTING");
  });

  test("fails if the backend gives another hash", () => {
    expect(signedBatch().accepted("other").outcome).toBe("FAILED SUBMISSION: a IN_PROGRESS");
  });

  test("looks for a cancellation before each submission", () => {
    const run = signedBatch().cancel().accepted();
    expect(run.outcome).toBe("CANCELLED CANCELLATION: a IN_PROGRESS");
    expect(run.attempts).toEqual(["a1 SUBMITTED", "b1 CANCELLED", "c1 CANCELLED"]);
  });
});

describe("signing", () => {
  test("stores and watches the body before a signer sees it, and the bytes before they are sent", () => {
    const run = new Scenario().built();
    expect([run.attempts, run.effects.map(({ kind }) => kind)]).toEqual([["a1 BUILT"], ["sign", "watch"]]);
    expect([run.signed().attempts, run.rows.at(-1).cbor, run.doing]).toEqual([["a1 SUBMITTING"], "bytes", "submit a1"]);
  });

  test("asks all signers at once, and keeps each witness until the last has come", () => {
    const run = new Scenario().built({ signers: ["one", "two"] });
    expect(run.effects.map(({ signer }) => signer?.ref)).toEqual(["one", "two", undefined]);
    expect(run.signed("two").effects[0]).toMatchObject({
      signer: { ref: "one" },
      attempt: { witnesses: [{ keyHash: "two" }] },
    });
    expect(run.signed("one").doing).toBe("submit a1");
  });

  test("asks an unavailable signer again later, with no retry policy", () => {
    expect(new Scenario().built().apply({ kind: "signerUnavailable", ref: "key" }).effects[0]).toMatchObject({
      kind: "sign",
      notBeforeMs: 5_000,
    });
  });

  test("builds afresh if the body expires before anyone signs it", () => {
    const run = new Scenario().built().poll({ lost: { a1: "EXPIRED" } });
    expect([run.doing, run.attempts]).toEqual(["build a", ["a1 FAILED EXPIRED"]]);
  });
});

describe("cancelling", () => {
  test("while queued leaves no steps", () => {
    const run = new Scenario("a", { spendingIdentities: ["wallet"] }).quiet().cancel("not needed");
    expect([run.outcome, run.log(), run.holds]).toEqual([
      "CANCELLED CANCELLATION: ",
      ["EXECUTION_CANCELLED reason=not needed"],
      [],
    ]);
  });

  test("before anything is sent cancels the step, whose body stays watched but reserves nothing", () => {
    const run = new Scenario().built().cancel();
    expect([run.outcome, run.attempts]).toEqual(["CANCELLED CANCELLATION: a CANCELLED", ["a1 CANCELLED"]]);
    expect([run.effects.map(({ kind }) => kind), run.holds.map(({ scope }) => scope)]).toEqual([["watch"], []]);
  });

  test("waits for the answer to a submit, and then undoes nothing", () => {
    const run = new Scenario().built().signed().cancel();
    expect(run.execution.state).toBe("RUNNING");
    expect([run.accepted().outcome, run.attempts]).toEqual(["CANCELLED CANCELLATION: a IN_PROGRESS", ["a1 SUBMITTED"]]);
    expect(run.quiet().block("a1").blocks(5).attempts).toEqual(["a1 CONFIRMED INCLUDED"]);
    expect([run.log(), run.effects, run.execution.state]).toEqual([[], [], "CANCELLED"]);
  });

  test("cuts a retry's pause short, and sends nothing again after an unknown outcome", () => {
    const retry = { maxAttempts: 3 };
    expect(new Scenario("a", { retry }).built().signed().submitted({ kind: "busy" }).cancel().execution.state).toBe(
      "CANCELLED",
    );
    const run = new Scenario().built().signed().cancel().submitted({ kind: "unknown" });
    expect([run.outcome, run.doing]).toEqual(["CANCELLED CANCELLATION: a IN_PROGRESS", "nothing"]);
  });
});
