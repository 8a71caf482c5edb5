/**
 * What the runtime and a durable workflow exchange. The functions, all pure and synchronous:
 *
 *   start.ts     start(definition, { id, context, handler, pins }, turn): WorkflowDecision
 *   import.ts    importInstance(definition, { instance, id?, handler, pins, consumed? }, turn): WorkflowDecision
 *   decide.ts    decide(definition, state, input, turn): WorkflowDecision | Ignored
 *   attention.ts attentionOf(definition, state): Attention | undefined
 *   as-child.ts  reportOf(state, definition): ChildReport
 *   faults.ts    decideOrFail(definition, state, input, turn, shelfRow?): Verdict
 *   effects.ts   openEffects(definition, state): WorkflowEffect[]
 *   messages.ts  matches(definition, state, effect, event): boolean, or why that cannot be told
 *                eventKeysOf(expressionText, event): string[]
 *   views.ts     instanceJson(state, entries): JsonObject
 *                runState(state): RunState                     liveAttempts(state): string[]
 *                taskInfo(definition, state, visitId): OpenTask | undefined
 *
 * The definition must have passed validation. A misuse throws a `Refusal` and changes nothing. A failed run's reason
 * and structured error are in `state.failure`. A state that has a `shelf` lacks its context until it is `unshelved`.
 */

import type { ExecuteAnswer, HandlerAnswer, NodeResult } from "../../core/action.js";
import type { Authority } from "../../core/authority.js";
import type { JsonObject } from "../../core/json/value.js";
import type { ExecuteRequest, HandleErrorRequest } from "../../core/ports/hosts.js";
import type { Caller, ChildAnswer, ChildReport, Decision, RunKind, Turn } from "../../core/run.js";
import type { Head, MessageWindow, Shown } from "../machine/state.js";
import type { Finished } from "../machine/step.js";
import type { Migrated } from "./migrated.js";
import type { Records } from "./records.js";

export interface State extends Head, Standing, Records {
  /** `fail` and `retry` are built in; any other name is asked of a host. */
  readonly handler: string;
  /** Where the messages that this run may look back on begin. */
  readonly messagesFrom: MessageWindow;
  /** The positions of the messages that an imported instance had consumed. The store knows only of later ones. */
  readonly consumedBeforeImport?: readonly number[];
  /** At most one for each receiver, so that one in a loop does not look through all that it has consumed again. */
  readonly bookmarks: readonly Bookmark[];
  /** At most one for each node or item: the child of its visits since the last one that completed. */
  readonly children: readonly Child[];
  /** For each node that has completed a visit with a child, items or a compensation, how often. It tells one turn's child from the next's. */
  readonly completedVisits?: readonly (readonly [nodeId: string, count: number])[];
  /** One for each definition that the run can reach. A run that was stored without them finds its children by name. */
  readonly pins?: readonly Pin[];
  /** The latest of each task that has `approvals` or `shows`. */
  readonly verdicts?: readonly TaskVerdict[];
  readonly migrated?: Migrated;
}

export interface Standing {
  /** On whose behalf its children pay. */
  readonly authority?: Authority;
  /** The names of whoever started its root run: the token's and the actor's. They cannot approve it. */
  readonly startedBy?: readonly string[];
  /** The workflows that it can reach and that a wallet pays through. An operator had registered all that they run. */
  readonly trusted?: readonly string[];
}

export interface TaskVerdict {
  readonly taskId: string;
  readonly isApproved: boolean;
  readonly approvers: readonly string[];
  readonly shown?: Shown;
  /** How many visits the node that was shown had completed. The verdict is about the next. */
  readonly afterVisits?: number;
}

/** The definition that a name stood for when the run started. */
export interface Pin {
  readonly kind: RunKind;
  readonly name: string;
  readonly digest: string;
  /** Set for a workflow that has a compensation, or that can reach one which has. */
  readonly compensates?: true;
}

/** Under this key, no message up to `position` is left for any later visit to the node. */
export interface Bookmark {
  readonly nodeId: string;
  readonly subscriptionKey?: string;
  readonly position: number;
}

