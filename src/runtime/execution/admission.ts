/** Judges a request to start. Nothing is stored until it has passed. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { ChainError } from "../../core/ports/chain.js";
import type { Caller } from "../../core/run.js";
import { toBindings } from "../../txflow/compile/bindings.js";
import { type Compiled, compileFlow } from "../../txflow/compile/compile.js";
import { Binder } from "../../txflow/compile/expressions.js";
import type { Plan } from "../../txflow/compile/plan.js";
import { resourceUses } from "../../txflow/compile/resources.js";
import { type Finding, flowDiagnostics, stepPath } from "../../txflow/document/findings.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { Parsed } from "../../txflow/document/parse.js";
import { type ErrorCategory, type ExecutionError, failure } from "../../txflow/execution/errors.js";
import { loadFlow } from "../../txflow/legacy/convert.js";
import type { DefinitionSource, LoadedDefinition } from "../definitions.js";
import { requireStorable } from "../storable-names.js";
import type { Context, ExecutionType } from "./context.js";
import { redact } from "./secrets.js";

/** A workflow names its child's definition by the digest that it pinned. */
type FlowSource = DefinitionSource | { readonly digest: string };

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
  /** The workflow or payout that runs it, which is asked for any sensitive value that has no reference. */
  readonly parent?: { readonly id: string; readonly askId: string; readonly isPayout?: boolean };
  readonly caller?: Caller;
}

export type Admission =
  | (Pick<Source, "store"> & { readonly plan: Plan; readonly network: string; readonly error?: undefined })
  | { readonly plan?: Plan; readonly error: ExecutionError; readonly diagnostics: readonly Diagnostic[] };

interface Source extends Parsed {
  /** Gives the very definition that was read, though its name may point at another by now. */
  store(): Promise<LoadedDefinition<Flow>>;
}

const NAMESPACE_BYTES = 255;
const IDENTITY_BYTES = 1_024;

export async function preflight(
  context: Context,
  type: ExecutionType,
  { source, bindings: values }: Pick<StartRequest, "source" | "bindings">,
): Promise<Compiled & Source & { readonly network?: string }> {
  const { settings, secrets } = context;
  const bindings = toBindings(values);
  const { flow, diagnostics, store } = await read(context, type, source);
  if (!flow) return { diagnostics, store };
  const network = await networkOf(context);
  const server = { digestSecret: secrets.digest, network };
  const compiled = compileFlow(flow, bindings, settings.policy, settings.catalog, server);
  const exposed = compiled.plan ? flowDiagnostics(flow, sensitiveReferences(flow, compiled.plan)) : [];
  const plan = exposed.length === 0 ? compiled.plan : undefined;
  return { flow, store, network, plan, diagnostics: [...diagnostics, ...compiled.diagnostics, ...exposed] };
}

export async function admit(context: Context, type: ExecutionType, request: StartRequest): Promise<Admission> {
  const { flow, store, plan, network, diagnostics } = await preflight(context, type, request);
  if (!flow || !plan) return notCompiled(diagnostics);
  const refuse = (category: ErrorCategory, code: string, message: string): Admission => ({
    plan,
    error: failure(category, message, code),
    diagnostics,
  });
  const breach = referenceBreach(flow, plan, request);
  if (breach) return refuse("VALIDATION", ...breach);
  requireStorable(context.runtime.ports, () => ({
    offers: [...plan.steps.flatMap(({ resources }) => resources), ...(request.secureBindingRefs?.values() ?? [])],
  }));
  if (!context.secrets.hasKey && hasSecrets(plan)) {
    const message = "A flow with sensitive parameters needs a key. Start every sidecar with the same --key-file";
    return refuse("POLICY", "TXFLOW_SECRET_KEY_REQUIRED", message);
  }
  if (request.allowConcurrentSpending && !context.settings.policy.allowConcurrentSpendingOptOut) {
    return refuse("POLICY", "TXFLOW_CONCURRENT_SPENDING_FORBIDDEN", "The policy does not allow concurrent spending");
  }
  if (network === undefined) return refuse("BACKEND_UNAVAILABLE", NO_CHAIN.code, NO_CHAIN.message);
  if (!serves(network, plan.network ?? network)) {
    return refuse(
      "VALIDATION",
      "TXFLOW_NETWORK_MISMATCH",
      `The flow is for ${plan.network}, but the backend is ${network}`,
    );
  }
  const faults = flowDiagnostics(flow, await faultsOf(context, plan, network));
  return faults.length > 0 ? notCompiled([...diagnostics, ...faults]) : { plan, network, store };
}

