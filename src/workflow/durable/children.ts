/**
 * Actions that run as a child. A child may move money, so a branch leaves one behind only when it is settled, and a
 * node keeps its child until a visit completes: trying again resumes the same payments rather than making new ones.
 */

import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject, jsonObject } from "../../core/json/value.js";
import { type ChildAnswer, type ChildReport, childRunId, hasEnded } from "../../core/run.js";
import { BUILT_IN_ACTIONS, builtInOf } from "../definition/built-ins.js";
import { PAYOUT_ACTION_TYPE, WORKFLOW_ACTION_TYPE, type WorkflowNode } from "../definition/definition.js";
import { applyExecuteAnswer } from "../machine/actions.js";
import {
  type Activity,
  type Attempt,
  type Branch,
  type Ending,
  isCompensation,
  isMoving,
  visitIdOf,
} from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { Child, Ignored, State, Stop } from "./contract.js";
import { completedVisitsTo, hasEverPaid, recordChild, recordPayment } from "./deeds.js";
import { secretRefsOf } from "./secret-refs.js";
import { timeOut } from "./timeouts.js";
import { objectionTo, verdictsOn } from "./verdicts.js";
import { liveAttempts } from "./views.js";

type Follower = Branch & { readonly activity: Activity & { readonly kind: "following" } };

export function runsChild(node: WorkflowNode): boolean {
  return builtInOf(node) !== undefined;
}

/** A payout is there before its action, whose inputs name it. Any other child is named after its parent. */
export function childIdOf(parentId: string, child: Pick<Child, "key" | "actionType" | "bindings">): string {
  const payoutId = child.actionType === PAYOUT_ACTION_TYPE ? child.bindings.get("payoutId") : undefined;
  return typeof payoutId === "string" ? payoutId : childRunId(parentId, child.key);
}

/** Takes over the attempts that no executor is to see. */
export function adoptChildren(step: Step<State>, messagePosition: number): void {
  for (const branch of step.head.branches) {
    const { activity } = branch;
    if (!isMoving(step.head)) return;
    if (activity.kind !== "executing" || !BUILT_IN_ACTIONS.has(activity.actionType)) continue;
    adopt(step, branch, activity, messagePosition);
  }
}

export function stopAbandonedChildren(step: Step<State>): void {
  const { head } = step;
  if (head.children.length === 0) return;
  const followed = new Set(isMoving(head) ? head.branches.filter(isFollower).map(visitIdOf) : []);
  for (const child of head.children) {
    if (followed.has(child.visitId) || (child.stop === "undo" && !head.saga?.end)) continue;
    if (child.actionType === WORKFLOW_ACTION_TYPE) stopSubWorkflow(step, child);
    else if (child.want === "run") askToStop(step, child, undefined);
  }
}

/** One that is stopping or has halted is asked again if the run has changed its mind about how. */
function stopSubWorkflow(step: Step<State>, child: Child): void {
  const { head } = step;
  const stop = stopFor(head);
  const isLeftHalted =
    isHalted(child) && child.report?.undoing?.hasVisitsLeft && (isMoving(head) || head.status === "completed");
  if (child.want ? child.want === "run" || child.stop !== stop : isLeftHalted) askToStop(step, child, stop);
}

function isHalted({ stop }: Child): boolean {
  return stop === "halt" || stop === "force";
}

export function askToStop(step: Step<State>, child: Omit<Child, "serial">, stop: Stop | undefined): void {
  keep(step, { ...child, want: "cancel", stop, needsRef: undefined, serial: step.nextSerial() });
}

/** Forgets the settled child of an item that has failed for good. */
export function leaveChildOf(step: Step<State>, branch: Branch): void {
  const child = step.head.children.find((candidate) => isInPlaceOf(candidate, placeOf(branch)));
  if (child && !child.want) leaveBehind(step, child, false);
}

