/** Creates executions, each at most once however often it is asked for. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { sha256 } from "../../core/digest.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { RunRecord, StoredRun } from "../../core/ports/store.js";
import { requestFingerprint } from "../../txflow/compile/fingerprint.js";
import type { Plan } from "../../txflow/compile/plan.js";
import { type ExecutionError, failure } from "../../txflow/execution/errors.js";
import type { Execution, Request } from "../../txflow/execution/execution.js";
import { firstRows } from "../../txflow/execution/history.js";
import { begin } from "../../txflow/execution/machine.js";
import { wasTurnedAway } from "../../txflow/execution/summary.js";
import { admit, checkIdentifiers, hasSecrets, type StartRequest } from "./admission.js";
import { type Context, decideOn, type ExecutionType } from "./context.js";

export type Claim =
  | { readonly outcome: "CREATED" | "EXISTING"; readonly executionId: string }
  | {
      readonly outcome: "REFUSED";
      readonly executionId: string;
      readonly definitionFingerprint?: string;
      readonly error: ExecutionError;
      readonly diagnostics: readonly Diagnostic[];
    };

type Identity = Partial<Pick<RunRecord, "startKey" | "requestDigest">>;

/**
 * A repeat is recognised before it is judged. The policy, a registered flow or the backend may have changed since the
 * first call, and a refusal for that would read as if nothing had been paid.
 */
export async function start(context: Context, type: ExecutionType, request: StartRequest): Promise<Claim> {
  checkIdentifiers(request);
  const { runtime, driverId, secrets } = context;
  const { executionId = runtime.ports.newId(), parent, caller } = request;
  const startKey = startKeyOf(request);
  const stored = await find(context, executionId, startKey);
  const earlier =
    stored?.record.kind === "execution"
      ? await runtime.runs.peek(stored.record.id, ({ state }) => state as Execution)
      : undefined;
  const mayHavePaid = stored && earlier && !wasTurnedAway(earlier);
  const answer = async (existing: RunRecord, requestDigest?: string): Promise<Claim> => {
    const error = await attach(context, type, existing, { startKey, requestDigest }, request);
    return error
      ? { outcome: "REFUSED", executionId, error, diagnostics: [] }
      : { outcome: "EXISTING", executionId: existing.id };
  };
  if (
    mayHavePaid &&
    earlier.request.callDigest === callDigestOf(context, request, earlier.request.secrets.length > 0)
  ) {
    // A repeat also gives a restarted sidecar the sensitive values again.
    for (const { name } of earlier.request.secrets) secrets.remember(request.bindings.get(name) ?? null);
    return answer(stored.record, stored.record.requestDigest);
  }
  const admission = await admit(context, type, request);
  if (admission.error) {
    if (mayHavePaid) return answer(stored.record);
    const { plan, error, diagnostics } = admission;
    return { outcome: "REFUSED", executionId, definitionFingerprint: plan?.fingerprint, error, diagnostics };
  }
  const { plan, network } = admission;
  const fixed = fixRequest(context, { ...request, executionId }, plan, network);
  const requestDigest = digestOf(context, plan, request);
  if (stored) return answer(stored.record, requestDigest);
  const definition = await admission.store();
  const run = { id: executionId, startKey, requestDigest, name: plan.name, parentId: parent?.id, definition };
  const first = { request: fixed, driverId, askId: parent?.askId };
  const creation = await runtime.runs.create(type, run, (turn) => begin(first, firstRows(plan), turn), caller);
  return creation.created ? { outcome: "CREATED", executionId } : answer(creation.existing, requestDigest);
}

/** Only where there is something to hide does it depend on the key, so a key can be added or lost without harm to others. */
export function bindingsDigest({ secrets }: Context, bindings: JsonObject, isSensitive: boolean): string {
  return (isSensitive ? secrets.digest : sha256)(writeCanonicalJson(bindings));
}

/** Puts each reference in its value's place, so that a parent, which has only the references, can compare bindings. */
export function withRefs(bindings: JsonObject, refs: ReadonlyMap<string, string> = new Map()): JsonObject {
  return new Map([...bindings, ...Array.from(refs, ([name, ref]) => [name, jsonObject({ ref })] as const)]);
}

