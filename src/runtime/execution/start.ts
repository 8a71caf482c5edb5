/** Creates executions, each at most once however often it is asked for. */
import type { Diagnostic } from "../../core/diagnostic.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { RunRecord } from "../../core/ports/store.js";
import { requestFingerprint } from "../../txflow/compile/fingerprint.js";
import type { Plan } from "../../txflow/compile/plan.js";
import { type ExecutionError, failure } from "../../txflow/execution/errors.js";
import type { Request } from "../../txflow/execution/execution.js";
import { firstRows } from "../../txflow/execution/history.js";
import { begin } from "../../txflow/execution/machine.js";
import { wasTurnedAway } from "../../txflow/execution/summary.js";
import { admit, type StartRequest } from "./admission.js";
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

type Identity = Pick<RunRecord, "id" | "startKey" | "requestDigest">;

export async function start(context: Context, type: ExecutionType, request: StartRequest): Promise<Claim> {
  const { runtime, session } = context;
  const { executionId = runtime.ports.newId(), parent, caller } = request;
  const admission = await admit(context, type, request);
  const refused = { outcome: "REFUSED", executionId, definitionFingerprint: admission.plan?.fingerprint } as const;
  if (admission.error) return { ...refused, error: admission.error, diagnostics: admission.diagnostics };
  const { plan, network } = admission;
  // This comes first so that a repeated request also gives a restarted sidecar the sensitive values again.
  const fixed = fixRequest(context, { ...request, executionId }, plan, network);
  const identity = { id: executionId, startKey: startKeyOf(request), requestDigest: digestOf(context, plan, request) };
  let existing = await find(context, identity);
  if (!existing) {
    const definition = await admission.store();
    const run = { ...identity, name: plan.name, parentId: parent?.id, definition };
    const first = { request: fixed, session, askId: parent?.askId };
    const creation = await runtime.runs.create(type, run, (turn) => begin(first, firstRows(plan), turn), caller);
    if (creation.created) return { outcome: "CREATED", executionId };
    existing = creation.existing;
  }
  const error = await attach(context, type, existing, identity, request);
  return error ? { ...refused, error, diagnostics: [] } : { outcome: "EXISTING", executionId: existing.id };
}

export function bindingsDigest({ secrets }: Context, bindings: JsonObject): string {
  return secrets.digest(writeCanonicalJson(bindings));
}

async function find({ runtime }: Context, { id, startKey }: Identity): Promise<RunRecord | undefined> {
  const { store } = runtime.ports;
  return ((startKey === undefined ? undefined : await store.runByKey(startKey)) ?? (await store.run(id)))?.record;
}

/** Gives an error unless the request repeats the one that started `existing`. */
async function attach(
  { runtime, session }: Context,
  type: ExecutionType,
  existing: RunRecord,
  { startKey, requestDigest }: Identity,
  { caller }: StartRequest,
): Promise<ExecutionError | undefined> {
  const isSame = existing.requestDigest === requestDigest;
  if (startKey !== undefined && existing.startKey === startKey) {
    const message = `Execution ${existing.id} has this key, and was started with another request`;
    return isSame ? undefined : failure("VALIDATION", message, "TXFLOW_IDEMPOTENCY_CONFLICT");
  }
  const message = `Run ${existing.id} has this id, and was started with another request or key. Use a new id`;
  const conflict = failure("VALIDATION", message, "TXFLOW_EXECUTION_ID_CONFLICT");
  if (!isSame || startKey !== undefined) return conflict;
  // An id cannot be given up as a key is, so an execution that was turned away as busy gets its fresh start in place.
  const isRepeat = await runtime.runs.update(
    type,
    existing.id,
    (run, turn) => {
      if (run.state.request.hasKey) return { reply: false };
      return { ...(wasTurnedAway(run.state) && decideOn(run, { kind: "resume", session }, turn)), reply: true };
    },
    { ...caller, requestId: undefined },
  );
  return isRepeat ? undefined : conflict;
}

function startKeyOf({ keyNamespace, key }: StartRequest): string | undefined {
  return key === undefined ? undefined : `execution:${JSON.stringify([keyNamespace, key])}`;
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
  const identities = new Set([...plan.spendingIdentities, ...(request.spendingIdentities ?? [])]);
  return {
    id: request.executionId,
    hasKey: request.key !== undefined,
    definitionFingerprint: plan.fingerprint,
    network,
    settings: plan.settings,
    retryOnTimeout: request.retryOnTimeout ?? true,
    retryOnNetworkError: request.retryOnNetworkError ?? true,
    settlementDepth: Math.max(settlementDepth, confirmation.kind === "depth" ? confirmation.minConfirmations : 0),
    contention,
    maxQueueWaitMs: policy.maxQueueWaitMs,
    spendingIdentities: contention === "ALLOW" ? [] : [...identities].sort(),
    bindings: plan.bindings.filter(({ sensitive }) => !sensitive).map(({ name, value }) => ({ name, value })),
    secrets: plan.bindings
      .filter(({ sensitive }) => sensitive)
      .map(({ name, value }) => ({
        name,
        digest: context.secrets.remember(value),
        ref: request.secureBindingRefs?.get(name),
      })),
    bindingsDigest: bindingsDigest(context, request.bindings),
  };
}
