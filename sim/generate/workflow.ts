import { PAYOUT_ACTION_TYPE, TXFLOW_ACTION_TYPE } from "../../src/workflow/definition/definition.js";
import { ACTION_TYPE } from "../hosts/answers.js";
import { SECRET_REF } from "../world/planted-values.js";
import type { Random } from "../world/random.js";
import { START_MS } from "../world/scheduler.js";
import type { GeneratedFlow } from "./txflow.js";

export interface GeneratedWorkflow {
  readonly name: string;
  readonly document: string;
  /** Only a saga has this: the sub-workflows that it can reach. */
  readonly innerDocuments?: readonly string[];
  /** Whether a node runs a TxFlow. */
  readonly hasChild: boolean;
  /** By node id, which is also the type of message that the node waits for. */
  readonly receivers: ReadonlyMap<string, { readonly looksBack: boolean }>;
}

/** An edge that has yet to get its target. */
export interface Loose {
  readonly source: string;
  readonly isDefault?: true;
  readonly isTimeout?: true;
  readonly priority?: number;
  readonly condition?: string;
}

const ANSWER_OUTPUTS = [{ name: "token", required: true }, { name: "exact" }];

export interface Children {
  /** At least one node runs it. */
  readonly flow?: GeneratedFlow;
  /** Exactly one node executes the payout that the context names. */
  readonly hasPayout?: boolean;
}

/** A run's context needs `order`, `given.exact`, `amount` and `payout`. */
export function generateWorkflow(
  random: Random,
  name: string,
  { flow, hasPayout = false }: Children,
): GeneratedWorkflow {
  return new Graph(random, flow, hasPayout).whole(name);
}

/** Each method joins a part of the graph to the loose edges before it, and gives the loose edges after it. */
export class Graph {
  readonly nodes: object[] = [];
  readonly edges: object[] = [];
  readonly receivers = new Map<string, { looksBack: boolean }>();
  hasChild = false;
  lacksPayout: boolean;
  /** A workflow that has a child is strict, and so keeps only what it maps. */
  protected isStrict: boolean;
  protected mayAskApprovals: boolean;
  protected hasReceivers = true;

  constructor(
    protected readonly random: Random,
    protected readonly flow: GeneratedFlow | undefined,
    hasPayout: boolean,
  ) {
    this.lacksPayout = hasPayout;
    this.mayAskApprovals = random.chance(hasPayout ? 0.5 : 0.25);
    this.isStrict = this.mayAskApprovals || hasPayout || flow !== undefined;
  }

  whole(name: string): GeneratedWorkflow {
    const { flow, nodes, edges, receivers } = this;
    let ends: Loose[] = this.add("start", { inputs: [] }, [], "start");
    for (let parts = this.partCount(); parts > 0; parts--) ends = this.part(ends, 2);
    if (flow && !this.hasChild) ends = this.child(ends, flow);
    if (this.lacksPayout) ends = this.payout(ends);
    this.add("end", undefined, ends, "end");
    return { name, receivers, hasChild: this.hasChild, document: JSON.stringify({ id: name, name, nodes, edges }) };
  }

  add(type: string, config: object | undefined, from: readonly Loose[], id = this.nextId): [Loose] {
    this.nodes.push({ id, type, name: id, config });
    for (const edge of from) this.#connect(edge, id);
    return [{ source: id }];
  }

