/** The `execution` section: its fields, defaults, presets and ranges. */
import { DAY_MS, formatDuration, MINUTE_MS, SECOND_MS } from "./duration.js";
import {
  BACKOFFS,
  type Backoff,
  type DepthSettings,
  MODES,
  MONITORING_HORIZONS,
  REBUILD_SCOPES,
  type RequestedSettings,
  type RetrySettings,
  ROLLBACK_ACTIONS,
  type RollbackSettings,
  type ValiditySettings,
} from "./flow.js";
import { oneOf, type Place, type Reader, record, refine, required, string, type Values } from "./reader.js";
import { count, duration, int64, number, within } from "./scalars.js";
import { show } from "./show.js";

export const DEFAULT_RETRY: RetrySettings = {
  maxAttempts: 3,
  backoff: "exponential",
  initialDelayMs: SECOND_MS,
  maxDelayMs: 30 * SECOND_MS,
  jitter: 0.2,
};

export const DEFAULT_DEPTH: DepthSettings = {
  minConfirmations: 10,
  checkIntervalMs: 5 * SECOND_MS,
  timeoutMs: 30 * MINUTE_MS,
};

export const DEFAULT_ROLLBACK: Omit<RollbackSettings, "action"> = {
  monitoringHorizon: "UNTIL_FLOW_TERMINAL",
  rebuildScope: "INVALIDATED_CLOSURE",
  maxRecoveryCycles: 3,
  reinclusionWindowMs: 2 * MINUTE_MS,
  requiredAbsences: 2,
};

export const MAX_RECOVERY_CYCLES = 100;

const YEAR_MS = 365 * DAY_MS;

const PRESETS = new Map<string, DepthSettings>([
  ["defaults", DEFAULT_DEPTH],
  ["testnet", { minConfirmations: 6, checkIntervalMs: 3 * SECOND_MS, timeoutMs: 10 * MINUTE_MS }],
  ["devnet", { minConfirmations: 3, checkIntervalMs: SECOND_MS, timeoutMs: 5 * MINUTE_MS }],
  ["quick", { minConfirmations: 1, checkIntervalMs: SECOND_MS, timeoutMs: 2 * MINUTE_MS }],
]);

export const preset: Reader<DepthSettings> = refine(string, (name, place) => {
  if (!PRESETS.has(name)) place.fail("preset", `must be one of ${[...PRESETS.keys()].join(", ")}`, show(name));
  return PRESETS.get(name) ?? DEFAULT_DEPTH;
});

/** How a form of document writes counts and durations. The fields below are common to both forms. */
export interface Notation {
  readonly count: Reader<number>;
  readonly duration: Reader<number>;
}

type RetryFields = Record<"max_attempts" | "initial_delay" | "max_delay", Reader<number>> & {
  backoff: Reader<Backoff>;
};

type DepthFields = Record<"min_confirmations" | "check_interval" | "timeout", Reader<number>> & {
  preset: Reader<DepthSettings>;
};

export function retryFields(notation: Notation): RetryFields {
  const delay = within(notation.duration, 0, YEAR_MS, formatDuration);
  return {
    max_attempts: within(notation.count, 1, 100),
    backoff: oneOf(BACKOFFS, (name) => (name === name.toUpperCase() ? name.toLowerCase() : name)),
    initial_delay: delay,
    max_delay: delay,
  };
}

export function toRetry(written: Values<RetryFields> & { jitter?: number }, place: Place): RetrySettings {
  const initialDelayMs = written.initial_delay ?? DEFAULT_RETRY.initialDelayMs;
  const maxDelayMs = written.max_delay ?? DEFAULT_RETRY.maxDelayMs;
  if (initialDelayMs > maxDelayMs) {
    const rule = `must not be above max_delay (${formatDuration(maxDelayMs)})`;
    place.at("initial_delay").fail("range", rule, formatDuration(initialDelayMs));
  }
  return {
    maxAttempts: written.max_attempts ?? DEFAULT_RETRY.maxAttempts,
    backoff: written.backoff ?? DEFAULT_RETRY.backoff,
    initialDelayMs,
    maxDelayMs,
    jitter: written.jitter ?? DEFAULT_RETRY.jitter,
  };
}

export function depthFields(notation: Notation): DepthFields {
  return {
    preset,
    min_confirmations: within(notation.count, 0, 100_000),
    check_interval: within(notation.duration, 1, DAY_MS, formatDuration),
    timeout: within(notation.duration, 1, YEAR_MS, formatDuration),
  };
}

export function toDepth(written: Values<DepthFields>): DepthSettings {
  const base = written.preset ?? DEFAULT_DEPTH;
  return {
    minConfirmations: written.min_confirmations ?? base.minConfirmations,
    checkIntervalMs: written.check_interval ?? base.checkIntervalMs,
    timeoutMs: written.timeout ?? base.timeoutMs,
  };
}

const rollback: Reader<RollbackSettings> = refine(
  record({
    action: required(oneOf(ROLLBACK_ACTIONS)),
    monitoring_horizon: oneOf(MONITORING_HORIZONS),
    rebuild_scope: oneOf(REBUILD_SCOPES),
    max_recovery_cycles: within(count, 0, MAX_RECOVERY_CYCLES),
    reinclusion_window: within(duration, 0, 7 * DAY_MS, formatDuration),
    minimum_consistent_absence_observations: within(count, 1, 100),
  }),
  (written) => ({
    action: written.action,
    monitoringHorizon: written.monitoring_horizon ?? DEFAULT_ROLLBACK.monitoringHorizon,
    rebuildScope: written.rebuild_scope ?? DEFAULT_ROLLBACK.rebuildScope,
    maxRecoveryCycles: written.max_recovery_cycles ?? DEFAULT_ROLLBACK.maxRecoveryCycles,
    reinclusionWindowMs: written.reinclusion_window ?? DEFAULT_ROLLBACK.reinclusionWindowMs,
    requiredAbsences: written.minimum_consistent_absence_observations ?? DEFAULT_ROLLBACK.requiredAbsences,
  }),
);

const validity: Reader<ValiditySettings> = refine(
  record({
    window: required(within(duration, 1, Number.POSITIVE_INFINITY, formatDuration)),
    resubmit_safety_margin: within(int64, 0),
  }),
  (written) => ({ windowMs: written.window, resubmitSafetyMarginSlots: written.resubmit_safety_margin ?? 0n }),
);

export const execution: Reader<RequestedSettings> = record({
  mode: oneOf(MODES),
  retry: refine(record({ ...retryFields({ count, duration }), jitter: within(number, 0, 1) }), toRetry),
  confirmation: refine(record(depthFields({ count, duration })), toDepth),
  rollback,
  validity,
});
