/** What is fixed when an execution starts, and the digests by which a repeat of its start is known. */
import { authorityOf } from "../../core/authority.js";
import { sha256 } from "../../core/digest.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import type { Rules } from "../compile/batch.js";
import { requestFingerprint } from "../compile/fingerprint.js";
import type { Plan } from "../compile/plan.js";
import type { Request } from "../execution/execution.js";
import type { StartRequest } from "./request.js";
import type { Secrets } from "./secrets.js";

export function startKeyOf({ keyNamespace, key }: StartRequest): string | undefined {
  return key === undefined ? undefined : `execution:${JSON.stringify([keyNamespace, key])}`;
}

export function hasSecrets({ bindings }: Plan): boolean {
  return bindings.some(({ sensitive }) => sensitive);
}

/** Each reference stands in its value's place, so that a parent, which has only the references, can compare bindings. */
export function bindingsDigestOf(
  secrets: Secrets,
  request: Pick<StartRequest, "bindings" | "secureBindingRefs">,
  isSensitive: boolean,
): string {
  const refs = Array.from(request.secureBindingRefs ?? [], ([name, ref]) => [name, jsonObject({ ref })] as const);
  return digestOf(secrets, new Map([...request.bindings, ...refs]), isSensitive);
}

/** Covers the request as it was written, which no setting or registration can change. */
export function callDigestOf(secrets: Secrets, request: StartRequest, isSensitive: boolean): string {
  const { source, bindings, allowConcurrentSpending = false, secureBindingRefs = new Map() } = request;
  const spendingIdentities = [...new Set(request.spendingIdentities)].sort();
  const call = jsonObject({ ...source, bindings, spendingIdentities, allowConcurrentSpending, secureBindingRefs });
  return digestOf(secrets, call, isSensitive);
}

/** Covers what the request compiles to, however it was worded. */
export function planDigestOf(secrets: Secrets, plan: Plan, request: StartRequest): string {
  const { spendingIdentities = [], allowConcurrentSpending = false, secureBindingRefs = new Map() } = request;
  const identity = { spendingIdentities, allowConcurrentSpending, secureReferences: secureBindingRefs };
  return requestFingerprint(plan, identity, secrets.digest);
}

export function fixRequest(
  secrets: Secrets,
  { policy, settlementDepth }: Rules,
  request: StartRequest & { readonly executionId: string },
  plan: Plan,
  network: string,
): Request {
  const { confirmation } = plan.settings;
  const confirmations = confirmation.kind === "depth" ? confirmation.minConfirmations : 0;
  const contention = request.allowConcurrentSpending ? "ALLOW" : policy.spendingContention;
  const identities = new Set([...plan.spendingIdentities, ...(request.spendingIdentities ?? [])]);
  return {
    id: request.executionId,
    hasKey: request.key !== undefined,
    lineage: request.parent?.lineage,
    authority: request.parent ? request.parent.authority : authorityOf(request.caller ?? {}),
    items: request.parent?.items,
    reservation: request.parent?.reservation,
    round: request.parent?.round,
    payments: request.parent?.payments,
    callDigest: callDigestOf(secrets, request, hasSecrets(plan)),
    definitionFingerprint: plan.fingerprint,
    network,
    settings: plan.settings,
    retryOnTimeout: request.retryOnTimeout ?? true,
    retryOnNetworkError: request.retryOnNetworkError ?? true,
    settlementDepth: Math.max(settlementDepthOn(network, settlementDepth), confirmations),
    contention,
    maxQueueWaitMs: policy.maxQueueWaitMs,
    spendingIdentities: contention === "ALLOW" ? [] : [...identities].sort(),
    wallet: plan.spendingIdentities[0] ?? plan.steps[0]?.resources[0],
    bindings: plan.bindings.filter(({ sensitive }) => !sensitive).map(({ name, value }) => ({ name, value })),
    secrets: plan.bindings
      .filter(({ sensitive }) => sensitive)
      .map(({ name, value }) => ({ name, digest: secrets.remember(value), ref: request.secureBindingRefs?.get(name) })),
    bindingsDigest: bindingsDigestOf(secrets, request, hasSecrets(plan)),
  };
}

/** The key is used only where there is something to hide, so that adding or losing one harms no other execution. */
function digestOf(secrets: Secrets, content: JsonObject, isSensitive: boolean): string {
  return (isSensitive ? secrets.digest : sha256)(writeCanonicalJson(content));
}
