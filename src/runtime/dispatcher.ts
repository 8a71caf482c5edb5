import { withFault } from "../core/attention.js";
import { BrokenInvariant, messageOf, Refusal } from "../core/errors.js";
import { HostsGone, type Offer } from "../core/ports/hosts.js";
import { CommitConflict, DUE_NOW, type QueuedEffect, type RunCommit, type WokenQueues } from "../core/ports/store.js";
import type { Effect } from "../core/run.js";
import { Aborter, type Signal } from "../core/signal.js";
import { claimsOn } from "./claims.js";
import { EffectQueue, type JobEnd } from "./effect-queue.js";
import { callIdOf, type Job, type Ports, type Rest, type Run } from "./run-type.js";
import type { Runs, RunsListener } from "./runs.js";
import { offerOfQueue, offerQueue, ownQueue, performerOf } from "./step.js";

const DEFAULT_CONCURRENCY = 128;
/** A job also lasts while its answer is being committed, so a host's queue runs more jobs than the host takes. */
const JOBS_PER_CALLBACK = 2;
const RETRY_FAILED_MS = 1_000;
/** Bounds the memory of the jobs that stand aside for a host that does not answer. */
const MAX_QUESTIONS_PER_OFFER = 256;

const WITHDRAWN = new Error("The effect has closed, or is no longer this sidecar's to perform");

interface RunningJob {
  readonly effectId: string;
  readonly signal: Aborter;
  /** Until it has seen its effect open, a run that lacks the effect may only be older than the job. */
  hasBegun: boolean;
}

