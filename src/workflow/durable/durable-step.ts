import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { drive } from "../machine/driver.js";
import { type Branch, isCompensation, isItem, isMoving } from "../machine/state.js";
import { Step } from "../machine/step.js";
import { adoptChildren, runsChild, stopAbandonedChildren } from "./children.js";
import { completeCompensation } from "./compensation.js";
import type { State, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { countVisit, recordVisit } from "./deeds.js";
import { routeErrors } from "./error-routes.js";
import { advanceLoops, completeItem } from "./for-each.js";
import { dropLoop } from "./loops.js";
import { advanceUnwinding, postponeFailure } from "./unwinding.js";
import { watchVisits } from "./watch.js";

export function openStep(definition: Definition, state: State, turn: WorkflowTurn): Step<State> {
  return new Step(definition, state, turn, {
    isDurable: true,
    handler: state.handler,
    completed,
    postpones: postponeFailure,
  });
}

/** Goes as far as the input allows, then sets up what a stateless engine would leave to its host. */
export function conclude(step: Step<State>, { messagePosition }: WorkflowTurn): WorkflowDecision {
  const { head, definition } = step;
  for (let hasMoved = true; hasMoved; ) {
    drive(step);
    const { branches } = head;
    if (definition.hasLoopOrErrorRoute) {
      advanceLoops(step);
      routeErrors(step);
    }
    adoptChildren(step, messagePosition);
    // Each of these can make work for the others, as when an item's child is refused.
    hasMoved =
      isMoving(head) && (head.queue.length > 0 || (definition.hasLoopOrErrorRoute && head.branches !== branches));
  }
  watchVisits(step, () => ({ afterPosition: messagePosition }));
  return finishStep(step);
}

export function finishStep(step: Step<State>): WorkflowDecision {
  if (step.head.unwinding) advanceUnwinding(step);
  stopAbandonedChildren(step);
  return step.finish();
}

function completed(step: Step<State>, branch: Branch, output: JsonObject | null): void {
  const node = step.node(branch.nodeId);
  if (node.type !== "action") return;
  if (isCompensation(branch)) {
    completeCompensation(step, branch);
  } else if (isItem(branch)) {
    recordVisit(step, branch, node, output);
    completeItem(step, branch, output);
  } else if (node.settings.forEach) {
    dropLoop(step.head, node.id);
    countVisit(step.head, node.id);
  } else if (node.compensation || runsChild(node)) {
    recordVisit(step, branch, node, output);
    countVisit(step.head, node.id);
  }
}
