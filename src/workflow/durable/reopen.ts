/** An operator's second chance for a failed run. The failure left every branch, and the queue, ready to go on. */
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { interrupt } from "../machine/interruptions.js";
import { Jump } from "../machine/jumps.js";
import { targetFault } from "../machine/recovery.js";
import { type Activity, type Branch, type Failure, ROOT_BRANCH } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { resumeChildren } from "./children.js";
import type { State } from "./contract.js";
import { liveAttempts } from "./views.js";
import { changeWatch, deadlineFrom } from "./watch.js";

export function retryFailed(step: Step<State>): void {
  const { id, branches, queue } = step.head;
  const { branchId } = failureOf(step);
  const isStranded = (branch: Branch): boolean => !branch.visit && !queue.some((item) => item.branchId === branch.id);
  const failed = branches.find((branch) => branch.id === branchId);
  if (branchId === undefined || (failed && isStranded(failed))) {
    throw new Refusal("wrong-state", "NOTHING_TO_RETRY", `Run ${id} has no failed step to try again; redirect it`);
  }
  if (failed?.visit) {
    const restarted = step.update({ ...failed, visit: { ...failed.visit, attempts: 0 } });
    step.amend(restarted, { attempt: undefined });
  }
  reopen(step, failed?.nodeId);
}

export function redirectFailed(step: Step<State>, targetId: string): void {
  const { head } = step;
  const { branchId = head.branches.length === 0 ? ROOT_BRANCH : undefined, error } = failureOf(step);
  const fault = targetFault(step.definition, targetId);
  if (fault) throw new Refusal("invalid", "INVALID_TARGET", fault);
  if (branchId === undefined) {
    throw new Refusal("wrong-state", "FAILED_BRANCH_UNKNOWN", `Run ${head.id} does not say which branch failed`);
  }
  const jump = new Jump(step, branchId, targetId);
  const forkFault = jump.deadlock() ?? jump.overtaking();
  if (forkFault) throw new Refusal("invalid", "INVALID_TARGET", forkFault);
  refuseUnsettled(head);
  const failed = step.branch(branchId);
  if (failed) interrupt(step, failed, targetId, error);
  const others = head.queue.filter((item) => item.branchId !== branchId);
  head.queue = [step.item(branchId, jump.take()), ...others];
  reopen(step, failed?.nodeId, targetId);
}

function failureOf({ head }: Step): Partial<Failure> {
  if (head.status === "failed") return head.failure ?? {};
  throw new Refusal(
    "wrong-state",
    "RUN_NOT_FAILED",
    `Run ${head.id} is ${head.status}; only a failed run can be reopened`,
  );
}

function refuseUnsettled(state: State): void {
  const child = state.children.find(({ want }) => want);
  if (!child) return;
  const live = liveAttempts(state).join(", ");
  const message = `The child of node ${child.nodeId} may still pay${live && ` (${live})`}; redirect once it is settled`;
  throw new Refusal("wrong-state", "CHILD_NOT_SETTLED", message);
}

function reopen(step: Step<State>, nodeId: string | undefined, targetNodeId?: string): void {
  const { head } = step;
  step.openCall();
  head.failure = undefined;
  head.updatedOn = step.turn.nowMs;
  head.queue = head.queue.map((item) => ({ ...item, callId: step.callId, error: undefined }));
  for (const branch of head.branches) restart(step, branch);
  resumeChildren(step);
  step.emit({ type: "WORKFLOW_REOPENED", nodeId, details: jsonObject({ targetNodeId }) });
}

/** Nobody could answer while the run was failed, so timeouts start again along with the counts. */
function restart(step: Step, branch: Branch): void {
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
    case "handling":
      return { ...activity, serial: step.nextSerial(), callId, problem: { ...activity.problem, retries: 0 } };
  }
}
