/** Judges a request to start. Nothing is stored until it has passed. */
import type { Diagnostic } from "../../core/diagnostic.js";
import type { Pausable } from "../../core/pausable.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import type { Rules } from "../compile/batch.js";
import { type Compiled, compilingFlow } from "../compile/compile.js";
import { Binder } from "../compile/expressions.js";
import type { Bindings, Plan } from "../compile/plan.js";
import { resourceUses } from "../compile/resources.js";
import { type Finding, flowDiagnostics, stepPath } from "../document/findings.js";
import type { Flow } from "../document/flow.js";
import type { Parsed } from "../document/parse.js";
import { type ErrorCategory, type ExecutionError, failure } from "../execution/errors.js";
import { hasSecrets } from "./identity.js";
import type { StartRequest } from "./request.js";
import { redact, type Secrets } from "./secrets.js";

/** The sidecar, as far as admission needs to know it. */
export interface Judge {
  readonly settings: Rules;
  readonly secrets: Secrets;
  readonly builder: TransactionBuilder;
}

export interface Preflight extends Compiled, Parsed {
  /** The backend's, if there is one. */
  readonly network?: string;
}

export type Admission =
  | { readonly plan: Plan; readonly network: string; readonly error?: undefined }
  | { readonly plan?: Plan; readonly error: ExecutionError; readonly diagnostics: readonly Diagnostic[] };

export const NO_CHAIN = {
  code: "TXFLOW_NO_CHAIN_BACKEND",
  message: "This sidecar has no chain backend, so it cannot run TxFlows. Start it with one",
};

export function* preflight(
  { settings, secrets }: Judge,
  { flow, diagnostics }: Parsed,
  bindings: Bindings,
  network?: string,
): Pausable<Preflight> {
  if (!flow) return { diagnostics };
  const compiled = yield* compilingFlow(flow, bindings, settings.policy, settings.catalog, {
    digestSecret: secrets.digest,
    network,
  });
  const exposed = compiled.plan ? flowDiagnostics(flow, sensitiveReferences(flow, compiled.plan)) : [];
  const plan = exposed.length === 0 ? compiled.plan : undefined;
  return { flow, network, plan, diagnostics: [...diagnostics, ...compiled.diagnostics, ...exposed] };
}

export async function admit(
  judge: Judge,
  { flow, plan, network, diagnostics }: Preflight,
  request: StartRequest,
): Promise<Admission> {
  if (!flow || !plan) return notCompiled(diagnostics);
  const refuse = (category: ErrorCategory, code: string, message: string): Admission => ({
    plan,
    error: failure(category, message, code),
    diagnostics,
  });
  const breach = referenceBreach(flow, plan, request);
  if (breach) return refuse("VALIDATION", ...breach);
  if (!judge.secrets.hasKey && hasSecrets(plan)) {
    const message = "A flow with sensitive parameters needs a key. Start every sidecar with the same --key-file";
    return refuse("POLICY", "TXFLOW_SECRET_KEY_REQUIRED", message);
  }
  if (request.allowConcurrentSpending && !judge.settings.policy.allowConcurrentSpendingOptOut) {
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
  const faults = flowDiagnostics(flow, await faultsOf(judge, plan, network));
  return faults.length > 0 ? notCompiled([...diagnostics, ...faults]) : { plan, network };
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
async function faultsOf({ builder }: Judge, plan: Plan, network: string): Promise<Finding[]> {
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
