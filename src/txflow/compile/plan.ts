/** A flow that is ready to run: bound, checked, and within policy. */
import type { FlowOutputRef, TransactionPlan } from "../../core/chain/transaction-plan.js";
import type {
  DepthSettings,
  Mode,
  ParameterType,
  RetrySettings,
  RollbackSettings,
  ValiditySettings,
} from "../document/flow.js";

export type BindingValue = string | boolean | bigint;

/** Values by parameter name. */
export type Bindings = ReadonlyMap<string, BindingValue>;

/** A digest under a key that is kept outside the store, so that what is stored cannot confirm a guess. */
export type DigestSecret = (text: string) => string;

/** `bindings` and the steps' `transaction` and `resources` may hold sensitive values. Never store or log those. */
export interface Plan {
  readonly name: string;
  /** The document's network, or else the backend's. */
  readonly network?: string;
  /** Covers the definition, the effective settings and every value in `bindings`. */
  readonly fingerprint: string;
  readonly settings: ExecutionSettings;
  /** Those of the catalog entries that the steps spend from. Sorted, with none repeated. */
  readonly spendingIdentities: readonly string[];
  /** Each parameter that has a value, be it the caller's or the default. Sorted by name. */
  readonly bindings: readonly BoundParameter[];
  readonly steps: readonly PlannedStep[];
}

export interface BoundParameter {
  readonly name: string;
  readonly type: ParameterType;
  readonly value: BindingValue;
  readonly sensitive: boolean;
}

export interface PlannedStep {
  readonly id: string;
  readonly needs: readonly string[];
  readonly fundingFrom: readonly string[];
  /** The output index that each published name stands for. */
  readonly outputs: ReadonlyMap<string, number>;
  /** The outputs of earlier steps that it spends. */
  readonly spends: readonly FlowOutputRef[];
  /** The outputs of earlier steps that it takes as reference inputs. */
  readonly reads: readonly FlowOutputRef[];
  /** Every reference in `transaction`, in normal form, with none repeated. */
  readonly resources: readonly string[];
  readonly transaction: TransactionPlan;
}

/** What holds after presets, implied defaults and the policy's caps. Plain data, which may be stored. */
export interface ExecutionSettings {
  readonly mode: Mode;
  /** One attempt if the document has no `retry`. */
  readonly retry: RetrySettings;
  readonly confirmation: Confirmation;
  /** Of no effect under plain polling, which watches nothing after the first sighting. */
  readonly rollback: RollbackSettings;
  readonly validity: Validity;
  /** Its parent resumes it whenever it stops, and watches what it pays, so it never waits for an operator. */
  readonly recoveredBy?: "parent";
}

export type Confirmation =
  /** Succeeds at the first sighting, and waits until the body expires. `timeoutMs` only keeps fingerprints as they are. */
  | { readonly kind: "polling"; readonly checkIntervalMs: number; readonly timeoutMs: number }
  | ({ readonly kind: "depth" } & DepthSettings);

export interface Validity extends ValiditySettings {
  /**
   * The policy's limit on a body's slots. Compilation can judge only a step that writes both bounds. Whoever knows the
   * tip must keep a default expiry within it, and refuse a lone `valid_to_slot` that is further ahead.
   */
  readonly maxWindowSlots?: number;
}