export interface Child {
  readonly key: string;
  readonly nodeId: string;
  /** The visit that used it last. */
  readonly visitId: string;
  readonly item?: number;
  /** For a compensation's child, the `turn` of the visit that it undoes. */
  readonly undoesTurn?: number;
  /** How many children it has replaced that had paid, and had been compensated. */
  readonly generation?: number;
  /** For a sub-workflow, the newest message's position when it was first asked for. It looks back that far. */
  readonly messagesAfter?: number;
  /** For a sub-workflow that is to stop, how. It is cancelled if this is absent. */
  readonly stop?: Stop;
  readonly actionType: string;
  readonly bindings: JsonObject;
  /** By parameter, the references by which hosts give the sensitive values. The workflow never sees those. */
  readonly secretRefs?: ReadonlyMap<string, string>;
  /** The reference whose host must attach before the child can start. */
  readonly needsRef?: string;
  /** Absent once the child is settled and there is nothing more to follow. */
  readonly want?: "run" | "cancel";
  readonly serial: number;
  /** The latest report, without the output. */
  readonly report?: ChildReport;
}

/**
 * A sub-workflow that is told to `cancel` compensates. With `halt` it only stops, and with `force` it does not even wait
 * for a pending action. `undo` has one that has stopped or completed compensate after all, and `skip` ends it at once.
 */
export type Stop = "cancel" | "halt" | "force" | "undo" | "skip";

export interface WorkflowTurn extends Turn {
  /** The position of the newest stored message, or 0 if there has been none. */
  readonly messagePosition: number;
}

export type WorkflowDecision = Finished<State>;

/** The same, in the form that is committed. */
export type StoredDecision = Decision<State, unknown>;

/** Why an input changed nothing. */
export type Ignored =
  /** The effect that it answers is no longer open. */
  | "superseded"
  /** The visit that it names has ended, or already has its completion. */
  | "visitClosed"
  | "alreadyEnded"
  /** Things already stand as asked: a repeated claim, release, delivery or child report. */
  | "unchanged";

/** An effect's fields never change while its id stays the same. */
interface VisitEffect<Kind extends string> {
  readonly kind: Kind;
  readonly id: string;
  readonly nodeId: string;
  readonly visitId: string;
}

/** Answered by `executed`. */
export interface ExecuteEffect extends VisitEffect<"execute">, Omit<ExecuteRequest, "visit"> {
  /** From 1, within the visit. */
  readonly attempt: number;
  /** Whether to send `delivered` when a host receives the callback, which starts the attempt's timeout. */
  readonly reportDelivery: boolean;
}

/** Answered by `handled`. */
export interface HandleErrorEffect extends Omit<HandleErrorRequest, "instance"> {
  readonly kind: "handleError";
  readonly id: string;
  readonly nodeId: string;
  /** Absent for an error in routing, which arises after the visit. */
  readonly visitId?: string;
}

/** Answered by `due`, no sooner than `dueMs`. */
export interface TimerEffect extends VisitEffect<"timer"> {
  readonly purpose: "wait" | "retry" | "timeout" | "reminder";
  /** A safe integer, which may lie beyond the range of a `Date`. */
  readonly dueMs: number;
}

/** An open human task, ended by `complete`. */
export interface TaskEffect extends VisitEffect<"task"> {
  readonly title?: string;
  readonly enteredMs: number;
  readonly claimedBy?: string;
  readonly missingApprovals?: number;
}

/** A pending action, or a wait with no duration, ended by `complete`. */
export interface CompletionEffect extends VisitEffect<"completion"> {
  readonly actionType?: string;
}

/** Where to look for a receiver's messages. */
export interface Subscription {
  /** Without one, nothing matches. */
  readonly eventType?: string;
  /** The expression that gives a message's key, if the receiver correlates. */
  readonly eventKey?: string;
  /** The key that a message must have. If it is absent while `eventKey` is set, nothing matches. */
  readonly subscriptionKey?: string;
}

/** Answered by `message` with one that `matches`, or by `due` once `deadlineMs` has come with none. */
export interface MessageEffect extends VisitEffect<"message">, MessageWindow, Subscription {
  readonly deadlineMs?: number;
}

/**
 * Answered by `child`, any number of times. It stays open after the parent has ended, until the child is settled.
 *
 * For `run`, start the child with this key or, if it exists and has stopped short of completing, resume it once for
 * this `askId`. For `cancel`, cancel it; one that was never started is reported as `CANCELLED` with no attempts.
 * Either way, send the first report only once that is on disk, and send it even if an earlier effect got the same one.
 */
