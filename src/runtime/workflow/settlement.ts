/** A payment completes when it is confirmed, and can be rolled back until it is settled. Its refund waits for that. */
import type { SettleEffect, Settlement } from "../../workflow/durable/contract.js";
import { childWakeKey } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { applyOutcome, type WorkflowPerformer } from "./run.js";

const PAGE = 256;

export function settlePerformer(runtime: Runtime): WorkflowPerformer<SettleEffect> {
  return {
    place: ({ unsettledId }) => ({ wakeKey: unsettledId === undefined ? undefined : childWakeKey(unsettledId) }),
    async perform(job) {
      const { unsettledId } = job.effect;
      if (unsettledId !== undefined && (await isLive(runtime, unsettledId))) return;
      await applyOutcome(runtime, job, { kind: "settlement", ...(await settlementUnder(runtime, job.run.record.id)) });
    },
  };
}

/** The newest children come first. They are the last to settle, so the others are mostly read only once. */
async function settlementUnder(runtime: Runtime, parentId: string): Promise<Settlement> {
  let contradictedId: string | undefined;
  for (let before = Number.MAX_SAFE_INTEGER; before > 0; await runtime.ports.giveWay()) {
    const children = await runtime.ports.store.listRuns({ parentId }, before, PAGE);
    for (const { id, kind, state, needsAttention } of children) {
      const found: Settlement =
        kind === "workflow"
          ? await settlementUnder(runtime, id)
          : {
              unsettledId: (await isLive(runtime, id)) ? id : undefined,
              contradictedId: needsAttention && state === "COMPLETED" ? id : undefined,
            };
      if (found.unsettledId !== undefined) return { unsettledId: found.unsettledId };
      contradictedId ??= found.contradictedId;
    }
    before = children[PAGE - 1]?.position ?? 0;
  }
  return { contradictedId };
}

function isLive({ runs }: Runtime, runId: string): Promise<boolean> {
  return runs.read(undefined, runId, ({ record, state, definition }) => {
    const report = runs.typeOf(record.kind).asChild?.report(state, definition);
    return report !== undefined && report.liveAttempts.length > 0;
  });
}
