import type { Claimed } from "../core/ports/peers.js";
import { DUE_NOW, type QueuedEffect } from "../core/ports/store.js";
import { callIdOf, type Ports } from "./run-type.js";

/** How a sidecar comes by the right to perform one queue's effects, and gives it back. */
export interface Claims {
  /** Up to `limit` effects that are due. `running` has the call ids of those that this sidecar is performing. */
  take(limit: number, running: ReadonlySet<string>): Promise<Claimed>;
  release(effect: QueuedEffect, hasFailed: boolean): void;
}

export function claimsOn(queue: string, { store, clock, peers }: Ports): Claims {
  if (peers) {
    return {
      take: (limit) => peers.claim(queue, clock.nowMs(), limit),
      // A release that fails has cost the lease, and all claims with it.
      release: (effect, hasFailed) => void peers.release(effect, hasFailed).catch(() => {}),
    };
  }
  // A sidecar that has the store to itself need write nothing: whatever it is not performing is free.
  const failed = new Set<string>();
  return {
    async take(limit, running) {
      const asked = running.size + limit + 1;
      const stored = await store.queuedEffects(queue, asked);
      const free = stored.filter(({ runId, id }) => !running.has(callIdOf(runId, id)));
      const nowMs = clock.nowMs();
      const due = free.filter(({ dueMs }) => dueMs <= nowMs).slice(0, limit);
      const effects = due.map((effect) => ({ isRepeat: failed.delete(callIdOf(effect.runId, effect.id)), ...effect }));
      return { effects, nextDueMs: free[effects.length]?.dueMs ?? (stored.length < asked ? undefined : DUE_NOW) };
    },
    release({ runId, id, isRepeat }, hasFailed) {
      if (hasFailed || isRepeat) failed.add(callIdOf(runId, id));
    },
  };
}