export interface ChildEffect
  extends VisitEffect<"child">,
    Pick<Child, "item" | "undoesTurn" | "generation" | "messagesAfter" | "stop"> {
  readonly actionType: string;
  /** Unique within the parent. */
  readonly key: string;
  /** The node's `config.sideflow.flow`. */
  readonly flow?: string;
  /** What the parent pinned for `flow`. */
  readonly flowDigest?: string;
  /** What it pinned for the node's `config.sideflow.workflow`. */
  readonly workflow?: Pin;
  readonly bindings: JsonObject;
  readonly secretRefs?: ReadonlyMap<string, string>;
  readonly needsRef?: string;
  /** Shared by the effect that waits for the host of `needsRef` and the one that then follows the child. */
  readonly askId: string;
  readonly want: "run" | "cancel";
}

/** Some rows of one series, in their order. */
export interface RowSpan {
  readonly series: string;
  readonly from: number;
  readonly count: number;
}

/** Answered by `recalled`, with those rows. One that asks for none only gives the run another step. */
export interface RecallEffect extends RowSpan {
  readonly kind: "recall";
  readonly id: string;
  /** About how much there is to read. */
  readonly sizeBytes: number;
  /** Those of a for-each. Without them, it reads the next undo record. */
  readonly nodeId?: string;
  readonly visitId?: string;
}

/** Answered by `settlement`, but not while `unsettledId` still has a live transaction. */
export interface SettleEffect {
  readonly kind: "settle";
  readonly id: string;
  readonly unsettledId?: string;
}

/** Among a run's descendants: one that has a live transaction, and one whose payment the chain has contradicted. */
export interface Settlement {
  readonly unsettledId?: string;
  readonly contradictedId?: string;
}

/** A compensation that is held or stuck. Only a command ends it. */
export interface OperatorEffect {
  readonly kind: "operator";
  readonly id: string;
}

export type WorkflowEffect =
  | ExecuteEffect
  | HandleErrorEffect
  | TimerEffect
  | TaskEffect
  | CompletionEffect
  | MessageEffect
  | ChildEffect
  | RecallEffect
  | SettleEffect
  | OperatorEffect;

/** The outcome of an effect. */
export type Outcome = { readonly effectId: string } & (
  | { readonly kind: "delivered" }
  | { readonly kind: "executed"; readonly answer: ExecuteAnswer }
  | { readonly kind: "handled"; readonly answer: HandlerAnswer }
  | { readonly kind: "due" }
  /** `bookmark` is the message's position, if the effect's window holds no earlier one that the run could still take. */
  | { readonly kind: "message"; readonly event: JsonObject; readonly bookmark?: number }
  /** The receiver goes on waiting, and the message is left for others. */
  | { readonly kind: "matchFailed"; readonly fault: string }
  | { readonly kind: "child"; readonly answer: ChildAnswer }
  | { readonly kind: "recalled"; readonly rows: readonly unknown[] }
  | ({ readonly kind: "settlement" } & Settlement)
);

/** Names an open visit: the one with this id or, without an id, the first at the node. */
export interface VisitRef {
  readonly nodeId: string;
  readonly visitId?: string;
}

export type Answerer = Pick<Caller, "role" | "tokenName" | "actor">;

export interface Completion extends VisitRef {
  readonly kind: "complete";
  readonly result: NodeResult;
  /** The runtime adds this from the caller. */
  readonly by?: Answerer;
}

/** A caller's request. */
export type Command =
  | Completion
  | ({ readonly kind: "claim"; readonly claimant: string } & VisitRef)
  /** With a claimant, it is refused if somebody else holds the task. */
  | ({ readonly kind: "release"; readonly claimant?: string } & VisitRef)
  | { readonly kind: "cancel"; readonly compensation?: CancelChoice }
  /** Reopens a failed run where it failed, or tries a failed compensation again. */
  | { readonly kind: "retry" }
  /** Reopens a failed run with the branch that failed moved to another node. */
  | { readonly kind: "redirect"; readonly targetNodeId: string };

export type CancelChoice = "skip" | "force";

/** What a parent asks of its sub-workflow, once for each `askId`. */
export type ParentsCommand = { readonly askId: string } & (
  | { readonly kind: "ask"; readonly inputs: JsonObject }
  | { readonly kind: "stop"; readonly how: Stop }
);

export type Input = Outcome | Command | ParentsCommand;
