/** An operator's second chance for a failed run. The failure left every branch, and the queue, ready to go on. */
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { interrupt } from "../machine/interruptions.js";
import { Jump } from "../machine/jumps.js";
import { targetFault } from "../machine/recovery.js";
import { type Activity, type Branch, type Failure, isItem, ROOT_BRANCH } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { askToStop, refuseUnsettled, resumeChildren } from "./children.js";
import { enterPhase } from "./compensation.js";
import type { State } from "./contract.js";
import { hasBegunToUndo } from "./deeds.js";
import { leaveAbandonedLoops } from "./loop-entry.js";
import { ownerOf } from "./loops.js";
import { changeWatch, deadlineFrom } from "./watch.js";

export function retryFailed(step: Step<State>): void {
  if (hasBegunToUndo(step.head)) retryCompensation(step);
  else retryBranch(step);
}

function retryBranch(step: Step<State>): void {
  const { id, branches, queue } = step.head;
  const { branchId } = failureOf(step);
  const isStranded = (branch: Branch): boolean => !branch.visit && !queue.some((item) => item.branchId === branch.id);
  const failed = branches.find((branch) => branch.id === branchId);
  if (branchId === undefined || (failed && isStranded(failed))) {
    throw new Refusal("wrong-state", "NOTHING_TO_RETRY", `Run ${id} has no failed step to try again; redirect it`);
  }
  if (failed) forgetAttempts(step, failed);
  reopen(step, failed?.nodeId);
}

/** Goes on from the compensation that failed, which may be one of the sub-workflow that is being undone. */
function retryCompensation(step: Step<State>): void {
  const { id, unwinding, saga, branches, children } = step.head;
  const undone = children.find(({ stop }) => stop === "undo");
  if (unwinding?.phase !== "stuck" && !undone) {
    throw new Refusal("wrong-state", "RUN_COMPENSATING", `Run ${id} is compensating, and no compensation has failed`);
  }
  if (saga?.current?.error) {
    const message = `The compensation of node ${saga.current.nodeId} has no inputs. Do its work by hand, and complete that node`;
    throw new Refusal("wrong-state", "NOTHING_TO_RETRY", message);
  }
  if (undone) askToStop(step, undone, "undo");
  for (const branch of branches) forgetAttempts(step, branch);
  enterPhase(step, "undoing");
  goOn(step, (undone ?? branches[0])?.nodeId);
}

function forgetAttempts(step: Step, branch: Branch): Branch {
  if (!branch.visit) return branch;
  return step.amend(step.update({ ...branch, visit: { ...branch.visit, attempts: 0 } }), { attempt: undefined });
}

export function redirectFailed(step: Step<State>, targetId: string): void {
  const { head } = step;
  const { branchId: failedId = head.branches.length === 0 ? ROOT_BRANCH : undefined, error } = failureOf(step);
  const culprit = head.branches.find(({ id }) => id === failedId);
  const branchId = culprit ? ownerOf(head, culprit).id : failedId;
  const fault = targetFault(step.definition, targetId);
  if (fault) throw new Refusal("invalid", "INVALID_TARGET", fault);
  if (branchId === undefined) {
    throw new Refusal("wrong-state", "FAILED_BRANCH_UNKNOWN", `Run ${head.id} does not say which branch failed`);
  }
  const jump = new Jump(step, branchId, targetId);
  const forkFault = jump.deadlock() ?? jump.overtaking();
  if (forkFault) throw new Refusal("invalid", "INVALID_TARGET", forkFault);
  refuseUnsettled(head, "redirect");
  const failed = step.branch(branchId);
  if (failed) interrupt(step, failed, targetId, error, targetId === failed.nodeId ? undefined : "operator");
  leaveAbandonedLoops(step);
  const others = head.queue.filter((item) => item.branchId !== branchId);
  head.queue = [step.item(branchId, jump.take()), ...others];
  reopen(step, failed?.nodeId, targetId);
}

/** A run that is to compensate can be reopened for as long as it has undone nothing. */
function failureOf({ head }: Step<State>): Partial<Failure> {
  if (head.saga?.end === "compensated" || hasBegunToUndo(head)) {
    const message = `Run ${head.id} has compensated what it had done, and cannot be reopened; start a new run`;
    throw new Refusal("wrong-state", "RUN_COMPENSATED", message);
  }
  if (head.status === "failed" || head.unwinding?.outcome === "failed") return head.failure ?? {};
  throw new Refusal(
    "wrong-state",
    "RUN_NOT_FAILED",
    `Run ${head.id} is ${head.unwinding ? "being cancelled" : head.status}; only a failed run can be reopened`,
  );
}

export function reopen(step: Step<State>, nodeId?: string, targetNodeId?: string): void {
  const { head } = step;
  head.failure = undefined;
  head.unwinding = undefined;
  head.loops = head.loops?.map((loop) => ({ ...loop, due: undefined }));
  goOn(step, nodeId, targetNodeId);
}

function goOn(step: Step<State>, nodeId: string | undefined, targetNodeId?: string): void {
  const { head } = step;
  step.openCall();
  head.updatedOn = step.turn.nowMs;
  head.queue = head.queue.map((item) => ({ ...item, callId: step.callId, error: undefined }));
  for (const branch of head.branches) restart(step, branch);
  resumeChildren(step);
  step.emit({ type: "WORKFLOW_REOPENED", nodeId, details: jsonObject({ targetNodeId }) });
}

/** Nobody could answer while the run was failed, so timeouts start again along with the counts. */
function restart(step: Step, branch: Branch): void {
  if (isItem(branch) && branch.activity.kind === "failed") {
    step.queueLast(forgetAttempts(step, branch), { kind: "retry", retries: 0 });
    return;
  }
  const node = step.node(branch.nodeId);
  const deadlineMs = node.type === "human-task" ? deadlineFrom(step.turn.nowMs, node) : undefined;
  const timed = branch.visit?.watch ? changeWatch(step, branch, { deadlineMs }) : branch;
  step.setActivity(timed, renewed(step, branch.activity));
}

/** A new serial gives new effects, since the failure closed the old ones. */
function renewed(step: Step, activity: Activity): Activity {
  const { callId } = step;
  switch (activity.kind) {
    case "queued":
      return activity;
    case "parked":
      return { ...activity, serial: step.nextSerial() };
    case "executing":
    case "following":
      return { ...activity, serial: step.nextSerial(), callId, retries: 0 };
    case "iterating":
      return { ...activity, callId, retries: 0 };
    case "failed":
      return { ...activity, callId };
    case "handling":
      return { ...activity, serial: step.nextSerial(), callId, problem: { ...activity.problem, retries: 0 } };
  }
}
