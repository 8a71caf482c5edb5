/** What the operator allows. It has the last word over any document. */
import { DEFAULT_MAX_FEE_LOVELACE } from "../../core/ports/builder.js";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../document/duration.js";
import {
  MODES,
  MONITORING_HORIZONS,
  type Mode,
  type MonitoringHorizon,
  ROLLBACK_ACTIONS,
  type RollbackAction,
} from "../document/flow.js";

export const SPENDING_CONTENTIONS = ["SERIALIZE", "REJECT", "ALLOW"] as const;
export const CAPABILITIES = ["SPEND", "SIGN", "MINT", "SCRIPT"] as const;

export type SpendingContention = (typeof SPENDING_CONTENTIONS)[number];
export type Capability = (typeof CAPABILITIES)[number];

export interface Policy {
  /** Refuses a setting that is above its cap, in place of lowering it with a warning. */
  readonly strictSettings: boolean;
  readonly maxSteps: number;
  /** Empty allows any. */
  readonly allowedNetworks: readonly string[];
  readonly allowedModes: readonly Mode[];
  /** Prefixes of a reference's normal form, in whole path segments. Empty allows any. */
  readonly allowedResourcePrefixes: readonly string[];
  readonly allowedRollbackActions: readonly RollbackAction[];
  readonly allowedRollbackHorizons: readonly MonitoringHorizon[];
  /** Wants both slots written on every step. */
  readonly requireValidityInterval: boolean;
  /** 0 sets no limit. */
  readonly maxValidityWindowSlots: number;
  /** The builder applies it to every transaction. Compilation does not read it, so no fingerprint depends on it. */
  readonly maxFeeLovelace: bigint;
  readonly maxRetryAttempts: number;
  readonly maxConfirmationTimeoutMs: number;
  readonly maxRollbackRecoveryCycles: number;
  /** Absent sets no cap. */
  readonly maxRequestedValidityWindowMs?: number;
  /** How long a transaction stays valid if its document does not say. */
  readonly defaultValidityWindowMs: number;
  readonly spendingContention: SpendingContention;
  readonly maxQueueWaitMs: number;
  readonly allowConcurrentSpendingOptOut: boolean;
}

export const DEFAULT_POLICY: Policy = {
  strictSettings: false,
  maxSteps: 1_000,
  allowedNetworks: [],
  allowedModes: MODES,
  allowedResourcePrefixes: [],
  allowedRollbackActions: ROLLBACK_ACTIONS,
  allowedRollbackHorizons: MONITORING_HORIZONS,
  requireValidityInterval: false,
  maxValidityWindowSlots: 0,
  maxFeeLovelace: DEFAULT_MAX_FEE_LOVELACE,
  maxRetryAttempts: 100,
  maxConfirmationTimeoutMs: 7 * DAY_MS,
  maxRollbackRecoveryCycles: 100,
  defaultValidityWindowMs: 2 * HOUR_MS,
  spendingContention: "SERIALIZE",
  maxQueueWaitMs: 2 * MINUTE_MS,
  allowConcurrentSpendingOptOut: false,
};

export interface CatalogEntry {
  readonly ref: string;
  readonly network?: string;
  readonly capabilities: readonly Capability[];
  /** References that reach the same funds must share one. */
  readonly spendingIdentity?: string;
}

/** Every reference that documents may use. An empty catalog allows none; with no catalog at all, none is looked up. */
export type Catalog = readonly CatalogEntry[];
