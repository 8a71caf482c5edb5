/**
 * The head of a workflow: all that the machine needs to take its next step. History is only ever written, so a branch
 * carries a copy of its open entry. Durable runs store these types as they are.
 */
import type { NodeResult, WorkflowError } from "../../core/action.js";
import type { JsonArray, JsonObject } from "../../core/json/value.js";

export const ROOT_BRANCH = "root";

export type Status = "running" | "waiting" | "completed" | "failed" | "cancelled";

/** Milliseconds since the epoch, or the text of a time that another engine wrote, which may be more precise. */
export type Timestamp = number | string;

/** The setting, or the person, that sent a branch away from a visit which had not completed. */
export type Detour = "onError" | "onTimeout" | "operator";

/** One visit, as the instance's history shows it. What is absent here is null or left out there. */
export interface Entry {
  readonly nodeId: string;
  readonly nodeName?: string;
  readonly branchId: string;
  readonly edgeId?: string;
  readonly edgeCondition?: string;
  readonly enteredOn: Timestamp;
  readonly completedOn?: Timestamp;
  readonly output?: JsonObject;
  readonly input?: JsonObject;
  readonly title?: string;
  readonly body?: string;
  readonly attempt?: number;
  readonly retryAt?: Timestamp;
  /** In a durable run, how a visit ended that did not complete, and why. */
  readonly outcome?: "timed-out" | "failed" | "stopped";
  readonly outcomeReason?: string;
  /** In a durable run, the node whose error or timeout led here by no edge. */
  readonly recoveredFrom?: string;
  /** In a durable run, what sent the branch on from here. This and `joinedBy` are for the trail, and not in the instance. */
  readonly leftBy?: Detour;
  /** In a durable run, the edges by which the other branches came to this join. */
  readonly joinedBy?: readonly string[];
  /** For the visit to a for-each node, how long its list is. Each item then has a visit of its own. */
  readonly itemCount?: number;
  /** The place in that list of the item that this visit runs, or undoes. */
  readonly item?: number;
  /** The id of the visit that this one undoes. */
  readonly compensates?: string;
  /** Fields that another engine wrote and this one only carries. */
  readonly foreign?: JsonObject;
}

/** A stay at a node that has not ended. */
export interface Visit {
  /** The entry's place in the history. As text, it is the visit id. */
  readonly index: number;
  readonly entry: Entry;
  /** How many attempts of an action have begun. */
  readonly attempts: number;
  /** In a strict run, the declared outputs that a `PENDING` result of this attempt has given. */
  readonly givenKeys?: readonly string[];
  /** Absent in a stateless call. */
  readonly watch?: Watch;
  /** In a durable run, when a wait with `until` ends, or a wait or a receiver that began under another definition. */
  readonly untilMs?: number;
  readonly shown?: Shown;
}

/** What a durable task is about, as that stood when the task was entered. */
export interface Shown {
  readonly kind: "payout" | "payment";
  /** The action that is to pay. Without one, `inputs` has only a `payoutId`. */
  readonly nodeId?: string;
  readonly inputs: JsonObject;
}

export interface Approver {
  readonly name: string;
  readonly atMs: number;
}

/** What a durable run keeps beside a visit, in place of the host that a stateless engine relies on. */
export interface Watch {
  /** When the action's attempt or the task runs out of time. */
  readonly deadlineMs?: number;
  readonly reminderMs?: number;
  readonly claimedBy?: string;
  /** Those who have approved a task that needs more. */
  readonly approvers?: readonly Approver[];
  readonly subscriptionKey?: string;
  /** The stored messages that a receiver may be offered. */
  readonly window?: MessageWindow;
  /** Why a receiver last passed over a message of its own type and key, if its `match` failed on one. */
  readonly matchFault?: string;
  /** An outside completion that overtook the executor's answer. */
  readonly earlyResult?: { readonly result: NodeResult };
  /** Counts changes of `claimedBy`, `approvers` and `subscriptionKey`, so that each gives a new effect id. */
  readonly revision: number;
}

/** The messages after a position that were also stored no earlier than a time. */
export interface MessageWindow {
  readonly afterPosition: number;
  readonly notBeforeMs?: number;
}

/** An error on its way through recovery. */
export interface Problem {
  /** What went wrong, which decides what RETRY means. */
  readonly stage: "attempt" | "completion" | "taskInputs" | "routing";
  readonly error: WorkflowError;
  readonly result: NodeResult;
  /** For an attempt, how often the action has been retried at once since it last began to run. */
  readonly retries: number;
}

export interface Attempt {
  readonly callId: number;
  readonly retries: number;
  readonly actionType: string;
  readonly inputs: JsonObject;
}

export interface Handling {
  readonly callId: number;
  readonly problem: Problem;
}

/** What a branch is doing. Each `serial` is used once in a run. */
export type Activity =
  | { readonly kind: "queued" }
  | { readonly kind: "parked"; readonly serial: number }
  | ({ readonly kind: "executing"; readonly serial: number } & Attempt)
  | ({ readonly kind: "handling"; readonly serial: number } & Handling)
  /** Parked on a child run. `ending` is an error that takes effect once the child is settled. */
  | ({ readonly kind: "following"; readonly serial: number; readonly ending?: Ending } & Attempt)
  /** At a for-each node, where the items' own branches do the work. */
  | { readonly kind: "iterating"; readonly callId: number; readonly retries: number }
  | Concession;

