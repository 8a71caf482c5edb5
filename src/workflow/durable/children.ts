/**
 * Actions that run as a child. A child may move money, so a branch leaves one behind only when it is settled, and a
 * node keeps its child until a visit completes: trying again resumes the same payments rather than making new ones.
 */

import type { NodeResult } from "../../core/action.js";
import { EMPTY_OBJECT, jsonObject } from "../../core/json/value.js";
import { type ChildAnswer, type ChildReport, childRunId, hasEnded } from "../../core/run.js";
import { BUILT_IN_ACTIONS, builtInOf } from "../definition/built-ins.js";
import { PAYOUT_ACTION_TYPE, type WorkflowNode } from "../definition/definition.js";
import { applyExecuteAnswer } from "../machine/actions.js";
import { type Activity, type Attempt, type Branch, type Ending, isTerminal, visitIdOf } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { Child, Ignored, State } from "./contract.js";
import { secretRefsOf } from "./secret-refs.js";
import { timeOut } from "./timeouts.js";
import { objectionTo, verdictsOn } from "./verdicts.js";

type Follower = Branch & { readonly activity: Activity & { readonly kind: "following" } };

export function runsChild(node: WorkflowNode): boolean {
  return builtInOf(node) !== undefined;
}

/** A payout is there before its action, whose inputs name it. Any other child is named after its parent. */
export function childIdOf(parentId: string, child: Pick<Child, "key" | "actionType" | "bindings">): string {
  const payoutId = child.actionType === PAYOUT_ACTION_TYPE ? child.bindings.get("payoutId") : undefined;
  return typeof payoutId === "string" ? payoutId : childRunId(parentId, child.key);
}

export function completedVisitsTo({ completedVisits }: State, nodeId: string): number {
  return completedVisits?.find(([id]) => id === nodeId)?.[1] ?? 0;
}

/** Takes over the attempts that no executor is to see. */
export function adoptChildren(step: Step<State>): void {
  for (const branch of step.head.branches) {
    const { activity } = branch;
    if (isTerminal(step.head.status)) return;
    if (activity.kind === "executing" && BUILT_IN_ACTIONS.has(activity.actionType)) adopt(step, branch, activity);
  }
}

export function cancelAbandonedChildren(step: Step<State>): void {
  for (const child of step.head.children) {
    if (child.want === "run" && !followerOf(step, child)) ask(step, child, "cancel");
  }
}

/** After a reopening, takes up the children that the failure cancelled. One that is still stopping stops first. */
export function resumeChildren(step: Step<State>): void {
  for (const child of step.head.children) {
    const follower = followerOf(step, child);
    const isStopping = child.want === "cancel" && !(child.report && hasEnded(child.report.state));
    if (follower && !isStopping) ask(step, child, follower.activity.ending ? "cancel" : "run");
  }
}

/** Cancels the branch's child, and holds the error back until none of its attempts can land. */
export function endChild(step: Step<State>, branch: Branch, ending: Ending): void {
  const child = step.head.children.find(({ visitId }) => visitId === visitIdOf(branch));
  if (!child || branch.activity.kind !== "following") return;
  step.setActivity(branch, { ...branch.activity, ending });
  ask(step, child, "cancel");
}

export function applyChildAnswer(step: Step<State>, child: Child, answer: ChildAnswer): Ignored | undefined {
  if (answer.kind === "report") return applyReport(step, child, answer.report);
  const follower = followerOf(step, child);
  if (!follower || child.want !== "run") return "superseded";
  if (answer.kind === "replace") {
    ask(step, { ...child, key: newKey(step), report: undefined }, "run");
  } else if (answer.kind === "needsHost") {
    ask(step, child, "run", answer.ref);
  } else if (child.report && !isSettled(child.report)) {
    endChild(step, follower, { kind: "refusal", message: textOf(answer) });
  } else {
    keep(step, { ...child, want: undefined });
    refuse(step, follower, follower.activity, textOf(answer));
  }
  return undefined;
}

/** Whether a parent that is given this report stops waiting for its child. */
export function endsWait(want: Child["want"], report: ChildReport): boolean {
  return isSettled(report) && !(want === "run" && report.state === "RECOVERY_REQUIRED");
}

