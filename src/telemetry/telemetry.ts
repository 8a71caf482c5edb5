/** Watches a sidecar from outside. Its libraries load at the first scrape, or at the start if traces are exported. */
import type { Chain } from "../core/ports/chain.js";
import type { Observe } from "../core/ports/hosts.js";
import type { Log } from "../core/ports/log.js";
import type { Store } from "../core/ports/store.js";
import type { Runtime } from "../runtime/runtime.js";
import type { Metrics, MetricsPage, Sources } from "./metrics.js";
import { type Failure, outcomeListener } from "./outcomes.js";
import type { Tracing } from "./tracing.js";

/** So many timings wait for the first scrape. A sidecar that is never scraped keeps no more. */
const MAX_EARLY_TIMINGS = 1_000;

type Timing = (metrics: Metrics) => void;

export class Telemetry {
  readonly #failures = new Map<string, Failure & { count: number }>();
  readonly #early: Timing[] = [];
  #metrics?: Metrics;
  #loading?: Promise<Metrics>;

  private constructor(
    private readonly log: Log,
    readonly tracing?: Tracing,
  ) {}

  /** `tracesUrl` is where an OTLP collector takes traces over HTTP. */
  static async start(log: Log, tracesUrl?: string): Promise<Telemetry> {
    if (tracesUrl === undefined) return new Telemetry(log);
    const { Tracing } = await import("./tracing.js");
    return new Telemetry(log, new Tracing(tracesUrl, log));
  }

  /** The same store, with its commits timed. */
  timed<Timed extends Store>(store: Timed): Timed {
    return {
      ...store,
      commit: async (commit, footprint) => {
        const startMs = performance.now();
        const committed = await store.commit(commit, footprint);
        const seconds = secondsSince(startMs);
        this.#record((metrics) => metrics.commits.observe(seconds));
        return committed;
      },
    };
  }

  readonly observeCallback: Observe = (kind, call) => {
    const startMs = performance.now();
    const span = this.tracing?.observeCallback(kind, call);
    return {
      traceparent: (span ?? call).traceparent,
      end: (outcome) => {
        const seconds = secondsSince(startMs);
        this.#record((metrics) => metrics.callbacks.observe({ kind, outcome }, seconds));
        span?.end(outcome);
      },
    };
  };

  /** Begins to follow the runs, and gives the function that answers a scrape. */
  watch({ runs, ports }: Runtime, countHosts: () => number, chain?: Chain): () => Promise<MetricsPage> {
    runs.listen(
      outcomeListener(runs, this.log, (record, failure) => {
        if (failure) this.#count(failure);
        this.tracing?.runEnded(record, failure);
      }),
    );
    const sources = {
      ...ports,
      runs,
      countHosts,
      chainTraffic: () => chain?.traffic?.(),
      failures: () => this.#failures.values(),
    };
    return async () => {
      this.#loading ??= this.#load(sources);
      return (await this.#loading).scrape();
    };
  }

  async #load(sources: Sources): Promise<Metrics> {
    const { Metrics } = await import("./metrics.js");
    this.#metrics = new Metrics(sources);
    for (const timing of this.#early.splice(0)) timing(this.#metrics);
    return this.#metrics;
  }

  #record(timing: Timing): void {
    if (this.#metrics) timing(this.#metrics);
    else if (this.#early.length < MAX_EARLY_TIMINGS) this.#early.push(timing);
  }

  #count(failure: Failure): void {
    const key = Object.values(failure).join();
    this.#failures.set(key, { ...failure, count: (this.#failures.get(key)?.count ?? 0) + 1 });
  }
}

function secondsSince(startMs: number): number {
  return (performance.now() - startMs) / 1_000;
}
