import type { Attention } from "../core/attention.js";
import { BusyMap } from "../core/busy-map.js";
import { invariant, Refusal } from "../core/errors.js";
import { withInherited } from "../core/labels.js";
import {
  CommitConflict,
  type Committed,
  type Footprint,
  type RunCommit,
  RunDeleted,
  type RunRecord,
  type StoredRun,
} from "../core/ports/store.js";
import type { Caller, Decision, Effect, EffectRef, RunKind, Turn } from "../core/run.js";
import { noticePerformer } from "./attention.js";
import type { Definitions, LoadedDefinition } from "./definitions.js";
import type { Change, Decide, Ports, Run, RunType } from "./run-type.js";
import { amendment, type Step, step, withNotice } from "./step.js";

export interface NewRun<Definition> extends Pick<RunRecord, "id" | "name" | "startKey" | "requestDigest" | "parentId"> {
  readonly definition: LoadedDefinition<Definition>;
}

export type Creation<Definition, State> =
  | { readonly created: true; readonly run: Run<Definition, State> }
  /** The run that has this start key or, if none has, this id. The caller decides whether that is a repeat. */
  | { readonly created: false; readonly existing: RunRecord };

export interface RunsListener {
  /** Called once the commit is on disk, and before the run can move again. A new run has no `before`. */
  committed(run: Run, commit: RunCommit, stored: Committed, before?: RunRecord): void;
  /** The same, for a commit that changed only the attention of a run whose head was not read. */
  amended?(commit: RunCommit, stored: Committed, before: RunRecord): void;
  /** Only the store knows how this run stands, because a commit's outcome is unknown or the run has been deleted. */
  doubted?(runId: string): void;
  /** The run was read from the store, where it may have moved since this sidecar last saw it. */
  loaded?(run: Run): void;
}

/** A run that something is using. One that nothing uses takes no memory. */
interface Slot {
  users: number;
  /** Ends when the last operation that has asked for the run does. */
  queue: Promise<unknown>;
  run?: Run;
  /** It holds for as long as `run` does. */
  footprint?: Footprint;
}

/**
 * How often to reread a run that another sidecar is changing. After that, the last head that was read is given, and its
 * history may be slightly ahead.
 */
const MAX_READS = 3;

const ignore = (): void => {};

/** Loads runs and commits their decisions, one at a time for each run. */
export class Runs {
  readonly #types = new Map<RunKind, RunType>();
  readonly #slots = new BusyMap<string, Slot>();
  readonly #listeners: RunsListener[] = [];

  constructor(
    private readonly ports: Ports,
    private readonly definitions: Definitions,
  ) {}

  register<Definition, State, E extends Effect>(type: RunType<Definition, State, E>): void {
    const performers = { ...type.performers, notice: noticePerformer(this.ports, this) };
    this.#types.set(type.kind, { ...type, performers } as unknown as RunType);
  }

  get types(): Iterable<RunType> {
    return this.#types.values();
  }

  typeOf(kind: RunKind): RunType {
    const type = this.#types.get(kind);
    invariant(type, `no run type is registered for ${kind}`);
    return type;
  }

  listen(listener: RunsListener): void {
    this.#listeners.push(listener);
  }

