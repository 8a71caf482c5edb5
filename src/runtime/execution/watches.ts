import { BrokenInvariant, messageOf } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { DUE_NOW } from "../../core/ports/store.js";
import type { WatchEffect } from "../../txflow/execution/effects.js";
import { networkChange } from "../../txflow/execution/errors.js";
import type { Execution } from "../../txflow/execution/execution.js";
import { confirmationDeadlineMs, settlingHeight } from "../../txflow/execution/schedule.js";
import { DEEPEST_ROLLBACK, type View } from "../chain/follower.js";
import { Pace } from "../chain/pace.js";
import type { Run } from "../run-type.js";
import type { RunsListener } from "../runs.js";
import { applyInput, type Context, type ExecutionJob, type ExecutionPerformer } from "./context.js";
import { reportContradictions, reportFor } from "./reports.js";

/** A backend that refuses our key or quota may ban a client that keeps asking. Some clients pause by themselves. */
const DENIED_PAUSE_MS = 60_000;
/** While nothing is live, polls only look for a deep rollback. The pause between them grows from the first to the last. */
const IDLE_PAUSE_MS = { first: 2_000, growth: 1.5, last: 600_000 };
/** A poll takes time for each live body, so with many of them polls are spaced out to leave time for other work. */
const PAUSE_PER_BODY_MS = 0.25;
/** A public network is all but never this long without a block, so the likely cause is a backend that is stuck. */
const STALL_MINUTES = 10;

interface Watch {
  readonly job: ExecutionJob<WatchEffect>;
  execution: Execution;
  /** Whether a poll has begun since the execution came to want a fresh look. */
  hasLooked: boolean;
  fail?(error: unknown): void;
}

/** Has the follower poll as often as the most eager execution asks, but at the chain's pace, and tells each what it found. */
export class Watches implements RunsListener {
  readonly #watches = new Map<string, Watch>();
  readonly #pace = new Pace();
  #lastPoll = { startMs: Number.NEGATIVE_INFINITY, endMs: Number.NEGATIVE_INFINITY, isPartial: false, bodies: 0 };
  #isPolling = false;
  /** The soonest is last. The others stay, since after the clock is set back a sooner time may be a longer wait. */
  readonly #timers: { readonly dueMs: number; cancel(): void }[] = [];
  /** Absent unless it has been started. */
  #idlePauseMs?: number;
  /** Set while a backend that has denied a call is left alone. It is a timer, so setting the clock back cannot prolong it. */
  #cancelDenial?: () => void;
  #fault?: unknown;
  #network?: string;
  /** Says that the backend answers but has no new block, while that is so. */
  #stall?: string;

  readonly performer: ExecutionPerformer<WatchEffect> = {
    concurrency: Number.POSITIVE_INFINITY,
    perform: (job) => this.#watch(job),
  };

  constructor(private readonly context: Context) {
    context.runtime.runs.listen(this);
  }

  start(): void {
    if (this.context.hasChain) this.#idlePauseMs = IDLE_PAUSE_MS.first;
    this.#planNextPoll();
  }

  stop(): void {
    this.#idlePauseMs = undefined;
    this.#noteFault(undefined);
    this.#disarm();
  }

  /** What is wrong with the chain backend, if anything is. */
  get trouble(): string | undefined {
    return this.#fault === undefined ? this.#stall : messageOf(this.#fault);
  }

  /** Why the last poll told this execution nothing, if it did not. */
  faultFor({ request }: Execution): string | undefined {
    const failure = this.#fault === undefined ? networkChange(request.network, this.#network) : messageOf(this.#fault);
    return failure === undefined ? this.#stall : `the last poll failed: ${failure}`;
  }

  committed(run: Run): void {
    this.loaded(run);
  }

  loaded({ record, state }: Run): void {
    const watch = this.#watches.get(record.id);
    if (!watch) return;
    watch.execution = state as Execution;
    if (watch.execution.staleSinceMs === undefined) watch.hasLooked = false;
    this.#pollBy(this.#dueMs(watch));
  }

