export type ErrorCategory =
  | "VALIDATION"
  | "POLICY"
  | "RESOURCE"
  | "BUILD"
  | "SIGN"
  | "SUBMISSION"
  | "NETWORK"
  | "BACKEND_UNAVAILABLE"
  | "CONFIRMATION"
  | "ROLLBACK"
  | "PERSISTENCE"
  | "RECOVERY"
  | "CANCELLATION"
  | "INTERNAL";

/** Why an execution, a step or a recovery did not succeed. */
export interface ExecutionError {
  readonly code: string;
  readonly category: ErrorCategory;
  readonly message: string;
  readonly stepId?: string;
  /** Advice that repeating the request may help. It is never leave to send a replacement. */
  readonly retryable: boolean;
}

export const RESOURCE_BUSY = "TXFLOW_RESOURCE_BUSY";

export function failure(category: ErrorCategory, message: string, code = "TXFLOW_EXECUTION_FAILED"): ExecutionError {
  return { code, category, message, retryable: false };
}

export function busy(message: string): ExecutionError {
  return { code: RESOURCE_BUSY, category: "RESOURCE", message, retryable: true };
}

/** Gives nothing unless the backend is known to be of another network than the one that an execution started on. */
export function networkChange(started: string, backend = started): string | undefined {
  return backend === started ? undefined : `It started on ${started}, but the backend is now ${backend}`;
}

/** It is retryable because repeating the request attaches to the stored execution, and sends nothing. */
export function uncertainty(message: string, category: ErrorCategory = "RECOVERY"): ExecutionError {
  return { code: "TXFLOW_RECOVERY_REQUIRED", category, message, retryable: true };
}