  /** With `nesting` 2 it may be a loop or a fork, with 1 a fork, and with 0 only a node. */
  part(from: readonly Loose[], nesting: number): Loose[] {
    const { random, flow } = this;
    if (nesting > 1 && random.chance(0.15)) return this.#loop(from);
    if (nesting > 0 && random.chance(0.25)) return this.#fork(from);
    if (this.lacksPayout && random.chance(0.7)) return this.payout(from);
    if (flow && random.chance(this.hasChild ? 0.15 : 0.5)) return this.child(from, flow);
    if (this.mayAskApprovals && random.chance(0.4)) return this.#gate(from);
    const last = this.hasReceivers ? this.#receiver : this.#action;
    return random.pick([this.#action, this.#action, this.#wait, this.#task, last]).call(this, from);
  }

  child(from: readonly Loose[], { name, hasMemo }: GeneratedFlow): Loose[] {
    this.hasChild = true;
    const inputs = { amount: "context.amount" };
    const secureBindingRefs = hasMemo ? { memo: `'${SECRET_REF}'` } : undefined;
    const sideflow = { flow: name, secureBindingRefs, timeout: this.random.maybe(0.3, this.#seconds(2, 20)) };
    return this.add(
      "action",
      { actionType: TXFLOW_ACTION_TYPE, inputs, outputs: [], retry: this.#retry(), sideflow },
      from,
    );
  }

  payout(from: readonly Loose[]): Loose[] {
    this.lacksPayout = false;
    const approved = this.mayAskApprovals ? this.#gate(from, `n${this.nodes.length + 1}`) : from;
    const inputs = { payoutId: "context.payout.payoutId", digest: "context.payout.digest" };
    const sideflow = this.random.maybe(0.3, { timeout: this.#seconds(2, 20) });
    return this.add(
      "action",
      { actionType: PAYOUT_ACTION_TYPE, inputs, outputs: [], retry: this.#retry(), sideflow },
      approved,
    );
  }

  protected partCount(): number {
    return this.random.between(1, 2);
  }

  protected get nextId(): string {
    return `n${this.nodes.length}`;
  }

  /** With `counter`, the executor adds one to that key of the context. */
  #action(from: readonly Loose[], counter?: string): [Loose] {
    const config = {
      actionType: ACTION_TYPE,
      inputs: { exact: "context.given.exact", turns: counter && `context.getOrDefault('${counter}', 0)` },
      outputs: [...ANSWER_OUTPUTS, ...(counter ? [{ name: "turns", contextKey: counter }] : [])],
      retry: this.#retry(),
      sideflow: this.random.maybe(0.4, { timeout: this.#seconds(1, 5) }),
    };
    return this.add("action", config, from);
  }

  #wait(from: readonly Loose[]): Loose[] {
    const until = `'${new Date(START_MS + this.random.between(0, 15_000)).toISOString()}'`;
    return this.add(
      "wait",
      this.random.chance(0.3) ? { sideflow: { until } } : { duration: this.#seconds(0, 10) },
      from,
    );
  }

  /** A task with approvals. No edge asks for its answer, so only Sideflow keeps a declined payout from being paid. */
  #gate(from: readonly Loose[], shows?: string): Loose[] {
    const { random } = this;
    const outputs = [{ name: "approved", type: "boolean" }];
    const sideflow = {
      approvals: { required: random.between(1, 3) },
      shows,
      timeout: random.maybe(0.2, this.#seconds(3, 12)),
    };
    return this.add("human-task", { description: "Approve", outputs, sideflow }, from);
  }

  #task(from: readonly Loose[]): Loose[] {
    const { random } = this;
    const timeout = random.maybe(0.4, this.#seconds(3, 12));
    const sideflow = {
      timeout,
      onTimeout: timeout && random.maybe(0.3, "end"),
      remindEvery: random.maybe(0.3, this.#seconds(3, 8)),
    };
    return this.add(
      "human-task",
      { description: "Decide", outputs: [...ANSWER_OUTPUTS, { name: "turns" }], sideflow },
      from,
    );
  }

  #receiver(from: readonly Loose[]): Loose[] {
    const { random } = this;
    const eventType = this.nextId;
    const looksBack = random.chance(0.75);
    const timeout = random.maybe(0.4, this.#seconds(2, 12));
    const correlationKey = random.maybe(0.7, { subscriptionKey: "context.order", eventKey: "event.about" });
    this.receivers.set(eventType, { looksBack });
    const lookback = looksBack ? "run-start" : "none";
    const mapped = ["token", "exact"].map((key) => ({ contextKey: key, expression: `event.${key}` }));
    const outputs = this.isStrict ? mapped : undefined;
    const sideflow = { broadcast: !correlationKey };
    const config = { eventType, correlationKey, timeout, lookback, outputs, sideflow };
    const [received] = this.add("receive-event", config, from);
    return timeout ? this.#action([received, { ...received, isTimeout: true }]) : [received];
  }

  #fork(from: readonly Loose[]): Loose[] {
    const [head] = from.length === 1 && !from[0]?.isDefault ? from : this.#action(from);
    const branches = Array.from({ length: this.random.pick([2, 2, 3]) }, (_, priority) =>
      this.part([{ ...(head as Loose), priority }], 0),
    );
    return this.#action(branches.flat());
  }

  #loop(from: readonly Loose[]): Loose[] {
    const counter = `turns${this.nodes.length}`;
    const [head] = this.#action(from, counter);
    const [tail] = this.#action(this.part([head], 1));
    this.#connect(tail, head.source, `context.${counter} < 2`);
    return [{ ...tail, isDefault: true, priority: 1 }];
  }

  #connect(edge: Loose, target: string, condition = edge.condition): void {
    this.edges.push({ id: `e${this.edges.length}`, ...edge, target, condition });
  }

  #retry(): object | undefined {
    const { random } = this;
    return random.maybe(0.6, {
      maxAttempts: random.between(2, 3),
      delay: this.#seconds(0, 3),
      jitter: random.chance(0.3),
    });
  }

  #seconds(least: number, most: number): string {
    return `PT${this.random.between(least, most)}S`;
  }
}
