/** Carries an open visit over to its new node. It keeps its id, its deadline, its claim and its answers. */
import type { WorkflowNode } from "../definition/definition.js";
import type { State } from "../durable/contract.js";
import { changeWatch, deadlineFrom } from "../durable/watch.js";
import { describeError } from "../machine/errors.js";
import { fixedOnEntry } from "../machine/fixed-on-entry.js";
import type { Branch, Visit } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { taskTexts } from "../machine/tasks.js";
import { dueMs } from "../machine/time.js";
import { showsTheSame } from "./approvals.js";
import type { Move, Obstacle } from "./move.js";

/** `before` is the branch as it stood in the old definition. */
export function carryVisit(step: Step<State>, move: Move, before: Branch): Obstacle | undefined {
  const renamed = step.branch(before.id);
  if (!renamed?.visit) return undefined;
  const [old, node] = [move.old(before.nodeId), step.node(renamed.nodeId)];
  const branch = keepTimers(step, step.amend(renamed, { nodeId: node.id, nodeName: node.name ?? undefined }), node);
  const { activity, visit } = branch;
  if (activity.kind === "executing" && node.type === "action" && node.actionType !== activity.actionType) {
    // No host may ever offer the old type, as when it was misspelt.
    step.callId = activity.callId;
    step.queueFirst(branch, { kind: "retry", retries: 0 });
  }
  if (activity.kind !== "parked" || !visit) return undefined;
  // Parking it anew replaces its effects, which name its node and its messages.
  const parked = step.park({ ...branch, visit: { ...visit, untilMs: endOf(old, visit) } });
  const isOutdated = node.type === "wait" ? parked.visit?.untilMs === undefined : !showsTheSame(move, before);
  return isOutdated ? enterAnew(step, parked, node) : undefined;
}

/** When a wait ends, or a receiver runs out of time, by the node at which it began. */
function endOf(old: WorkflowNode, { untilMs, entry }: Visit): number | undefined {
  const durationNs = old.type === "wait" ? old.durationNs : old.type === "receive-event" ? old.timeoutNs : null;
  return untilMs ?? (durationNs === null ? undefined : dueMs(entry.enteredOn, durationNs));
}

/** A timer that the new node lacks is dropped. One that it adds to a task runs from now. */
function keepTimers(step: Step, branch: Branch, node: WorkflowNode): Branch {
  const watch = branch.visit?.watch;
  if (!watch) return branch;
  const { timeoutNs, remindEveryNs } = node.settings;
  const { nowMs } = step.turn;
  const firstDeadlineMs = node.type === "human-task" ? deadlineFrom(nowMs, node) : undefined;
  return changeWatch(step, branch, {
    deadlineMs: timeoutNs === null ? undefined : (watch.deadlineMs ?? firstDeadlineMs),
    reminderMs: remindEveryNs === null ? undefined : (watch.reminderMs ?? dueMs(nowMs, remindEveryNs)),
    matchFault: undefined,
  });
}

/** Works out what the new node fixes on entry. A task that shows another payment gets its texts anew, so that they agree. */
function enterAnew(step: Step, branch: Branch, node: WorkflowNode): Obstacle | undefined {
  const fixed = fixedOnEntry(step.definition, node, step.readable);
  const texts = node.type === "human-task" ? taskTexts(node, step.readable) : undefined;
  const error = fixed?.error ?? texts?.error;
  if (error) return { code: "EXPRESSION_FAILS", message: describeError(error), nodeId: node.id };
  const visit = branch.visit && { ...branch.visit, shown: undefined, ...(fixed && !fixed.error && fixed.value) };
  step.amend(step.update({ ...branch, visit }), texts && !texts.error ? texts.value : {});
  return undefined;
}
