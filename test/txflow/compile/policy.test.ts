import { describe, expect, it } from "vitest";
import { compiled, found, oneStep, planned, portable, step, TRANSACTION } from "../document/flows.js";

const settingsOf = (execution, policy) => planned(portable({ execution }), { policy }).settings;

describe("effective settings", () => {
  it("are one attempt, plain polling and a two-hour expiry when nothing is written", () => {
    expect(settingsOf(undefined)).toMatchObject({
      mode: "SEQUENTIAL",
      retry: { maxAttempts: 1 },
      confirmation: { kind: "polling", checkIntervalMs: 2_000, timeoutMs: 60_000 },
      validity: { windowMs: 7_200_000, resubmitSafetyMarginSlots: 0n },
    });
  });

  it("track the default depth when only rollback is written", () => {
    expect(settingsOf({ rollback: { action: "FAIL" } }).confirmation).toEqual({
      kind: "depth",
      minConfirmations: 10,
      checkIntervalMs: 5_000,
      timeoutMs: 1_800_000,
    });
  });

  it("fail on a rollback before the target depth when only confirmation is written", () => {
    expect(settingsOf({ confirmation: { preset: "quick" } })).toMatchObject({
      confirmation: { kind: "depth", minConfirmations: 1 },
      rollback: { action: "FAIL", monitoringHorizon: "UNTIL_STEP_CONFIRMED", requiredAbsences: 2 },
    });
  });

  it("take the operator's default window, silently within the operator's limits", () => {
    expect(settingsOf({}, { defaultValidityWindowMs: 5_000 }).validity.windowMs).toBe(5_000);
    const policy = { maxRequestedValidityWindowMs: 9_000, maxValidityWindowSlots: 4, strictSettings: true };
    expect(settingsOf({}, policy).validity).toMatchObject({ windowMs: 9_000, maxWindowSlots: 4 });
  });
});

describe("caps", () => {
  const requesting = (attempts, timeout, cycles, window) =>
    portable({
      execution: {
        retry: { max_attempts: attempts },
        confirmation: { timeout },
        rollback: { action: "FAIL", max_recovery_cycles: cycles },
        validity: { window },
      },
    });
  const atLimit = requesting(4, "1m", 2, "10m");
  const above = requesting(5, "61s", 3, "601s");
  const policy = {
    maxRetryAttempts: 4,
    maxConfirmationTimeoutMs: 60_000,
    maxRollbackRecoveryCycles: 2,
    maxRequestedValidityWindowMs: 600_000,
  };
  const excesses = [
    "POLICY_RETRY_CAPPED $.spec.execution.retry.max_attempts",
    "POLICY_CONFIRMATION_TIMEOUT_CAPPED $.spec.execution.confirmation.timeout",
    "POLICY_ROLLBACK_CYCLES_CAPPED $.spec.execution.rollback.max_recovery_cycles",
    "POLICY_VALIDITY_PREFERENCE_CAPPED $.spec.execution.validity.window",
  ];

  it("lower four requests with a warning, in the plan and in its fingerprint", () => {
    const result = compiled(above, { policy });
    expect(found(result)).toEqual(excesses.map((excess) => `warning ${excess}`));
    expect(result.plan).toEqual(planned(atLimit, { policy }));
    expect(result.plan.fingerprint).not.toBe(planned(above).fingerprint);
  });

  it("refuse the same requests under strict settings", () => {
    const strict = { policy: { ...policy, strictSettings: true } };
    expect(found(compiled(above, strict))).toEqual(excesses);
    expect(compiled(above, strict).plan).toBeUndefined();
    expect(found(compiled(atLimit, strict))).toEqual([]);
  });

  it("hold the timeout to seven days by default", () => {
    const { plan } = compiled(portable({ execution: { confirmation: { timeout: "P8D" } } }));
    expect(plan.settings.confirmation.timeoutMs).toBe(7 * 86_400_000);
  });

  it.each([[{ rollback: { action: "FAIL" } }], [{}]])("apply to the timeout that %j implies", (execution) => {
    const result = compiled(portable({ execution }), { policy: { maxConfirmationTimeoutMs: 1_000 } });
    expect(found(result)).toEqual([`warning ${excesses[1]}`]);
    expect(result.plan.settings.confirmation.timeoutMs).toBe(1_000);
  });
});

