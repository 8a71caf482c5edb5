import type { Definition } from "../definition/definition.js";
import { drive } from "../machine/driver.js";
import { isTerminal } from "../machine/state.js";
import { Step } from "../machine/step.js";
import { adoptChildren, cancelAbandonedChildren } from "./children.js";
import type { State, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { watchVisits } from "./watch.js";

export function openStep(definition: Definition, state: State, turn: WorkflowTurn): Step<State> {
  return new Step(definition, state, turn, { isDurable: true, handler: state.handler });
}

/** Goes as far as the input allows, then sets up what a stateless engine would leave to its host. */
export function conclude(step: Step<State>, { messagePosition }: WorkflowTurn): WorkflowDecision {
  do {
    drive(step);
    adoptChildren(step);
  } while (!isTerminal(step.head.status) && step.head.queue.length > 0);
  watchVisits(step, () => ({ afterPosition: messagePosition }));
  cancelAbandonedChildren(step);
  return step.finish();
}
