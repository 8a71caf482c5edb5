import { messageOf } from "../../core/errors.js";
import type { Definition } from "../definition/definition.js";
import { excerpt } from "../machine/errors.js";
import { isTerminal } from "../machine/state.js";
import { withoutCarriedEntries } from "./carried-entries.js";
import { cancelAbandonedChildren } from "./children.js";
import type { Ignored, Input, State, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { decide } from "./decide.js";
import { openStep } from "./durable-step.js";
import { branchEffects, childEffectId } from "./effects.js";

export interface Verdict {
  /** In the form that is stored. */
  readonly decision?: WorkflowDecision;
  readonly ignored?: Ignored;
  readonly faulted?: true;
}

/** A fault on a command goes to its caller. On an effect's outcome there is no caller, so it fails the run. */
export function decideOrFail(definition: Definition, state: State, input: Input, turn: WorkflowTurn): Verdict {
  try {
    const result = decide(definition, state, input, turn);
    return typeof result === "string" ? { ignored: result } : { decision: withoutCarriedEntries(result, state) };
  } catch (fault) {
    if (!("effectId" in input)) throw fault;
    const failure = failOnFault(definition, state, input.effectId, fault, turn);
    return { decision: withoutCarriedEntries(failure, state), faulted: true };
  }
}

/**
 * Fails a run whose machine threw on an effect's outcome. Left open, the effect would be performed again, and its
 * action with it, for ever. An operator's retry starts from just before the outcome.
 */
function failOnFault(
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
