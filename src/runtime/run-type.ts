/** How a kind of run joins its pure machine to the runtime. */
import type { Attention, Cause } from "../core/attention.js";
import type { JsonObject } from "../core/json/value.js";
import type { Pausable } from "../core/pausable.js";
import type { Clock } from "../core/ports/clock.js";
import type { Call, Hosts, Offer } from "../core/ports/hosts.js";
import type { Log } from "../core/ports/log.js";
import type { Peers } from "../core/ports/peers.js";
import type { EffectRecord, Message, Positioned, RunRecord, Store } from "../core/ports/store.js";
import type {
  Caller,
  ChildReport,
  Command,
  Decision,
  Effect,
  EffectRef,
  Hold,
  RunKind,
  RunState,
  Turn,
} from "../core/run.js";
import type { Wait } from "../core/wait.js";

/** Everything that the runtime knows of the world is passed in, so the code that ships can be simulated. */
export interface Ports {
  readonly store: Store;
  /** Absent if this sidecar has the store to itself. */
  readonly peers?: Peers;
  readonly hosts: Hosts;
  readonly clock: Clock;
  readonly log: Log;
  /** How much data, as text, the jobs under way may have between them. Without it there is no bound. */
  readonly workBytes?: number;
  /** Uniform in [0, 1). */
  random(): number;
  newId(): string;
  /** Lets other work go on, in the middle of a long computation. */
  giveWay(): Promise<void>;
}

/** A run as it stands on disk. */
export interface Run<Definition = unknown, State = unknown> {
  readonly record: RunRecord;
  readonly definition: Definition;
  readonly state: State;
  readonly effects: readonly Effect[];
  readonly holds: readonly Hold[];
}

/** What to commit, if anything, and what to tell the caller once that is on disk. */
export interface Change<State, Reply> {
  readonly decision?: Decision<State, unknown>;
  readonly reply: Reply;
  /** The definition that the run has from this decision on. */
  readonly redefinition?: Pick<RunRecord, "name" | "definitionDigest"> & { readonly definition: unknown };
  /** Fields of the run's attention to replace. It is committed even if there is no decision. */
  readonly attention?: Attention;
  /** Stands in for the caller on the events and in the commit's conditions. */
  readonly caller?: Caller;
  /** The request to remember with the commit. */
  readonly request?: { readonly id: string; readonly reply: unknown };
  /** A message that the decision consumes. Its publisher counts as the caller. */
  readonly consumedMessage?: Positioned<Message>;
}

/**
 * Runs with the run to itself, so it may read the store but must not wait for a host, the chain or this run. It is run
 * again if another sidecar turns out to have moved the run.
 */
export type Decide<Definition, State, Result> = (run: Run<Definition, State>, turn: Turn) => Result | Promise<Result>;

export interface RunSummary {
  readonly state: RunState;
  /** Why it needs a person, if it does. */
  readonly attention?: Cause;
  /** Why it stopped short, in words from a fixed list: they become the labels of a metric. */
  readonly failure?: { readonly code: string; readonly category: string };
  /** For a run whose head holds entries that are not stored yet. */
  readonly historyLength?: number;
  /** Runs take turns by this, and by their definition's name if it is absent. */
  readonly wallet?: string;
  /** The nodes at which a list finds it. */
  readonly nodeIds?: readonly string[];
  /** Frees the run's start key for a fresh start. */
  readonly releasesKey?: boolean;
  /** For a run that a parent takes on after it was created. */
  readonly parentId?: string;
}

export interface RunType<Definition = unknown, State = unknown, E extends Effect = Effect> {
  readonly kind: RunKind;
  readonly performers: { readonly [Kind in E["kind"]]: Performer<Definition, State, E & { readonly kind: Kind }> };
  /** Reads a stored definition. The result is cached. */
  readDefinition(text: string): Pausable<Definition>;
  /** For a kind whose state is more than its stored head: what its own row stores, and the way back. */
  readonly head?: { of(state: State): unknown; toState(head: unknown, runId: string): Promise<State> };
  summarize(state: State, definition: Definition): RunSummary;
  effects(definition: Definition, state: State): readonly E[];
  holds(definition: Definition, state: State): readonly Hold[];
  /** How to tell an operator about an effect. The runtime adds which host it waits for, if it waits for one. */
  waitOf(effect: E, state: State): Wait | undefined;

