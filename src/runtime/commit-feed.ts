import type { RunCommit } from "../core/ports/store.js";
import type { Signal } from "../core/signal.js";
import type { Run } from "./run-type.js";
import type { RunsListener } from "./runs.js";

/** Stands for every run. No run has it as an id, because ids cannot be blank. */
export const ANY_RUN = "";

/** Is given the run as committed, or nothing if only the store knows how it stands. */
type Watcher = (run?: Run) => void;

/** Tells callers who are waiting on a run that it has moved. */
export class CommitFeed implements RunsListener {
  readonly #watchers = new Map<string, Set<Watcher>>();
  /** How many commits this sidecar has made, with events or without. */
  commits = 0;

  committed(run: Run): void {
    this.commits++;
    this.#tell(run.record.id, run);
    this.#tell(ANY_RUN, run);
  }

  amended({ record }: RunCommit): void {
    this.commits++;
    this.doubted(record.id);
  }

  loaded(run: Run): void {
    this.#tell(run.record.id, run);
  }

  doubted(runId: string): void {
    this.#tell(runId);
    this.someRunMoved();
  }

  someRunMoved(): void {
    this.#tell(ANY_RUN);
  }

  /**
   * Yields at once, and then whenever the run has made a commit that `matters` since the last yield. Commits that come
   * while the consumer is busy count as one, so a slow consumer costs no memory. Ends when `signal` is aborted. Only
   * for a run that is pinned does it hear of other sidecars' commits.
   */
  async *changes(runId: string, signal: Signal, matters?: (run: Run) => boolean): AsyncGenerator<void> {
    let changed = true;
    let resume: (() => void) | undefined;
    const onAbort = (): void => resume?.();
    const watcher: Watcher = (run) => {
      if (run && matters && !matters(run)) return;
      changed = true;
      resume?.();
    };
    const watchers = this.#watchers.get(runId) ?? new Set();
    this.#watchers.set(runId, watchers.add(watcher));
    signal.addEventListener("abort", onAbort);
    try {
      while (!signal.aborted) {
        if (changed) {
          changed = false;
          yield;
        } else {
          await new Promise<void>((resolve) => {
            resume = resolve;
          });
        }
      }
    } finally {
      signal.removeEventListener("abort", onAbort);
      watchers.delete(watcher);
      if (watchers.size === 0) this.#watchers.delete(runId);
    }
  }

  #tell(runId: string, run?: Run): void {
    for (const watcher of this.#watchers.get(runId) ?? []) watcher(run);
  }
}
