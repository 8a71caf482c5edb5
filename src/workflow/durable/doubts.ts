/** When undoing could be wrong, so that a person must decide. */
import type { ErrorPhase } from "../../core/action.js";
import type { Definition } from "../definition/definition.js";
import { excerpt } from "../machine/errors.js";
import { awaitsRetry, type Branch, type Failure, visitIdOf } from "../machine/state.js";
import type { State } from "./contract.js";
import { irreversibleIn } from "./deeds.js";

const OF_EXPRESSIONS: readonly ErrorPhase[] = ["INPUT_RESOLUTION", "EDGE_CONDITION", "OUTPUT_MAPPING"];
const OF_RESULTS: readonly ErrorPhase[] = ["RESULT_VALIDATION", "OUTPUT_VALIDATION"];

export const INTERNAL_FAULT = "Internal fault of Sideflow";

/** Why a run that has stopped must not be undone unasked. */
export function reasonToHold(definition: Definition, state: State): string | undefined {
  return doubtIn(definition, state) ?? irreversibleIn(state);
}

/** A slip in a definition says nothing about the work that was done. The slip may be a sub-workflow's. */
export function doubtIn(definition: Definition, { failure, children, branches }: State): string | undefined {
  if (!failure) return undefined;
  const openVisits = new Set(branches.map(visitIdOf));
  const child = children.find(({ visitId, report }) => report?.undoing?.doubt && openVisits.has(visitId));
  const inherited = child && excerpt(`in the sub-workflow of node ${child.nodeId}, ${child.report?.undoing?.doubt}`);
  return doubtAbout(definition, failure) ?? inherited;
}

export function doubtAbout({ nodesById }: Definition, { reason, error: last }: Failure): string | undefined {
  if (reason.startsWith(INTERNAL_FAULT)) return "Sideflow itself has failed";
  const error = last?.suppressed ?? last;
  if (!error) return undefined;
  if (OF_EXPRESSIONS.includes(error.phase)) return `an expression of node ${error.nodeId} has failed`;
  const node = nodesById.get(error.nodeId);
  const isLeftOut = OF_RESULTS.includes(error.phase) && node?.type === "action" && node.compensation !== null;
  return isLeftOut
    ? `node ${error.nodeId} gave a result that was rejected, so its own work would not be undone`
    : undefined;
}

/** Whether the branch is at an action that has answered `PENDING`. */
export function isPendingAction({ nodesById }: Definition, branch: Branch): boolean {
  return branch.activity.kind === "parked" && nodesById.get(branch.nodeId)?.type === "action" && !awaitsRetry(branch);
}
