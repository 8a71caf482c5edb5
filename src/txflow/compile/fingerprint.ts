import { sha256 } from "../../core/digest.js";
import { type Json, jsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { Flow, Parameter } from "../document/flow.js";
import { flowToJson } from "../document/write.js";
import type { BoundParameter, DigestSecret, ExecutionSettings, Plan } from "./plan.js";

/**
 * A definition and its values determine the bound plan, so those are hashed in its place. That keeps sensitive values,
 * which only their keyed digests stand for, out of a hash that anyone could recompute.
 */
export function definitionFingerprint(
  flow: Flow,
  settings: ExecutionSettings,
  bindings: readonly BoundParameter[],
  digestSecret: DigestSecret,
): string {
  const declaration = (parameter: Parameter): Parameter =>
    parameter.sensitive && parameter.default !== undefined
      ? { ...parameter, default: digestSecret(writeCanonicalJson(parameter.default)) }
      : parameter;
  const content = jsonObject({
    definition: flowToJson({
      ...flow,
      parameters: new Map([...flow.parameters].map(([name, parameter]) => [name, declaration(parameter)])),
      execution: { ...settings, confirmation: { minConfirmations: 0, ...settings.confirmation } },
    }),
    confirmation: settings.confirmation.kind,
    bindings: concealed(bindings, digestSecret),
  });
  return sha256(`txflow-compiled:v1\n${writeCanonicalJson(content)}`);
}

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
