/**
 * A workflow definition as the machine runs it: typed, indexed and compiled. Defaults are applied here and never
 * written back, so each `source` is the JSON exactly as its author wrote it, unknown keys and nulls included.
 * A definition may be semantically invalid, because only a start validates.
 */

import type { Json, JsonObject } from "../../core/json/value.js";
import type { Expression } from "../expression/expression.js";
import type { Template } from "../expression/template.js";
import type { Approvals } from "./approvals.js";
import type { RetryPolicy } from "./retry-policy.js";

export interface Definition {
  readonly source: JsonObject;
  /** Empty if none is written; likewise `name`. */
  readonly id: string;
  readonly name: string;
  /** In the order written; likewise `edges`. */
  readonly nodes: readonly WorkflowNode[];
  readonly edges: readonly Edge[];
  /** Of nodes that share an id, the first. */
  readonly nodesById: ReadonlyMap<string, WorkflowNode>;
  /** The first start node. */
  readonly start: StartNode | null;
  /** From the id of each join to the edges that must all arrive before it is entered. */
  readonly joins: ReadonlyMap<string, readonly Edge[]>;
  /** One for each fork, in node order. */
  readonly regions: readonly Region[];
  /** `defaults.retry`. Each action's `retry` already takes it into account. */
  readonly defaultRetry: RetryPolicy | null;
  /** Whether anything in it makes a run strict. A run goes by its own head, which says how it started. */
  readonly isStrict: boolean;
  readonly hasReceiver: boolean;
  readonly hasApprovals: boolean;
  /** The keys of the context that are a start input or some node's output. */
  readonly declaredKeys: ReadonlySet<string>;
  /** The TxFlows that its actions and their compensations run. */
  readonly flowNames: ReadonlySet<string>;
  /** The sub-workflows that they run. */
  readonly workflowNames: ReadonlySet<string>;
  readonly hasCompensation: boolean;
  /** Whether some node has `forEach` or `onError`. The steps of other runs need not look for either. */
  readonly hasLoopOrErrorRoute: boolean;
}

export const NODE_TYPES = ["start", "end", "action", "human-task", "receive-event", "wait"] as const;
export type NodeType = (typeof NODE_TYPES)[number];
export type WorkflowNode = StartNode | EndNode | ActionNode | HumanTaskNode | ReceiveEventNode | WaitNode;

export interface NodeBase {
  readonly source: JsonObject;
  /** Its place in the definition's `nodes`. */
  readonly index: number;
  readonly id: string;
  readonly name: string | null;
  /** As written; empty if null or absent. */
  readonly config: JsonObject;
  /** In edge order (ascending priority, ties as written), timeout edges included. */
  readonly outgoing: readonly Edge[];
  /** `outgoing` without the timeout edges: those that routing chooses from, or that a fork takes. */
  readonly routes: readonly Edge[];
  /** The first timeout edge in edge order. */
  readonly timeoutEdge: Edge | null;
  /** In the order written. */
  readonly incoming: readonly Edge[];
  /** Whether there are two or more `routes`, none of them conditional or default. */
  readonly isFork: boolean;
  readonly settings: DurableSettings;
  /** Set on an action's `compensation`, which is not one of the definition's `nodes`. */
  readonly isCompensation?: true;
}

export interface StartNode extends NodeBase {
  readonly type: "start";
  readonly inputs: readonly Declaration[];
}

export interface EndNode extends NodeBase {
  readonly type: "end";
}

export interface ActionNode extends NodeBase {
  readonly type: "action";
  readonly actionType: string | null;
  readonly inputs: readonly NodeInput[];
  readonly outputs: readonly Declaration[];
  /** Its own policy or, failing that, the workflow's default. */
  readonly retry: RetryPolicy | null;
  /** `sideflow.compensate`, as an action of its own that has this node's id and edges. */
  readonly compensation: ActionNode | null;
}

export interface HumanTaskNode extends NodeBase {
  readonly type: "human-task";
  /** Null if blank; likewise `body`. */
  readonly title: Expression | null;
  readonly body: Template | null;
  readonly description: string | null;
  readonly inputs: readonly NodeInput[];
  readonly outputs: readonly Declaration[];
}

export interface ReceiveEventNode extends NodeBase {
  readonly type: "receive-event";
  readonly eventType: string | null;
  readonly match: readonly Expression[];
  readonly correlationKey: CorrelationKey | null;
  /** Every mapping written, those with a blank key or expression too. */
  readonly outputs: readonly OutputMapping[];
  /** Null if absent, invalid or not positive. */
  readonly timeoutNs: bigint | null;
  /** `run-start` if absent or invalid. */
  readonly lookback: Lookback;
}

