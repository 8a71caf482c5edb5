/** Judges a flow by the values that would take effect, whether they were written or are implied. */
import type { Path } from "../../core/json/document.js";
import { formatDuration, MINUTE_MS, SECOND_MS } from "../document/duration.js";
import type { Finding } from "../document/findings.js";
import type { Flow, RequestedSettings, RollbackSettings } from "../document/flow.js";
import { DEFAULT_DEPTH, DEFAULT_RETRY, DEFAULT_ROLLBACK } from "../document/settings.js";
import { show } from "../document/show.js";
import { valueAt } from "../document/tree.js";
import { integerOf } from "../transaction/scalars.js";
import type { BoundTransaction } from "./expressions.js";
import type { Confirmation, ExecutionSettings } from "./plan.js";
import type { Policy } from "./policy.js";

const PLAIN_POLLING: Confirmation = { kind: "polling", checkIntervalMs: 2 * SECOND_MS, timeoutMs: MINUTE_MS };

const IMPLIED_ROLLBACK: RollbackSettings = {
  ...DEFAULT_ROLLBACK,
  action: "FAIL",
  monitoringHorizon: "UNTIL_STEP_CONFIRMED",
  maxRecoveryCycles: 0,
};

type Shape = Pick<Flow, "execution"> & { readonly steps: readonly unknown[] };

interface Judged {
  readonly settings: ExecutionSettings;
  readonly findings: readonly Finding[];
}

export function applyPolicy(flow: Shape, network: string | undefined, policy: Policy): Judged {
  const requested = withImplied(flow.execution, policy);
  const { settings, findings } = capped(requested, policy);
  return { settings, findings: [...forbidden(flow, network, requested, policy), ...findings] };
}

function withImplied(written: RequestedSettings, policy: Policy): ExecutionSettings {
  const { defaultValidityWindowMs, maxRequestedValidityWindowMs = defaultValidityWindowMs } = policy;
  const tracksDepth = written.confirmation ?? written.rollback;
  return {
    mode: written.mode ?? "SEQUENTIAL",
    retry: written.retry ?? { ...DEFAULT_RETRY, maxAttempts: 1 },
    confirmation: tracksDepth ? { kind: "depth", ...(written.confirmation ?? DEFAULT_DEPTH) } : PLAIN_POLLING,
    rollback: written.rollback ?? IMPLIED_ROLLBACK,
    validity: {
      // The default window is the operator's own, so lowering it is no fault of the document.
      windowMs: Math.min(defaultValidityWindowMs, maxRequestedValidityWindowMs),
      resubmitSafetyMarginSlots: 0n,
      ...written.validity,
      ...(policy.maxValidityWindowSlots > 0 && { maxWindowSlots: policy.maxValidityWindowSlots }),
    },
  };
}

function forbidden(flow: Shape, network: string | undefined, settings: ExecutionSettings, policy: Policy): Finding[] {
  const findings: Finding[] = [];
  const allow = (code: string, path: Path, value: string | undefined, allowed: readonly string[]): void => {
    if (value !== undefined && allowed.includes(value)) return;
    const seen = value === undefined ? "not set" : show(value);
    const message = `${path.join(".")} is ${seen}; the policy allows ${allowed.join(", ") || "none"}`;
    findings.push({ code, path: ["spec", ...path], message });
  };
  if (flow.steps.length > policy.maxSteps) {
    const message = `The flow has ${flow.steps.length} steps; the policy allows ${policy.maxSteps}`;
    findings.push({ code: "TXFLOW_POLICY_MAX_STEPS", path: ["spec", "steps"], message });
  }
  if (policy.allowedNetworks.length > 0) allow("TXFLOW_POLICY_NETWORK", ["network"], network, policy.allowedNetworks);
  allow("TXFLOW_POLICY_MODE", ["execution", "mode"], settings.mode, policy.allowedModes);
  if (settings.confirmation.kind === "depth") {
    const { action, monitoringHorizon: horizon } = settings.rollback;
    const path = ["execution", "rollback"];
    allow("TXFLOW_POLICY_ROLLBACK_ACTION", [...path, "action"], action, policy.allowedRollbackActions);
    allow("TXFLOW_POLICY_ROLLBACK_HORIZON", [...path, "monitoring_horizon"], horizon, policy.allowedRollbackHorizons);
  }
  return findings;
}

function capped({ mode, retry, confirmation, rollback, validity }: ExecutionSettings, policy: Policy): Judged {
  const findings: Finding[] = [];
  const cap = (
    code: string,
    field: string,
    value: number,
    limit = value,
    format: (value: number) => string = String,
  ): number => {
    if (value <= limit) return value;
    const excess = `${field} is ${format(value)}, above the policy's limit of ${format(limit)}`;
    findings.push({
      code,
      path: ["spec", "execution", ...field.split(".")],
      message: policy.strictSettings ? excess : `${excess}, and was lowered to that`,
      isWarning: !policy.strictSettings,
    });
    return limit;
  };
  const maxAttempts = cap(
    "TXFLOW_POLICY_RETRY_CAPPED",
    "retry.max_attempts",
    retry.maxAttempts,
    policy.maxRetryAttempts,
  );
  const timeoutMs = cap(
    "TXFLOW_POLICY_CONFIRMATION_TIMEOUT_CAPPED",
    "confirmation.timeout",
    confirmation.timeoutMs,
    policy.maxConfirmationTimeoutMs,
    formatDuration,
  );
  const maxRecoveryCycles = cap(
    "TXFLOW_POLICY_ROLLBACK_CYCLES_CAPPED",
    "rollback.max_recovery_cycles",
    rollback.maxRecoveryCycles,
    policy.maxRollbackRecoveryCycles,
  );
  const windowMs = cap(
    "TXFLOW_POLICY_VALIDITY_PREFERENCE_CAPPED",
    "validity.window",
    validity.windowMs,
    policy.maxRequestedValidityWindowMs,
    formatDuration,
  );
  const settings = {
    mode,
    retry: { ...retry, maxAttempts },
    confirmation: { ...confirmation, timeoutMs },
    rollback: { ...rollback, maxRecoveryCycles },
    validity: { ...validity, windowMs },
  };
  return { settings, findings };
}

/** Judges the absolute slots that a step writes. */
export function checkSlots(transaction: BoundTransaction, policy: Policy): Finding[] {
  const writtenFrom = valueAt(transaction.value, ["context", "valid_from_slot"]);
  const writtenTo = valueAt(transaction.value, ["context", "valid_to_slot"]);
  const from = integerOf(writtenFrom);
  // Slot 0 means that there is no upper bound.
  const to = integerOf(writtenTo) || undefined;
  const findings: Finding[] = [];
  const fail = (code: string, message: string): void => {
    findings.push({ code, path: [...transaction.path, "context"], message });
  };
  if (policy.requireValidityInterval && !(typeof writtenFrom === "bigint" && typeof writtenTo === "bigint" && to)) {
    fail("TXFLOW_POLICY_VALIDITY_REQUIRED", "The policy wants valid_from_slot and valid_to_slot, both as integers");
  }
  if (from === undefined || to === undefined) return findings;
  const slots = transaction.mayQuote(["context"]) ? ` (${from} to ${to})` : "";
  const limit = policy.maxValidityWindowSlots;
  if (to < from) fail("TXFLOW_VALIDITY_INTERVAL_INVALID", `The validity interval${slots} ends before it starts`);
  if (limit > 0 && to - from > limit) {
    fail("TXFLOW_POLICY_VALIDITY_WINDOW", `The validity interval${slots} is longer than the policy's ${limit} slots`);
  }
  return findings;
}