/** The retries of an item, or of a node that has `onError`, are spent. That need not fail the run. */
export interface Concession extends Handling {
  readonly kind: "failed";
  /** Opens the run's reason, if it does fail. */
  readonly reasonPrefix: string;
  /** Where a handler wants an item's error to lead. */
  readonly targetId?: string;
}

export const QUEUED: Activity = { kind: "queued" };

export type Ending = { readonly kind: "timeout" } | { readonly kind: "refusal"; readonly message: string };

export interface Branch {
  readonly id: string;
  readonly nodeId: string;
  /** Absent once the node has finished and the branch is about to leave it. */
  readonly visit?: Visit;
  readonly activity: Activity;
}

export type Work =
  | { readonly kind: "route" }
  | { readonly kind: "move"; readonly edgeIndex: number }
  /** With `arrivesBy`, the target is a join, where the branch counts as having come by the edge with that index. */
  | { readonly kind: "recover"; readonly targetId: string; readonly arrivesBy?: number }
  /** Runs an action afresh on its open entry. */
  | { readonly kind: "rerun" }
  /** Tries again within one run of an action, outside the budget. */
  | { readonly kind: "retry"; readonly retries: number };

export type Recovery = Extract<Work, { kind: "recover" }>;

export type Item = Work & {
  readonly branchId: string;
  readonly callId: number;
  /** The error that this work recovers from. */
  readonly error?: WorkflowError;
};

/** One outside delivery and all that follows from it, which share a budget. */
export interface Call {
  readonly id: number;
  readonly spentUnits: number;
  /** The error behind the call's latest transition, re-run or failed edge selection. */
  readonly lastError?: WorkflowError;
}

export interface Failure {
  readonly reason: string;
  readonly error?: WorkflowError;
  /** The branch that could not go on. A deadlock has none. */
  readonly branchId?: string;
}

/** A durable run that has failed or was cancelled, and that ends once it has compensated. */
export interface Unwinding {
  readonly outcome: "failed" | "cancelled" | "halted";
  readonly phase: "stopping" | "settling" | "held" | "undoing" | "stuck";
  /** New with each phase, and after each compensation. */
  readonly serial: number;
  /** Somebody wants it undone, even if that could be wrong. */
  readonly isForced?: true;
  /** Why it is held or stuck. */
  readonly reason?: string;
  /** While it is settling, the descendant that it waits for. */
  readonly unsettledId?: string;
}

export interface Strictness {
  /** The keys of the first context, which only a node that declares one may overwrite. */
  readonly startKeys: readonly string[];
}

export interface Head {
  readonly id: string;
  readonly workflowId: string;
  readonly status: Status;
  readonly currentNodeId: string | null;
  readonly context: JsonObject;
  /** The size of the context as compact JSON. */
  readonly contextBytes: number;
  readonly branches: readonly Branch[];
  /** For each join that has not fired, the ids of the edges that have arrived. */
  readonly joinArrivals: ReadonlyMap<string, readonly string[]>;
  /**
   * In a durable run, the edges that were followed to a join which has not fired. `joinArrivals` does not tell, because a
   * branch that jumps to its join counts there too.
   */
  readonly followedToJoins?: readonly string[];
  readonly failure?: Failure;
  readonly createdOn: Timestamp;
  readonly updatedOn: Timestamp;
  readonly historyLength: number;
  /** Work not yet done. A failure leaves it here, led by whatever would try again, for an operator's retry. */
  readonly queue: readonly Item[];
  /** The calls that the queue or a branch still refers to. */
  readonly calls: readonly Call[];
  readonly lastSerial: number;
  /** Set for good when a strict run starts. A run that was stored without it is not strict, whatever its definition. */
  readonly strict?: Strictness;
  /** By node, the list of each for-each that is under way. */
  readonly lists?: ReadonlyMap<string, JsonArray>;
  readonly unwinding?: Unwinding;
  /** Fields that another engine wrote and this one only carries. */
  readonly foreign?: JsonObject;
}

export function isTerminal(status: Status): boolean {
  return status !== "running" && status !== "waiting";
}

/** Whether work may begin. A run that is unwinding stands as still as a failed one, except while it compensates. */
export function isMoving({ status, unwinding }: Head): boolean {
  return !isTerminal(status) && (!unwinding || unwinding.phase === "undoing");
}

export function isCompensation({ visit }: Branch): boolean {
  return visit?.entry.compensates !== undefined;
}

/** Whether the branch runs one item of a for-each. */
export function isItem(branch: Branch): boolean {
  return branch.visit?.entry.item !== undefined && !isCompensation(branch);
}

/** Whether the branch needs an answer from an executor or an error handler. */
export function isAsking({ activity }: Branch): boolean {
  return activity.kind === "executing" || activity.kind === "handling";
}

export function awaitsRetry({ visit }: Branch): boolean {
  return visit?.entry.retryAt !== undefined;
}

export function visitIdOf({ visit }: Branch): string | undefined {
  return visit && String(visit.index);
}
