/** The root `context` and the steps' `retry` of a legacy document, and the portable settings that come closest. */
import { isDeepStrictEqual } from "node:util";
import type { Path } from "../../core/json/document.js";
import { parseDurationMs } from "../document/duration.js";
import { stepPath } from "../document/findings.js";
import {
  type DepthSettings,
  MODES,
  type NonPortablePart,
  type RequestedSettings,
  type RetrySettings,
  type RollbackSettings,
} from "../document/flow.js";
import { type Reader, record, refine, type Values } from "../document/reader.js";
import { within } from "../document/scalars.js";
import {
  DEFAULT_ROLLBACK,
  depthFields,
  MAX_RECOVERY_CYCLES,
  type Notation,
  preset,
  retryFields,
  toDepth,
  toRetry,
} from "../document/settings.js";
import { show } from "../document/show.js";
import { flag, integer, text, wordInAnyCase } from "../transaction/scalars.js";

const notation: Notation = {
  count: refine(integer, Number),
  duration: refine(text, (written, place) => {
    const [, digits, unit = "s"] = /^(\d+)(ms|s|m)?$/i.exec(written.trim()) ?? [];
    const rule = "must be a duration such as 500ms, 90s or 5m, or a number of seconds";
    return parseDurationMs(`${digits}${unit}`) ?? place.fail("value", rule, show(written));
  }),
};

export interface LegacyRetry {
  readonly settings: RetrySettings;
  /** The faults that it is told not to retry. */
  readonly excluded: readonly string[];
}

export const retry: Reader<LegacyRetry> = refine(
  record({ ...retryFields(notation), retry_on_timeout: flag, retry_on_network_error: flag }),
  (written, place) => ({
    settings: toRetry(written, place),
    excluded: [
      ...(written.retry_on_timeout === false ? ["timeouts"] : []),
      ...(written.retry_on_network_error === false ? ["network errors"] : []),
    ],
  }),
);

interface LegacyConfirmation {
  readonly depth: DepthSettings;
  readonly maxRebuilds?: number;
  /** Absent unless one of the fields about waiting for the backend is written. */
  readonly waitsForBackend?: boolean;
}

const confirmationFields: Reader<LegacyConfirmation> = refine(
  record({
    ...depthFields(notation),
    max_rollback_retries: within(notation.count, 0, MAX_RECOVERY_CYCLES),
    wait_for_backend_after_rollback: flag,
    post_rollback_wait_attempts: within(notation.count, 0),
    post_rollback_utxo_sync_delay: notation.duration,
  }),
  (written) => {
    const isTuned = (written.post_rollback_wait_attempts ?? written.post_rollback_utxo_sync_delay) !== undefined;
    return {
      depth: toDepth(written),
      maxRebuilds: written.max_rollback_retries,
      waitsForBackend: written.wait_for_backend_after_rollback ?? (isTuned || undefined),
    };
  },
);

const confirmation: Reader<LegacyConfirmation> = (value, place) =>
  (typeof value === "string" ? refine(preset, (depth) => ({ depth })) : confirmationFields)(value, place);

export const CONTEXT = {
  chaining_mode: wordInAnyCase(...MODES),
  confirmation,
  rollback_strategy: wordInAnyCase("FAIL_IMMEDIATELY", "NOTIFY_ONLY", "REBUILD_FROM_FAILED", "REBUILD_ENTIRE_FLOW"),
  retry,
};

type LegacyContext = Partial<Values<typeof CONTEXT>>;

/** `FAIL_IMMEDIATELY` has no entry: it is what a portable flow does when it says nothing. */
const STRATEGIES = {
  NOTIFY_ONLY: {
    action: "WAIT_FOR_REINCLUSION",
    monitoringHorizon: "UNTIL_STEP_CONFIRMED",
    rebuildScope: "AFFECTED_STEP",
    change: "a rolled-back transaction has 2 minutes to return, after which the execution needs recovery",
  },
  REBUILD_FROM_FAILED: {
    action: "RECONCILE_AND_REBUILD",
    monitoringHorizon: "UNTIL_STEP_CONFIRMED",
    rebuildScope: "AFFECTED_STEP",
    change: "a rolled-back step is rebuilt only once reconciling proves it invalid",
  },
  REBUILD_ENTIRE_FLOW: {
    action: "RECONCILE_AND_REBUILD",
    monitoringHorizon: "UNTIL_FLOW_TERMINAL",
    rebuildScope: "INVALIDATED_CLOSURE",
    change: "only the steps that a rollback invalidated are rebuilt, and not the whole flow",
  },
} as const;

