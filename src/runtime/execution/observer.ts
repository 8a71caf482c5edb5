import type { Hex } from "../../core/chain/values.js";
import { messageOf } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import type { WatchEffect } from "../../txflow/execution/effects.js";
import { networkChange } from "../../txflow/execution/errors.js";
import { type Execution, liveAttempts } from "../../txflow/execution/execution.js";
import type { ChainReport } from "../../txflow/execution/input.js";
import { confirmationDeadlineMs } from "../../txflow/execution/schedule.js";
import type { Run } from "../run-type.js";
import type { RunsListener } from "../runs.js";
import { BlockWindow } from "./block-window.js";
import { applyInput, type Context, type ExecutionJob } from "./context.js";
import { Lineage } from "./records.js";
import { Survey } from "./survey.js";

/** A backend that refuses our key or quota may ban a client that keeps asking. */
const DENIED_PAUSE_MS = 60_000;

interface Watch {
  readonly job: ExecutionJob<WatchEffect>;
  execution: Execution;
  /** Whether a poll has begun since the execution came to want a fresh look. */
  hasLooked: boolean;
}

type Reporter = (execution: Execution) => Promise<Omit<ChainReport, "atMs">>;

/** Polls the chain once for all runs, as often as the most eager of them asks, and tells each what it shows. */
export class Observer implements RunsListener {
  readonly #watches = new Map<string, Watch>();
  readonly #window = new BlockWindow();
  #searched: { readonly tipHash?: Hex; readonly txHashes: Set<Hex> } = { txHashes: new Set() };
  #lastPoll = { startMs: Number.NEGATIVE_INFINITY, endMs: Number.NEGATIVE_INFINITY, isPartial: false };
  #isPolling = false;
  /** The soonest is last. The others stay, since after the clock is set back a sooner time may be a longer wait. */
  readonly #timers: { readonly dueMs: number; cancel(): void }[] = [];
  #fault?: unknown;
  #network?: string;

  constructor(private readonly context: Context) {
    context.runtime.runs.listen(this);
  }

  /** Why the last poll told this execution nothing, if it did not. */
  faultFor({ request }: Execution): string | undefined {
    return this.#fault === undefined ? networkChange(request.network, this.#network) : messageOf(this.#fault);
  }

  /** Resolves when the effect closes. */
  async watch(job: ExecutionJob<WatchEffect>): Promise<void> {
    const { id } = job.run.record;
    const watch = { job, execution: job.run.state, hasLooked: false };
    // Registering inside the run's turn leaves no gap in which a commit could go unheard.
    const isOpen = await job.apply(({ state }) => {
      watch.execution = state;
      this.#watches.set(id, watch);
      return {};
    });
    if (isOpen && !job.signal.aborted) {
      this.#pollBy(this.#dueMs(watch));
      await new Promise<void>((resolve) => job.signal.addEventListener("abort", resolve));
    }
    if (this.#watches.get(id) === watch) this.#watches.delete(id);
    if (this.#watches.size === 0) this.#disarm();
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

  #dueMs({ execution, hasLooked }: Watch): number {
    const { startMs, isPartial } = this.#lastPoll;
    // A clock that has been set back must not put the next poll off.
    const endMs = Math.min(this.#lastPoll.endMs, this.context.runtime.ports.clock.nowMs());
    const isDenied = this.#fault instanceof ChainError && this.#fault.kind === "denied";
    if (isPartial || (execution.staleSinceMs !== undefined && !hasLooked)) return endMs;
    const routineMs =
      endMs + Math.max(execution.request.settings.confirmation.checkIntervalMs, isDenied ? DENIED_PAUSE_MS : 0);
    const deadlineMs = confirmationDeadlineMs(execution) ?? routineMs;
    return deadlineMs > startMs ? Math.min(deadlineMs, routineMs) : routineMs;
  }

  #pollBy(dueMs: number): void {
    if (this.#isPolling || dueMs >= (this.#timers.at(-1)?.dueMs ?? Number.POSITIVE_INFINITY)) return;
    const { clock } = this.context.runtime.ports;
    const delayMs = dueMs - clock.nowMs();
    if (delayMs <= 0) void this.#poll();
    else this.#timers.push({ dueMs, cancel: clock.after(delayMs, () => void this.#poll()) });
  }

  #disarm(): void {
    for (const { cancel } of this.#timers.splice(0)) cancel();
  }

  async #poll(): Promise<void> {
    const { clock, log } = this.context.runtime.ports;
    this.#disarm();
    this.#isPolling = true;
    const atMs = clock.nowMs();
    const watches = [...this.#watches.values()];
    for (const watch of watches) watch.hasLooked = watch.execution.staleSinceMs !== undefined;
    const { reporter, isPartial } = await this.#read(watches.map(({ execution }) => execution));
    const reports: Promise<void>[] = [];
    for (const { job, execution } of watches) {
      const failed = (error: unknown): void => {
        if (!job.signal.aborted)
          log.error("A poll could not be applied", { runId: job.run.record.id, error: messageOf(error) });
      };
      const report = await reporter(execution).catch(failed);
      if (report) reports.push(applyInput(job, { kind: "polled", report: { ...report, atMs } }).catch(failed));
    }
    await Promise.all(reports);
    this.#lastPoll = { startMs: atMs, endMs: clock.nowMs(), isPartial };
    this.#isPolling = false;
    const open = [...this.#watches.values()].filter(({ job }) => !job.signal.aborted);
    this.#pollBy(open.reduce((dueMs, watch) => Math.min(dueMs, this.#dueMs(watch)), Number.POSITIVE_INFINITY));
  }

  /** A poll that fails is reported all the same, with nothing in it, because waits go on running out. */
  async #read(executions: readonly Execution[]): Promise<{ reporter: Reporter; isPartial: boolean }> {
    const { chain, records, runtime } = this.context;
    const nothing = { sightings: [] };
    try {
      const { network, authoritativeAbsence } = await chain.info();
      this.#network = network;
      const isHere = ({ request }: Execution): boolean => request.network === network;
      const heights = executions
        .filter(isHere)
        .flatMap((execution) => liveAttempts(execution).map((live) => live.fromHeight));
      const window = this.#window;
      const isPartial =
        heights.length > 0 &&
        !(await window.follow(
          chain,
          heights.reduce((a, b) => Math.min(a, b)),
        ));
      this.#fault = undefined;
      const { tip } = window;
      if (!tip) return { reporter: async () => ({ ...nothing, isPartial }), isPartial };
      if (this.#searched.tipHash !== tip.hash) this.#searched = { tipHash: tip.hash, txHashes: new Set() };
      const lineage = new Lineage(records, executions);
      const searched = this.#searched.txHashes;
      const survey = new Survey(this.context, { window, tip, isPartial, authoritativeAbsence, lineage, searched });
      const reporter: Reporter = async (execution) =>
        isHere(execution) ? { tipHeight: tip.height, isPartial, sightings: await survey.of(execution) } : nothing;
      return { reporter, isPartial };
    } catch (error) {
      if (this.#fault === undefined) runtime.ports.log.warn("The chain cannot be read", { error: messageOf(error) });
      this.#fault = error;
      return { reporter: async () => nothing, isPartial: false };
    }
  }
}
