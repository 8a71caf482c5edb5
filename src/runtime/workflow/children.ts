import type { Authority } from "../../core/authority.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { childLineage, rootLineage } from "../../ledger/marks.js";
import { childIdOf } from "../../workflow/durable/children.js";
import type { ChildEffect } from "../../workflow/durable/contract.js";
import { completedVisitsTo } from "../../workflow/durable/deeds.js";
import { lineageIdOf } from "../../workflow/durable/migrated.js";
import { authorityAt } from "../../workflow/durable/standing.js";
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

/** What a child that pays must know of its ancestors. */
export interface Descent {
  /** The way down to it from its root run, which a repeat after a restore reproduces. */
  readonly lineage: string;
  readonly authority?: Authority;
}

export function descentOf({ run: { record, state }, effect }: ChildJob): Descent {
  const { nodeId, item, undoesTurn, generation } = effect;
  const above = state.parent?.lineage ?? rootLineage(record);
  const part = { item, generation, isCompensation: undoesTurn !== undefined };
  const lineage = childLineage(above, lineageIdOf(state, nodeId), undoesTurn ?? completedVisitsTo(state, nodeId), part);
  return { lineage, authority: authorityAt(state, nodeId) };
}