function adopt(step: Step<State>, branch: Branch, attempt: Attempt): void {
  const { nodeId } = branch;
  const { callId, retries, actionType, inputs } = attempt;
  const earlier = step.head.children.find((child) => child.nodeId === nodeId);
  if (earlier?.want) {
    refuse(step, branch, attempt, `The child of visit ${earlier.visitId} to this node is not settled yet`);
    return;
  }
  const objection = objectionTo(inputs, verdictsOn(step.head, nodeId, completedVisitsTo(step.head, nodeId)));
  if (objection) {
    refuse(step, branch, attempt, objection);
    return;
  }
  const secretRefs = secretRefsOf(step.node(nodeId), step.readable);
  if (typeof secretRefs === "string") {
    refuse(step, branch, attempt, secretRefs);
    return;
  }
  const key = earlier?.key ?? newKey(step);
  const visitId = visitIdOf(branch) ?? "";
  ask(step, { key, nodeId, visitId, actionType, bindings: inputs, secretRefs, report: earlier?.report }, "run");
  step.setActivity(branch, { kind: "following", serial: step.nextSerial(), callId, retries, actionType, inputs });
  step.emitAt(branch, "NODE_PARKED");
}

function applyReport(step: Step<State>, child: Child, { output, ...report }: ChildReport): Ignored | undefined {
  const follower = followerOf(step, child);
  const reported = { ...child, report, needsRef: undefined };
  const ending = follower?.activity.ending;
  if (follower && child.want === "run" && !child.report) {
    step.emitAt(follower, "CHILD_STARTED", jsonObject({ childRunId: childIdOf(step.head.id, child) }));
  }
  if (follower && report.state === "COMPLETED") {
    completeChild(step, follower, reported, { status: "COMPLETED", output: output ?? EMPTY_OBJECT });
  } else if (follower && !ending && child.want === "cancel" && hasEnded(report.state)) {
    ask(step, reported, "run");
  } else if (endsWait(child.want, report)) {
    keep(step, { ...reported, want: undefined });
    if (follower) failChild(step, follower, report);
  } else if (child.needsRef === undefined && isSameProgress(child.report, report)) {
    return "unchanged";
  } else {
    keep(step, reported);
  }
  return undefined;
}

/** A completion is a call of its own, so a loop of children has no budget to outgrow. */
function completeChild(step: Step<State>, follower: Follower, child: Child, result: NodeResult): void {
  step.openCall();
  applyExecuteAnswer(step, follower, { ...follower.activity, callId: step.callId }, { kind: "result", result });
  const wasRejected = step.branch(follower.id)?.visit !== undefined;
  if (wasRejected) keep(step, { ...child, want: undefined });
  else leaveBehind(step.head, child);
}

/** The node's next visit gets a child of its own. */
function leaveBehind(head: Step<State>["head"], { nodeId }: Child): void {
  head.children = head.children.filter((child) => child.nodeId !== nodeId);
  head.completedVisits = [...new Map(head.completedVisits).set(nodeId, completedVisitsTo(head, nodeId) + 1)];
}

/** A failure continues the call that began the attempt, so a handler that always retries meets the usual limits. */
function failChild(step: Step<State>, follower: Follower, { state, error, mayHavePaid }: ChildReport): void {
  const { activity } = follower;
  if (activity.ending?.kind === "timeout") {
    timeOut(step, follower, mayHavePaid ? "; a transaction of the child is on the chain" : "");
  } else if (activity.ending?.kind === "refusal") {
    refuse(step, follower, activity, activity.ending.message);
  } else {
    const result = {
      status: "FAILED",
      output: jsonObject({ state, code: error?.code, category: error?.category, message: error?.message, mayHavePaid }),
    } as const;
    applyExecuteAnswer(step, follower, activity, { kind: "result", result });
  }
}

function textOf({ code, message }: ChildAnswer & { readonly kind: "refused" }): string {
  return code === undefined ? message : `${code}: ${message}`;
}

function refuse(step: Step, branch: Branch, attempt: Attempt, message: string): void {
  applyExecuteAnswer(step, branch, attempt, { kind: "threw", thrown: { type: "ChildRefused", message } });
}

/** Nobody follows a child once the run has ended. */
function followerOf({ head }: Step<State>, { visitId }: Child): Follower | undefined {
  if (isTerminal(head.status)) return undefined;
  return head.branches.find(
    (branch): branch is Follower => branch.activity.kind === "following" && visitIdOf(branch) === visitId,
  );
}

function isSettled({ state, liveAttempts }: ChildReport): boolean {
  return state === "COMPLETED" || (hasEnded(state) && liveAttempts.length === 0);
}

function isSameProgress(before: ChildReport | undefined, after: ChildReport): boolean {
  const isSameState = before?.state === after.state && before.mayHavePaid === after.mayHavePaid;
  return isSameState && before.liveAttempts.join() === after.liveAttempts.join();
}

function newKey(step: Step): string {
  return String(step.nextSerial());
}

/** Opens a new effect for the child, in place of any that it had. */
function ask(step: Step<State>, child: Omit<Child, "serial">, want: Child["want"], needsRef?: string): void {
  keep(step, { ...child, want, needsRef, serial: step.nextSerial() });
}

function keep({ head }: Step<State>, child: Child): void {
  head.children = [...head.children.filter(({ nodeId }) => nodeId !== child.nodeId), child];
}
