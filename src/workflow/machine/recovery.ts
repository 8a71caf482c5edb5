/** From an error to the handler's answer, and from that answer to what the branch does next. */
import type { HandlerAnswer, Resolution, WorkflowError } from "../../core/action.js";
import type { Thrown } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import type { HandleErrorRequest } from "../../core/ports/hosts.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { type RetryPolicy, retryDelayMs, type ValidRetryPolicy } from "../definition/retry-policy.js";
import { EXPRESSION_LIMITS } from "../expression/limits.js";
import { causedBy, describeError, excerpt } from "./errors.js";
import { interrupt } from "./interruptions.js";
import { Jump } from "./jumps.js";
import {
  type Branch,
  type Detour,
  type Handling,
  type Head,
  isCompensation,
  isItem,
  isMoving,
  type Problem,
  type Recovery,
  type Work,
} from "./state.js";
import { nodeAt, type Step } from "./step.js";
import { formatTimestamp, LAST_WRITABLE_MS } from "./time.js";

/** Retries that one run of an action makes without parking. */
const IMMEDIATE_RETRY_LIMIT = 10;

/** Opens the reason of a run that failed because the expressions of one step took too much work. */
export const OVER_WORK_LIMIT = `Exceeded work limit (${EXPRESSION_LIMITS.sharedSteps}): `;

export type HandlerQuestion = Omit<HandleErrorRequest, "handler" | "instance">;

/** Hands an error to the handler. Unless that is built in, the branch then awaits `applyHandlerAnswer`. */
export function raise(step: Step, branch: Branch, problem: Problem): void {
  const policy = policyFor(step.nodeAt(branch), problem);
  const handler = handlerFor(step, branch, problem);
  if (step.budget.isSpent) {
    // Whatever a handler chose, this step could evaluate nothing more.
    giveUp(step, branch, problem, OVER_WORK_LIMIT);
  } else if (!isMoving(step.head)) {
    // The run only waited for this attempt, and makes no other.
    giveUp(step, branch, problem);
  } else if (policy?.kind === "malformed") {
    giveUp(step, branch, problem, `Invalid retry policy for node ${branch.nodeId}: ${policy.reason}; after `);
  } else if (handler === "retry" && policy) {
    retry(step, branch, problem);
  } else if (handler === "retry" || handler === "fail") {
    concede(step, branch, problem);
  } else {
    step.setActivity(branch, { kind: "handling", serial: step.nextSerial(), callId: step.callId, problem });
  }
}

export function handlerQuestion(definition: Definition, branch: Branch, problem: Problem): HandlerQuestion {
  const node = nodeAt(definition, branch);
  const policy = policyFor(node, problem);
  const question = { node: node.source, result: problem.result, error: problem.error };
  if (policy?.kind !== "valid") return { ...question, attempt: problem.retries + 1 };
  return { ...question, attempt: recordedAttempt(branch), policy: policy.source };
}

/** An outside completion that went wrong has moved nothing, so its handler sees a run that is still waiting. */
export function headForHandler<State extends Head>(head: State, { stage }: Problem): State {
  return stage === "completion" ? { ...head, status: "waiting" } : head;
}

/** The answer continues the call in which the error arose. */
export function applyHandlerAnswer(step: Step, branch: Branch, handling: Handling, answer: HandlerAnswer): void {
  const { problem } = handling;
  const resolution = answer.kind === "resolution" ? answer.resolution : null;
  const fault = resolutionFault(step.definition, resolution);
  step.resumeCall(handling.callId);
  if (answer.kind !== "resolution") blameHandler(step, branch, problem, answer.thrown);
  else if (fault) blameHandler(step, branch, problem, { type: "InvalidResolution", message: fault });
  else if (resolution?.targetNodeId) obeyTransition(step, branch, problem, resolution.targetNodeId);
  else if (resolution?.action === "RETRY") retry(step, branch, problem);
  else concede(step, branch, problem);
}

/** Why a branch cannot be sent to this node, if it cannot. */
export function targetFault(definition: Definition, targetId: string | null): string | undefined {
  if (!targetId?.trim()) return "A transition needs a target node";
  const target = definition.nodesById.get(targetId);
  if (!target) return `The transition's target ${targetId} is not a node of workflow ${definition.id}`;
  return target.type === "start" ? `A transition cannot go to the start node ${targetId}` : undefined;
}

export function transition(step: Step, branch: Branch, work: Recovery, error: WorkflowError, leftBy?: Detour): void {
  step.head.queue = step.head.queue.filter(({ branchId }) => branchId !== branch.id);
  step.queueFirst(interrupt(step, branch, work.targetId, error, leftBy), work, error);
}

/**
 * Without a `detour`, this is a handler's transition. That minds the forks only in a strict run. In any other, it enters its
 * target at once, even a join.
 */
export function routeAround(step: Step, branch: Branch, problem: Problem, targetId: string, detour?: Detour): void {
  const jump = (detour ?? step.head.strict) && new Jump(step, branch.id, targetId);
  const fault = jump?.deadlock();
  if (fault) {
    blameHandler(step, branch, problem, { type: "InvalidResolution", message: fault });
    return;
  }
  const { phase, message } = problem.error;
  step.emitAt(branch, "ERROR_ROUTED", jsonObject({ targetNodeId: targetId, phase, reason: excerpt(message) }));
  transition(step, branch, jump?.take() ?? { kind: "recover", targetId }, problem.error, detour);
}

