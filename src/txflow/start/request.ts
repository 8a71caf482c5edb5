/** A request to start an execution, and the checks on it that need nothing else. */
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import type { Caller } from "../../core/run.js";
import type { Inheritance } from "../execution/execution.js";

/** A workflow names its child's definition by the digest that it pinned. */
type FlowSource = { readonly name: string } | { readonly document: string } | { readonly digest: string };

export interface StartRequest {
  readonly source: FlowSource;
  readonly bindings: JsonObject;
  readonly executionId?: string;
  /** Give both this and `key`, or neither. */
  readonly keyNamespace?: string;
  readonly key?: string;
  /** Held besides those of the catalog. */
  readonly spendingIdentities?: readonly string[];
  readonly allowConcurrentSpending?: boolean;
  /** For each sensitive parameter, the reference by which a host gives its value again. */
  readonly secureBindingRefs?: ReadonlyMap<string, string>;
  /** True by default, as is `retryOnNetworkError`. */
  readonly retryOnTimeout?: boolean;
  readonly retryOnNetworkError?: boolean;
  /** The run whose child it is. That is asked for any sensitive value that has no reference. */
  readonly parent?: { readonly id: string; readonly askId: string; readonly lineage: string } & Inheritance;
  readonly caller?: Caller;
}

const NAMESPACE_BYTES = 255;
const IDENTITY_BYTES = 1_024;

export function checkIdentifiers(request: StartRequest): void {
  const { executionId, keyNamespace, key, spendingIdentities = [], secureBindingRefs } = request;
  if ((keyNamespace === undefined) !== (key === undefined))
    throw misuse("Give both a key and its namespace, or neither");
  // A child's id is its parent's and more, so it may pass the limit that the parent's kept to.
  if (!request.parent) checkText("The execution id", executionId, LIMITS.idBytes);
  checkText("The key's namespace", keyNamespace, NAMESPACE_BYTES);
  checkText("The key", key, LIMITS.idBytes);
  for (const identity of spendingIdentities) checkText("A spending identity", identity, IDENTITY_BYTES);
  for (const ref of secureBindingRefs?.values() ?? []) checkText("A secure binding reference", ref, IDENTITY_BYTES);
}

function checkText(what: string, text: string | undefined, maxBytes: number): void {
  if (text === undefined) return;
  const bytes = Buffer.byteLength(text);
  if (bytes > maxBytes) throw misuse(`${what} has ${bytes} bytes; the limit is ${maxBytes}`);
  if (text.trim() === "") throw misuse(`${what} must not be blank`);
  if (text.includes("\0") || /\p{Surrogate}/u.test(text))
    throw misuse(`${what} must be well-formed Unicode with no NUL`);
}

function misuse(message: string): Refusal {
  return new Refusal("invalid", "TXFLOW_REQUEST_INVALID", message);
}
