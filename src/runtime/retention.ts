import { messageOf } from "../core/errors.js";
import { sleep } from "../core/ports/clock.js";
import type { Expiry, RunAge, Upkeep } from "../core/ports/upkeep.js";
import { hasEnded } from "../core/run.js";
import { DEEPEST_ROLLBACK } from "./chain/follower.js";
import type { Runtime } from "./runtime.js";

/** Runs looked at between two pauses. Those of them that are deleted share a commit. */
const BATCH = 64;
const FIRST_SWEEP_MS = 60_000;
const SWEEP_EVERY_MS = 3_600_000;

/** Deletes the runs that ended more than `retentionMs` ago, and that nothing can need any more. */
export class Retention {
  readonly #stop = new AbortController();

  constructor(
    private readonly runtime: Runtime,
    private readonly upkeep: Upkeep,
    private readonly retentionMs: number,
    private readonly rollbackDepth: number = DEEPEST_ROLLBACK,
  ) {}

  async start(): Promise<void> {
    const { clock, log } = this.runtime.ports;
    const { signal } = this.#stop;
    for (let delayMs = FIRST_SWEEP_MS; !signal.aborted; delayMs = SWEEP_EVERY_MS) {
      try {
        await sleep(clock, Math.min(delayMs, this.retentionMs), signal);
        const deleted = await this.#sweep({
          beforeMs: clock.nowMs() - this.retentionMs,
          rollbackDepth: this.rollbackDepth,
        });
        if (deleted > 0) log.info("Deleted runs that were past their retention", { deleted });
      } catch (error) {
        if (!signal.aborted) log.error("Could not delete old runs", { error: messageOf(error) });
      }
    }
  }

  stop(): void {
    this.#stop.abort();
  }

  /**
   * Goes through runs as they were created, because a child can only be deleted after its parent. A payout may be older
   * than the workflow that executed it, and then goes in the next sweep.
   */
  async #sweep(expiry: Expiry): Promise<number> {
    const mayGo = ({ state, updatedMs }: RunAge): boolean => hasEnded(state) && updatedMs < expiry.beforeMs;
    let deleted = 0;
    for (let position = 0; ; await sleep(this.runtime.ports.clock, 0, this.#stop.signal)) {
      const batch = await this.upkeep.runsAfter(position, BATCH);
      if (batch.every(({ createdMs }) => createdMs >= expiry.beforeMs)) return deleted;
      const outcomes = batch
        .filter(mayGo)
        .map(({ id }) => this.runtime.runs.evict(id, () => this.upkeep.deleteRun(id, expiry)));
      deleted += (await Promise.all(outcomes)).filter(Boolean).length;
      position = batch.at(-1)?.position ?? position;
    }
  }
}
