import type { Signal } from "../core/signal.js";
import type { Wait } from "../core/wait.js";
import { Commands } from "./commands.js";
import { CommitFeed } from "./commit-feed.js";
import { Definitions } from "./definitions.js";
import { Dispatcher } from "./dispatcher.js";
import { Pacer } from "./pacer.js";
import { PeerWatch } from "./peer-watch.js";
import { Registry } from "./registry.js";
import type { Ports, Run } from "./run-type.js";
import { Runs } from "./runs.js";
import { waitsOf } from "./waiting.js";
import { Shelves } from "./workflow/shelves.js";

/** Decide, commit, act, for every kind of run. Register the kinds with `runs`, then `start` it. */
export class Runtime {
  readonly pacer: Pacer;
  readonly definitions: Definitions;
  readonly runs: Runs;
  readonly registry: Registry;
  readonly commands: Commands;
  readonly dispatcher: Dispatcher;
  readonly shelves: Shelves;
  readonly feed = new CommitFeed();
  readonly #peerWatch?: PeerWatch;

  constructor(readonly ports: Ports) {
    this.pacer = new Pacer(ports);
    this.definitions = new Definitions(ports.store, this.pacer);
    this.runs = new Runs(ports, this.definitions);
    this.registry = new Registry(ports.store, this.definitions, this.runs);
    this.commands = new Commands(ports, this.runs);
    this.dispatcher = new Dispatcher(ports, this.runs);
    this.shelves = new Shelves(ports);
    this.runs.listen(this.feed);
    this.#peerWatch = ports.peers && new PeerWatch(this, ports.peers);
  }

  start(): Promise<void> {
    this.#peerWatch?.start();
    return this.dispatcher.start();
  }

  stop(): void {
    this.#peerWatch?.stop();
    this.dispatcher.stop();
  }

  waitsOf(run: Run): Wait[] {
    return waitsOf(this.runs.typeOf(run.record.kind), run, this.ports.hosts);
  }

  /** Resolves once the run passes `test`, or `signal` is aborted. */
  async until(runId: string, test: (run: Run) => boolean, signal: Signal): Promise<void> {
    const { runs, feed } = this;
    const unpin = runs.pin(runId);
    // A copy that was committed or loaded during the wait was current then. Only one from before it can mislead.
    let mayBeStale = true;
    try {
      for await (const _ of feed.changes(runId, signal, test)) {
        if ((await runs.peek(runId, test)) && (!mayBeStale || (await runs.read(undefined, runId, test)))) return;
        mayBeStale = false;
      }
    } finally {
      unpin();
    }
  }
}
