/** Workflows with for-each, `onError`, compensations and sub-workflows, in any place that a plain workflow has an action. */
import { TXFLOW_ACTION_TYPE, WORKFLOW_ACTION_TYPE } from "../../src/workflow/definition/definition.js";
import { ACTION_TYPE } from "../hosts/answers.js";
import { SECRET_REF } from "../world/planted-values.js";
import type { Random } from "../world/random.js";
import type { GeneratedFlow } from "./txflow.js";
import { type GeneratedWorkflow, Graph, type Loose } from "./workflow.js";

/** Opens the id of each node that has a compensation, which is how a checker knows. */
export const COMPENSATED = "undoable-";

const MAX_DEPTH = 2;
const EXACT = { exact: "context.given.exact" };

interface ActionConfig {
  readonly actionType: string;
  readonly inputs: object;
  readonly outputs: readonly { readonly contextKey?: string }[];
  readonly retry?: object;
  readonly sideflow?: object;
}

export function generateSaga(random: Random, name: string, flow: GeneratedFlow | undefined): GeneratedWorkflow {
  const innerDocuments: string[] = [];
  const saga = new SagaGraph(random, flow, innerDocuments, 0, name).whole(name);
  return { ...saga, innerDocuments };
}

class SagaGraph extends Graph {
  /** How many forks and loops are around the node that is being added. */
  #around = 0;

  constructor(
    random: Random,
    flow: GeneratedFlow | undefined,
    private readonly innerDocuments: string[],
    private readonly depth: number,
    private readonly name: string,
  ) {
    super(random, flow, false);
    this.isStrict = true;
    this.mayAskApprovals = false;
    // Callers address their messages to the runs that they have started.
    this.hasReceivers = depth === 0;
  }

  protected override partCount(): number {
    return this.depth === 0 ? this.random.between(1, 2) : 1;
  }

  /** No two workflows share an id, since some checkers know a node by that alone. */
  protected override get nextId(): string {
    return `${this.name}-${super.nextId}`;
  }

  override part(from: readonly Loose[], nesting: number): Loose[] {
    if (this.depth < MAX_DEPTH && this.random.chance(this.depth === 0 ? 0.3 : 0.15)) return this.#subWorkflow(from);
    const before = this.#around;
    this.#around = 2 - nesting;
    const ends = super.part(from, nesting);
    this.#around = before;
    return ends;
  }

  override add(type: string, config: object | undefined, from: readonly Loose[], id?: string): [Loose] {
    if (type === "start") return super.add(type, { ...config, sideflow: { strict: true } }, from, id);
    if (type === "end" && this.random.chance(this.depth === 0 ? 0.6 : 0.15))
      return super.add(type, config, this.#doomed(from), id);
    return type === "action" ? this.#composed(config as ActionConfig, from) : super.add(type, config, from, id);
  }

  /** A last edge that is never taken fails the run. If its condition is at fault, the run is held first. */
  #doomed(from: readonly Loose[]): Loose[] {
    const [last] = super.add("wait", { duration: "PT0S" }, from);
    return [{ ...last, condition: this.random.chance(0.8) ? "false" : "context.missing" }];
  }

  #composed(plain: ActionConfig, from: readonly Loose[]): [Loose] {
    const { random } = this;
    const isHosts = plain.actionType === ACTION_TYPE;
    const countsTurns = plain.outputs.some(({ contextKey }) => contextKey);
    const forEach = countsTurns ? undefined : random.maybe(0.3, this.#forEach(isHosts ? random.between(0, 4) : 2));
    const compensate = random.maybe(plain.actionType === WORKFLOW_ACTION_TYPE ? 0.3 : 0.7, this.#compensation(isHosts));
    const id = (compensate ? COMPENSATED : "") + this.nextId;
    // An edge back into a fork's branch, or into a join, is not allowed.
    const mayReturn = isHosts && this.#around === 0 && from.length === 1 && random.chance(0.7);
    const onError = random.maybe(forEach && mayReturn ? 0.8 : 0.2, mayReturn ? `mend-${id}` : "end");
    const sideflow = { ...plain.sideflow, forEach, compensate, onError, errorAs: onError && "problem" };
    const inputs = forEach && isHosts ? { ...plain.inputs, item: "context.item" } : plain.inputs;
    // With retries, few items would ever fail a loop that is then returned to.
    const retry = forEach && onError ? undefined : plain.retry;
    const ends = super.add("action", { ...plain, inputs, retry, sideflow }, from, id);
    if (onError && mayReturn) {
      super.add("wait", { duration: "PT1S" }, [], onError);
      this.edges.push({ id: `back-${id}`, source: onError, target: id });
    }
    return ends;
  }

  /** The items are long enough that some contexts leave the head. */
  #forEach(length: number): object {
    const { random } = this;
    const padding = random.pick(["", "", "x".repeat(2_100)]);
    const items = Array.from({ length }, (_, item) => `'${item}${padding}'`);
    return {
      items: `[${items}]`,
      as: "item",
      concurrency: random.between(1, 3),
      collect: `results${this.nodes.length}`,
      onItemError: random.maybe(0.25, "continue"),
    };
  }

  /** That of a host's action names the result that it undoes. */
  #compensation(isHosts: boolean): object {
    const { random, flow } = this;
    const retry = random.maybe(0.6, { maxAttempts: 2, delay: `PT${random.between(0, 1)}S` });
    if (!flow || isHosts || random.chance(0.6)) {
      const inputs = { ...EXACT, undoes: isHosts ? "context.token" : undefined };
      return { actionType: ACTION_TYPE, inputs, retry, sideflow: random.maybe(0.2, { timeout: "PT3S" }) };
    }
    const secureBindingRefs = flow.hasMemo ? { memo: `'${SECRET_REF}'` } : undefined;
    const sideflow = { flow: flow.name, secureBindingRefs };
    return { actionType: TXFLOW_ACTION_TYPE, inputs: { amount: "context.amount" }, retry, sideflow };
  }

  #subWorkflow(from: readonly Loose[]): Loose[] {
    const { random, innerDocuments } = this;
    const flow = random.maybe(0.7, this.flow);
    const name = `${this.nextId}-inner`;
    const graph = new SagaGraph(random, flow, innerDocuments, this.depth + 1, name);
    innerDocuments.push(graph.whole(name).document);
    this.hasChild ||= graph.hasChild;
    const config = {
      actionType: WORKFLOW_ACTION_TYPE,
      inputs: { given: "context.given", amount: "context.amount" },
      outputs: [],
      retry: random.maybe(0.5, { maxAttempts: 2, delay: `PT${random.between(0, 2)}S` }),
      sideflow: { workflow: name, timeout: random.maybe(0.2, `PT${random.between(3, 20)}S`) },
    };
    return this.add("action", config, from);
  }
}
