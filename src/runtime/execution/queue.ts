import type { Store } from "../../core/ports/store.js";
import type { QueueEffect } from "../../txflow/execution/effects.js";
import { identityScope, placeScope } from "../../txflow/execution/holds.js";
import { hasRunOut } from "../../txflow/execution/queueing.js";
import { holdsWakeKey } from "../run-type.js";
import { applyInput, type Context, type ExecutionPerformer } from "./context.js";

/** The oldest ticket of a scope is first. Each other run rests until the one just ahead of it leaves. */
export function queuePerformer({ runtime }: Context): ExecutionPerformer<QueueEffect> {
  const { store, clock } = runtime.ports;
  return {
    place: ({ ticket: { scope, behind } }) => (behind ? { wakeKey: holdsWakeKey(placeScope(scope, behind)) } : {}),
    async perform(job) {
      const { scope, behind, untilMs } = job.effect.ticket;
      const queue = (await store.holds(scope)).map(({ runId }) => runId);
      const ahead = queue[queue.indexOf(job.run.record.id) - 1];
      if (ahead !== undefined && ahead === behind && !hasRunOut(job.effect.ticket, clock.nowMs())) return { untilMs };
      const outcome = ahead === undefined ? ({ kind: "first" } as const) : ({ kind: "behind", runId: ahead } as const);
      return applyInput(job, { kind: "queued", outcome });
    },
  };
}

/** By spending identity, the id of the run that is first in its queue. */
export async function ownersOf(store: Store, identities: readonly string[]): Promise<Map<string, string | undefined>> {
  const owners = new Map<string, string | undefined>();
  for (const identity of identities) owners.set(identity, (await store.holds(identityScope(identity)))[0]?.runId);
  return owners;
}
