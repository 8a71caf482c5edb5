/**
 * Undoes a run's completed visits. A compensation is a branch with a visit of its own, so it is delivered, retried and timed
 * like any action. Its record is crossed off in the commit that completes it, and so it counts once.
 */
import type { NodeResult } from "../../core/action.js";
import { invariant, Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject, jsonObject } from "../../core/json/value.js";
import { childRunId } from "../../core/run.js";
import { WORKFLOW_ACTION_TYPE } from "../definition/definition.js";
import { beginAttempt } from "../machine/actions.js";
import { excerpt } from "../machine/errors.js";
import { mark } from "../machine/interruptions.js";
import { giveUp } from "../machine/recovery.js";
import { type Branch, type Failure, QUEUED, type Unwinding } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { askToStop, refuseUnsettled } from "./children.js";
import type { Child, State } from "./contract.js";
import { changeSaga, hasPaid, irreversibleIn } from "./deeds.js";
import type { ChildToUndo, UndoRecord, VisitToUndo } from "./records.js";

const BRANCH = "compensation";

export function enterPhase(
  step: Step<State>,
  phase: Unwinding["phase"],
  fields: Pick<Unwinding, "reason" | "unsettledId"> = {},
): void {
  const { outcome = "cancelled", isForced } = step.head.unwinding ?? {};
  step.head.unwinding = { outcome, isForced, phase, serial: step.nextSerial(), ...fields };
  step.head.status = "running";
  step.head.updatedOn = step.turn.nowMs;
}

/** There is no way back from here, so the run forgets where its branches stood. */
export function beginUndoing(step: Step<State>): void {
  const { head } = step;
  const { failure } = head;
  changeSaga(head, { irreversible: irreversibleIn(head), hasPaid: hasPaid(head) });
  for (const branch of head.branches.filter(({ visit }) => visit)) {
    if (branch.id === failure?.branchId) step.close(mark(step, branch, "failed", failure.reason));
    else step.close(mark(step, branch, "stopped", "The run was stopped during this visit"));
  }
  Object.assign(head, { branches: [], queue: [], children: [], loops: undefined, lists: undefined });
  enterPhase(step, "undoing");
}

/** Once the run has neither a branch nor a child, its effect reads the next record. */
export function undoNext(step: Step<State>): void {
  const { head } = step;
  const undone = head.children.find(({ stop, want }) => stop === "undo" && !want);
  if (undone) {
    step.emit({ type: "COMPENSATION_COMPLETED", nodeId: undone.nodeId, details: detailsOfChild(step, undone) });
    changeSaga(head, { undoneAt: [...new Set(head.saga?.undoneAt).add(undone.nodeId)] });
    crossOff(step);
  }
  if (head.saga?.left !== 0) return;
  const { failure, unwinding, saga } = head;
  head.unwinding = undefined;
  head.currentNodeId = null;
  changeSaga(head, { end: "compensated", hasPaid: saga.hasPaid && saga.irreversible !== undefined });
  if (failure && unwinding?.outcome === "failed") {
    step.endAsFailed(failure);
  } else {
    head.failure = undefined;
    step.end("cancelled");
  }
}

export function undo(step: Step<State>, record: UndoRecord | undefined): void {
  invariant(record, `run ${step.head.id} has lost an undo record`);
  if (record.kind === "child") undoChild(step, record);
  else undoVisit(step, record);
}

/** `branch` is as it was before its visit closed. */
export function completeCompensation(step: Step<State>, branch: Branch): void {
  step.emitAt(branch, "COMPENSATION_COMPLETED", detailsOfVisit(branch));
  step.remove(branch.id);
  step.head.queue = [];
  crossOff(step);
}

/** A person has done what the compensation failed to do, or has decided to do without it. */
export function completeByHand(step: Step<State>, branch: Branch, result: NodeResult): undefined {
  if (result?.status !== "COMPLETED") {
    const message = `The compensation of node ${branch.nodeId} has failed already; retry the run, or complete the node`;
    throw new Refusal("wrong-state", "COMPENSATION_FAILED", message);
  }
  refuseUnsettled(step.head, "complete the node");
  step.close(branch, result.output ?? undefined);
  completeCompensation(step, branch);
  return undefined;
}

export function getStuck(step: Step<State>, { reason, error }: Failure): void {
  const branch = step.branch(BRANCH);
  const details = jsonObject({ phase: error?.phase, reason: excerpt(reason) });
  if (branch) step.emitAt(branch, "COMPENSATION_FAILED", new Map([...detailsOfVisit(branch), ...details]));
  enterPhase(step, "stuck", { reason: excerpt(reason) });
}

function undoVisit(step: Step<State>, { inputs, ...current }: VisitToUndo): void {
  const { nodeId, visitId, item, error } = current;
  const entry = {
    nodeId,
    nodeName: step.node(nodeId).name ?? undefined,
    branchId: BRANCH,
    item,
    compensates: visitId,
    enteredOn: step.turn.nowMs,
    input: inputs?.size ? inputs : undefined,
  };
  const branch = { id: BRANCH, nodeId, visit: { index: step.append(entry), entry, attempts: 0 }, activity: QUEUED };
  changeSaga(step.head, { current });
  step.openCall();
  step.place(branch);
  step.emitAt(branch, "COMPENSATION_STARTED", detailsOfVisit(branch));
  if (error) giveUp(step, branch, { stage: "attempt", retries: 0, error, result: null });
  else beginAttempt(step, branch, 0);
}

function undoChild(step: Step<State>, { nodeId, visitId, item, key }: ChildToUndo): void {
  const child = { key, nodeId, visitId, item, actionType: WORKFLOW_ACTION_TYPE, bindings: EMPTY_OBJECT };
  askToStop(step, child, "undo");
  step.emit({ type: "COMPENSATION_STARTED", nodeId, details: detailsOfChild(step, child) });
}

function crossOff(step: Step<State>): void {
  const { head } = step;
  changeSaga(head, { left: (head.saga?.left ?? 1) - 1, current: undefined });
  head.children = [];
  enterPhase(step, "undoing");
}

function detailsOfVisit({ visit }: Branch): JsonObject {
  const { compensates, item } = visit?.entry ?? {};
  return jsonObject({ compensates, item: item === undefined ? undefined : BigInt(item) });
}

function detailsOfChild({ head }: Step, { visitId, key }: Pick<Child, "visitId" | "key">): JsonObject {
  return jsonObject({ compensates: visitId, childRunId: childRunId(head.id, key) });
}
