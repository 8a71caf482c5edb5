import { describe, expect, test } from "vitest";
import { retryDelayMs } from "../../../src/txflow/execution/retry.js";
import { failed, fault, Scenario } from "./scenario.js";

const retry = { maxAttempts: 3 };
const submitting = (settings) => new Scenario("a", settings).built().signed().quiet();

describe("the delay", () => {
  const settings = { initialDelayMs: 100, maxDelayMs: 1_000, jitter: 0 };

  test.each([
    ["fixed", [100, 100, 100, 100]],
    ["linear", [100, 200, 300, 1_000]],
    ["exponential", [100, 200, 400, 1_000]],
  ])("grows as %s backoff says, up to the limit", (backoff, delays) => {
    expect([1, 2, 3, 100].map((n) => retryDelayMs({ ...settings, backoff }, n, 0.3))).toEqual(delays);
  });

  test("is spread by the jitter, but never past the limit", () => {
    const jittered = (n, random) => retryDelayMs({ ...settings, backoff: "linear", jitter: 0.2 }, n, random);
    expect([jittered(1, 0), jittered(1, 0.999), jittered(10, 0), jittered(10, 0.999)]).toEqual([80, 120, 800, 1_000]);
  });
});

describe("before signing", () => {
  test("a transient fault is followed by a fresh build, while tries remain", () => {
    const run = new Scenario("a", { retry }).notBuilt(fault("network"));
    expect(run.effects).toMatchObject([{ kind: "build", notBeforeMs: 1_000 }]);
    expect(run.notBuilt(fault("timeout")).notBuilt(fault("network")).outcome).toBe("FAILED NETWORK: a FAILED");
  });

  test.each([
    ["a timeout that the request left out", { retryOnTimeout: false }, fault("timeout"), "NETWORK"],
    ["a network error that the request left out", { retryOnNetworkError: false }, fault("network"), "NETWORK"],
    ["a backend that denies us", {}, fault("denied"), "BACKEND_UNAVAILABLE"],
    ["a build failure", {}, failed("BUILD"), "BUILD"],
    ["an unclassified failure", {}, failed("INTERNAL"), "INTERNAL"],
  ])("%s is not retried", (_, request, outcome, category) => {
    expect(new Scenario("a", { retry, ...request }).notBuilt(outcome).outcome).toBe(`FAILED ${category}: a FAILED`);
  });

  test("a signer's refusal is not retried", () => {
    expect(new Scenario("a", { retry }).built().refused().outcome).toBe("FAILED SIGN: a FAILED");
  });
});

describe("once the hash is known", () => {
  test("acceptance is not confirmation", () => {
    const run = submitting().accepted();
    expect([run.outcome, run.doing]).toEqual(["RUNNING: a IN_PROGRESS", "confirm a1"]);
  });

  test("a rejection fails whatever the policy, and the attempt stays live", () => {
    const run = submitting({ retry }).submitted({ kind: "rejected" });
    expect([run.outcome, run.attempts]).toEqual(["FAILED SUBMISSION: a FAILED", ["a1 FAILED"]]);
    expect(run.result.steps[0]).toMatchObject({ transactionHash: "a1", producedUtxos: [] });
  });

  test("a backend that is busy gets the same bytes again, until the tries run out", () => {
    const run = submitting({ retry }).submitted({ kind: "busy" });
    expect([run.doing, run.effects[0].notBeforeMs]).toEqual(["submit a1", 1_000]);
    expect(run.submitted({ kind: "busy" }).submitted({ kind: "busy" }).outcome).toBe(
      "FAILED BACKEND_UNAVAILABLE: a FAILED",
    );
  });
});

describe("an unknown outcome", () => {
  const unknown = (settings) => submitting(settings).submitted({ kind: "unknown" });

  test("is looked up first, with no retry policy, and carries on if it is found", () => {
    const run = unknown();
    expect(run.doing).toBe("lookUp a1");
    expect(run.lookedUp({ kind: "found", txHash: "a1" }).log()).toEqual(["TRANSACTION_SUBMITTED a1"]);
  });

  test("is sent again, as the same attempt, if it is not found", () => {
    const run = unknown().lookedUp({ kind: "absent" }).accepted();
    expect(run.log()).toEqual(["TRANSACTION_SUBMITTING a1 attempt=1", "TRANSACTION_SUBMITTED a1"]);
  });

  test("is settled by a block that shows it", () => {
    expect(unknown().block("a1").doing).toBe("confirm a1");
  });

  test.each([
    ["the lookup fails", (run) => run.lookedUp(fault("network"))],
    ["the resend is rejected", (run) => run.lookedUp({ kind: "absent" }).submitted({ kind: "rejected" })],
    ["the resend is turned away", (run) => run.lookedUp({ kind: "absent" }).submitted({ kind: "busy" })],
    ["the resend is unknown too", (run) => run.lookedUp({ kind: "absent" }).submitted({ kind: "unknown" })],
  ])("needs recovery, and is no failure, if %s", (_, then) => {
    const run = then(unknown());
    expect([run.outcome, run.attempts]).toEqual(["RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS", ["a1 SUBMITTING"]]);
    expect(run.log().slice(-2)).toEqual(["RECOVERY_REQUIRED a1", "RECOVERY_REQUIRED"]);
    expect(run.result.error).toMatchObject({ code: "TXFLOW_RECOVERY_REQUIRED", retryable: true, stepId: "a" });
  });

  test("is reconciled again under a retry policy, and never built again", () => {
    const run = unknown({ retry })
      .lookedUp(fault("timeout"))
      .lookedUp({ kind: "absent" })
      .submitted({ kind: "unknown" });
    expect(run.doing).toBe("lookUp a1");
    expect(run.lookedUp(fault("network")).outcome).toBe("RECOVERY_REQUIRED RECOVERY: a IN_PROGRESS");
  });

  test("outranks the steps that were completed", () => {
    const run = new Scenario("ab").sent().block("a1").blocks(2).built().signed().submitted({ kind: "unknown" });
    expect(run.lookedUp(fault("network")).outcome).toBe("RECOVERY_REQUIRED RECOVERY: a COMPLETED, b IN_PROGRESS");
  });
});