  create<Definition, State, E extends Effect>(
    { kind }: RunType<Definition, State, E>,
    { id, name, startKey, requestDigest, parentId, definition: loaded }: NewRun<Definition>,
    decide: (turn: Turn) => Decision<State, unknown> | Promise<Decision<State, unknown>>,
    caller: Caller = {},
  ): Promise<Creation<Definition, State>> {
    return this.#exclusively(id, async (slot) => {
      const turn = this.#turn();
      // A child is started by a job of its parent, which keeps the parent in memory.
      const parent = parentId === undefined ? undefined : this.#slots.get(parentId)?.run;
      const record: RunRecord = {
        id,
        name,
        startKey,
        requestDigest,
        parentId,
        traceparent: caller.traceparent ?? parent?.record.traceparent,
        labels: undefined,
        whereabouts: undefined,
        kind,
        definitionDigest: loaded.digest,
        state: "QUEUED",
        needsAttention: false,
        attention: undefined,
        revision: 0,
        lastSequence: 0,
        historyLength: 0,
        createdMs: turn.nowMs,
        updatedMs: turn.nowMs,
      };
      const unborn: Run = { record, definition: loaded.definition, state: undefined, effects: [], holds: [] };
      const starter = parentId === undefined ? caller : await this.#withLabelsOf(parentId, caller);
      const first = step(this.typeOf(kind), unborn, { decision: await decide(turn) }, turn.nowMs, starter);
      // The loop only repeats if the run in the way gives up its key between our commit and our look at it.
      while (!(await this.#commit(slot, first, "duplicate"))) {
        const { store } = this.ports;
        const byKey = record.startKey === undefined ? undefined : await store.runByKey(record.startKey);
        const existing = byKey ?? (await store.run(record.id));
        if (existing) return { created: false, existing: existing.record };
      }
      return { created: true, run: first.run as Run<Definition, State> };
    });
  }

  /** Decides on the run's current form, commits, and only then gives the reply. */
  update<Definition, State, E extends Effect, Reply>(
    type: RunType<Definition, State, E> | undefined,
    runId: string,
    decide: Decide<Definition, State, Change<State, Reply>>,
    caller: Caller = {},
  ): Promise<Reply> {
    return this.#exclusively(runId, async (slot) => {
      // The loop only repeats if another sidecar moved the run first.
      for (;;) {
        const run = ofKind(type?.kind, slot.run ?? (await this.#load(slot, runId)));
        const turn = this.#turn();
        let change: Change<State, Reply>;
        try {
          change = await decide(run as Run<Definition, State>, turn);
        } catch (error) {
          if (await this.#dropIfStale(slot)) continue;
          throw error;
        }
        const { decision, attention, reply, consumedMessage } = change;
        if (!decision && !attention) {
          if (await this.#dropIfStale(slot)) continue;
          return reply;
        }
        let author = consumedMessage?.caller ?? change.caller ?? caller;
        // The run that asks may be taking this one on as its child.
        if (author.cause && run.record.parentId === undefined)
          author = await this.#withLabelsOf(author.cause.runId, author);
        const next = step(this.typeOf(run.record.kind), run, change, turn.nowMs, author);
        if (await this.#commit(slot, next, "revision")) return reply;
        slot.run = undefined;
      }
    });
  }

  /**
   * Changes a run's attention without reading its head, which may be too large to read. With `cause`, it rejects with
   * `CommitConflict` unless that effect is open.
   */
  amend(runId: string, change: (record: RunRecord) => Attention | undefined, cause?: EffectRef): Promise<void> {
    return this.#exclusively(runId, async (slot) => {
      for (;;) {
        const record = await this.ports.store.record(runId);
        const attention = record && change(record);
        if (!attention) return;
        const { commit } = amendment(this.typeOf(record.kind), record, attention, this.ports.clock.nowMs(), cause);
        const stored = await this.ports.store
          .commit(commit)
          .catch((error) => this.#failed(slot, runId, error, "revision"));
        if (!stored) continue;
        slot.run = undefined;
        for (const listener of this.#listeners) listener.amended?.(commit, stored, record);
        return;
      }
    });
  }

  /**
   * Reads a run, of any kind if `type` is left out, so that its history agrees with it. This sidecar cannot move it until
   * `read` ends, and if another has, `read` is run again.
   */
  read<Definition, State, E extends Effect, Result>(
    type: RunType<Definition, State, E> | undefined,
    runId: string,
    read: (run: Run<Definition, State>) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#exclusively(runId, async (slot) => {
      const readOnce = async (): Promise<Result> =>
        read(ofKind(type?.kind, slot.run ?? (await this.#load(slot, runId))) as Run<Definition, State>);
      for (let reads = 1; this.ports.peers && reads < MAX_READS; reads++) {
        const result = readOnce();
        await result.catch(ignore);
        if (!(await this.#dropIfStale(slot))) return result;
      }
      return readOnce();
    });
  }

  /** Looks at a run as this sidecar last saw it, which spares asking whether another has moved it. */
  peek<Result>(runId: string, look: (run: Run) => Result): Promise<Result> {
    return this.#exclusively(runId, async (slot) => look(slot.run ?? (await this.#load(slot, runId))));
  }

  /** Loads again those of these runs that are in use here, and that another sidecar has moved or deleted. */
  async catchUp(runIds: Iterable<string> = this.#slots.keys()): Promise<void> {
    const inUse = [...runIds].filter((runId) => this.#slots.has(runId));
    const reloads = inUse.map(async (runId) => {
      const seen = this.#slots.get(runId)?.run;
      const revision = await this.ports.peers?.revision(runId);
      const isBehind = (slot?: Slot): boolean =>
        slot !== undefined && (slot.run?.record.revision ?? 0) < (revision ?? 0);
      if (revision !== 0 && !isBehind(this.#slots.get(runId))) return;
      await this.#exclusively(runId, async (slot) => {
        if (isBehind(slot)) await this.#load(slot, runId);
        // The store lacked it. Unless it has just been created here, it has been deleted.
        else if (revision === 0 && (slot.run ?? seen) === seen) this.#doubt(slot, runId);
      });
    });
    await Promise.all(reloads);
  }

  /** For when the store may have gone back. A run's revision there can then come to equal ours, with other content. */
  forgetAll(): void {
    for (const runId of [...this.#slots.keys()])
      void this.#exclusively(runId, async (slot) => this.#doubt(slot, runId));
  }

  /** Forgets what was loaded of a run, and runs `remove` with the run to itself. */
  evict<Result>(runId: string, remove: () => Promise<Result>): Promise<Result> {
    return this.#exclusively(runId, (slot) => {
      slot.run = undefined;
      return remove();
    });
  }

  /** Resolves when the operations that have been asked for so far have ended, with their commits. */
  async flushed(): Promise<void> {
    await Promise.all(this.#slots.values().map(({ queue }) => queue));
  }

  /** Keeps a run in memory, once it is loaded, until the returned function is called. */
  pin(runId: string): () => void {
    const slot = this.#use(runId);
    return () => this.#release(runId, slot);
  }

  async #withLabelsOf(parentId: string, caller: Caller): Promise<Caller> {
    const parent = this.#slots.get(parentId)?.run?.record ?? (await this.ports.store.record(parentId));
    return parent?.labels ? { ...caller, labels: withInherited(caller.labels, parent.labels) } : caller;
  }

  #exclusively<Result>(runId: string, operation: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot = this.#use(runId);
    const result = slot.queue.then(() => operation(slot));
    const release = (): void => this.#release(runId, slot);
    slot.queue = result.then(release, release);
    return result;
  }

  #use(runId: string): Slot {
    const slot = this.#slots.get(runId) ?? { users: 0, queue: Promise.resolve() };
    if (slot.users++ === 0) this.#slots.set(runId, slot);
    return slot;
  }

  #release(runId: string, slot: Slot): void {
    if (--slot.users === 0) this.#slots.delete(runId);
  }

  async #load(slot: Slot, runId: string): Promise<Run> {
    const stored = await this.ports.store.run(runId);
    if (!stored)
      throw new Refusal("not-found", "RUN_NOT_FOUND", `There is no run with the id ${JSON.stringify(runId)}`);
    const run = await this.#revive(stored);
    if (!run) return this.#load(slot, runId);
    slot.run = run;
    slot.footprint = stored.footprint;
    for (const listener of this.#listeners) listener.loaded?.(run);
    return run;
  }

  /** A commit proves that our copy was current. An answer without one has to ask the store. */
  async #dropIfStale(slot: Slot): Promise<boolean> {
    if (!slot.run || !(await this.#isStale(slot.run.record))) return false;
    slot.run = undefined;
    return true;
  }

  async #isStale(record: RunRecord): Promise<boolean> {
    const { peers } = this.ports;
    return peers !== undefined && record.revision !== (await peers.revision(record.id));
  }

  /** Gives nothing if another sidecar moved the run meanwhile, since its rows may then be newer than its head. */
  async #revive({ record, head }: StoredRun): Promise<Run | undefined> {
    const type = this.typeOf(record.kind);
    const { definition } = await this.definitions.byDigest(type, record.definitionDigest);
    const state = type.head ? await type.head.toState(head, record.id) : head;
    if (state !== head && (await this.#isStale(record))) return undefined;
    const effects = withNotice(type.effects(definition, state), record);
    return { record, definition, state, effects, holds: type.holds(definition, state) };
  }

  /** Gives false if the store refused the commit for the `expected` reason. */
  async #commit(slot: Slot, { run, commit }: Step, expected: CommitConflict["reason"]): Promise<boolean> {
    const footprint = run.record.revision > 1 ? slot.footprint : undefined;
    let stored: Committed;
    try {
      stored = await this.ports.store.commit(commit, footprint);
    } catch (error) {
      return this.#failed(slot, run.record.id, error, expected);
    }
    const before = slot.run?.record;
    slot.run = run;
    slot.footprint = stored.footprint;
    for (const listener of this.#listeners) listener.committed(run, commit, stored, before);
    return true;
  }

  #failed(slot: Slot, runId: string, error: unknown, expected: CommitConflict["reason"]): false {
    if (error instanceof RunDeleted) throw takenForGood(error);
    if (!(error instanceof CommitConflict)) this.#doubt(slot, runId);
    else if (error.reason === expected) return false;
    throw error;
  }

  #doubt(slot: Slot, runId: string): void {
    slot.run = undefined;
    for (const listener of this.#listeners) listener.doubted?.(runId);
  }

  #turn(): Turn {
    return { nowMs: this.ports.clock.nowMs(), random: this.ports.random };
  }
}

function takenForGood({ runId, lastState }: RunDeleted): Refusal {
  const message = `Run ${runId} had this key or id. It ended as ${lastState} and was deleted by retention; it will not run again`;
  return new Refusal("conflict", "RUN_DELETED", message);
}

function ofKind(kind: RunKind | undefined, run: Run): Run {
  if (kind === undefined || kind === run.record.kind) return run;
  throw wrongKind(run.record, `this call is for "${kind}"`);
}

export function wrongKind({ id, kind }: RunRecord, problem: string): Refusal {
  return new Refusal("wrong-state", "WRONG_RUN_KIND", `Run ${id} is of the kind "${kind}"; ${problem}`);
}
