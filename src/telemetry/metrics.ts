/** What `/metrics` gives. Every label comes from a fixed list, and a scrape reads no run. */
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { TRAFFIC_FAULTS, type Traffic } from "../core/ports/chain.js";
import { DUE_NOW } from "../core/ports/store.js";
import type { RunState } from "../core/run.js";
import type { Ports } from "../runtime/run-type.js";
import type { Runs } from "../runtime/runs.js";
import { ownQueue } from "../runtime/step.js";
import type { Failure } from "./outcomes.js";

export interface Sources extends Pick<Ports, "store" | "clock"> {
  readonly runs: Runs;
  countHosts(): number;
  chainTraffic?(): Traffic | undefined;
  failures(): Iterable<Failure & { readonly count: number }>;
}

export interface MetricsPage {
  readonly contentType: string;
  readonly text: string;
}

/** Each has a series from the start, since an alert cannot compare one that is absent. */
const NO_RUNS: Record<RunState, 0> = {
  QUEUED: 0,
  RUNNING: 0,
  WAITING: 0,
  COMPLETED: 0,
  PARTIALLY_COMPLETED: 0,
  FAILED: 0,
  CANCELLED: 0,
  RECOVERY_REQUIRED: 0,
};
const COMMIT_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5];
const CALLBACK_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600];
const TIMERS = ownQueue("workflow", "timer");

export class Metrics {
  readonly #registry = new Registry();
  readonly commits = new Histogram({
    ...this.#named("commit_duration_seconds", "From asking for a commit until it is on disk."),
    buckets: COMMIT_BUCKETS,
  });
  readonly callbacks = new Histogram({
    ...this.#named("callback_duration_seconds", "From making a callback until a host answers it."),
    labelNames: ["kind", "outcome"],
    buckets: CALLBACK_BUCKETS,
  });
  readonly #failures = new Counter({
    ...this.#named("run_failures_total", "Runs that stopped short of completing, other than by a cancel."),
    labelNames: ["kind", "code", "category"],
  });
  readonly #runs = this.#gauge("runs", "The runs in the store.", "kind", "state");
  readonly #attention = this.#gauge("runs_needing_attention", "Runs that wait for an operator.", "kind");
  readonly #timerLag = this.#gauge("timer_lag_seconds", "How late the most overdue workflow timer is.");
  readonly #liveAttempts = this.#gauge("live_attempts", "Transactions that have been built and are not yet settled.");
  readonly #oldestAttempt = this.#gauge("oldest_live_attempt_age_seconds", "The age of the oldest of those, or 0.");
  readonly #chainRequests = new Counter(this.#named("chain_requests_total", "Requests sent to the chain backend."));
  readonly #chainFault = this.#gauge("chain_fault", "1 for the cause, if the last such request failed.", "cause");
  readonly #hosts = this.#gauge("attached_hosts", "Hosts with an open stream.");

  constructor(private readonly sources: Sources) {}

  async scrape(): Promise<MetricsPage> {
    const { store, clock, countHosts, failures } = this.sources;
    const [timer] = await store.queuedEffects(TIMERS, 1);
    const attempts = await store.countLiveBodies();
    await this.#countRuns();
    const secondsSince = (timeMs: number = DUE_NOW): number =>
      timeMs <= DUE_NOW ? 0 : Math.max(clock.nowMs() - timeMs, 0) / 1_000;
    this.#timerLag.set(secondsSince(timer?.dueMs));
    this.#liveAttempts.set(attempts.count);
    this.#oldestAttempt.set(secondsSince(attempts.oldestMs));
    this.#hosts.set(countHosts());
    const { requests, fault } = this.sources.chainTraffic?.() ?? { requests: 0 };
    this.#chainRequests.reset();
    this.#chainRequests.inc(requests);
    for (const cause of TRAFFIC_FAULTS) this.#chainFault.set({ cause }, Number(cause === fault));
    this.#failures.reset();
    for (const { count, ...labels } of failures()) this.#failures.inc(labels, count);
    return { contentType: this.#registry.contentType, text: await this.#registry.metrics() };
  }

  async #countRuns(): Promise<void> {
    const counts = await this.sources.store.countRuns();
    for (const { kind } of this.sources.runs.types) {
      for (const [state, none] of Object.entries(NO_RUNS)) this.#runs.set({ kind, state }, none);
      this.#attention.set({ kind }, 0);
    }
    for (const { kind, state, needsAttention, count } of counts) {
      this.#runs.inc({ kind, state }, count);
      if (needsAttention) this.#attention.inc({ kind }, count);
    }
  }

  #gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ ...this.#named(name, help), labelNames });
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `sideflow_${name}`, help, registers: [this.#registry] };
  }
}
