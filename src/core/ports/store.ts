import type { Attention } from "../attention.js";
import type { BodyWrite } from "../chain/body.js";
import type { ChargeWrites } from "../chain/charge.js";
import type { Address, Hex } from "../chain/values.js";
import type { JsonObject } from "../json/value.js";
import type { Labels } from "../labels.js";
import type { Caller, EffectRef, HistoryWrite, Hold, RunEvent, RunKind, RunState } from "../run.js";
import type { BooksStore } from "./books-store.js";
import type { DefinitionStore } from "./definition-store.js";
import type { DepositStore } from "./deposit-store.js";
import type { LedgerStore } from "./ledger-store.js";
import type { RestoreStore } from "./restore-store.js";
import type { WalletStore } from "./wallet-store.js";

/** What is known of a run without reading its head. */
export interface RunRecord {
  readonly id: string;
  readonly kind: RunKind;
  /** The name of its definition. */
  readonly name: string;
  readonly definitionDigest: string;
  /** No two runs have the same one. */
  readonly startKey?: string;
  /** Tells a repeated start from a conflicting one. */
  readonly requestDigest: string;
  readonly parentId?: string;
  /** The W3C trace context in which it, or its parent, was started. */
  readonly traceparent?: string;
  readonly labels?: Labels;
  /** The tags of the nodes that it is at, and of the kinds of thing that it waits for. */
  readonly whereabouts?: readonly string[];
  readonly state: RunState;
  /** Whether `attention` has a cause to show. */
  readonly needsAttention: boolean;
  readonly attention?: Attention;
  /** 1 when the run is created, and one more with each commit. */
  readonly revision: number;
  readonly lastSequence: number;
  readonly historyLength: number;
  readonly createdMs: number;
  readonly updatedMs: number;
}

export interface StoredRun {
  readonly record: RunRecord;
  readonly head: unknown;
}

/** What the store has of one revision of a run. Given back with the next commit, it spares looking and writing again. */
export interface Footprint {
  readonly position: number;
  /** By their text, large values that are stored for the run. */
  readonly digests: ReadonlyMap<string, string>;
}

export interface LoadedRun extends StoredRun {
  readonly footprint: Footprint;
}

/** The due time of an effect that is to be performed at once, whatever the clock says. */
export const DUE_NOW = 0;

/** How an open effect is found again. What it asks for is in its run's head. */
export interface EffectRecord {
  readonly id: string;
  readonly queue: string;
  /** Stands for its run's workflow or wallet. The lanes of a queue take turns. */
  readonly lane?: number;
  /** Absent while the effect rests. */
  readonly dueMs?: number;
  /** Waking this key makes the effect due. */
  readonly wakeKey?: string;
  /** Lists the effect as a human task. */
  readonly task?: { readonly nodeId: string; readonly claimedBy?: string };
}

export interface QueuedEffect {
  readonly runId: string;
  readonly id: string;
  readonly dueMs: number;
  /** How often it has been woken. */
  readonly wakes: number;
  /** What its performer noted when it last came to rest, or 0. */
  readonly cursor: number;
  /** Whether a sidecar that claimed it earlier failed, or was lost, and so may have performed a part of it. */
  readonly isRepeat?: boolean;
  readonly lane?: number;
  /** The size of its run's stored head, with the values that it refers to. */
  readonly headBytes?: number;
  /** Absent unless a sidecar ended while it was due. Then it grows with each sidecar that dies on trial of it. */
  readonly blame?: number;
  /** How many hosts were lost while they had its callback. */
  readonly lostHosts?: number;
}