/** Performs the effects that are on disk, each when it is due and there is room for it. */
export class Dispatcher implements RunsListener {
  readonly #queues = new Map<string, EffectQueue>();
  /** By run id. */
  readonly #jobs = new Map<string, Set<RunningJob>>();
  /** By the offer's queue: how many jobs of other queues are waiting for an answer from its hosts. */
  readonly #questions = new Map<string, number>();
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
    this.withdrawAll();
  }

  withdrawAll(): void {
    for (const runId of this.#jobs.keys()) this.#withdraw(runId, () => true);
  }

  /** Notes that the store may hold an effect of this queue that is due at this time. */
  expect(queue: string, dueMs: number): void {
    this.#queue(queue)?.expect(dueMs);
  }

  wake(queues: WokenQueues): void {
    for (const queue of queues) this.expect(queue, DUE_NOW);
  }

  committed({ record }: Run, commit: RunCommit, woken: WokenQueues): void {
    this.#withdraw(record.id, ({ effectId }) => commit.closedEffectIds.includes(effectId));
    for (const { id, queue, dueMs } of commit.openedEffects) {
      if (dueMs === undefined) continue;
      if (dueMs > record.updatedMs) this.expect(queue, dueMs);
      else this.#take(queue, { runId: record.id, id, dueMs, wakes: 0, cursor: 0 });
    }
    this.wake(woken);
  }

  loaded(run: Run): void {
    this.#withdraw(run.record.id, ({ effectId, hasBegun }) => hasBegun && !openEffect(run, effectId));
  }

  doubted(runId: string): void {
    this.#loadForJobs(runId);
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

  /** Calls may commit before the start. A claim that was kept then would hide its effect from every sidecar. */
  #take(name: string, claimed: QueuedEffect): void {
    const queue = this.#queue(name);
    if (queue) queue.add(claimed);
    else claimsOn(name, this.ports).release(claimed, false);
  }

  /** If the commit was stored after all, its jobs would go on: a callback could reach a host for a cancelled run. */
  #loadForJobs(runId: string): void {
    if (this.#stopped || !this.#jobs.has(runId)) return;
    this.runs
      .peek(runId, () => {})
      .catch(() => this.ports.clock.after(RETRY_FAILED_MS, () => this.#loadForJobs(runId)));
  }

  #withdraw(runId: string, test: (job: RunningJob) => boolean): void {
    for (const job of this.#jobs.get(runId) ?? []) if (test(job)) job.signal.abort(WITHDRAWN);
  }

  #queue(name: string): EffectQueue | undefined {
    if (!this.#started || this.#stopped) return undefined;
    const { clock, log } = this.ports;
    const queue =
      this.#queues.get(name) ??
      new EffectQueue({
        clock,
        capacity: this.#capacityOf(name),
        claims: claimsOn(name, this.ports),
        perform: (effect) => this.#perform(name, effect),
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

  async #perform(queue: string, queued: QueuedEffect): Promise<JobEnd> {
    const { runId, id: effectId } = queued;
    const signal = new Aborter();
    const running: RunningJob = { effectId, signal, hasBegun: false };
    const unpin = this.runs.pin(runId);
    const siblings = this.#jobs.get(runId) ?? new Set();
    this.#jobs.set(runId, siblings.add(running));
    const begin = (run: Run): Job<unknown, unknown, Effect> | undefined => {
      const effect = openEffect(run, effectId);
      running.hasBegun = effect !== undefined;
      return effect && this.#job(queue, run, effect, queued, signal);
    };
    try {
      const job = (await this.runs.peek(runId, begin)) ?? (await this.runs.read(undefined, runId, begin));
      if (!job || signal.aborted) return "closed";
      const rest = await this.#performOrSetAside(job);
      if (!signal.aborted) await this.#rest(queued, rest ?? {});
      return signal.aborted ? "closed" : "open";
    } catch (error) {
      if (signal.aborted || (error instanceof CommitConflict && error.reason === "closed")) return "closed";
      if (error instanceof HostsGone) return "returned";
      this.ports.log.error("An effect failed and will be tried again", {
        runId,
        effect: effectId,
        error: messageOf(error),
      });
      return "failed";
    } finally {
      if (siblings.delete(running) && siblings.size === 0) this.#jobs.delete(runId);
      unpin();
    }
  }

  /** A broken invariant would break again at every try, so its effect rests and the run asks for a person. */
  async #performOrSetAside(job: Job<unknown, unknown, Effect>): Promise<Rest | undefined> {
    const { run, effect } = job;
    try {
      return (await performerOf(this.runs.typeOf(run.record.kind), effect).perform?.(job)) ?? undefined;
    } catch (error) {
      if (!(error instanceof BrokenInvariant) || job.signal.aborted) throw error;
      this.ports.log.error("An effect was set aside", {
        runId: run.record.id,
        effect: effect.id,
        error: error.message,
      });
      await job.apply(({ record }) => ({ attention: withFault(record.attention, effect.id, error.message) }));
      return undefined;
    }
  }

  #job(queue: string, run: Run, effect: Effect, queued: QueuedEffect, signal: Signal): Job<unknown, unknown, Effect> {
    const apply: Job<unknown, unknown, Effect>["apply"] = async (decide) => {
      const wasOpen = await this.runs.update(undefined, run.record.id, async (current, turn) => {
        if (signal.aborted || !openEffect(current, effect.id)) return { reply: false };
        const { decision, attention, caller, consumedMessage } = await decide(current, turn);
        return { decision, attention, caller, consumedMessage, reply: true };
      });
      return wasOpen && !signal.aborted;
    };
    const { runId, cursor, isRepeat = false } = queued;
    return {
      id: callIdOf(runId, effect.id),
      signal,
      traceparent: run.record.traceparent,
      run,
      effect,
      cursor,
      isRepeat,
      askHost: (offer, ask) => this.#askHost(queue, offer, ask),
      apply,
    };
  }

  async #askHost<Answer>(queue: string, offer: Offer, ask: () => Promise<Answer>): Promise<Answer | undefined> {
    const hostsQueue = offerQueue(offer);
    if (queue === hostsQueue) return ask();
    const count = (change: number): void => {
      const waiting = (this.#questions.get(hostsQueue) ?? 0) + change;
      if (waiting > 0) this.#questions.set(hostsQueue, waiting);
      else this.#questions.delete(hostsQueue);
    };
    if ((this.#questions.get(hostsQueue) ?? 0) >= MAX_QUESTIONS_PER_OFFER) return undefined;
    count(1);
    return this.#queues
      .get(queue)
      ?.standAside(ask())
      .finally(() => count(-1));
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
