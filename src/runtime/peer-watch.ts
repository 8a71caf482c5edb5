import { type Peers, POLL_EVERY_MS } from "../core/ports/peers.js";
import { DUE_NOW } from "../core/ports/store.js";
import type { CommitFeed } from "./commit-feed.js";
import type { Definitions } from "./definitions.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Ports } from "./run-type.js";
import type { Runs } from "./runs.js";

/** Keeps a runtime up with what other sidecars do: at once by their notices, and surely by polling. */
export class PeerWatch {
  #cancelPoll?: () => void;

  constructor(
    private readonly runtime: {
      ports: Ports;
      definitions: Definitions;
      runs: Runs;
      feed: CommitFeed;
      dispatcher: Dispatcher;
    },
    private readonly peers: Peers,
  ) {
    const { definitions, runs, feed, dispatcher } = runtime;
    peers.listen({
      moved(runId) {
        // The next poll makes up for a read that fails.
        runs.catchUp([runId]).catch(() => {});
        feed.someRunMoved();
      },
      released: (queue) => dispatcher.expect(queue, DUE_NOW),
      leaseLost: () => dispatcher.withdrawAll(),
      rejoined() {
        definitions.forgetAll();
        runs.forgetAll();
      },
    });
  }

  start(): void {
    this.#cancelPoll = this.runtime.ports.clock.after(POLL_EVERY_MS, async () => {
      // A store that is down shows in the log and in readiness already, by its failing writes.
      await this.#poll().catch(() => {});
      if (this.#cancelPoll) this.start();
    });
  }

  stop(): void {
    this.#cancelPoll?.();
    this.#cancelPoll = undefined;
  }

  async #poll(): Promise<void> {
    const { runs, feed, dispatcher } = this.runtime;
    for (const { queue, dueMs } of await this.peers.dueTimes()) dispatcher.expect(queue, dueMs);
    feed.someRunMoved();
    await runs.catchUp();
  }
}
