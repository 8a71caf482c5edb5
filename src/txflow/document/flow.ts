/** A TxFlow definition as it was parsed: checked in shape, with nothing bound and no policy applied. */
import type { Path } from "../../core/json/document.js";
import type { Position } from "../../core/json/syntax-error.js";
import type { Json, JsonObject } from "../../core/json/value.js";

export const PARAMETER_TYPES = ["string", "integer", "boolean", "address", "asset_unit"] as const;
export const MODES = ["SEQUENTIAL", "PIPELINED", "BATCH"] as const;
export const BACKOFFS = ["fixed", "linear", "exponential"] as const;
export const ROLLBACK_ACTIONS = [
  "FAIL",
  "WAIT_FOR_REINCLUSION",
  "RECONCILE_AND_REBUILD",
  "PAUSE_FOR_RECOVERY",
] as const;
export const MONITORING_HORIZONS = ["UNTIL_STEP_CONFIRMED", "UNTIL_FLOW_TERMINAL"] as const;
export const REBUILD_SCOPES = ["AFFECTED_STEP", "INVALIDATED_CLOSURE"] as const;

export type ParameterType = (typeof PARAMETER_TYPES)[number];
export type Mode = (typeof MODES)[number];
export type Backoff = (typeof BACKOFFS)[number];
export type RollbackAction = (typeof ROLLBACK_ACTIONS)[number];
export type MonitoringHorizon = (typeof MONITORING_HORIZONS)[number];
export type RebuildScope = (typeof REBUILD_SCOPES)[number];

export interface Flow {
  readonly name: string;
  readonly description?: string;
  readonly version?: string;
  readonly annotations: ReadonlyMap<string, string>;
  readonly network?: string;
  readonly parameters: ReadonlyMap<string, Parameter>;
  readonly execution: RequestedSettings;
  /** Declarations by namespace, as written. */
  readonly extensions: ReadonlyMap<string, JsonObject>;
  readonly steps: readonly Step[];
  /** What a legacy document asks for beyond the fields above. A flow that has any cannot be compiled. */
  readonly nonPortable: readonly NonPortablePart[];
  /** Where a path of the portable form was written in the original text, which may be a legacy document. */
  locate(path: Path): Position | undefined;
}

export interface Parameter {
  readonly type: ParameterType;
  readonly required: boolean;
  /** Checked against the type and the bounds at compile time, as a binding is. */
  readonly default?: Json;
  readonly minimum?: bigint;
  readonly maximum?: bigint;
  readonly maxLength?: number;
  readonly sensitive: boolean;
}

export interface Step {
  readonly id: string;
  readonly description?: string;
  readonly needs: readonly string[];
  readonly fundingFrom: readonly string[];
  /** The output index that each published name stands for. */
  readonly outputs: ReadonlyMap<string, number>;
  /** Unchecked until it is bound. */
  readonly transaction: JsonObject;
}

/** A section that was written has its defaults filled in; one that was not is absent. */
export interface RequestedSettings {
  readonly mode?: Mode;
  readonly retry?: RetrySettings;
  readonly confirmation?: DepthSettings;
  readonly rollback?: RollbackSettings;
  readonly validity?: ValiditySettings;
}

export interface RetrySettings {
  /** The first try included. */
  readonly maxAttempts: number;
  readonly backoff: Backoff;
  readonly initialDelayMs: number;
  readonly maxDelayMs: number;
  readonly jitter: number;
}

export interface DepthSettings {
  readonly minConfirmations: number;
  readonly checkIntervalMs: number;
  readonly timeoutMs: number;
}

export interface RollbackSettings {
  readonly action: RollbackAction;
  readonly monitoringHorizon: MonitoringHorizon;
  readonly rebuildScope: RebuildScope;
  readonly maxRecoveryCycles: number;
  readonly reinclusionWindowMs: number;
  /** Authoritative absences in a row that establish a rollback. */
  readonly requiredAbsences: number;
}

export interface ValiditySettings {
  readonly windowMs: number;
  readonly resubmitSafetyMarginSlots: bigint;
}

export interface NonPortablePart {
  readonly code: string;
  readonly path: Path;
  readonly message: string;
  /** How the converted flow behaves differently. Absent if conversion keeps the meaning. */
  readonly change?: string;
}