  /** Resolves when the effect closes. */
  async #watch(job: ExecutionJob<WatchEffect>): Promise<void> {
    const { id } = job.run.record;
    const watch: Watch = { job, execution: job.run.state, hasLooked: false };
    try {
      // Registering inside the run's turn leaves no gap in which a commit could go unheard.
      const isOpen = await job.apply(({ state }) => {
        watch.execution = state;
        this.#watches.set(id, watch);
        return {};
      });
      if (!isOpen || job.signal.aborted) return;
      await new Promise<void>((resolve, reject) => {
        watch.fail = reject;
        job.signal.addEventListener("abort", resolve);
        this.#pollBy(this.#dueMs(watch));
      });
    } finally {
      if (this.#watches.get(id) === watch) this.#watches.delete(id);
      const restMs = Math.min(this.#pace.pauseMs(watch.execution.request.settlementDepth), IDLE_PAUSE_MS.last);
      this.#idlePauseMs &&= Math.max(IDLE_PAUSE_MS.first, restMs);
      if (this.#watches.size === 0) this.#planNextPoll();
    }
  }

  #dueMs({ execution, hasLooked }: Watch): number {
    const { startMs, isPartial } = this.#lastPoll;
    // A clock that has been set back must not put the next poll off.
    const endMs = Math.min(this.#lastPoll.endMs, this.context.runtime.ports.clock.nowMs());
    if (isPartial || (execution.staleSinceMs !== undefined && !hasLooked)) return endMs;
    const blocksAhead = (settlingHeight(execution) ?? 0) - (this.#pace.tipHeight ?? 0);
    const { checkIntervalMs } = execution.request.settings.confirmation;
    const paceMs = Math.min(this.#pace.pauseMs(blocksAhead), IDLE_PAUSE_MS.last);
    const routineMs = endMs + this.#atLeast(Math.max(checkIntervalMs, paceMs));
    const deadlineMs = confirmationDeadlineMs(execution) ?? routineMs;
    return deadlineMs > startMs ? Math.min(deadlineMs, routineMs) : routineMs;
  }

  #atLeast(pauseMs: number): number {
    const deniedMs = this.#cancelDenial ? DENIED_PAUSE_MS : 0;
    return Math.max(pauseMs, deniedMs, Math.floor(this.#lastPoll.bodies * PAUSE_PER_BODY_MS));
  }

  #planNextPoll(): void {
    if (this.#isPolling) return;
    this.#disarm();
    const open = [...this.#watches.values()].filter(({ job }) => !job.signal.aborted);
    if (open.length > 0) this.#pollBy(open.reduce((dueMs, watch) => Math.min(dueMs, this.#dueMs(watch)), Infinity));
    else if (this.#idlePauseMs !== undefined) {
      const pauseMs = this.#lastPoll.isPartial ? 0 : this.#atLeast(this.#idlePauseMs);
      const cancel = this.context.runtime.ports.clock.after(pauseMs, () => void this.#pollWhileIdle());
      this.#timers.push({ dueMs: Infinity, cancel });
    }
  }

  #pollBy(dueMs: number): void {
    if (this.#isPolling || dueMs >= (this.#timers.at(-1)?.dueMs ?? Infinity)) return;
    const { clock } = this.context.runtime.ports;
    const delayMs = dueMs - clock.nowMs();
    if (delayMs <= 0) void this.#poll();
    else this.#timers.push({ dueMs, cancel: clock.after(delayMs, () => void this.#poll()) });
  }

  #disarm(): void {
    for (const { cancel } of this.#timers.splice(0)) cancel();
  }

  /** It stops for good once no rollback could reach any of our bodies. */
  async #pollWhileIdle(): Promise<void> {
    const isInReach = await this.context.runtime.ports.store.hasBodyInReach(DEEPEST_ROLLBACK).catch(() => true);
    if (this.#idlePauseMs === undefined || this.#isPolling || this.#watches.size > 0) return;
    this.#idlePauseMs = Math.min(Math.round(this.#idlePauseMs * IDLE_PAUSE_MS.growth), IDLE_PAUSE_MS.last);
    if (isInReach || this.#lastPoll.bodies > 0) await this.#poll();
  }

  async #poll(): Promise<void> {
    const { clock } = this.context.runtime.ports;
    this.#disarm();
    this.#isPolling = true;
    const atMs = clock.nowMs();
    const watches = [...this.#watches.values()];
    for (const watch of watches) watch.hasLooked = watch.execution.staleSinceMs !== undefined;
    const view = await this.#read();
    if (view?.reach && !view.reach.isPartial) this.#noteTip(view.reach.tipHeight, atMs);
    await Promise.all(watches.map((watch) => this.#tell(watch, atMs, view)));
    this.#lastPoll = {
      startMs: atMs,
      endMs: clock.nowMs(),
      isPartial: view?.reach?.isPartial ?? false,
      bodies: view?.bodies.size ?? 0,
    };
    this.#isPolling = false;
    this.#planNextPoll();
  }

  async #read(): Promise<View | undefined> {
    try {
      const view = await this.context.access.follower.poll();
      await reportContradictions(this.context, view);
      this.#network = view.info.network;
      this.#noteFault(undefined);
      return view;
    } catch (error) {
      if (this.#fault === undefined)
        this.context.runtime.ports.log.warn("The chain cannot be read", { error: messageOf(error) });
      this.#noteFault(error);
      return undefined;
    }
  }

  #noteTip(height: number, atMs: number): void {
    this.#pace.note(height, atMs);
    const isStalled = this.#pace.stillForMs(atMs) >= STALL_MINUTES * 60_000;
    if (isStalled && !this.#stall) this.context.runtime.ports.log.warn("The backend gives no new block", { height });
    this.#stall = isStalled
      ? `the backend has given no block after ${height} for over ${STALL_MINUTES} minutes`
      : undefined;
  }

  #noteFault(fault: unknown): void {
    this.#fault = fault;
    this.#cancelDenial?.();
    this.#cancelDenial = undefined;
    if (!(fault instanceof ChainError) || fault.kind !== "denied" || fault.retryAfterMs !== undefined) return;
    this.#cancelDenial = this.context.runtime.ports.clock.after(DENIED_PAUSE_MS, () => {
      this.#cancelDenial = undefined;
      this.#pollBy(DUE_NOW);
    });
  }

  async #tell({ job, execution, fail }: Watch, atMs: number, view?: View): Promise<void> {
    try {
      const fault = view?.faults?.get(job.run.record.id);
      if (fault) throw fault;
      await applyInput(job, { kind: "polled", report: await reportFor(this.context, execution, atMs, view) });
    } catch (error) {
      if (error instanceof BrokenInvariant) fail?.(error);
      else if (!job.signal.aborted)
        this.context.runtime.ports.log.error("A poll could not be applied", {
          runId: job.run.record.id,
          error: messageOf(error),
        });
    }
  }
}
