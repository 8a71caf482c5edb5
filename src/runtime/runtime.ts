import { CommitFeed } from "./commit-feed.js";
import { Definitions } from "./definitions.js";
import { Dispatcher } from "./dispatcher.js";
import type { Ports, Run, Wait } from "./run-type.js";
import { Runs } from "./runs.js";
import { waitsOf } from "./waiting.js";

/** Decide, commit, act, for every kind of run. Register the kinds with `runs`, then start the `dispatcher`. */
export class Runtime {
  readonly definitions: Definitions;
  readonly runs: Runs;
  readonly dispatcher: Dispatcher;
  readonly feed = new CommitFeed();

  constructor(readonly ports: Ports) {
    this.definitions = new Definitions(ports.store);
    this.runs = new Runs(ports, this.definitions);
    this.dispatcher = new Dispatcher(ports, this.runs);
    this.runs.listen(this.feed);
  }

  waitsOf(run: Run): Wait[] {
    return waitsOf(this.runs.typeOf(run.record.kind), run, this.ports.hosts);
  }

  /** Resolves once the run passes `test`, or `signal` is aborted. */
  async until(runId: string, test: (run: Run) => boolean, signal: AbortSignal): Promise<void> {
    for await (const _ of this.feed.changes(runId, signal, test)) {
      if (await this.runs.read(undefined, runId, test)) return;
    }
  }
}