export interface WaitNode extends NodeBase {
  readonly type: "wait";
  /** May be zero or negative. Null if absent or invalid. */
  readonly durationNs: bigint | null;
}

export interface Edge {
  readonly source: JsonObject;
  /** Its place in the definition's `edges`. */
  readonly index: number;
  readonly id: string;
  readonly sourceId: string;
  readonly targetId: string;
  /** As written, even if blank. History records this. */
  readonly conditionText: string | null;
  /** Null if blank, which always holds. */
  readonly condition: Expression | null;
  readonly priority: number;
  readonly isDefault: boolean;
  readonly isTimeout: boolean;
}

/** An input of an action or a human task. Every string is an expression; any other value is a literal. */
export type NodeInput =
  | { readonly kind: "expression"; readonly name: string; readonly expression: Expression }
  | { readonly kind: "literal"; readonly name: string; readonly value: Json };

/** An input of the start node, or an output of an action or a human task. */
export interface Declaration {
  readonly source: JsonObject;
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  /** Null if blank. */
  readonly contextKey: string | null;
  /** Where an output is stored: `contextKey`, or else `name`. */
  readonly storageKey: string;
  /** `name` if blank. */
  readonly label: string;
  readonly description: string | null;
  /** The usual one for `type` if blank. */
  readonly widget: string;
  readonly defaultValue: Json;
  readonly options: readonly DeclarationOption[] | null;
}

export interface DeclarationOption {
  readonly label: string | null;
  readonly value: string | null;
}

export interface OutputMapping {
  readonly source: JsonObject;
  /** Null if blank; likewise `expression`. A mapping that lacks either is skipped. */
  readonly contextKey: string | null;
  readonly expression: Expression | null;
}

/** A key that is not written is a blank expression, whose value is null. */
export interface CorrelationKey {
  readonly subscriptionKey: Expression;
  readonly eventKey: Expression;
}

export type Lookback =
  | { readonly mode: "run-start" }
  | { readonly mode: "none" }
  | { readonly mode: "duration"; readonly durationNs: bigint };

export const BUILT_IN_PREFIX = "sideflow.";
/** The built-in action type that runs a registered TxFlow as a child. */
export const TXFLOW_ACTION_TYPE = "sideflow.txflow";
export const PAYOUT_ACTION_TYPE = "sideflow.payout";
export const PAYMENT_ACTION_TYPE = "sideflow.payment";
export const DEPOSIT_ACTION_TYPE = "sideflow.deposit";
export const WORKFLOW_ACTION_TYPE = "sideflow.workflow";

/** A node's `config.sideflow`, which only durable runs act on. Each setting is null if absent or invalid. */
export interface DurableSettings {
  readonly timeoutNs: bigint | null;
  /** The id of the node to enter when the time runs out. */
  readonly onTimeout: string | null;
  /** The id of the node to enter after an error, once retries are spent. */
  readonly onError: string | null;
  /** The key of the context under which that node finds the error. */
  readonly errorAs: string | null;
  readonly forEach: ForEach | null;
  /** The name of the workflow that a `sideflow.workflow` action runs. */
  readonly workflow: string | null;
  readonly remindEveryNs: bigint | null;
  readonly approvals: Approvals | null;
  /** What a task is about. If its text is the id of a node, it is that node's payment. Otherwise it gives a payout's id. */
  readonly shows: Expression | null;
  /** Gives the instant at which a wait ends. */
  readonly until: Expression | null;
  /** The name of the TxFlow that a `sideflow.txflow` action runs. */
  readonly flow: string | null;
  /** For each sensitive parameter of that TxFlow, what gives the reference that a host resolves. */
  readonly secureBindingRefs: ReadonlyMap<string, Expression> | null;
  readonly strict: boolean | null;
  /** Whether a receiver with no correlation key is meant to take every message of its type. */
  readonly broadcast: boolean | null;
}

/** Runs an action once for each item of a list. */
export interface ForEach {
  readonly items: Expression;
  /** The key of the context under which an item's inputs find that item. */
  readonly as: string;
  readonly concurrency: number;
  /** The key of the context that gets the items' outputs. */
  readonly collect: string | null;
  readonly onItemError: "fail" | "continue";
}

/** The part of the graph between a fork and the node where its branches meet. */
export interface Region {
  readonly fork: WorkflowNode;
  readonly join: WorkflowNode | null;
  readonly faults: readonly RegionFault[];
}

export type RegionFault =
  | "FORK_WITHOUT_JOIN"
  | "PARALLEL_BRANCH_REACHES_END"
  | "PARALLEL_REGION_CYCLE"
  | "UNBALANCED_PARALLEL"
  | "CROSSING_PARALLEL_REGIONS"
  | "PARALLEL_ANALYSIS_LIMIT";