/** Fails the workflow, leaving the branch ready to try again in case an operator reopens the run. */
export function giveUp(step: Step, branch: Branch, problem: Problem, reasonPrefix = ""): void {
  const work = workToRepeat(step.node(branch.nodeId), problem.stage);
  if (work) step.queueFirst(branch, work);
  else step.park(branch);
  step.fail({ reason: reasonPrefix + describeError(problem.error), error: problem.error, branchId: branch.id });
}

/** Retries are spent. Whoever runs an item or a node with `onError` decides what follows. */
function concede(step: Step, branch: Branch, problem: Problem, reasonPrefix = "", targetId?: string): void {
  if (!isItem(branch) && !hasErrorRoute(step, branch, problem)) {
    giveUp(step, branch, problem, reasonPrefix);
    return;
  }
  step.setActivity(branch, { kind: "failed", callId: step.callId, problem, reasonPrefix, targetId });
  if (!isItem(branch)) return;
  const { phase, message } = problem.error;
  const item = BigInt(branch.visit?.entry.item ?? 0);
  step.emitAt(branch, "ITEM_FAILED", jsonObject({ item, phase, reason: excerpt(message) }));
}

/** An item cannot leave its node. The node's own branch goes, once the other items under way have ended. */
function obeyTransition(step: Step, branch: Branch, problem: Problem, targetId: string): void {
  if (isItem(branch)) concede(step, branch, problem, "", targetId);
  else routeAround(step, branch, problem, targetId);
}

/** An error in routing comes after the node has done its work, which the target of `onError` would take for undone. */
function hasErrorRoute(step: Step, branch: Branch, { stage }: Problem): boolean {
  return step.mode.isDurable && stage !== "routing" && step.nodeAt(branch).settings.onError !== null;
}

/** No host is asked where the definition itself says what follows an error. */
function handlerFor(step: Step, branch: Branch, problem: Problem): string {
  const { handler } = step.mode;
  return handler !== "fail" && (isCompensation(branch) || hasErrorRoute(step, branch, problem)) ? "retry" : handler;
}

function policyFor(node: WorkflowNode, { stage }: Problem): RetryPolicy | null {
  return node.type === "action" && stage !== "routing" ? node.retry : null;
}

function recordedAttempt(branch: Branch): number {
  return branch.visit?.entry.attempt ?? 1;
}

function resolutionFault(definition: Definition, resolution: Resolution): string | undefined {
  if (!resolution) return "The resolution must not be null";
  const { action, targetNodeId } = resolution;
  if (!action) return "The resolution's action must not be null";
  if (action === "TRANSITION") return targetFault(definition, targetNodeId);
  return targetNodeId === null ? undefined : `${action} takes no target node, but has "${targetNodeId}"`;
}

function blameHandler(step: Step, branch: Branch, problem: Problem, thrown: Thrown): void {
  const { nodeId, edgeId, expression, field } = problem.error;
  const identity = { nodeId, edgeId, expression, field, suppressed: problem.error };
  giveUp(step, branch, { ...problem, error: causedBy(thrown, { phase: "ERROR_HANDLER", ...identity }) });
}

/** Nothing, for a node that can only wait for its next delivery. */
export function workToRepeat(node: WorkflowNode, stage: Problem["stage"]): Work | undefined {
  if (stage === "routing") return { kind: "route" };
  if (stage === "taskInputs") return { kind: "recover", targetId: node.id };
  return node.type === "action" ? { kind: "rerun" } : undefined;
}

function retry(step: Step, branch: Branch, problem: Problem): void {
  const node = step.nodeAt(branch);
  const policy = policyFor(node, problem);
  if (problem.stage === "routing") step.queueLast(branch, { kind: "route" }, problem.error);
  else if (problem.stage === "taskInputs")
    transition(step, branch, { kind: "recover", targetId: node.id }, problem.error);
  else if (node.type !== "action") step.park(branch);
  else if (policy?.kind === "valid") retryUnderPolicy(step, branch, problem, policy);
  else if (problem.retries < IMMEDIATE_RETRY_LIMIT) retryNow(step, branch, problem);
  else concede(step, branch, problem, `Exceeded retry limit (${IMMEDIATE_RETRY_LIMIT}): `);
}

function retryUnderPolicy(step: Step, branch: Branch, problem: Problem, policy: ValidRetryPolicy): void {
  const failedAttempt = recordedAttempt(branch);
  if (failedAttempt >= policy.maxAttempts) {
    concede(step, branch, problem, `Exceeded retry limit (${policy.maxAttempts - 1}): `);
    return;
  }
  const attempt = failedAttempt + 1;
  const delayMs = retryDelayMs(policy, failedAttempt, () => step.turn.random());
  if (delayMs === 0 && problem.retries < IMMEDIATE_RETRY_LIMIT) {
    retryNow(step, step.amend(branch, { attempt }), problem);
  } else {
    const retryAt = Math.min(step.turn.nowMs + delayMs, LAST_WRITABLE_MS);
    announceRetry(step, step.park(step.amend(branch, { attempt, retryAt })), problem);
  }
}

function retryNow(step: Step, branch: Branch, problem: Problem): void {
  const work: Work = problem.stage === "attempt" ? { kind: "retry", retries: problem.retries + 1 } : { kind: "rerun" };
  step.queueFirst(branch, work, problem.error);
  announceRetry(step, branch, problem);
}

function announceRetry(step: Step, branch: Branch, { error }: Problem): void {
  const details = jsonObject({
    attempt: BigInt((branch.visit?.attempts ?? 0) + 1),
    retryAt: formatTimestamp(branch.visit?.entry.retryAt ?? step.turn.nowMs),
    phase: error.phase,
    reason: excerpt(error.message),
  });
  step.emitAt(branch, "RETRY_SCHEDULED", details);
}