  /** The kinds of command that it takes. */
  readonly commands: readonly string[];
  /** Throws a `Refusal` if the run cannot take the command as it stands. */
  obey(
    run: Run<Definition, State>,
    command: Command,
    turn: Turn,
    caller: Caller,
  ): Change<State, unknown> | Promise<Change<State, unknown>>;
  /** For a kind that can be a child. */
  readonly asChild?: {
    /** All of the report but its output. */
    report(state: State, definition: Definition): ChildReport;
    output(run: Run<Definition, State>): JsonObject | Promise<JsonObject>;
  };
  /** For a kind that can have children. */
  readonly asParent?: {
    /**
     * Judges a command that somebody else sends to its child, and throws a `Refusal` to forbid it. An effect that it gives
     * must still be open when the command is committed.
     */
    permit(run: Run<Definition, State>, childId: string, command: Command, report: ChildReport): EffectRef | undefined;
    /** Called when a child's need for attention changes, even if the parent has stopped following that child. */
    hear?(run: Run<Definition, State>, childId: string): Promise<Decision<State, unknown> | undefined>;
  };
}

/** When an effect is performed. With no field set, that is at once. It is read once, when the effect opens. */
export interface Placement extends Pick<EffectRecord, "wakeKey" | "task"> {
  /** Only while an attached host offers this. */
  readonly offer?: Offer;
  /** Not before this time, unless woken. With `null`, only when woken. */
  readonly dueMs?: number | null;
}

/** One performance of an effect. After a restart or a failure there will be another, so it must be safe to repeat. */
export interface Job<Definition, State, E extends Effect> extends Call {
  /** The run as it stood when the job began. */
  readonly run: Run<Definition, State>;
  readonly effect: E;
  /** What the effect's last job noted in its `Rest`, or 0. */
  readonly cursor: number;
  /** Whether an earlier job failed or was lost, and so may have done a part of this one. */
  readonly isRepeat: boolean;
  readonly makeRoom: NonNullable<Call["makeRoom"]>;
  /**
   * Asks a host a question without keeping other jobs of this queue waiting. Gives nothing if too many are waiting for
   * that host already. The effect should then be placed with that offer, where it holds up nothing else.
   */
  askHost<Answer>(offer: Offer, ask: () => Promise<Answer>): Promise<Answer | undefined>;
  /**
   * Commits the outcome, unless the effect has closed meanwhile. Tells whether the effect is still open afterwards.
   * Rejects with `CommitConflict` if another run has an exclusive hold that the new state takes.
   */
  apply(decide: Decide<Definition, State, Omit<Change<State, never>, "reply">>): Promise<boolean>;
}

/** What a job leaves behind if its effect is still open. The effect then takes no memory until it is woken or due. */
export interface Rest {
  readonly untilMs?: number;
  readonly cursor?: number;
}

export interface Performer<Definition = unknown, State = unknown, E extends Effect = Effect> {
  /** How many of these effects are performed at once, if no host's capacity decides it. */
  readonly concurrency?: number;
  /**
   * Its outcome is a host's answer, which holds for as long as the effect is open. So `apply` waits for a store that
   * fails, even past the loss of a lease, and the host is not asked again.
   */
  readonly keepsAnswer?: boolean;
  place?(effect: E, runId: string): Placement;
  /** `job.signal` is aborted when the effect closes or the sidecar stops. A job that throws is logged and tried again. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most performers return nothing
  perform?(job: Job<Definition, State, E>): Promise<Rest | void>;
}

/** The id of an effect's callback. It outlives the process, so that a host's answer can too. */
export function callIdOf(runId: string, effectId: string): string {
  return `${encodeURIComponent(runId)}/${effectId}`;
}

/** Woken whenever a hold in this scope is taken or released. */
export function holdsWakeKey(scope: string): string {
  return `holds:${scope}`;
}

/** Woken whenever this child run moves. */
export function childWakeKey(runId: string): string {
  return `child:${runId}`;
}

/** Woken whenever a run ends that has this schedule's label. */
export function endWakeKey(scheduleLabel: string): string {
  return `ended:${scheduleLabel}`;
}

/** Woken whenever the cause for which this run needs attention changes. */
export function attentionWakeKey(runId: string): string {
  return `attention:${runId}`;
}

/** For a kind of run that has no document. */
export function* noDefinition(): Pausable<null> {
  yield;
  return null;
}