/** After a reopening, takes up the children that the failure cancelled. One that is still stopping stops first, unless it was only to halt. */
export function resumeChildren(step: Step<State>): void {
  for (const child of step.head.children) {
    const follower = followerOf(step, child);
    const isStopping = child.want === "cancel" && !isHalted(child) && !(child.report && hasEnded(child.report.state));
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
    // The new child pays afresh, so it must not share a lineage with one whose payment was compensated.
    const generation = child.report && hasEverPaid(child.report) ? (child.generation ?? 0) + 1 : child.generation;
    ask(step, { ...child, key: newKey(step), generation, report: undefined }, "run");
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

/** `action` is what the caller may do once no child can pay any more. */
export function refuseUnsettled(state: State, action: string): void {
  const child = state.children.find(({ want }) => want);
  if (!child) return;
  const live = liveAttempts(state).join(", ");
  const message = `The child of node ${child.nodeId} may still pay${live && ` (${live})`}; ${action} once it is settled`;
  throw new Refusal("wrong-state", "CHILD_NOT_SETTLED", message);
}

/** Whether a parent that is given this report stops waiting for its child. */
export function endsWait(want: Child["want"], report: ChildReport): boolean {
  return isSettled(report) && !(want === "run" && report.state === "RECOVERY_REQUIRED");
}

function adopt(step: Step<State>, branch: Branch, attempt: Attempt, messagePosition: number): void {
  const { nodeId } = branch;
  const { callId, retries, actionType, inputs } = attempt;
  const earlier = step.head.children.find((child) => isInPlaceOf(child, placeOf(branch)));
  if (earlier?.want) {
    refuse(step, branch, attempt, `The child of visit ${earlier.visitId} to this node is not settled yet`);
    return;
  }
  const undone = isCompensation(branch) ? step.head.saga?.current : undefined;
  const objection = !undone && objectionTo(inputs, verdictsOn(step.head, nodeId, completedVisitsTo(step.head, nodeId)));
  if (objection) {
    refuse(step, branch, attempt, objection);
    return;
  }
  const secretRefs = undone ? undone.secretRefs : secretRefsOf(step.node(nodeId), step.readableAt(branch));
  if (typeof secretRefs === "string") {
    refuse(step, branch, attempt, secretRefs);
    return;
  }
  const key = earlier?.key ?? newKey(step);
  const visitId = visitIdOf(branch) ?? "";
  const messagesAfter = actionType === WORKFLOW_ACTION_TYPE ? messagePosition : undefined;
  const { generation, report } = earlier ?? {};
  const lineage = { ...placeOf(branch), undoesTurn: undone?.turn, generation };
  ask(step, { key, visitId, actionType, bindings: inputs, secretRefs, messagesAfter, report, ...lineage }, "run");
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
  // A run that is stopping still takes a completion, because that visit is to be compensated too.
  const awaiting = step.head.unwinding?.phase === "stopping" ? branchFollowing(step.head, child) : follower;
  if (awaiting && report.state === "COMPLETED") {
    recordChild(step, child, report);
    completeChild(step, awaiting, reported, output ?? EMPTY_OBJECT);
  } else if (follower && !ending && child.want === "cancel" && hasEnded(report.state)) {
    ask(step, reported, "run");
  } else if (endsWait(child.want, report)) {
    recordChild(step, child, report);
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
function completeChild(step: Step<State>, follower: Follower, child: Child, given: JsonObject): void {
  const node = step.nodeAt(follower);
  const output = child.actionType === WORKFLOW_ACTION_TYPE ? declaredIn(node, given) : given;
  const result = { status: "COMPLETED", output } as const;
  // If the result is rejected, the error's route must find the child settled and see what it has paid.
  keep(step, { ...child, want: undefined });
  step.openCall();
  applyExecuteAnswer(step, follower, { ...follower.activity, callId: step.callId }, { kind: "result", result });
  const wasRejected = step.branch(follower.id)?.visit !== undefined;
  if (!wasRejected)
    leaveBehind(step, child, node.type === "action" && (node.isCompensation || node.compensation !== null));
}

/** A sub-workflow gives its whole context, of which its action takes only what it declares. */
function declaredIn(node: WorkflowNode, context: JsonObject): JsonObject {
  const names = node.type === "action" ? node.outputs.map(({ name }) => name) : [];
  return new Map(names.filter((name) => context.has(name)).map((name) => [name, context.get(name) ?? null]));
}

/** The node's next visit gets a child of its own. */
function leaveBehind(step: Step<State>, child: Child, isCompensated: boolean): void {
  step.head.children = step.head.children.filter((other) => !isInPlaceOf(other, child));
  recordPayment(step, child, isCompensated);
}

/** A failure continues the call that began the attempt, so a handler that always retries meets the usual limits. */
function failChild(step: Step<State>, follower: Follower, { state, error, mayHavePaid, partial }: ChildReport): void {
  const { activity } = follower;
  if (activity.ending?.kind === "timeout") {
    const remark = mayHavePaid ? "a transaction of the child is on the chain" : partial?.summary;
    timeOut(step, follower, remark && `; ${remark}`, partial?.output);
  } else if (activity.ending?.kind === "refusal") {
    refuse(step, follower, activity, activity.ending.message);
  } else {
    const failure = jsonObject({
      state,
      code: error?.code,
      category: error?.category,
      message: error?.message,
      mayHavePaid,
    });
    const result = { status: "FAILED", output: new Map([...failure, ...(partial?.output ?? [])]) } as const;
    applyExecuteAnswer(step, follower, activity, { kind: "result", result });
  }
}

function textOf({ code, message }: ChildAnswer & { readonly kind: "refused" }): string {
  return code === undefined ? message : `${code}: ${message}`;
}

function refuse(step: Step, branch: Branch, attempt: Attempt, message: string): void {
  applyExecuteAnswer(step, branch, attempt, { kind: "threw", thrown: { type: "ChildRefused", message } });
}

/** Nobody follows a child once the run has ended or begun to stop. */
function followerOf({ head }: Step<State>, child: Child): Follower | undefined {
  return isMoving(head) ? branchFollowing(head, child) : undefined;
}

function branchFollowing({ branches }: State, { visitId }: Child): Follower | undefined {
  return branches.find((branch): branch is Follower => isFollower(branch) && visitIdOf(branch) === visitId);
}

function isFollower({ activity }: Branch): boolean {
  return activity.kind === "following";
}

/** A run that is stopping decides for its whole family whether anything is undone, and in which order. */
function stopFor({ unwinding, saga }: State): Stop | undefined {
  if (saga?.end === "skipped") return "skip";
  if (unwinding?.phase !== "stopping") return undefined;
  return unwinding.isForced ? "force" : "halt";
}

type Place = Pick<Child, "nodeId" | "item">;

function placeOf({ nodeId, visit }: Branch): Place {
  return { nodeId, item: visit?.entry.item };
}

function isInPlaceOf(one: Place, other: Place): boolean {
  return one.nodeId === other.nodeId && one.item === other.item;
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
  keep(step, { ...child, want, stop: undefined, needsRef, serial: step.nextSerial() });
}

function keep({ head }: Step<State>, child: Child): void {
  head.children = [...head.children.filter((other) => !isInPlaceOf(other, child)), child];
}
