/**
 * A run that has something to undo does not end when it fails or is cancelled. It goes through these phases:
 *
 *   stopping  Nothing new begins. Actions under way are awaited, and children are stopped.
 *   settling  The transactions of its descendants become final.
 *   held      Undoing could be wrong, so a person decides.
 *   undoing   One compensation at a time, newest first. If one fails, the run is `stuck` until a person helps.
 */
import { jsonObject } from "../../core/json/value.js";
import { BUILT_IN_ACTIONS } from "../definition/built-ins.js";
import { excerpt } from "../machine/errors.js";
import { cancel } from "../machine/lifecycle.js";
import { type Branch, type Failure, isTerminal, type Unwinding } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { beginUndoing, enterPhase, getStuck, undoNext } from "./compensation.js";
import type { CancelChoice, Ignored, Settlement, State } from "./contract.js";
import { changeSaga, hasBegunToUndo, hasPaid, irreversibleBy, isUndoable, keepsSaga } from "./deeds.js";
import { doubtAbout, isPendingAction, reasonToHold } from "./doubts.js";

/** Tells whether the run goes on despite this failure, in order to compensate. */
export function postponeFailure(step: Step<State>, failure: Failure): boolean {
  const { head, definition } = step;
  if (head.unwinding?.phase === "undoing") {
    getStuck(step, failure);
  } else if (head.unwinding) {
    // An action that was awaited has failed too. The first failure stands, unless only this one casts doubt.
    const isFirstDoubt = doubtAbout(definition, failure) && !(head.failure && doubtAbout(definition, head.failure));
    if (isFirstDoubt) head.failure = failure;
  } else if (mustStopFirst(step, "failed")) {
    head.failure = failure;
    beginStopping(step, "failed");
  }
  return head.unwinding !== undefined;
}

/** With `halted`, the run stops but undoes nothing, because its parent has yet to decide on that. */
export function cancelRun(
  step: Step<State>,
  outcome: "cancelled" | "halted",
  choice?: CancelChoice,
): Ignored | undefined {
  const { head } = step;
  const { unwinding } = head;
  if (!unwinding && !mustStopFirst(step, outcome)) {
    endUnwound(step, outcome);
    return undefined;
  }
  if (choice === "skip") {
    changeSaga(head, { end: "skipped", current: undefined });
    endUnwound(step, "cancelled");
    return undefined;
  }
  if (hasBegunToUndo(head)) return "unchanged";
  const isForced = choice === "force" || unwinding?.isForced || undefined;
  if (unwinding?.outcome === outcome && unwinding.isForced === isForced) return "unchanged";
  // Whoever cancels a failed run has chosen to undo it, whatever the failure was.
  if (outcome === "cancelled") head.failure = undefined;
  beginStopping(step, outcome, isForced);
  return undefined;
}

/** Moves on to the next phase, if the run is ready for that. */
export function advanceUnwinding(step: Step<State>): void {
  const { head, definition } = step;
  const { unwinding } = head;
  if (unwinding?.phase === "undoing") undoNext(step);
  if (unwinding?.phase !== "stopping") return;
  if (!mustStopFirst(step, unwinding.outcome)) {
    endUnwound(step, unwinding.outcome);
    return;
  }
  if (head.branches.some((branch) => isAwaited(step, branch)) || head.children.some(({ want }) => want)) return;
  const reason = unwinding.isForced ? undefined : reasonToHold(definition, head);
  if (unwinding.outcome === "halted") endUnwound(step, "halted");
  else if (reason !== undefined) enterPhase(step, "held", { reason });
  else if (hasPaid(head)) enterPhase(step, "settling");
  else beginUndoing(step);
}

export function applySettlement(step: Step<State>, { unsettledId, contradictedId }: Settlement): Ignored | undefined {
  const { unwinding } = step.head;
  if (unsettledId !== undefined) {
    if (unsettledId === unwinding?.unsettledId) return "unchanged";
    enterPhase(step, "settling", { unsettledId });
  } else if (contradictedId !== undefined && !unwinding?.isForced) {
    enterPhase(step, "held", { reason: `the chain contradicts the payment of run ${contradictedId}` });
  } else {
    beginUndoing(step);
  }
  return undefined;
}

function beginStopping(step: Step<State>, outcome: Unwinding["outcome"], isForced?: true): void {
  const { head } = step;
  // These visits began in this very step, so no host has seen them.
  for (const branch of head.branches) if (isUnsent(step, branch)) step.queueLast(branch, { kind: "retry", retries: 0 });
  head.unwinding = { outcome, isForced, phase: "stopping", serial: step.nextSerial() };
  head.status = "running";
  head.updatedOn = step.turn.nowMs;
  const { failure } = head;
  const details = jsonObject({
    outcome: outcome === "failed" ? outcome : "cancelled",
    phase: failure?.error?.phase,
    reason: failure && excerpt(failure.reason),
  });
  step.emit({ type: "WORKFLOW_STOPPING", nodeId: failure?.error?.nodeId, details });
}

/** Ends a run that has undone nothing. Unless its compensations were skipped, it can go on from where it stands. */
function endUnwound(step: Step<State>, outcome: Unwinding["outcome"]): void {
  const { head } = step;
  const { failure, queue } = head;
  head.unwinding = undefined;
  if (outcome === "failed" && failure) {
    step.endAsFailed(failure);
    return;
  }
  if (outcome !== "halted") head.failure = undefined;
  if (!head.parent) {
    cancel(step);
    return;
  }
  // Its parent may resume it, so it keeps its delayed retries and its queue.
  step.end("cancelled");
  head.queue = queue;
}

/**
 * Whether any visit is to be undone, or will be if it completes, or is under way while an ancestor may undo its own. A cancel
 * also stops at such a visit that has paid a part, because whoever cancels expects that money back.
 */
function mustStopFirst(step: Step<State>, outcome: Unwinding["outcome"]): boolean {
  const { head, definition } = step;
  if (isTerminal(head.status) || !keepsSaga(definition, head)) return false;
  const isAwaitedAbove = outcome === "halted" || (outcome === "failed" && head.parent?.hasWorkAbove === true);
  const matters = ({ nodeId }: { nodeId: string }): boolean => isAwaitedAbove || isUndoable(head, step.node(nodeId));
  const isUnforcedCancel = outcome === "cancelled" && !head.unwinding?.isForced;
  return (
    (head.saga?.left ?? 0) > 0 ||
    head.branches.some((branch) => isAwaited(step, branch) && matters(branch)) ||
    head.children.some((child) => (child.want || (isUnforcedCancel && irreversibleBy(child))) && matters(child))
  );
}

function isAwaited(step: Step<State>, branch: Branch): boolean {
  if (branch.activity.kind === "executing") return !isUnsent(step, branch);
  return isPendingAction(step.definition, branch) && !step.head.unwinding?.isForced;
}

function isUnsent({ firstIndex }: Step, { activity, visit }: Branch): boolean {
  if (activity.kind !== "executing") return false;
  return (visit?.index ?? 0) >= firstIndex || BUILT_IN_ACTIONS.has(activity.actionType);
}
