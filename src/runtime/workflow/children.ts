import { resourceOffer } from "../../core/ports/hosts.js";
import { childIdOf } from "../../workflow/durable/children.js";
import type { ChildEffect } from "../../workflow/durable/contract.js";
import { type Child, followChild, TOLD } from "../children.js";
import { childWakeKey } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { applyOutcome, type WorkflowJob, type WorkflowPerformer } from "./run.js";

export type ChildJob = WorkflowJob<ChildEffect>;

/** Gives the child that an action runs, by the action's type. */
export type ChildOf = (childId: string, job: ChildJob) => Child;

export function childPerformer(runtime: Runtime, childOf: ChildOf): WorkflowPerformer<ChildEffect> {
  return {
    place: (effect, parentId) =>
      effect.needsRef === undefined
        ? { wakeKey: childWakeKey(childIdOf(parentId, effect)) }
        : { offer: resourceOffer(effect.needsRef) },
    async perform(job) {
      const child = childOf(childIdOf(job.run.record.id, job.effect), job);
      const answer = await followChild(runtime, job, { isOutputWanted: true, ...child });
      await applyOutcome(runtime, job, { kind: "child", answer });
      return TOLD;
    },
  };
}
