import { messageOf } from "../../core/errors.js";
import type { Definition } from "../definition/definition.js";
import { excerpt } from "../machine/errors.js";
import { isMoving, isTerminal, visitIdOf } from "../machine/state.js";
import { withoutCarriedEntries } from "./carried-entries.js";
import type { Ignored, Input, State, StoredDecision, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { decide } from "./decide.js";
import { INTERNAL_FAULT } from "./doubts.js";
import { finishStep, openStep } from "./durable-step.js";
import { branchEffects, childEffectId } from "./effects.js";
import { type ShelfRow, shelved, unshelved } from "./shelf.js";

export interface Verdict {
  readonly decision?: StoredDecision;
  readonly ignored?: Ignored;
  readonly faulted?: true;
}

/** A fault on a command goes to its caller. On an effect's outcome there is no caller, so it fails the run. */
export function decideOrFail(
  definition: Definition,
  stored: State,
  input: Input,
  turn: WorkflowTurn,
  row?: ShelfRow,
): Verdict {
  const state = unshelved(stored, row);
  try {
    const result = decide(definition, state, input, turn);
    return typeof result === "string" ? { ignored: result } : { decision: storedForm(result, state, row) };
  } catch (fault) {
    if (!("effectId" in input)) throw fault;
    const failure = failOnFault(definition, state, input.effectId, fault, turn);
    return { decision: storedForm(failure, state, row), faulted: true };
  }
}

/** `before` and `row` are what the step began with, unless it is a run's first. */
export function storedForm(decision: WorkflowDecision, before?: State, row?: ShelfRow): StoredDecision {
  const lean = withoutCarriedEntries(decision, before);
  const { state, events, history, rows } = lean;
  return shelved(rows ? { state, events, history: [...history, ...rows] } : lean, row);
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
    child
      ? visitIdOf(active) === child.visitId
      : branchEffects(definition, head, active).some(({ id }) => id === effectId),
  );
  if (branch?.activity.kind === "executing") step.queueFirst(branch, { kind: "rerun" });
  // Failing a run that is stopping already would close no other effect.
  else if (!isMoving(head)) throw fault;
  const reason = `${INTERNAL_FAULT} on the outcome of ${effectId}: ${excerpt(messageOf(fault))}`;
  step.fail({ reason, branchId: branch?.id });
  return finishStep(step);
}
