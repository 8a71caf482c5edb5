/** Whether the run would still pay, and undo, exactly what it was going to. */
import type { ActionNode, WorkflowNode } from "../definition/definition.js";
import type { Child } from "../durable/contract.js";
import { hasEverPaid, isUndoable, keepsSaga } from "../durable/deeds.js";
import { visitIdOf } from "../machine/state.js";
import type { Move, Obstacle } from "./move.js";
import { compensationOf, hasSameDocuments, isSameKind, isSameRequest, mayPay } from "./sameness.js";

/** Whether the run must go on with this very child. Any other has ended, and has left nothing behind. */
export function isBound({ state }: Move, { want, report, generation, visitId }: Child): boolean {
  const isFollowed = state.branches.some(
    (branch) => branch.activity.kind === "following" && visitIdOf(branch) === visitId,
  );
  const hasLeftSomething = report !== undefined && (hasEverPaid(report) || report.undoing?.hasVisitsLeft === true);
  return want !== undefined || isFollowed || hasLeftSomething || generation !== undefined;
}

export function* changedChildren(move: Move): Iterable<Obstacle> {
  const isChanged = (child: Child): boolean => {
    const old = move.old(child.nodeId);
    const isOtherFlow =
      old.settings.flow !== null && child.report?.mayHavePaid === true && !hasSameDocuments(move, old);
    return isBound(move, child) && (isOtherFlow || !isSameRequest(old, move.counterpartOf(old.id)));
  };
  for (const nodeId of new Set(move.state.children.filter(isChanged).map((child) => child.nodeId))) {
    const message = `The child of node ${nodeId} is under way or may have paid, so the node must stay, with the same action, inputs and TxFlow`;
    yield { code: "CHILD_MAY_HAVE_PAID", message, nodeId };
  }
}

/** A payment is known by its node. If a restore took the run back to the old definition, it would not know a renamed one. */
export function* unmappedPayments(move: Move): Iterable<Obstacle> {
  const ahead = move.aheadIn("from");
  const added = [...move.aheadIn("to")].filter((node) => !move.originOf(node.id));
  for (const old of move.from.nodes) {
    if (!mayPay(old) || move.counterpartOf(old.id) || !(ahead.has(old) || move.past.finishedIds.has(old.id))) continue;
    const heir = added.find(
      (node) => mayPay(node) && (node as ActionNode).actionType === (old as ActionNode).actionType,
    );
    if (!heir) continue;
    const message = `The payment at node ${old.id} is gone and one at ${heir.id} is new, so it could be paid twice. Map ${old.id} to the node that takes its place`;
    yield { code: "PAYMENT_NOT_MAPPED", message, nodeId: old.id };
  }
}

export function* changedCompensations(move: Move): Iterable<Obstacle> {
  const { state, past, from, to, target } = move;
  const next = { ...state, pins: target.pins };
  const beginsToCompensate = keepsSaga(to, next) && !keepsSaga(from, state);
  const begunIds = [...(state.loops ?? []), ...state.children].map(({ nodeId }) => nodeId);
  for (const nodeId of new Set([...past.finishedIds, ...begunIds])) {
    const [old, node] = [move.old(nodeId), move.counterpartOf(nodeId)];
    const hasWorked = past.finishedIds.has(nodeId) || state.loops?.some((loop) => loop.nodeId === nodeId);
    const isUnrecorded = (node && compensationOf(node) && !compensationOf(old)) || (beginsToCompensate && mayPay(old));
    if (state.saga?.left && isUndoable(state, old) && !undoesAlike(old, node)) {
      const message = `Node ${nodeId} may have to be undone, so it must keep its id and the type of its compensation`;
      yield { code: "COMPENSATION_CHANGED", message, nodeId };
    } else if (hasWorked && isUnrecorded) {
      const message = `Node ${nodeId} ran before the workflow could undo it, so a compensation would leave it out`;
      yield { code: "COMPENSATION_CHANGED", message, nodeId };
    }
  }
  const didCompensate = from.hasCompensation || state.pins?.some((pin) => pin.compensates && pin.name === from.id);
  if (state.parent && !didCompensate && (to.hasCompensation || target.pins.some(({ compensates }) => compensates))) {
    yield {
      code: "COMPENSATION_CHANGED",
      message: "Its parent began without compensations, and would never ask it to undo",
    };
  }
}

/** An undo record names its node, and is never rewritten. */
function undoesAlike(old: WorkflowNode, node: WorkflowNode | undefined): boolean {
  if (node?.id !== old.id) return false;
  const compensation = compensationOf(old);
  return compensation ? isSameKind(compensation, compensationOf(node)) : isSameKind(old, node) && !compensationOf(node);
}
