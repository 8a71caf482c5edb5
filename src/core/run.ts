/**
 * What the runtime and the pure machines agree on. A machine is a function from a state and one input to the next
 * state and its run events. The effects that a run waits for, and the things that it holds, are functions of its state.
 * The runtime commits all of them together and only then performs the effects; an effect's outcome is the next input.
 *
 * States, history entries and events are stored as they are, so their field names are part of the store format. They
 * may hold plain objects with fixed keys, arrays, strings, finite numbers, booleans, null, `bigint` and `Json`.
 */
import type { Role } from "./authority.js";
import type { BodyWrite } from "./chain/body.js";
import type { ChargeWrites } from "./chain/charge.js";
import type { JsonObject } from "./json/value.js";
import type { Labels } from "./labels.js";

export type RunKind = "workflow" | "execution" | "payout" | "payment" | "queue" | "deposit" | "schedule";

export type RunState =
  "QUEUED" | "RUNNING" | "WAITING" | "COMPLETED" | "PARTIALLY_COMPLETED" | "FAILED" | "CANCELLED" | "RECOVERY_REQUIRED";

export const UNENDED_STATES: readonly RunState[] = ["QUEUED", "RUNNING", "WAITING"];

/** Whether a run has stopped. Only an operator's call moves it on from there. */
export function hasEnded(state: RunState): boolean {
  return state !== "QUEUED" && state !== "RUNNING" && state !== "WAITING";
}

/** All that a machine may know of the world while it decides. */
export interface Turn {
  readonly nowMs: number;
  /** Uniform in [0, 1). */
  random(): number;
}

/** Who asked for a change, and why. It is written on the events that the change causes. */
export interface Caller {
  readonly actor?: string;
  readonly reason?: string;
  /** The name of the token that the call came with. */
  readonly tokenName?: string;
  /** That token's role, and the wallets that it is limited to. Both are absent if the sidecar has no tokens. */
  readonly role?: Role;
  readonly wallets?: readonly string[];
  /** Makes the call safe to repeat: a run answers a request id that it has seen with its first reply. */
  readonly requestId?: string;
  /** The call's W3C trace context. A run keeps that of the call that started it. */
  readonly traceparent?: string;
  /** For the run that the call starts. */
  readonly labels?: Labels;
  /**
   * The parent's effect that asks. The change is made only while that is open, so a parent that has moved on can trust
   * what it then sees of its child.
   */
  readonly cause?: EffectRef;
}

/** A caller's request to change a run. It is plain data, so a repeat can be told from another request. */
export interface Command {
  readonly kind: string;
}

export interface EffectRef {
  readonly runId: string;
  readonly effectId: string;
}

/** An entry of a run's log as a machine emits it. The runtime adds the sequence number, time and caller. */
export interface EventDraft<Type extends string = string> {
  readonly type: Type;
  readonly nodeId?: string;
  readonly visitId?: string;
  readonly edgeId?: string;
  readonly stepId?: string;
  readonly transactionHash?: string;
  readonly details?: JsonObject;
}

export interface RunEvent extends EventDraft, Pick<Caller, "actor" | "reason" | "tokenName"> {
  readonly runId: string;
  /** Starts at 1 and has no gaps within a run. */
  readonly sequence: number;
  readonly timeMs: number;
}

/** Adds the history entry at `index` (from 0), or replaces the one that is there. */
export interface HistoryWrite<Entry> {
  readonly index: number;
  /** Lets the entry be found by name. It is unique within the run, and only the first write of an entry sets it. */
  readonly key?: string;
  readonly entry: Entry;
}

export interface Decision<State, Entry> extends ChargeWrites {
  /** The run's head. It must stay small: whatever grows with the run's age belongs in `history`. */
  readonly state: State;
  readonly events: readonly EventDraft[];
  readonly history: readonly HistoryWrite<Entry>[];
  /** The transaction bodies that it adds or changes. */
  readonly bodies?: readonly BodyWrite[];
}

/** Something that a run waits for. It is open for as long as the run's state lists it. */
export interface Effect {
  /**
   * Unique within the run, and never used again for another purpose. An outcome counts only while an effect with its id
   * is open, which is what keeps late timers and answers away from later visits and attempts.
   */
  readonly id: string;
  readonly kind: string;
}

/**
 * A run's stake in something that runs share, such as a spending identity or an unspent output. Holds are written in the
 * same commit as the state that lists them, and are read by scope, oldest first.
 */
export interface Hold {
  readonly scope: string;
  readonly key: string;
  /** A commit that would give two runs an exclusive hold on one scope and key is refused. */
  readonly exclusive: boolean;
  /** Stored like a state. It cannot change while the scope and key stay the same. */
  readonly data?: unknown;
}

/** Retention leaves the holds of this scope in place, so an exclusive one keeps its key from other runs for ever. */
export const FOR_GOOD = "for-good";

/** The runs that hold this key in a scope form a queue. No ticket is ever stored ahead of one that has been read. */
export const TICKET = "ticket";

/** What a parent of any kind knows of its child. */
export interface ChildReport {
  readonly state: RunState;
  /** Hashes of the child's attempts that may still land. */
  readonly liveAttempts: readonly string[];
  /** Whether any attempt is live or stands on the chain. If not, the child has paid nothing and never will. */
  readonly mayHavePaid: boolean;
  /** When it stopped, if it has. */
  readonly endedMs?: number;
  /** What it gives a workflow's action, once it has completed. */
  readonly output?: JsonObject;
  /** What it had come to when it stopped short, for a workflow to act on. `summary` says the same in a few words. */
  readonly partial?: { readonly output: JsonObject; readonly summary: string };
  readonly error?: {
    readonly code: string;
    readonly category: string;
    readonly message: string;
    readonly retryable?: boolean;
  };
  /** Only a sub-workflow has this. */
  readonly undoing?: UndoingReport;
}

/** What a parent must know of its sub-workflow in order to compensate. */
export interface UndoingReport {
  /** Whether it has begun to compensate, and so can never go on. */
  readonly isUnderWay?: boolean;
  /** Whether it has completed visits that are still to be compensated, if its parent asks. */
  readonly hasVisitsLeft: boolean;
  /** What it did that its compensations cannot take back. */
  readonly irreversible?: string;
  /** Why its failure is no good reason to undo anything. */
  readonly doubt?: string;
  /** Unlike `mayHavePaid`, this stays true when the payment has been compensated. */
  readonly hasEverPaid: boolean;
}

/** What comes of asking a child to run or to stop. Only a request to run can get anything but a report. */
export type ChildAnswer =
  | { readonly kind: "report"; readonly report: ChildReport }
  /** The child cannot be started or resumed as asked. */
  | { readonly kind: "refused"; readonly message: string; readonly code?: string }
  /** The parent must take a new id: this one is a stranger's, or its child has other inputs and will never pay. */
  | { readonly kind: "replace" }
  /** The child cannot be started until a host offers this reference to a sensitive value. */
  | { readonly kind: "needsHost"; readonly ref: string };

/** Why a child did not do as it was asked. */
export type Objection = Exclude<ChildAnswer, { kind: "report" }>;

/** A child's id follows from its parent's, so starting it again after a crash finds the same run. */
export function childRunId(parentId: string, childKey: string): string {
  return `${parentId}/${childKey}`;
}
