/** Preflight: from a definition, its bindings and the operator's rules to a plan. It never looks at the chain. */
import type { FlowOutputRef, InputRef, Intent, TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { invariant } from "../../core/errors.js";
import { atOnce, type Pausable } from "../../core/pausable.js";
import { type Finding, flowDiagnostics, isError, stepPath } from "../document/findings.js";
import type { Flow, Step } from "../document/flow.js";
import { checkGraph } from "../document/graph.js";
import { describeFault, type Fault } from "../document/reader.js";
import { readTransaction } from "../transaction/transaction.js";
import { applyPolicy, checkSlots } from "./apply-policy.js";
import { resolveBindings } from "./bindings.js";
import { Binder, type BoundTransaction } from "./expressions.js";
import { definitionFingerprint } from "./fingerprint.js";
import type { Bindings, DigestSecret, Plan, PlannedStep } from "./plan.js";
import type { Catalog, Policy } from "./policy.js";
import { ResourceCheck, resourceUses } from "./resources.js";
import { checkMetadataSize, checkSplicedMetadata } from "./spliced-metadata.js";
import { checkExtensions, checkFlowOutputs, checkNoWallet, checkPortability } from "./structure.js";

export interface Server {
  readonly digestSecret: DigestSecret;
  /** The backend's network. It stands in for a `network` that the document leaves out. */
  readonly network?: string;
}

export interface Compiled {
  /** Absent if any diagnostic is an error. */
  readonly plan?: Plan;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks the flow as a whole and then, only if that is sound, each step. */
export function compileFlow(...request: Parameters<typeof compilingFlow>): Compiled {
  return atOnce(compilingFlow(...request));
}

export function* compilingFlow(
  flow: Flow,
  bindings: Bindings,
  policy: Policy,
  catalog: Catalog | undefined,
  server: Server,
): Pausable<Compiled> {
  const network = flow.network ?? server.network;
  const { settings, findings: ofPolicy } = applyPolicy(flow, network, policy);
  const { bound, findings: ofBindings } = resolveBindings(flow.parameters, bindings);
  const ofFlow = [
    ofPolicy,
    checkGraph(flow.steps),
    checkFlowOutputs(flow.steps),
    checkNoWallet(flow.steps),
    checkPortability(flow),
    checkExtensions(flow),
    ofBindings,
  ].flat();
  if (ofFlow.some(isError)) return { diagnostics: flowDiagnostics(flow, ofFlow) };

  const binder = new Binder(flow.parameters, new Map(bound.map(({ name, value }) => [name, value])));
  const resources = new ResourceCheck(flow.network, policy.allowedResourcePrefixes, catalog);
  const { steps, errors } = yield* planSteps(flow, binder, resources, policy);
  const diagnostics = flowDiagnostics(flow, [...ofFlow, ...errors]);
  if (errors.length > 0) return { diagnostics };

  yield;
  const fingerprint = definitionFingerprint(flow, settings, bound, server.digestSecret);
  const { spendingIdentities } = resources;
  const plan = { name: flow.name, network, fingerprint, settings, spendingIdentities, bindings: bound, steps };
  return { plan, diagnostics };
}

/** Binds one step again, with the values of a plan's `bindings`. The flow must have compiled with them. */
export function bindStep(flow: Flow, stepIndex: number, values: Bindings): PlannedStep {
  const step = flow.steps[stepIndex];
  invariant(step, `the flow ${flow.name} has no step at index ${stepIndex}`);
  const bound = new Binder(flow.parameters, values).bind(step.transaction, stepPath(stepIndex, "transaction"));
  const read = readTransaction(bound.value);
  invariant(bound.findings.length === 0 && "plan" in read, `step ${step.id} does not compile with the values given`);
  return toPlannedStep(step, bound, read.plan);
}

function* planSteps(
  flow: Flow,
  binder: Binder,
  resources: ResourceCheck,
  policy: Policy,
): Pausable<{ steps: PlannedStep[]; errors: Finding[] }> {
  const steps: PlannedStep[] = [];
  const errors: Finding[] = [];
  for (const [index, step] of flow.steps.entries()) {
    yield;
    const bound = binder.bind(step.transaction, stepPath(index, "transaction"));
    const tooLarge = checkMetadataSize(bound.value, bound.path);
    yield;
    const checks = [
      bound.findings,
      checkSlots(bound, policy),
      resources.check(bound),
      tooLarge.length > 0 ? tooLarge : checkSplicedMetadata(step.transaction, bound, binder.values),
    ];
    for (const error of checks.flat()) errors.push(error);
    if (errors.length > 0) continue;
    yield;
    const read = readTransaction(bound.value);
    if ("fault" in read) errors.push(toFinding(read.fault, bound));
    else steps.push(toPlannedStep(step, bound, read.plan));
  }
  return { steps, errors };
}

function toFinding(fault: Fault, transaction: BoundTransaction): Finding {
  return {
    code: fault.kind === "unknown" ? "TXFLOW_TRANSACTION_FIELD_UNKNOWN" : "TXFLOW_TRANSACTION_INVALID",
    message: describeFault(transaction.mayQuote(fault.path) ? fault : { ...fault, seen: undefined }),
    path: [...transaction.path, ...(fault.blamed ?? fault.path)],
    at: [...transaction.path, ...fault.path],
  };
}

function toPlannedStep(step: Step, bound: BoundTransaction, transaction: TransactionPlan): PlannedStep {
  const { id, needs, fundingFrom, outputs } = step;
  const flowOutputs = (refsOf: (intent: Intent) => readonly InputRef[]): FlowOutputRef[] =>
    transaction.intents.flatMap(refsOf).filter((ref) => "step" in ref);
  return {
    id,
    needs,
    fundingFrom,
    outputs,
    spends: flowOutputs(spentBy),
    reads: flowOutputs((intent) => (intent.type === "reference_input" ? intent.refs : [])),
    resources: [...new Set(resourceUses(bound.value).flatMap(({ ref }) => ref ?? []))],
    transaction,
  };
}

function spentBy(intent: Intent): readonly InputRef[] {
  if (intent.type === "collect_from") return intent.refs;
  return intent.type === "script_collect_from" && "refs" in intent.source ? intent.source.refs : [];
}
