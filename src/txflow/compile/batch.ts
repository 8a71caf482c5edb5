/** The plan of a payout's batch: one step, under the same policy and catalog as a document. */
import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import { DAY_MS, formatDuration, HOUR_MS } from "../document/duration.js";
import { isError } from "../document/findings.js";
import type { RequestedSettings } from "../document/flow.js";
import { DEFAULT_RETRY, DEFAULT_ROLLBACK } from "../document/settings.js";
import { applyPolicy } from "./apply-policy.js";
import type { ExecutionSettings, Plan } from "./plan.js";
import type { Catalog, Policy } from "./policy.js";
import { ResourceCheck } from "./resources.js";

/** Stands where an execution's document would be stored. */
export const BATCH_DEFINITION = "payout-batch";
export const BATCH_STEP = { id: "pay", outputs: new Map<string, number>() };

export interface Rules {
  readonly policy: Policy;
  readonly catalog?: Catalog;
  /** The operator's choice, for `settlementDepthOn`. A flow's `min_confirmations` raises it. */
  readonly settlementDepth?: number;
  /** No body stays valid for longer after it is built. */
  readonly maxValidityMs: number;
}

/** Throws a `Refusal` if the policy or the catalog would not let this reference pay. */
export function admitPayer(
  fromRef: string,
  network: string,
  rules: Rules,
  windowMs: number = rules.policy.defaultValidityWindowMs,
): Pick<Plan, "settings" | "spendingIdentities"> {
  const { policy, catalog } = rules;
  const execution = requestedUnder(policy, settlementDepthOn(network, rules.settlementDepth), windowMs);
  const { settings, findings } = applyPolicy({ execution, steps: [BATCH_STEP] }, network, policy);
  const resources = new ResourceCheck(undefined, policy.allowedResourcePrefixes, catalog);
  const uses = { path: [], value: jsonObject({ from_ref: fromRef, ref: fromRef }), findings: [], mayQuote: () => true };
  const breach = [...findings, ...resources.check(uses)].find(isError);
  if (breach) throw new Refusal("invalid", breach.code, `${JSON.stringify(fromRef)} cannot pay: ${breach.message}`);
  const spendingIdentities = policy.spendingContention === "ALLOW" ? [] : resources.spendingIdentities;
  return { settings: { ...settings, recoveredBy: "parent" }, spendingIdentities };
}

/** Refuses a window that would have to be shortened, since people plan their signing by it. */
export function admitWindow(windowMs: number, slotLengthMs: number, { policy, maxValidityMs }: Rules): void {
  const limits = {
    maxValidity: maxValidityMs,
    "policy.maxRequestedValidityWindow": policy.maxRequestedValidityWindowMs ?? Infinity,
    "policy.maxValidityWindowSlots": policy.maxValidityWindowSlots * slotLengthMs || Infinity,
  };
  const [setting, limitMs = 0] = Object.entries(limits).find(([, each]) => windowMs > each) ?? [];
  if (setting === undefined) return;
  const message = `The window is ${inHours(windowMs)}, but the setting ${setting} lets a body stay valid for only ${inHours(limitMs)}. Give a shorter window, or raise that setting`;
  throw new Refusal("invalid", "PAYOUT_WINDOW_TOO_LONG", message);
}

/** It has no spending identities, since its payout holds those. Otherwise its batches could not follow on each other. */
export function batchPlan(
  id: string,
  fromRef: string,
  transaction: TransactionPlan,
  settings: ExecutionSettings,
): Plan {
  const step = { ...BATCH_STEP, needs: [], fundingFrom: [], spends: [], reads: [], resources: [fromRef], transaction };
  return {
    name: BATCH_DEFINITION,
    fingerprint: sha256(id),
    settings,
    spendingIdentities: [],
    bindings: [],
    steps: [step],
  };
}

/** For a policy that wants both bounds written on every transaction. */
export function slotsFrom(
  tipSlot: number,
  slotLengthMs: number,
  { validity }: ExecutionSettings,
  { maxValidityMs }: Rules,
): Pick<TransactionPlan, "validFromSlot" | "validToSlot"> {
  const windowSlots = Math.min(
    Math.ceil(validity.windowMs / slotLengthMs),
    validity.maxWindowSlots ?? Infinity,
    Math.floor(maxValidityMs / slotLengthMs),
  );
  return { validFromSlot: tipSlot, validToSlot: tipSlot + windowSlots };
}

/** A batch keeps within the policy, and runs until its transaction is settled, so that it can send it again. */
function requestedUnder(policy: Policy, settlementDepth: number, wantedWindowMs: number): RequestedSettings {
  const windowMs = Math.min(wantedWindowMs, policy.maxRequestedValidityWindowMs ?? Infinity);
  const patienceMs = Math.min(windowMs + HOUR_MS, policy.maxConfirmationTimeoutMs, 7 * DAY_MS);
  return {
    mode: preferring("SEQUENTIAL", policy.allowedModes),
    // While the mempool is full the pause grows with the time waited, so it suits fast blocks as well as slow ones.
    retry: {
      ...DEFAULT_RETRY,
      maxAttempts: Math.min(100, policy.maxRetryAttempts),
      initialDelayMs: 50,
      maxDelayMs: 5_000,
    },
    validity: { windowMs, resubmitSafetyMarginSlots: 0n },
    confirmation: { minConfirmations: settlementDepth, checkIntervalMs: 2_000, timeoutMs: patienceMs },
    rollback: {
      ...DEFAULT_ROLLBACK,
      action: preferring("WAIT_FOR_REINCLUSION", policy.allowedRollbackActions),
      monitoringHorizon: preferring("UNTIL_FLOW_TERMINAL", policy.allowedRollbackHorizons),
      maxRecoveryCycles: Math.min(100, policy.maxRollbackRecoveryCycles),
      reinclusionWindowMs: patienceMs,
    },
  };
}

function inHours(durationMs: number): string {
  return durationMs % HOUR_MS === 0 ? `${durationMs / HOUR_MS}h` : formatDuration(durationMs);
}

function preferring<Choice>(best: Choice, allowed: readonly Choice[]): Choice {
  return allowed.includes(best) ? best : (allowed[0] ?? best);
}