const EXECUTION: Path = ["spec", "execution"];

/** `stepRetries` has one entry for each step. */
export function translateSettings(
  context: LegacyContext,
  stepRetries: readonly (LegacyRetry | undefined)[],
): { readonly execution: RequestedSettings; readonly nonPortable: readonly NonPortablePart[] } {
  const retries = translateRetry(context.retry, stepRetries);
  const { rollback, parts } = translateRollback(context);
  return {
    execution: {
      mode: context.chaining_mode,
      retry: retries.retry,
      confirmation: context.confirmation?.depth,
      rollback,
    },
    nonPortable: [...retries.parts, ...parts],
  };
}

function translateRetry(
  ofFlow: LegacyRetry | undefined,
  ofSteps: readonly (LegacyRetry | undefined)[],
): { retry?: RetrySettings; parts: NonPortablePart[] } {
  const inEffect = ofSteps.map((own) => (own ?? ofFlow)?.settings);
  const isUniform = inEffect.every((settings) => isDeepStrictEqual(settings, inEffect[0]));
  const retry = isUniform ? inEffect[0] : ofFlow?.settings;
  const ofOwn = (own: LegacyRetry, path: Path): NonPortablePart => ({
    code: "TXFLOW_NON_PORTABLE_STEP_RETRY",
    path,
    message: "A step cannot have a retry of its own",
    change: isDeepStrictEqual(own.settings, retry)
      ? undefined
      : `this step would ${retry ? "follow the flow's retry settings" : "be tried once"}`,
  });
  const parts = ofSteps.flatMap((own, index) => {
    const path = stepPath(index, "retry");
    return own ? [ofOwn(own, path), ...retryFilters(own, path)] : [];
  });
  return { retry, parts: [...parts, ...(ofFlow ? retryFilters(ofFlow, [...EXECUTION, "retry"]) : [])] };
}

function retryFilters({ settings, excluded }: LegacyRetry, path: Path): NonPortablePart[] {
  if (excluded.length === 0) return [];
  const message = "A document cannot choose which transient faults are retried";
  const change = settings.maxAttempts > 1 ? `${excluded.join(" and ")} would be retried too` : undefined;
  return [{ code: "TXFLOW_NON_PORTABLE_RETRY_FILTERS", path, message, change }];
}

function translateRollback(context: LegacyContext): { rollback?: RollbackSettings; parts: NonPortablePart[] } {
  const { rollback_strategy: name, confirmation } = context;
  const parts: NonPortablePart[] = [];
  let rollback: RollbackSettings | undefined;
  if (name) {
    let change: string | undefined;
    if (name !== "FAIL_IMMEDIATELY") {
      const { change: difference, ...strategy } = STRATEGIES[name];
      const maxRecoveryCycles = confirmation?.maxRebuilds ?? DEFAULT_ROLLBACK.maxRecoveryCycles;
      rollback = { ...DEFAULT_ROLLBACK, ...strategy, maxRecoveryCycles };
      const depth = confirmation ? "" : "; each step would also wait for the default confirmation depth";
      change = `${name} would become ${strategy.action}: ${difference}${depth}`;
    }
    const message = "rollback_strategy is replaced by execution.rollback";
    parts.push({ code: "TXFLOW_NON_PORTABLE_ROLLBACK_STRATEGY", path: [...EXECUTION, "rollback"], message, change });
  }
  if (confirmation?.waitsForBackend !== undefined) {
    const waitsBeforeRebuild = confirmation.waitsForBackend && rollback?.action === "RECONCILE_AND_REBUILD";
    parts.push({
      code: "TXFLOW_NON_PORTABLE_CONFIRMATION_COMPATIBILITY",
      path: [...EXECUTION, "confirmation"],
      message: "A document cannot set how to wait for the backend after a rollback",
      change: waitsBeforeRebuild
        ? "a rebuild would follow reconciliation, with no fixed wait for the backend"
        : undefined,
    });
  }
  return { rollback, parts };
}
