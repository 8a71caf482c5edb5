import type { Claimed } from "../core/ports/peers.js";
import { DUE_NOW, type QueuedEffect } from "../core/ports/store.js";
import { callIdOf, type Ports } from "./run-type.js";

/** How a sidecar comes by the right to perform one queue's effects, and gives it back. */
export interface Claims {
  /** Up to `limit` effects that are due. `running` has the call ids of those that this sidecar is performing. */
  take(limit: number, running: ReadonlySet<string>): Promise<Claimed>;
  release(effect: QueuedEffect, hasFailed: boolean): void;
}

/** Each `take` begins with the lane after the one at which the last ended, so a long lane holds up no other. */
export function claimsOn(queue: string, { store, clock, peers }: Ports): Claims {
  let lastLane = 0;
  function served(claimed: Claimed): Claimed {
    lastLane = claimed.effects.at(-1)?.lane ?? lastLane;
    return claimed;
  }
  if (peers) {
    return {
      take: (limit) => peers.claim(queue, clock.nowMs(), limit, lastLane).then(served),
      // A release that fails has cost the lease, and all claims with it.
      release: (effect, hasFailed) => void peers.release(effect, hasFailed).catch(() => {}),
    };
  }
  // A sidecar that has the store to itself need write no claim: whatever it is not performing is free.
  const failed = new Set<string>();
  return {
    async take(limit, running) {
      const asked = running.size + limit + 1;
      const isFree = ({ runId, id }: QueuedEffect): boolean => !running.has(callIdOf(runId, id));
      const timed = await store.timedEffects(queue, asked);
      const nowMs = clock.nowMs();
      const due = timed.filter((effect) => effect.dueMs <= nowMs && isFree(effect));
      let ready = await store.readyEffects(queue, lastLane, asked);
      let candidates = [...ready.filter(isFree), ...due];
      // Timed effects have no lane to wait in until there is a backlog, which spares the others a write.
      const mustLineUp = due.length > 0 && candidates.length > limit;
      if (mustLineUp) {
        await store.saveLineUp(queue, nowMs);
        ready = await store.readyEffects(queue, lastLane, asked);
        candidates = ready.filter(isFree);
      }
      const taken = candidates.slice(0, limit);
      const sizes = await store.headSizes(taken.map(({ runId }) => runId));
      const effects = taken.map((effect) => ({
        isRepeat: failed.delete(callIdOf(effect.runId, effect.id)),
        headBytes: sizes.get(effect.runId),
        ...effect,
      }));
      const nextTimed = timed.find(({ dueMs }) => dueMs > nowMs);
      const mayHaveMore =
        mustLineUp || candidates.length > limit || ready.length === asked || (timed.length === asked && !nextTimed);
      return served({ effects, nextDueMs: mayHaveMore ? DUE_NOW : nextTimed?.dueMs });
    },
    release({ runId, id, isRepeat }, hasFailed) {
      if (hasFailed || isRepeat) failed.add(callIdOf(runId, id));
    },
  };
}