export function hasSecrets({ bindings }: Plan): boolean {
  return bindings.some(({ sensitive }) => sensitive);
}

export const NO_CHAIN = {
  code: "TXFLOW_NO_CHAIN_BACKEND",
  message: "This sidecar has no chain backend, so it cannot run TxFlows. Start it with one",
};

async function read({ runtime: { definitions } }: Context, type: ExecutionType, source: FlowSource): Promise<Source> {
  if ("document" in source)
    return { ...loadFlow(source.document), store: () => definitions.save(type, source.document) };
  const loaded = await ("name" in source
    ? definitions.byName(type, source.name)
    : definitions.byDigest(type, source.digest));
  return { flow: loaded.definition, diagnostics: [], store: async () => loaded };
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

function serves(backend: string, wanted: string): boolean {
  return backend === "devnet" ? wanted.toLowerCase() !== "mainnet" : wanted.toLowerCase() === backend;
}

function notCompiled(diagnostics: readonly Diagnostic[]): Admission {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const message = `The flow cannot run: ${first?.message} (${first?.code} at ${first?.path})`;
  return { error: failure("VALIDATION", message, "TXFLOW_COMPILATION_FAILED"), diagnostics };
}

/** Faults that would otherwise show only when their step is built, after earlier steps have moved money. */
async function faultsOf({ builder }: Context, plan: Plan, network: string): Promise<Finding[]> {
  const sensitiveValues = plan.bindings.filter(({ sensitive }) => sensitive).map(({ value }) => String(value));
  const findings: Finding[] = [];
  for (const [index, { transaction }] of plan.steps.entries()) {
    for (const fault of await builder.check(transaction, network)) {
      const message = redact(fault, sensitiveValues);
      findings.push({ code: "TXFLOW_TRANSACTION_INVALID", path: stepPath(index, "transaction"), message });
    }
  }
  return findings;
}

/** A reference is stored, and shown to operators, while a run waits for its host. */
function sensitiveReferences(flow: Flow, plan: Plan): Finding[] {
  if (!hasSecrets(plan)) return [];
  const binder = new Binder(flow.parameters, new Map(plan.bindings.map(({ name, value }) => [name, value])));
  return flow.steps.flatMap(({ transaction }, index) => {
    const bound = binder.bind(transaction, stepPath(index, "transaction"));
    const exposed = resourceUses(bound.value).filter(({ path }) => !bound.mayQuote(path));
    const message = "A sensitive parameter cannot be part of a reference, because references are stored and shown";
    return exposed.map(({ path }) => ({
      code: "TXFLOW_RESOURCE_REF_INVALID",
      path: [...bound.path, ...path],
      message,
    }));
  });
}

function referenceBreach(flow: Flow, plan: Plan, request: StartRequest): [code: string, message: string] | undefined {
  const { secureBindingRefs = new Map(), parent } = request;
  const stray = [...secureBindingRefs.keys()].find((name) => !flow.parameters.get(name)?.sensitive);
  if (stray !== undefined) {
    const message = `A secure binding reference was given for "${stray}", which is not a sensitive parameter`;
    return ["TXFLOW_SECURE_BINDING_REFERENCE_INVALID", message];
  }
  const bare = plan.bindings.find(({ name, sensitive }) => sensitive && !secureBindingRefs.has(name));
  if (!bare || parent) return undefined;
  const message = `The sensitive parameter "${bare.name}" needs a secure binding reference`;
  return ["TXFLOW_SECURE_BINDING_REFERENCE_REQUIRED", message];
}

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
