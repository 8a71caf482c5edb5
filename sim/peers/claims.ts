import type { Claimed, Peers } from "../../src/core/ports/peers.js";
import type { QueuedEffect, RunCommit, Store } from "../../src/core/ports/store.js";
import { callIdOf } from "../../src/runtime/run-type.js";

/** More effects than any queue of a simulated run has. */
const ALL = 10_000;

type EffectKey = Pick<QueuedEffect, "runId" | "id">;

/** The two columns that PostgreSQL adds to each open effect. */
interface Marks {
  readonly queue: string;
  claimant?: string;
  isRepeat: boolean;
}

/** Who has claimed which of a store's effects. */
export class Claims {
  #marks = new Map<string, Marks>();

  constructor(private readonly store: Store) {}

  /** Returns a function that puts the marks back, as they are once their claimants' leases have ended. */
  copy(): () => void {
    const copied = [...this.#marks].map(([key, marks]) => [key, { ...marks }] as const);
    for (const [, marks] of copied) free(marks, marks.claimant !== undefined);
    return () => {
      this.#marks = new Map(structuredClone(copied));
    };
  }

  committed(sidecarId: string, { record, closedEffectIds, openedEffects }: RunCommit): void {
    for (const id of closedEffectIds) this.#marks.delete(callIdOf(record.id, id));
    for (const { id, queue, dueMs } of openedEffects) {
      const claimant = dueMs !== undefined && dueMs <= record.updatedMs ? sidecarId : undefined;
      this.#marks.set(callIdOf(record.id, id), { queue, claimant, isRepeat: false });
    }
  }

  async claim(sidecarId: string, queue: string, nowMs: number, limit: number): Promise<Claimed> {
    const free = await this.#unclaimed(queue);
    const due = free.filter(({ dueMs }) => dueMs <= nowMs).slice(0, limit);
    const effects = due.map((effect) => {
      const marks = this.#marksOf(effect);
      if (marks) marks.claimant = sidecarId;
      return { ...effect, isRepeat: marks?.isRepeat };
    });
    return { effects, nextDueMs: free[due.length]?.dueMs };
  }

  /** Gives the effect's queue, if the claim was this sidecar's. */
  release(sidecarId: string, effect: EffectKey, hasFailed: boolean): string | undefined {
    const marks = this.#marksOf(effect);
    return marks?.claimant === sidecarId ? free(marks, hasFailed) : undefined;
  }

  /** Gives the queues in which it had claims. */
  releaseAll(sidecarId: string): Set<string> {
    const held = [...this.#marks.values()].filter(({ claimant }) => claimant === sidecarId);
    return new Set(held.map((marks) => free(marks, true)));
  }

  isAnothers(sidecarId: string, effect: EffectKey): boolean {
    return (this.#marksOf(effect)?.claimant ?? sidecarId) !== sidecarId;
  }

  async rest(sidecarId: string, ...[effect, untilMs]: Parameters<Store["restEffect"]>): Promise<void> {
    const marks = this.#marksOf(effect);
    if (!marks || this.isAnothers(sidecarId, effect)) return;
    free(marks, false);
    await this.store.restEffect(effect, untilMs);
  }

  async dueTimes(): ReturnType<Peers["dueTimes"]> {
    const times = [];
    const free = [...this.#marks.values()].filter(({ claimant }) => claimant === undefined);
    for (const queue of new Set(free.map((marks) => marks.queue))) {
      const [first] = await this.#unclaimed(queue);
      if (first) times.push({ queue, dueMs: first.dueMs });
    }
    return times;
  }

  async #unclaimed(queue: string): Promise<QueuedEffect[]> {
    return (await this.store.queuedEffects(queue, ALL)).filter((effect) => !this.#marksOf(effect)?.claimant);
  }

  #marksOf({ runId, id }: EffectKey): Marks | undefined {
    return this.#marks.get(callIdOf(runId, id));
  }
}

function free(marks: Marks, hasFailed: boolean): string {
  marks.claimant = undefined;
  marks.isRepeat ||= hasFailed;
  return marks.queue;
}