/** One step of one run. It is stored whole or not at all. */
export interface RunCommit extends StoredRun, ChargeWrites {
  /** The stored head stays as it is, and `head` is not read. */
  readonly keepsHead?: boolean;
  /** Of the record, only the counters, the time and the whereabouts have changed, so no index of runs is written. */
  readonly keepsStanding?: boolean;
  /** How the tags that the index has for this run change. */
  readonly addedTags?: readonly string[];
  readonly removedTags?: readonly string[];
  /** They follow each other, and have one time. */
  readonly events: readonly RunEvent[];
  readonly history: readonly HistoryWrite<unknown>[];
  readonly openedEffects: readonly EffectRecord[];
  readonly closedEffectIds: readonly string[];
  readonly takenHolds: readonly Hold[];
  readonly releasedHolds: readonly Hold[];
  /** The commit is refused if another run has ever had one of them. */
  readonly bodies?: readonly BodyWrite[];
  readonly wakeKeys: readonly string[];
  /** The position of a message that this step consumes. */
  readonly consumedMessage?: number;
  readonly request?: { readonly id: string; readonly reply: unknown };
  /**
   * An effect of another run. The commit is refused if that has closed, or if another sidecar has claimed it. So a job
   * that has outlived its lease cannot resume a batch whose items its successor is taking back.
   */
  readonly cause?: EffectRef;
}

/** A commit that was refused, and of which nothing was stored. */
export class CommitConflict extends Error {
  override readonly name = "CommitConflict";

  constructor(readonly reason: "revision" | "duplicate" | "hold" | "body" | "charge" | "deleted" | "closed") {
    super(`The commit conflicts with what is stored (${reason})`);
  }
}

/** A new run has the id or key of one that retention deleted. */
export class RunDeleted extends CommitConflict {
  constructor(
    readonly runId: string,
    readonly lastState: RunState,
  ) {
    super("deleted");
  }
}

export interface StoredHold extends Hold {
  readonly runId: string;
}

export interface Message {
  readonly id: string;
  readonly eventType: string;
  readonly body: JsonObject;
  readonly receivedMs: number;
  /** Who published it. */
  readonly caller: Caller;
}

/** An expression by which some receiver of this type of message works out a message's correlation key. */
export interface Correlation {
  readonly eventType: string;
  readonly expression: string;
}

/** A row with its place in the order of storing. Positions start at 1 and may have gaps. */
export type Positioned<Row> = Row & { readonly position: number };

export interface RunFilter {
  readonly kind?: RunKind;
  readonly name?: string;
  readonly states?: readonly RunState[];
  readonly parentId?: string;
  readonly needsAttention?: boolean;
  readonly definitionDigest?: string;
  /** Leaves out the runs of this definition. */
  readonly exceptDigest?: string;
  /** The run has all of these; likewise `whereabouts`. */
  readonly labels?: Labels;
  readonly whereabouts?: readonly string[];
  /** It cannot go on without an effect that is in one of these queues, and is not resting. */
  readonly queues?: readonly string[];
  /** It was created at this time or later, and before `untilMs`. */
  readonly sinceMs?: number;
  readonly untilMs?: number;
  /** Text that the id, the name or the caller's part of the start key contains, in either case of ASCII letters. */
  readonly search?: string;
  /** Leaves out the runs at this position and before it, which bounds the rows that are read. */
  readonly afterPosition?: number;
}

export type ListOrder = "newestFirst" | "oldestFirst";

export interface TaskFilter {
  readonly workflow?: string;
  readonly runId?: string;
  readonly nodeId?: string;
  /** `null` for tasks that nobody has claimed. */
  readonly claimedBy?: string | null;
}

/** What the store reads of a payout's or a payment's head, and of each entry of its history, in order to index its items. */
export interface IndexedHead {
  readonly terms: { readonly fromRef: string };
}

/** Stands before a queued payment's payer in the index, since its id is not one of that payer's payouts' items. */
export const QUEUED_PAYER = "queue ";

export interface IndexedItem {
  readonly address: Address;
  /** An item that has one is kept when retention deletes its payout. */
  readonly proof?: { readonly txHash: Hex };
}