describe("what a policy does not allow", () => {
  const rollback = { action: "FAIL" };
  const ACTION = "POLICY_ROLLBACK_ACTION $.spec.execution.rollback.action";
  const HORIZON = "POLICY_ROLLBACK_HORIZON $.spec.execution.rollback.monitoring_horizon";

  it.each([
    [{ maxSteps: 1 }, { steps: [step("a"), step("b")] }, "POLICY_MAX_STEPS $.spec.steps"],
    [{ allowedNetworks: ["preview"] }, { network: "mainnet" }, "POLICY_NETWORK $.spec.network"],
    [{ allowedNetworks: ["preview"] }, {}, "POLICY_NETWORK $.spec.network"],
    [{ allowedModes: ["SEQUENTIAL"] }, { execution: { mode: "BATCH" } }, "POLICY_MODE $.spec.execution.mode"],
    [{ allowedModes: ["BATCH"] }, {}, "POLICY_MODE $.spec.execution.mode"],
    [{ allowedRollbackActions: ["PAUSE_FOR_RECOVERY"] }, { execution: { rollback } }, ACTION],
    [{ allowedRollbackActions: ["PAUSE_FOR_RECOVERY"] }, { execution: { confirmation: {} } }, ACTION],
    [{ allowedRollbackHorizons: ["UNTIL_STEP_CONFIRMED"] }, { execution: { rollback } }, HORIZON],
    [{ allowedRollbackHorizons: ["UNTIL_FLOW_TERMINAL"] }, { execution: { confirmation: {} } }, HORIZON],
  ])("is an error under %j for %j, written or implied", (policy, spec, expected) => {
    const result = compiled(portable(spec), { policy });
    expect(found(result)).toEqual([expected]);
    expect(result.plan).toBeUndefined();
  });

  it("judges a flow without a network by the backend's", () => {
    const policy = { allowedNetworks: ["preview"], maxSteps: 1 };
    expect(planned(portable(), { policy, network: "preview" }).network).toBe("preview");
    expect(found(compiled(portable(), { policy, network: "mainnet" }))).toEqual(["POLICY_NETWORK $.spec.network"]);
  });

  it.each([
    [{}, 10, 9, "VALIDITY_INTERVAL_INVALID"],
    [{}, "10", "9", "VALIDITY_INTERVAL_INVALID"],
    [{}, 10, 10, undefined],
    [{}, 10, 0, undefined],
    [{ maxValidityWindowSlots: 5 }, 10, 15, undefined],
    [{ maxValidityWindowSlots: 5 }, 10, 16, "POLICY_VALIDITY_WINDOW"],
    [{ maxValidityWindowSlots: 5 }, "10", "16", "POLICY_VALIDITY_WINDOW"],
    [{ requireValidityInterval: true }, 0, 5, undefined],
    [{ requireValidityInterval: true }, undefined, 5, "POLICY_VALIDITY_REQUIRED"],
    [{ requireValidityInterval: true }, 5, 0, "POLICY_VALIDITY_REQUIRED"],
    [{ requireValidityInterval: true }, 1, "5", "POLICY_VALIDITY_REQUIRED"],
  ])("under %j, judges the slots %j to %j as %s", (policy, valid_from_slot, valid_to_slot, code) => {
    const result = compiled(oneStep({ tx: {}, context: { valid_from_slot, valid_to_slot } }), { policy });
    expect(found(result)).toEqual(code ? [`${code} ${TRANSACTION}.context`] : []);
  });
});
