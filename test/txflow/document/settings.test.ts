import { describe, expect, it } from "vitest";
import { formatDuration, parseDurationMs } from "../../../src/txflow/document/duration.js";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { found, parsed, portable } from "./flows.js";

const settingsOf = (execution) => parsed(portable({ execution })).execution;
const faultsOf = (execution) => found(parseFlow(portable({ execution })));

describe("the execution section", () => {
  it("reads every field", () => {
    expect(
      settingsOf({
        mode: "BATCH",
        retry: { max_attempts: 5, backoff: "LINEAR", initial_delay: "500ms", max_delay: "1m", jitter: 1 },
        confirmation: { min_confirmations: 0, check_interval: "2s", timeout: "1h" },
        rollback: {
          action: "RECONCILE_AND_REBUILD",
          monitoring_horizon: "UNTIL_STEP_CONFIRMED",
          rebuild_scope: "AFFECTED_STEP",
          max_recovery_cycles: 0,
          reinclusion_window: "0s",
          minimum_consistent_absence_observations: 4,
        },
        validity: { window: "PT90S", resubmit_safety_margin: 30 },
      }),
    ).toEqual({
      mode: "BATCH",
      retry: { maxAttempts: 5, backoff: "linear", initialDelayMs: 500, maxDelayMs: 60_000, jitter: 1 },
      confirmation: { minConfirmations: 0, checkIntervalMs: 2_000, timeoutMs: 3_600_000 },
      rollback: {
        action: "RECONCILE_AND_REBUILD",
        monitoringHorizon: "UNTIL_STEP_CONFIRMED",
        rebuildScope: "AFFECTED_STEP",
        maxRecoveryCycles: 0,
        reinclusionWindowMs: 0,
        requiredAbsences: 4,
      },
      validity: { windowMs: 90_000, resubmitSafetyMarginSlots: 30n },
    });
  });

  it("fills in the defaults of a section that is written", () => {
    expect(
      settingsOf({ retry: {}, confirmation: {}, rollback: { action: "FAIL" }, validity: { window: "1m" } }),
    ).toEqual({
      retry: { maxAttempts: 3, backoff: "exponential", initialDelayMs: 1_000, maxDelayMs: 30_000, jitter: 0.2 },
      confirmation: { minConfirmations: 10, checkIntervalMs: 5_000, timeoutMs: 1_800_000 },
      rollback: {
        action: "FAIL",
        monitoringHorizon: "UNTIL_FLOW_TERMINAL",
        rebuildScope: "INVALIDATED_CLOSURE",
        maxRecoveryCycles: 3,
        reinclusionWindowMs: 120_000,
        requiredAbsences: 2,
      },
      validity: { windowMs: 60_000, resubmitSafetyMarginSlots: 0n },
    });
  });

  it.each([
    ["defaults", 10, 5_000, 1_800_000],
    ["testnet", 6, 3_000, 600_000],
    ["devnet", 3, 1_000, 300_000],
    ["quick", 1, 1_000, 120_000],
  ])("expands the preset %s, under the written fields", (preset, minConfirmations, checkIntervalMs, timeoutMs) => {
    const depth = { minConfirmations, checkIntervalMs, timeoutMs };
    expect(settingsOf({ confirmation: { preset } }).confirmation).toEqual(depth);
    const { confirmation } = settingsOf({ confirmation: { min_confirmations: 0, preset } });
    expect(confirmation).toEqual({ ...depth, minConfirmations: 0 });
  });

  it.each([
    [{ mode: "batch" }, "FIELD_VALUE", "mode"],
    [{ retry: { backoff: "Linear" } }, "FIELD_VALUE", "retry.backoff"],
    [{ retry: { max_attempts: 2.5 } }, "FIELD_TYPE", "retry.max_attempts"],
    [{ retry: { jitter: "0.1" } }, "FIELD_TYPE", "retry.jitter"],
    [{ retry: { max_delay: 30 } }, "FIELD_TYPE", "retry.max_delay"],
    [{ retry: { max_delay: "30" } }, "FIELD_VALUE", "retry.max_delay"],
    [{ retry: { retry_on_timeout: true } }, "UNKNOWN_FIELD", "retry.retry_on_timeout"],
    [{ confirmation: "quick" }, "FIELD_TYPE", "confirmation"],
    [{ confirmation: { preset: "mainnet" } }, "CONFIRMATION_PRESET_UNSUPPORTED", "confirmation.preset"],
    [{ rollback: {} }, "FIELD_VALUE", "rollback.action"],
    [{ validity: {} }, "FIELD_VALUE", "validity.window"],
  ])("refuses %j", (execution, code, field) => {
    expect(faultsOf(execution)).toEqual([`${code} $.spec.execution.${field}`]);
  });

  it.each([
    ["retry", "max_attempts", [1, 100], [0, 101]],
    ["retry", "jitter", [0, 1], [-0.1, 1.1]],
    ["retry", "initial_delay", ["0ms", "30s"], ["30001ms"]],
    ["retry", "max_delay", ["1s", "P365D"], ["999ms", "P365DT1S"]],
    ["confirmation", "min_confirmations", [0, 100_000], [-1, 100_001]],
    ["confirmation", "check_interval", ["1ms", "24h"], ["0s", "1441m"]],
    ["confirmation", "timeout", ["1ms", "P365D"], ["0s", "P366D"]],
    ["rollback", "max_recovery_cycles", [0, 100], [-1, 101]],
    ["rollback", "reinclusion_window", ["0s", "P7D"], ["P7DT1S"]],
    ["rollback", "minimum_consistent_absence_observations", [1, 100], [0, 101]],
    ["validity", "window", ["1ms"], ["0s"]],
    ["validity", "resubmit_safety_margin", [0, 2 ** 40], [-1]],
  ])("keeps %s.%s in its range", (section, field, inside, outside) => {
    const base = { rollback: { action: "FAIL" }, validity: { window: "1m" } }[section];
    const faults = (value) => faultsOf({ [section]: { ...base, [field]: value } });
    expect(inside.flatMap(faults)).toEqual([]);
    expect(outside.map(faults)).toEqual(outside.map(() => ["PARSE_ERROR $"]));
  });
});

describe("a duration", () => {
  it.each([
    ["250ms", 250, "250ms"],
    [" 90S ", 90_000, "90s"],
    ["2h", 7_200_000, "120m"],
    ["pt1m30s", 90_000, "90s"],
    ["PT1.5S", 1_500, "1500ms"],
    ["P2D", 172_800_000, "2880m"],
    ["P1DT1H", 90_000_000, "1500m"],
  ])("reads %j and writes it in the largest whole unit", (text, durationMs, written) => {
    expect(parseDurationMs(text)).toBe(durationMs);
    expect(formatDuration(durationMs)).toBe(written);
  });

  it.each(["", "5", "1.5s", "2d", "-1s", "5 s", "P", "PT", "P1DT", "P1W", "P1M", "PT0.0001S", `${"9".repeat(20)}h`])(
    "refuses %j",
    (text) => {
      expect(parseDurationMs(text)).toBeUndefined();
    },
  );
});
