/** What a run waits for, as a function of its state. Ids are built on serials, so none comes back once it has closed. */
import type { Definition, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { handlerQuestion } from "../machine/recovery.js";
import { type Branch, isTerminal, type Visit, visitIdOf } from "../machine/state.js";
import { nodeOf } from "../machine/step.js";
import { dueMs, toMs } from "../machine/time.js";
import type { Child, ChildEffect, MessageEffect, State, TimerEffect, WorkflowEffect } from "./contract.js";

/** One stretch of a visit, during which its branch does one thing. */
interface Stay {
  readonly node: WorkflowNode;
  readonly visit: Visit;
  readonly serial: number;
  readonly place: { readonly nodeId: string; readonly visitId: string };
}

export function openEffects(definition: Definition, state: State): WorkflowEffect[] {
  const effects: WorkflowEffect[] = [];
  for (const branch of state.branches) effects.push(...branchEffects(definition, state, branch));
  for (const child of state.children) if (child.want) effects.push(childEffect(definition, state, child, child.want));
  return effects;
}

export function childEffectId(child: Child): string {
  return child.needsRef === undefined ? askIdOf(child) : `${askIdOf(child)}-host`;
}

function askIdOf({ serial }: Child): string {
  return `child-${serial}`;
}

export function branchEffects(definition: Definition, state: State, branch: Branch): WorkflowEffect[] {
  const { nodeId, visit, activity } = branch;
  if (isTerminal(state.status) || activity.kind === "queued") return [];
  if (activity.kind === "handling") {
    const question = handlerQuestion(definition, branch, activity.problem);
    const id = `handle-${activity.serial}`;
    return [{ kind: "handleError", id, nodeId, visitId: visitIdOf(branch), handler: state.handler, ...question }];
  }
  if (!visit) return [];
  const node = nodeOf(definition, nodeId);
  const stay: Stay = { node, visit, serial: activity.serial, place: { nodeId, visitId: String(visit.index) } };
  switch (activity.kind) {
    case "executing":
      return [
        {
          kind: "execute",
          id: `execute-${activity.serial}`,
          nodeId,
          visitId: stay.place.visitId,
          actionType: activity.actionType,
          node: node.source,
          inputs: activity.inputs,
          attempt: visit.attempts,
          reportDelivery: node.settings.timeoutNs !== null,
        },
        ...timeout(stay),
      ];
    case "following":
      return activity.ending ? [] : timeout(stay);
    case "parked":
      return parkedEffects(stay, state);
  }
}

function parkedEffects(stay: Stay, state: State): WorkflowEffect[] {
  const { node, serial, place } = stay;
  const { entry, watch } = stay.visit;
  const completion = { kind: "completion", id: `completion-${serial}`, ...place } as const;
  switch (node.type) {
    case "action":
      if (entry.retryAt !== undefined) return timer(stay, "retry", dueMs(entry.retryAt));
      return [{ ...completion, actionType: node.actionType ?? undefined }, ...timeout(stay)];
    case "human-task": {
      const { approvals } = node.settings;
      const missingApprovals = approvals ? approvals.required - (watch?.approvers?.length ?? 0) : undefined;
      const task = {
        title: entry.title,
        enteredMs: toMs(entry.enteredOn),
        claimedBy: watch?.claimedBy,
        missingApprovals,
      };
      const id = `task-${serial}-${watch?.revision}`;
      return [{ kind: "task", id, ...place, ...task }, ...timeout(stay), ...timer(stay, "reminder", watch?.reminderMs)];
    }
    case "receive-event":
      return [messageEffect(stay, node, state)];
    case "wait":
      if (stay.visit.untilMs !== undefined) return timer(stay, "wait", stay.visit.untilMs);
      return node.durationNs === null ? [completion] : timer(stay, "wait", dueMs(entry.enteredOn, node.durationNs));
    case "start":
    case "end":
      return [];
  }
}

function timeout(stay: Stay): TimerEffect[] {
  return timer(stay, "timeout", stay.visit.watch?.deadlineMs);
}

function timer({ serial, place }: Stay, purpose: TimerEffect["purpose"], dueMs: number | undefined): TimerEffect[] {
  return dueMs === undefined ? [] : [{ kind: "timer", id: `${purpose}-${serial}-${dueMs}`, ...place, purpose, dueMs }];
}

function messageEffect(
  { visit: { entry, watch }, serial, place }: Stay,
  node: ReceiveEventNode,
  { bookmarks }: State,
): MessageEffect {
  const bookmark = bookmarks.find((mark) => mark.nodeId === node.id && mark.subscriptionKey === watch?.subscriptionKey);
  return {
    kind: "message",
    id: `message-${serial}-${watch?.revision}`,
    ...place,
    eventType: node.eventType ?? undefined,
    eventKey: node.correlationKey?.eventKey.text,
    subscriptionKey: watch?.subscriptionKey,
    afterPosition: Math.max(watch?.window?.afterPosition ?? 0, bookmark?.position ?? 0),
    notBeforeMs: watch?.window?.notBeforeMs,
    deadlineMs: node.timeoutNs === null ? undefined : dueMs(entry.enteredOn, node.timeoutNs),
  };
}

function childEffect(definition: Definition, { pins }: State, child: Child, want: ChildEffect["want"]): ChildEffect {
  const { key, nodeId, visitId, actionType, bindings, secretRefs, needsRef } = child;
  const flow = nodeOf(definition, nodeId).settings.flow ?? undefined;
  const flowDigest = pins?.find(({ kind, name }) => kind === "execution" && name === flow)?.digest;
  const request = { actionType, key, flow, flowDigest, bindings, secretRefs, needsRef, want };
  return { kind: "child", id: childEffectId(child), askId: askIdOf(child), nodeId, visitId, ...request };
}
