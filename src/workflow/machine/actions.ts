/** An action's attempts: asking an executor, and taking its answer. */
import type { ExecuteAnswer, WorkflowError } from "../../core/action.js";
import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import type { ActionNode, WorkflowNode } from "../definition/definition.js";
import { applyResult } from "./completion.js";
import { type Checked, causedBy } from "./errors.js";
import { resolveInputs } from "./inputs.js";
import { giveUp, raise } from "./recovery.js";
import { type Attempt, type Branch, isCompensation, isItem } from "./state.js";
import type { Step } from "./step.js";

/** Unless an input fails, the branch then awaits `applyExecuteAnswer`. Pass `resolved` if the inputs are at hand. */
export function beginAttempt(step: Step, branch: Branch, retries: number, resolved?: Checked<JsonObject>): void {
  const { id, nodeId, visit: before } = branch;
  const node = step.nodeAt(branch);
  if (node.type !== "action") throw new Refusal("wrong-state", "NOT_AN_ACTION", `Node ${nodeId} is not an action`);
  if (iterates(step, node) && !isItem(branch)) {
    step.setActivity(branch, { kind: "iterating", callId: step.callId, retries });
    return;
  }
  const inputs = resolved ?? inputsOf(step, branch, node);
  // Nothing that was watched about the previous attempt applies to this one.
  const visit = before && { index: before.index, entry: before.entry, attempts: before.attempts + 1 };
  if (inputs.error) {
    raise(step, step.update({ ...branch, visit }), { stage: "attempt", retries, error: inputs.error, result: null });
  } else {
    const attempt: Attempt = { callId: step.callId, retries, actionType: node.actionType ?? "", inputs: inputs.value };
    step.update({ id, nodeId, visit, activity: { kind: "executing", serial: step.nextSerial(), ...attempt } });
  }
}

/** A stateless call passes over `forEach`, as it does over every durable setting. */
export function iterates({ mode }: Step, { settings }: WorkflowNode): boolean {
  return mode.isDurable && settings.forEach !== null;
}

/** Those of a compensation were fixed when the visit that it undoes completed. */
function inputsOf(step: Step, branch: Branch, node: ActionNode): Checked<JsonObject> {
  if (isCompensation(branch)) return { value: branch.visit?.entry.input ?? EMPTY_OBJECT };
  return resolveInputs(node, step.readableAt(branch));
}

/** The answer continues the call that asked for it. */
export function applyExecuteAnswer(step: Step, branch: Branch, attempt: Attempt, answer: ExecuteAnswer): void {
  const origin = { stage: "attempt", retries: attempt.retries } as const;
  step.resumeCall(attempt.callId);
  if (answer.kind === "result") {
    applyResult(step, branch, answer.result, origin);
    return;
  }
  const problem = { ...origin, error: executorError(branch.nodeId, attempt, answer), result: null };
  if (answer.kind === "fatal") giveUp(step, branch, problem, "Fatal fault: ");
  else raise(step, branch, problem);
}

/** Runs an action whose delayed retry is parked, as a call of its own. */
export function runDelayedRetry(step: Step, branch: Branch): void {
  step.openCall();
  step.queueFirst(step.amend(branch, { retryAt: undefined }), { kind: "rerun" });
}

function executorError(
  nodeId: string,
  { actionType }: Attempt,
  answer: Exclude<ExecuteAnswer, { kind: "result" }>,
): WorkflowError {
  if (answer.kind !== "noExecutor") return causedBy(answer.thrown, { phase: "EXECUTION", nodeId });
  const cause = answer.thrown ?? { type: "NoExecutor", message: `No executor found for action type: ${actionType}` };
  return causedBy(cause, { phase: "EXECUTOR_LOOKUP", nodeId });
}
