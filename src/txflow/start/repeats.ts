/** Tells a start that is repeated from another request with the same key or id. */
import type { RunRecord } from "../../core/ports/store.js";
import { type ExecutionError, failure } from "../execution/errors.js";
import type { Execution } from "../execution/execution.js";
import { callDigestOf } from "./identity.js";
import type { StartRequest } from "./request.js";
import type { Secrets } from "./secrets.js";

/** Whether it is word for word the earlier request. If so, it gives a restarted sidecar the sensitive values again. */
export function recogniseRepeat(secrets: Secrets, { request: earlier }: Execution, request: StartRequest): boolean {
  if (earlier.callDigest !== callDigestOf(secrets, request, earlier.secrets.length > 0)) return false;
  for (const { name } of earlier.secrets) secrets.remember(request.bindings.get(name) ?? null);
  return true;
}

export function conflictWith({ id }: RunRecord, isByKey: boolean): ExecutionError {
  const [code, clash] = isByKey
    ? ["TXFLOW_IDEMPOTENCY_CONFLICT", `Execution ${id} has this key, and was started with another request`]
    : ["TXFLOW_EXECUTION_ID_CONFLICT", `Run ${id} has this id, and was started with another request or key`];
  return failure("VALIDATION", `${clash}. It may have paid`, code);
}
