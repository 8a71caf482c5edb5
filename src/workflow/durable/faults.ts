import { messageOf } from "../../core/errors.js";
import type { Definition } from "../definition/definition.js";
import { excerpt } from "../machine/errors.js";
import { isTerminal } from "../machine/state.js";
import { cancelAbandonedChildren } from "./children.js";
import type { State, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { openStep } from "./durable-step.js";
import { branchEffects, childEffectId } from "./effects.js";

/**
 * Fails a run whose machine threw on an effect's outcome. Left open, the effect would be performed again, and its
 * action with it, for ever. An operator's retry starts from just before the outcome.
 */
export function failOnFault(
  definition: Definition,
  head: State,
  effectId: string,
  fault: unknown,
  turn: WorkflowTurn,
): WorkflowDecision {
  if (isTerminal(head.status)) throw fault;
  const step = openStep(definition, head, turn);
  const child = head.children.find((candidate) => childEffectId(candidate) === effectId);
  const branch = head.branches.find((active) =>
    child ? active.nodeId === child.nodeId : branchEffects(definition, head, active).some(({ id }) => id === effectId),
  );
  if (branch?.activity.kind === "executing") step.queueFirst(branch, { kind: "rerun" });
  const reason = `Internal fault of Sideflow on the outcome of ${effectId}: ${excerpt(messageOf(fault))}`;
  step.fail({ reason, branchId: branch?.id });
  cancelAbandonedChildren(step);
  return step.finish();
}