async function find({ runtime }: Context, id: string, startKey?: string): Promise<StoredRun | undefined> {
  const { store } = runtime.ports;
  return (startKey === undefined ? undefined : await store.runByKey(startKey)) ?? store.run(id);
}

/** Gives an error unless the request repeats the one that started `existing`. */
async function attach(
  { runtime, driverId }: Context,
  type: ExecutionType,
  existing: RunRecord,
  { startKey, requestDigest }: Identity,
  { caller }: StartRequest,
): Promise<ExecutionError | undefined> {
  const isSame = existing.requestDigest === requestDigest;
  if (startKey !== undefined && existing.startKey === startKey) {
    const message = `Execution ${existing.id} has this key, and was started with another request. It may have paid`;
    return isSame ? undefined : failure("VALIDATION", message, "TXFLOW_IDEMPOTENCY_CONFLICT");
  }
  const message = `Run ${existing.id} has this id, and was started with another request or key. It may have paid`;
  const conflict = failure("VALIDATION", message, "TXFLOW_EXECUTION_ID_CONFLICT");
  if (!isSame || startKey !== undefined) return conflict;
  // An id cannot be given up as a key is, so an execution that was turned away as busy gets its fresh start in place.
  const isRepeat = await runtime.runs.update(
    type,
    existing.id,
    (run, turn) => {
      if (run.state.request.hasKey) return { reply: false };
      return { ...(wasTurnedAway(run.state) && decideOn(run, { kind: "resume", driverId }, turn)), reply: true };
    },
    { ...caller, requestId: undefined },
  );
  return isRepeat ? undefined : conflict;
}

function startKeyOf({ keyNamespace, key }: StartRequest): string | undefined {
  return key === undefined ? undefined : `execution:${JSON.stringify([keyNamespace, key])}`;
}

function callDigestOf(context: Context, request: StartRequest, isSensitive: boolean): string {
  const { source, bindings, allowConcurrentSpending = false, secureBindingRefs = new Map() } = request;
  const spendingIdentities = [...new Set(request.spendingIdentities)].sort();
  const call = jsonObject({ ...source, bindings, spendingIdentities, allowConcurrentSpending, secureBindingRefs });
  return bindingsDigest(context, call, isSensitive);
}

function digestOf({ secrets }: Context, plan: Plan, request: StartRequest): string {
  const { spendingIdentities = [], allowConcurrentSpending = false, secureBindingRefs = new Map() } = request;
  const identity = { spendingIdentities, allowConcurrentSpending, secureReferences: secureBindingRefs };
  return requestFingerprint(plan, identity, secrets.digest);
}

function fixRequest(
  context: Context,
  request: StartRequest & { executionId: string },
  plan: Plan,
  network: string,
): Request {
  const { policy, settlementDepth } = context.settings;
  const { confirmation } = plan.settings;
  const contention = request.allowConcurrentSpending ? "ALLOW" : policy.spendingContention;
  const isBatch = request.parent?.isPayout;
  const identities = new Set([...plan.spendingIdentities, ...(request.spendingIdentities ?? [])]);
  return {
    id: request.executionId,
    ...(isBatch && { isBatch }),
    hasKey: request.key !== undefined,
    callDigest: callDigestOf(context, request, hasSecrets(plan)),
    definitionFingerprint: plan.fingerprint,
    network,
    settings: plan.settings,
    retryOnTimeout: request.retryOnTimeout ?? true,
    retryOnNetworkError: request.retryOnNetworkError ?? true,
    settlementDepth: Math.max(settlementDepth, confirmation.kind === "depth" ? confirmation.minConfirmations : 0),
    contention,
    maxQueueWaitMs: policy.maxQueueWaitMs,
    spendingIdentities: contention === "ALLOW" || isBatch ? [] : [...identities].sort(),
    bindings: plan.bindings.filter(({ sensitive }) => !sensitive).map(({ name, value }) => ({ name, value })),
    secrets: plan.bindings
      .filter(({ sensitive }) => sensitive)
      .map(({ name, value }) => ({
        name,
        digest: context.secrets.remember(value),
        ref: request.secureBindingRefs?.get(name),
      })),
    bindingsDigest: bindingsDigest(context, withRefs(request.bindings, request.secureBindingRefs), hasSecrets(plan)),
  };
}
