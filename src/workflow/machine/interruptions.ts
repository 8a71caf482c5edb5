/** Visits that end without completing. A durable run marks them, so that none looks like a node that did its work. */
import type { WorkflowError } from "../../core/action.js";
import { describeError, excerpt } from "./errors.js";
import type { Branch, Detour, Entry } from "./state.js";
import type { Step } from "./step.js";
import { clearOmittedOutputs } from "./strict-writes.js";

/** The type of the cause of an error that is a timeout. */
export const TIMEOUT_CAUSE = "Timeout";

/** A stateless instance gets no mark, because other engines read it. */
export function mark(step: Step, branch: Branch, outcome: Entry["outcome"], reason: string, leftBy?: Detour): Branch {
  return step.mode.isDurable ? step.amend(branch, { outcome, outcomeReason: excerpt(reason), leftBy }) : branch;
}

/** Ends the branch's visit, if it has one, because an error sends the branch to another node. */
export function interrupt(
  step: Step,
  branch: Branch,
  targetId: string,
  error: WorkflowError | undefined,
  leftBy?: Detour,
): Branch {
  // A new visit to the same node may read the node's last outputs, and clears them when it ends.
  if (targetId !== branch.nodeId) clearOmittedOutputs(step, branch);
  const reason = error ? describeError(error) : "The run failed during this visit, and an operator reopened it";
  return step.close(mark(step, branch, isTimeout(error) ? "timed-out" : "failed", reason, leftBy));
}

export function isTimeout(error: WorkflowError | undefined): boolean {
  return error?.cause?.type === TIMEOUT_CAUSE;
}
