/** What passes between a workflow and its host's executors and error handlers. */
import type { Thrown } from "./errors.js";
import type { JsonObject } from "./json/value.js";

export type ResultStatus = "COMPLETED" | "FAILED" | "PENDING";

/** A node's result as it was received. Hosts may send malformed ones, and the machine judges them. */
export type NodeResult = {
  readonly status: ResultStatus | null;
  readonly output: JsonObject | null;
  /** Set if the host's output was not an object with string keys. It says what was wrong. */
  readonly outputFault?: string;
} | null;

/** An error handler's answer as it was received, which may likewise be malformed. */
export type Resolution = {
  readonly action: "FAIL" | "RETRY" | "TRANSITION" | null;
  readonly targetNodeId: string | null;
} | null;

export type ErrorPhase =
  | "INPUT_RESOLUTION"
  | "EXECUTOR_LOOKUP"
  | "EXECUTION"
  | "RESULT_VALIDATION"
  | "OUTPUT_VALIDATION"
  | "OUTPUT_MAPPING"
  | "EDGE_CONDITION"
  | "EDGE_SELECTION"
  | "ERROR_HANDLER";

export interface WorkflowError {
  readonly phase: ErrorPhase;
  readonly nodeId: string;
  readonly edgeId?: string;
  readonly expression?: string;
  readonly field?: string;
  /** The original message, without the identities above. */
  readonly message: string;
  readonly cause?: Thrown;
  /** The error that a failing handler was asked about. */
  readonly suppressed?: WorkflowError;
}

export type HostFault =
  | { readonly kind: "threw"; readonly thrown: Thrown }
  /** A fault of the host's runtime, such as running out of memory. No error handler sees it. */
  | { readonly kind: "fatal"; readonly thrown: Thrown };

export type ExecuteAnswer =
  | { readonly kind: "result"; readonly result: NodeResult }
  /** The provider has no executor for the action type or, with `thrown`, failed to look for one. */
  | { readonly kind: "noExecutor"; readonly thrown?: Thrown }
  | HostFault;

export type HandlerAnswer = { readonly kind: "resolution"; readonly resolution: Resolution } | HostFault;
