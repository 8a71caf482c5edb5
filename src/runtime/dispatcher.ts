import { withFault } from "../core/attention.js";
import { BrokenInvariant, messageOf, Refusal } from "../core/errors.js";
import { pauseMsFor, reasonToSetAside } from "../core/isolation.js";
import { HostsGone, type Offer } from "../core/ports/hosts.js";
import {
  CommitConflict,
  type Committed,
  DUE_NOW,
  type QueuedEffect,
  type RunCommit,
  type WokenQueues,
} from "../core/ports/store.js";
import type { Effect } from "../core/run.js";
import { Aborter } from "../core/signal.js";
import { claimsOn } from "./claims.js";
import { EffectQueue, type JobEnd } from "./effect-queue.js";
import { Commons, Precautions } from "./precautions.js";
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
const HOST_LOST = new Error("The host that had the callback was lost");

interface RunningJob {
  readonly effectId: string;
  readonly signal: Aborter;
  readonly precautions: Precautions;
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
  readonly #stopping = new Aborter();
  readonly #commons: Commons;
  #started = false;
  #cancelRescan?: () => void;

  constructor(
    private readonly ports: Ports,
    private readonly runs: Runs,
  ) {
    this.#commons = new Commons(ports, this.#stopping);
    runs.listen(this);
    ports.hosts.onAttach(() => {
      for (const queue of this.#queues.values()) queue.advance();
    });
    ports.hosts.onEarlyAnswer((callId) => this.#revive(callId));
  }

  /** Takes up whatever the store holds. This is all there is to recovery. */
  async start(): Promise<void> {
    const { store, clock, peers, log } = this.ports;
    // Any effect that is due may be what killed the last sidecar. A full disk must not stop this one from serving reads.
    if (!this.#started && !peers) {
      await store
        .saveSuspects(clock.nowMs())
        .catch((error) => log.error("Could not mark the effects that are due", { error: messageOf(error) }));
    }
    this.#started = true;
    this.wake(await this.ports.store.queues());
  }

  stop(): void {
    this.#stopping.abort(WITHDRAWN);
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

  amended(commit: RunCommit, stored: Committed): void {
    this.committed(commit, commit, stored);
  }

  committed({ record }: Pick<Run, "record">, commit: RunCommit, { woken, headBytes }: Committed): void {
    this.#withdraw(record.id, ({ effectId }) => commit.closedEffectIds.includes(effectId));
    for (const { id, queue, dueMs } of commit.openedEffects) {
      if (dueMs === undefined) continue;
      if (dueMs > record.updatedMs) this.expect(queue, dueMs);
      else this.#take(queue, { runId: record.id, id, dueMs, wakes: 0, cursor: 0, headBytes });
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
    if (this.#stopping.aborted) return;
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
    if (this.#stopping.aborted || !this.#jobs.has(runId)) return;
    this.runs
      .peek(runId, () => {})
      .catch(() => this.ports.clock.after(RETRY_FAILED_MS, () => this.#loadForJobs(runId)));
  }

  #withdraw(runId: string, test: (job: RunningJob) => boolean): void {
    for (const job of this.#jobs.get(runId) ?? []) if (test(job)) job.signal.abort(WITHDRAWN);
  }

  #queue(name: string): EffectQueue | undefined {
    if (!this.#started || this.#stopping.aborted) return undefined;
    return this.#queues.get(name) ?? this.#openQueue(name);
  }

  #openQueue(name: string): EffectQueue {
    const { clock, log } = this.ports;
    const capacity = this.#capacityOf(name);
    // Such jobs watch live transactions. They last for long, and nothing may keep one waiting or set it aside.
    const isExempt = capacity() === Number.POSITIVE_INFINITY;
    const queue = new EffectQueue({
      clock,
      capacity,
      claims: claimsOn(name, this.ports),
      perform: (effect) => this.#perform(name, isExempt ? { ...effect, headBytes: 0, blame: undefined } : effect),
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
    return () => (offer ? JOBS_PER_CALLBACK * this.ports.hosts.capacity(offer) : 0);
  }

  async #perform(queue: string, queued: QueuedEffect): Promise<JobEnd> {
    const { runId, id: effectId } = queued;
    const signal = new Aborter();
    const precautions = new Precautions(this.#commons, queued);
    const running: RunningJob = { effectId, signal, precautions, hasBegun: false };
    const isOnTrial = queued.blame !== undefined;
    let unpin: (() => void) | undefined;
    const siblings = this.#jobs.get(runId) ?? new Set();
    this.#jobs.set(runId, siblings.add(running));
    const begin = (run: Run): Job<unknown, unknown, Effect> | undefined => {
      const effect = openEffect(run, effectId);
      running.hasBegun = effect !== undefined;
      return effect && this.#job(queue, run, effect, queued, running);
    };
    try {
      const end = queued.blame || queued.lostHosts ? await this.#screen(queue, queued, running) : undefined;
      if (end) return end;
      // The run is not pinned meanwhile, so a job that waits for memory takes none.
      const reservation = precautions.reserve(queue);
      if (reservation && !(await reservation)) return "returned";
      if (isOnTrial) await precautions.enter("computing");
      unpin = this.runs.pin(runId);
      const job = (await this.runs.peek(runId, begin)) ?? (await this.runs.read(undefined, runId, begin));
      if (!job || signal.aborted) return "closed";
      if (isOnTrial) await precautions.enter(offerOfQueue(queue) ? "idle" : "working");
      const rest = await this.#performOrSetAside(job);
      if (isOnTrial) await precautions.enter("idle");
      if (!signal.aborted) await this.#rest(queued, rest ?? {});
      return signal.aborted ? "closed" : "open";
    } catch (error) {
      if (signal.reason === HOST_LOST) {
        // A loss that goes uncounted only earns the callback one more try.
        await this.ports.store.saveLostHost({ runId, effectId }).catch(() => {});
        return "returned";
      }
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
      unpin?.();
      if (isOnTrial) await precautions.enter("idle");
      precautions.release();
    }
  }

  /** Sets aside or holds back an effect that a sidecar or a host has died over. Gives nothing if it may be tried now. */
  async #screen(queue: string, queued: QueuedEffect, { signal, precautions }: RunningJob): Promise<JobEnd | undefined> {
    const { store, hosts } = this.ports;
    const { runId, id: effectId } = queued;
    const reason = reasonToSetAside(queued, await store.record(runId));
    if (reason) {
      const { message, code } = reason;
      await this.runs.amend(runId, ({ attention }) => withFault(attention, effectId, message, code), {
        runId,
        effectId,
      });
      // The effect keeps its blame, so a wake does not bring it to trial again. A dismissal opens it anew.
      if (!signal.aborted) await store.restEffect(queued, undefined);
      return "open";
    }
    if (pauseMsFor(queued) > 0 && !signal.aborted)
      await this.#queues.get(queue)?.standAside(precautions.holdBack(signal));
    if (signal.aborted) return "closed";
    const offer = offerOfQueue(queue);
    return offer && hosts.capacity(offer) === 0 ? "returned" : undefined;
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

  #job(
    queue: string,
    run: Run,
    effect: Effect,
    queued: QueuedEffect,
    { signal, precautions }: RunningJob,
  ): Job<unknown, unknown, Effect> {
    const { keepsAnswer } = performerOf(this.runs.typeOf(run.record.kind), effect);
    // A job that waits for a host is idle until the answer comes, whatever it commits meanwhile.
    const isTried = queued.blame !== undefined && !offerOfQueue(queue);
    const withdrawal = keepsAnswer ? this.#stopping : signal;
    const apply: Job<unknown, unknown, Effect>["apply"] = async (decide) => {
      if (isTried) await precautions.enter("computing");
      const wasOpen = await this.runs.update(undefined, run.record.id, async (current, turn) => {
        if (withdrawal.aborted || !openEffect(current, effect.id)) return { reply: false };
        const { decision, attention, caller, consumedMessage } = await decide(current, turn);
        return { decision, attention, caller, consumedMessage, reply: true };
      });
      if (isTried && !signal.aborted) await precautions.enter("working");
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
      askHost: async (offer, ask) => {
        await precautions.enter("idle");
        const answer = await this.#askHost(queue, offer, ask);
        await precautions.enter("working");
        return answer;
      },
      apply: keepsAnswer ? (decide) => this.#commons.insist(() => apply(decide)) : apply,
      makeRoom: (sizeBytes) => precautions.makeRoom(sizeBytes),
      onHostLost: () => signal.abort(HOST_LOST),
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
    return this.ports.store.restEffect({ ...queued, cursor, blame: undefined }, untilMs);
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
      for (const job of this.#jobs.get(run.record.id) ?? []) if (job.effectId === effect.id) job.precautions.hurry?.();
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