/** The payer and the addresses are in normal form. An item is wanted if it has one of the ids or of the addresses. */
export interface ItemQuery {
  readonly fromRef: string;
  readonly itemIds: readonly string[];
  readonly addresses: readonly Address[];
}

/** Where an item is stored: its payout's place among all runs, and its own place in the list. */
export interface ItemPlace {
  readonly runPosition: number;
  readonly index: number;
}

export interface FoundItem extends ItemPlace {
  readonly runId: string;
  readonly entry: unknown;
}

export interface RunCount extends Pick<RunRecord, "kind" | "state" | "needsAttention"> {
  readonly count: number;
}

/** The queues in which a write made effects due. */
export type WokenQueues = readonly string[];

export interface Committed {
  readonly woken: WokenQueues;
  /** About the size of the head that was written, with the values that it refers to. */
  readonly headBytes: number;
  readonly footprint: Footprint;
}

/**
 * Each write resolves once it is on disk, and reads never show a write before then. A write that rejects with anything
 * but `CommitConflict` may or may not have been stored.
 */
export interface Store
  extends RunStore,
    BooksStore,
    DefinitionStore,
    DepositStore,
    EffectStore,
    EventStore,
    HoldStore,
    ItemStore,
    MessageStore,
    LedgerStore,
    RestoreStore,
    WalletStore {
  /** Finishes the writes that are under way. */
  close(): Promise<void>;
}

export interface RunList {
  /** Newest first by default. */
  listRuns(
    filter: RunFilter,
    beforePosition: number,
    limit: number,
    order?: ListOrder,
  ): Promise<Positioned<RunRecord>[]>;
  countMatchingRuns(filter: RunFilter): Promise<number>;
}

export interface RunStore extends RunList {
  /** Inserts the run at revision 1, and otherwise replaces the revision before, whose footprint may be given. */
  commit(commit: RunCommit, footprint?: Footprint): Promise<Committed>;
  run(id: string): Promise<LoadedRun | undefined>;
  /** Leaves the head unread, however large that is. */
  record(id: string): Promise<RunRecord | undefined>;
  /** In bytes, by run id. */
  headSizes(ids: readonly string[]): Promise<Map<string, number>>;
  runByKey(startKey: string): Promise<StoredRun | undefined>;
  history(runId: string, fromIndex: number, limit: number): Promise<unknown[]>;
  /** The entries that have any of these keys. */
  historyByKeys(runId: string, keys: readonly string[]): Promise<HistoryWrite<unknown>[]>;
  reply(runId: string, requestId: string): Promise<{ readonly reply: unknown } | undefined>;
  /** Oldest first. */
  holds(scope: string, limit?: number): Promise<StoredHold[]>;
  /** The run that has this exclusive hold. */
  holder(scope: string, key: string): Promise<string | undefined>;
  /** Its cost does not grow with the number of runs. */
  countRuns(): Promise<RunCount[]>;
}

export interface HoldStore {
  /** Oldest first. */
  holdsOn(scope: string, keys: readonly string[]): Promise<StoredHold[]>;
  /** Those whose keys lie strictly between two texts, by key. */
  holdsBetween(scope: string, after: string, before: string, limit: number): Promise<StoredHold[]>;
  /** Each once, however many runs hold it. */
  heldKeys(scope: string, limit: number): Promise<string[]>;
}

