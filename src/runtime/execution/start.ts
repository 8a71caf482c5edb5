/** Creates executions, each at most once however often it is asked for. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import type { RunRecord } from "../../core/ports/store.js";
import { toBindings } from "../../txflow/compile/bindings.js";
import type { Plan } from "../../txflow/compile/plan.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { ExecutionError } from "../../txflow/execution/errors.js";
import type { Execution } from "../../txflow/execution/execution.js";
import { firstRows, type PlanRow } from "../../txflow/execution/history.js";
import { begin } from "../../txflow/execution/machine.js";
import { wasTurnedAway } from "../../txflow/execution/summary.js";
import { loadingFlow } from "../../txflow/legacy/convert.js";
import { admit, type Preflight, preflight } from "../../txflow/start/admission.js";
import { fixRequest, planDigestOf, startKeyOf } from "../../txflow/start/identity.js";
import { conflictWith, recogniseRepeat } from "../../txflow/start/repeats.js";
import { checkIdentifiers, type StartRequest } from "../../txflow/start/request.js";
import type { LoadedDefinition } from "../definitions.js";
import { requireStorable } from "../storable-names.js";
import type { Context, Program } from "./context.js";

export type StartOutcome =
  | { readonly outcome: "CREATED" | "EXISTING"; readonly executionId: string }
  | {
      readonly outcome: "REFUSED";
      readonly executionId: string;
      readonly definitionFingerprint?: string;
      readonly error: ExecutionError;
      readonly diagnostics: readonly Diagnostic[];
    };

type Named = StartRequest & { readonly executionId: string };

interface Admitted {
  readonly plan: Plan;
  readonly network: string;
  /** Gives the very definition that was judged, though its name may point at another by then. */
  save(): Promise<LoadedDefinition<Program>>;
  /** Stores the steps in the history, for an execution that has no document to work them out from. */
  readonly planRow?: PlanRow;
}

export async function compile(
  context: Context,
  { source, bindings }: Pick<StartRequest, "source" | "bindings">,
): Promise<Preflight & Pick<Admitted, "save">> {
  const { type } = context;
  const { definitions, pacer } = context.runtime;
  const values = toBindings(bindings);
  if ("document" in source) {
    const { document } = source;
    const parsed = await pacer.read(document, loadingFlow(document));
    const network = parsed.flow && (await networkOf(context));
    const checked = await pacer.read(document, preflight(context, parsed, values, network));
    return { ...checked, save: () => definitions.save(type, document, undefined, parsed.flow) };
  }
  const loaded = await ("name" in source
    ? definitions.byName(type, source.name)
    : definitions.byDigest(type, source.digest));
  // A digest is a stored run's, and is not judged again.
  const diagnostics = "name" in source ? await definitions.errorsIn(loaded.digest, loadingFlow) : [];
  const parsed = { flow: diagnostics.length > 0 ? undefined : (loaded.definition as Flow), diagnostics };
  const checked = await pacer.run(loaded.definition, preflight(context, parsed, values, await networkOf(context)));
  return { ...checked, save: async () => loaded };
}

/**
 * A repeat is recognised before it is judged. The policy, a registered flow or the backend may have changed since the
 * first call, and a refusal for that would read as if nothing had been paid.
 */
export async function start(context: Context, unnamed: StartRequest): Promise<StartOutcome> {
  checkIdentifiers(unnamed);
  const { secrets } = context;
  const { runs, ports } = context.runtime;
  const request = { ...unnamed, executionId: unnamed.executionId ?? ports.newId() };
  const { executionId } = request;
  const startKey = startKeyOf(request);
  const byKey = startKey === undefined ? undefined : await ports.store.runByKey(startKey);
  const stored = (byKey ?? (await ports.store.run(executionId)))?.record;
  const earlier =
    stored?.kind === "execution" ? await runs.peek(stored.id, ({ state }) => state as Execution) : undefined;
  const mayHavePaid = stored && earlier && !wasTurnedAway(earlier);
  if (mayHavePaid && recogniseRepeat(secrets, earlier, request))
    return attach(context, request, stored, stored.requestDigest);
  const compiled = await compile(context, request);
  const admission = await admit(context, compiled, request);
  if (admission.error) {
    if (mayHavePaid) return attach(context, request, stored);
    const { plan, error, diagnostics } = admission;
    return { outcome: "REFUSED", executionId, definitionFingerprint: plan?.fingerprint, error, diagnostics };
  }
  const { plan, network } = admission;
  if (stored) return attach(context, request, stored, planDigestOf(secrets, plan, request));
  return create(context, request, { plan, network, save: compiled.save });
}

export async function create(
  context: Context,
  request: Named,
  { plan, network, save, planRow }: Admitted,
): Promise<StartOutcome> {
  const { runtime, type, settings, secrets, driverId } = context;
  const { executionId, parent, caller } = request;
  requireStorable(runtime.ports, () => ({
    offers: [...plan.steps.flatMap(({ resources }) => resources), ...(request.secureBindingRefs?.values() ?? [])],
  }));
  const fixed = { ...fixRequest(secrets, settings, request, plan, network), planRow: planRow && plan.steps.length };
  const rows = [...firstRows(plan), ...(planRow ? [planRow] : [])];
  const requestDigest = planDigestOf(secrets, plan, request);
  const run = { id: executionId, startKey: startKeyOf(request), requestDigest, name: plan.name, parentId: parent?.id };
  const first = { request: fixed, driverId, askId: parent?.askId };
  const creation = await runtime.runs.create(
    type,
    { ...run, definition: await save() },
    (turn) => begin(first, rows, turn),
    caller,
  );
  return creation.created
    ? { outcome: "CREATED", executionId }
    : attach(context, request, creation.existing, requestDigest);
}

/** Refuses the request unless it repeats the one that started `existing`. */
async function attach(
  { runtime }: Context,
  request: Named,
  existing: RunRecord,
  requestDigest?: string,
): Promise<StartOutcome> {
  const startKey = startKeyOf(request);
  const isByKey = startKey !== undefined && existing.startKey === startKey;
  const isSame = existing.requestDigest === requestDigest && existing.parentId === request.parent?.id;
  const caller = { ...request.caller, requestId: undefined };
  const isRepeat =
    isSame &&
    (isByKey ||
      (startKey === undefined &&
        (await runtime.commands.submit<boolean>(existing.id, { kind: "startAgain" }, caller))));
  if (isRepeat) return { outcome: "EXISTING", executionId: existing.id };
  return {
    outcome: "REFUSED",
    executionId: request.executionId,
    error: conflictWith(existing, isByKey),
    diagnostics: [],
  };
}

async function networkOf(context: Context): Promise<string | undefined> {
  try {
    return context.hasChain ? (await context.chain.info()).network : undefined;
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    throw new Refusal(
      "unavailable",
      "TXFLOW_BACKEND_UNAVAILABLE",
      `The backend did not name its network: ${error.message}`,
    );
  }
}
