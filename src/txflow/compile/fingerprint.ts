import { sha256 } from "../../core/digest.js";
import { type Json, jsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { BoundParameter, DigestSecret, Plan } from "./plan.js";

/** What a start request adds to its plan. The execution id is no part of its identity. */
export interface RequestIdentity {
  /** Those that the caller adds to the plan's own. */
  readonly spendingIdentities: readonly string[];
  readonly allowConcurrentSpending: boolean;
  /** By parameter name. */
  readonly secureReferences: ReadonlyMap<string, string>;
}

export function requestFingerprint(plan: Plan, request: RequestIdentity, digestSecret: DigestSecret): string {
  const content = jsonObject({
    definition: plan.fingerprint,
    spendingIdentities: [...new Set([...plan.spendingIdentities, ...request.spendingIdentities])].sort(),
    allowConcurrentSpending: request.allowConcurrentSpending,
    bindings: concealed(plan.bindings, digestSecret),
    secureReferences: request.secureReferences,
  });
  return sha256(`txflow-request:v1\n${writeCanonicalJson(content)}`);
}

function concealed(bindings: readonly BoundParameter[], digestSecret: DigestSecret): Json {
  return new Map(bindings.map(({ name, value, sensitive }) => [name, sensitive ? digestSecret(String(value)) : value]));
}
