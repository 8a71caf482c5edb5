import type { JsonObject } from "../../core/json/value.js";
import type { Edge, WorkflowNode } from "../definition/definition.js";
import { beginAttempt, iterates } from "./actions.js";
import type { Checked } from "./errors.js";
import { fixedOnEntry } from "./fixed-on-entry.js";
import { resolveInputs } from "./inputs.js";
import { raise } from "./recovery.js";
import { type Branch, type Entry, QUEUED } from "./state.js";
import type { Step } from "./step.js";
import { taskTexts } from "./tasks.js";

/** How a branch comes to a node. Recovery takes no edge. */
export interface Way extends Pick<Entry, "recoveredFrom" | "joinedBy"> {
  readonly edge?: Edge;
}

/** Puts a branch at a node and begins its visit. */
export function enter(step: Step, branchId: string, node: WorkflowNode, way: Way): void {
  const hasInputs = (node.type === "action" && !iterates(step, node)) || node.type === "human-task";
  const inputs = hasInputs ? resolveInputs(node, step.readable) : undefined;
  const texts = node.type === "human-task" ? taskTexts(node, step.readable) : undefined;
  const fixed = step.mode.isDurable ? fixedOnEntry(step.definition, node, step.readable) : undefined;
  const error = inputs?.error ?? texts?.error ?? fixed?.error;
  const opened = openEntry(step, branchId, node, way, inputs);
  const entry = texts && !texts.error ? { ...opened, ...texts.value } : opened;
  const begun = { index: step.append(entry), entry, attempts: 0 };
  const visit = fixed && !fixed.error ? { ...begun, ...fixed.value } : begun;
  const branch: Branch = { id: branchId, nodeId: node.id, visit, activity: QUEUED };
  step.place(branch);
  step.emitAt(branch, "NODE_ENTERED");
  switch (node.type) {
    case "action":
      beginAttempt(step, branch, 0, inputs);
      break;
    case "human-task":
    case "receive-event":
    case "wait":
      if (error) raise(step, branch, { stage: "taskInputs", retries: 0, error, result: null });
      else step.emitAt(step.park(branch), "NODE_PARKED");
      break;
    case "start":
      // Only a definition that was changed after its validation has an edge into its start.
      step.queueLast(step.close(branch), { kind: "route" });
      break;
    case "end":
      step.close(branch);
      step.head.branches = [];
      step.head.currentNodeId = node.id;
      step.end("completed");
      break;
  }
}

function openEntry(
  step: Step,
  branchId: string,
  node: WorkflowNode,
  { edge, recoveredFrom, joinedBy }: Way,
  inputs: Checked<JsonObject> | undefined,
): Entry {
  return {
    nodeId: node.id,
    nodeName: node.name ?? undefined,
    branchId,
    edgeId: edge?.id,
    edgeCondition: edge?.conditionText ?? undefined,
    recoveredFrom,
    joinedBy,
    enteredOn: step.turn.nowMs,
    input: inputs && !inputs.error && inputs.value.size > 0 ? inputs.value : undefined,
    // Closing copies the entry, and a copy that has to gain fields is several times slower.
    completedOn: undefined,
    output: undefined,
    retryAt: undefined,
  };
}