export interface EffectStore {
  /** Every queue with an effect that is not resting. */
  queues(): Promise<string[]>;
  /** The effects of a queue that are not resting, soonest first. Of a long backlog, only the first lanes are looked at. */
  queuedEffects(queue: string, limit: number): Promise<QueuedEffect[]>;
  /** Those that are due at once or lined up, lane by lane. It begins after this lane, and goes round. */
  readyEffects(queue: string, afterLane: number, limit: number): Promise<QueuedEffect[]>;
  /** The others that are not resting, soonest first. */
  timedEffects(queue: string, limit: number): Promise<QueuedEffect[]>;
  /** Lines up some thousands of the timed effects that are due, soonest first. */
  saveLineUp(queue: string, nowMs: number): Promise<void>;
  /** Those of a queue that are not resting, and lie after one position and up to another. Oldest first. */
  effectsBetween(queue: string, after: number, through: number, limit: number): Promise<Positioned<EffectRef>[]>;
  /** How many runs the filter `queues` finds for this queue. It looks at no more than `limit` effects. */
  countRunsIn(queue: string, limit: number): Promise<{ runs: number; effects: number }>;
  lastEffectPosition(): Promise<number>;
  /** Gives `blame` to every effect that is due and lacks it. On a shared store, the end of a lease does that. */
  saveSuspects(nowMs: number): Promise<void>;
  saveBlame(effect: EffectRef, blame: number): Promise<void>;
  /** Adds one to the effect's `lostHosts`. */
  saveLostHost(effect: EffectRef): Promise<void>;
  /** Lets an effect rest, unless it was woken since `wakes` was read. It ends a claim, and sets `blame`. */
  restEffect(effect: Omit<QueuedEffect, "dueMs">, untilMs: number | undefined): Promise<void>;
  /** Oldest first. */
  listTasks(
    filter: TaskFilter,
    afterPosition: number,
    limit: number,
  ): Promise<Positioned<{ runId: string; effectId: string }>[]>;
  countTasks(filter: TaskFilter): Promise<number>;
}

export interface EventStore {
  events(runId: string, afterSequence: number, limit: number): Promise<RunEvent[]>;
  allEvents(afterPosition: number, limit: number): Promise<Positioned<RunEvent>[]>;
  lastEventPosition(): Promise<number>;
  compactEvents(runId: string, throughSequence: number): Promise<void>;
  /** The sequence number through which a run's events have been deleted, or 0. */
  compactedThrough(runId: string): Promise<number>;
  /** Of the compactions after number `afterCompaction`: the last one's number, and the highest position deleted. */
  compactionsAfter(afterCompaction: number): Promise<{ last: number; throughPosition: number } | undefined>;
}

export interface ItemStore {
  /** The newest payout's come first, and each payout's in their order. Of a deleted payout, only paid items are left. */
  items(query: ItemQuery, after: ItemPlace | undefined, limit: number): Promise<FoundItem[]>;
  /** The runs that have an item which this transaction has paid. Retention may have deleted some. */
  runsPaidBy(txHash: Hex): Promise<string[]>;
  /** What is left of a run that retention has deleted. */
  deletedRun(id: string): Promise<Pick<RunRecord, "startKey" | "createdMs"> | undefined>;
  /** The id of the deleted run that had this start key. */
  deletedRunWith(startKey: string): Promise<string | undefined>;
}

export interface MessageStore {
  /** Stores a message under its keys and wakes them. Rejects with `CommitConflict` if its id is taken. */
  saveMessage(message: Message, keys: readonly string[]): Promise<WokenQueues>;
  /** Files a stored message under one more key. */
  keyMessage(position: number, key: string): Promise<void>;
  message(id: string): Promise<Message | undefined>;
  /** Messages under a key, oldest first, leaving out those that `unconsumedBy` has consumed. */
  messages(key: string, unconsumedBy: string, afterPosition: number, limit: number): Promise<Positioned<Message>[]>;
  /** The sizes of the same messages, in bytes. */
  messageSizes(key: string, unconsumedBy: string, afterPosition: number, limit: number): Promise<number[]>;
  lastMessagePosition(): Promise<number>;
  /** Deletes up to `limit` old messages, but none that a woken receiver has yet to see. Gives the number deleted. */
  deleteMessages(receivedBeforeMs: number, limit: number): Promise<number>;
  saveCorrelation(correlation: Correlation): Promise<void>;
  correlations(eventType: string): Promise<Correlation[]>;
}
