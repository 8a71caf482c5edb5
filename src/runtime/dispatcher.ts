import { messageOf, Refusal } from "../core/errors.js";
import { DUE_NOW, type QueuedEffect, type RunCommit, type WokenQueues } from "../core/ports/store.js";
import type { Effect } from "../core/run.js";
import { callIdOf, EffectQueue, type JobEnd } from "./effect-queue.js";
import type { Job, Ports, Rest, Run } from "./run-type.js";
import type { Runs, RunsListener } from "./runs.js";
import { offerOfQueue, offerQueue, ownQueue, performerOf } from "./step.js";

const DEFAULT_CONCURRENCY = 128;
/** A job also lasts while its answer is being committed, so a host's queue runs more jobs than the host takes. */
const JOBS_PER_CALLBACK = 2;
const RETRY_FAILED_MS = 1_000;

const WITHDRAWN = new Error("The effect has closed, or the sidecar is stopping");

/** Performs the effects that are on disk, each when it is due and there is room for it. */
export class Dispatcher implements RunsListener {
  readonly #queues = new Map<string, EffectQueue>();
  readonly #jobs = new Map<string, AbortController>();
  #started = false;
  #stopped = false;
  #cancelRescan?: () => void;

  constructor(
    private readonly ports: Ports,
    private readonly runs: Runs,
  ) {
    runs.listen(this);
    ports.hosts.onAttach(() => {
      for (const queue of this.#queues.values()) queue.advance();
    });
    ports.hosts.onEarlyAnswer((callId) => this.#revive(callId));
  }

  /** Takes up whatever the store holds. This is all there is to recovery. */
  async start(): Promise<void> {
    this.#started = true;
    this.wake(await this.ports.store.queues());
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelRescan?.();
    for (const queue of this.#queues.values()) queue.stop();
    for (const job of this.#jobs.values()) job.abort(WITHDRAWN);
  }

  wake(queues: WokenQueues): void {
    for (const queue of queues) this.#queue(queue)?.expect(DUE_NOW);
  }

  committed({ record }: Run, commit: RunCommit, woken: WokenQueues): void {
    for (const id of commit.closedEffectIds) this.#jobs.get(callIdOf(record.id, id))?.abort(WITHDRAWN);
    for (const { id, queue, dueMs } of commit.openedEffects) {
      if (dueMs !== undefined) this.#queue(queue)?.add({ runId: record.id, id, dueMs, wakes: 0, cursor: 0 });
    }
    this.wake(woken);
  }

  doubted(runId: string, closedEffectIds: readonly string[]): void {
    this.#withdrawIfClosed(runId, closedEffectIds);
    this.rescanSoon();
  }

  /** A write of unknown outcome may have opened or woken effects, so every queue is read again. */
  rescanSoon(): void {
    if (this.#stopped) return;
    this.#cancelRescan ??= this.ports.clock.after(RETRY_FAILED_MS, () => {
      this.#cancelRescan = undefined;
      this.start().catch(() => this.rescanSoon());
    });
  }

  /** If the commit was stored after all, its jobs would go on: a callback could reach a host for a cancelled run. */
  #withdrawIfClosed(runId: string, effectIds: readonly string[]): void {
    const jobOf = (id: string): AbortController | undefined => this.#jobs.get(callIdOf(runId, id));
    if (this.#stopped || !effectIds.some(jobOf)) return;
    this.runs
      .read(undefined, runId, (run) => {
        for (const id of effectIds) if (!openEffect(run, id)) jobOf(id)?.abort(WITHDRAWN);
      })
      .catch(() => this.ports.clock.after(RETRY_FAILED_MS, () => this.#withdrawIfClosed(runId, effectIds)));
  }

  #queue(name: string): EffectQueue | undefined {
    if (!this.#started || this.#stopped) return undefined;
    const { clock, store, log } = this.ports;
    const queue =
      this.#queues.get(name) ??
      new EffectQueue({
        clock,
        capacity: this.#capacityOf(name),
        read: (limit) => store.queuedEffects(name, limit),
        perform: (effect) => this.#perform(effect),
        failed: (error) => log.error("Could not read a queue", { queue: name, error: messageOf(error) }),
      });
    this.#queues.set(name, queue);
    return queue;
  }

  #capacityOf(queue: string): () => number {
    for (const type of this.runs.types) {
      for (const [kind, { concurrency = DEFAULT_CONCURRENCY }] of Object.entries(type.performers)) {
        if (queue === ownQueue(type.kind, kind)) return () => concurrency;
      }
    }
    const offer = offerOfQueue(queue);
    return () => JOBS_PER_CALLBACK * this.ports.hosts.capacity(offer);
  }

  async #perform(queued: QueuedEffect): Promise<JobEnd> {
    const callId = callIdOf(queued.runId, queued.id);
    const controller = new AbortController();
    const { signal } = controller;
    const unpin = this.runs.pin(queued.runId);
    this.#jobs.set(callId, controller);
    try {
      const run = await this.runs.read(undefined, queued.runId, (run) => run);
      const effect = openEffect(run, queued.id);
      if (!effect || signal.aborted) return "closed";
      const job = this.#job(run, effect, queued.cursor, callId, signal);
      const rest = await performerOf(this.runs.typeOf(run.record.kind), effect).perform?.(job);
      if (!signal.aborted) await this.#rest(queued, rest ?? {});
    } catch (error) {
      if (!signal.aborted) {
        const fields = { runId: queued.runId, effect: queued.id, error: messageOf(error) };
        this.ports.log.error("An effect failed and will be tried again", fields);
        return "failed";
      }
    } finally {
      this.#jobs.delete(callId);
      unpin();
    }
    return signal.aborted ? "closed" : "open";
  }

  #job(run: Run, effect: Effect, cursor: number, id: string, signal: AbortSignal): Job<unknown, unknown, Effect> {
    const apply: Job<unknown, unknown, Effect>["apply"] = async (decide) => {
      const wasOpen = await this.runs.update(undefined, run.record.id, async (current, turn) =>
        !signal.aborted && openEffect(current, effect.id)
          ? { ...(await decide(current, turn)), reply: true }
          : { reply: false },
      );
      return wasOpen && !signal.aborted;
    };
    return { id, signal, traceparent: run.record.traceparent, run, effect, cursor, apply };
  }

  #rest(queued: QueuedEffect, { untilMs, cursor = queued.cursor }: Rest): Promise<void> {
    return this.ports.store.restEffect({ ...queued, cursor }, untilMs);
  }

  /** Starts the job for a callback ahead of its turn, because its answer is already here. */
  async #revive(callId: string): Promise<boolean> {
    const [runPart = "", ...effectParts] = callId.split("/");
    try {
      const run = await this.runs.read(undefined, decodeURIComponent(runPart), (run) => run);
      const effect = openEffect(run, effectParts.join("/"));
      const offer =
        effect && performerOf(this.runs.typeOf(run.record.kind), effect).place?.(effect, run.record.id).offer;
      if (!offer) return false;
      const queued = { runId: run.record.id, id: effect.id, dueMs: DUE_NOW, wakes: 0, cursor: 0 };
      this.#queue(offerQueue(offer))?.start(queued);
      return true;
    } catch (error) {
      const namesNoRun = error instanceof URIError || (error instanceof Refusal && error.kind === "not-found");
      if (namesNoRun) return false;
      throw error;
    }
  }
}

function openEffect(run: Run, id: string): Effect | undefined {
  return run.effects.find((effect) => effect.id === id);
}
