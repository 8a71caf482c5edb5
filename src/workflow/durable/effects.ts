/** What a run waits for, as a function of its state. Ids are built on serials, so none comes back once it has closed. */
import type { Definition, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { handlerQuestion } from "../machine/recovery.js";
import { type Branch, isMoving, type Unwinding, type Visit, visitIdOf } from "../machine/state.js";
import { compensationOf, nodeAt, nodeOf } from "../machine/step.js";
import { dueMs, toMs } from "../machine/time.js";
import type {
  Child,
  ChildEffect,
  MessageEffect,
  RecallEffect,
  State,
  TimerEffect,
  WorkflowEffect,
} from "./contract.js";
import { UNDO_SERIES } from "./deeds.js";
import { isPendingAction } from "./doubts.js";
import { loopAt, outputSeriesOf } from "./loops.js";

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
  if (state.unwinding) effects.push(...unwindingEffects(state, state.unwinding));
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
  if (activity.kind === "queued" || activity.kind === "failed") return [];
  if (!isMoving(state) && !isAwaitedWhileStopping(definition, state, branch)) return [];
  if (activity.kind === "iterating") return loopEffects(definition, state, nodeId);
  if (activity.kind === "handling") {
    const question = handlerQuestion(definition, branch, activity.problem);
    const id = `handle-${activity.serial}`;
    return [{ kind: "handleError", id, nodeId, visitId: visitIdOf(branch), handler: state.handler, ...question }];
  }
  if (!visit) return [];
  const node = nodeAt(definition, branch);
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

function isAwaitedWhileStopping(definition: Definition, { unwinding }: State, branch: Branch): boolean {
  return (
    unwinding?.phase === "stopping" && (branch.activity.kind === "executing" || isPendingAction(definition, branch))
  );
}

function loopEffects(definition: Definition, state: State, nodeId: string): RecallEffect[] {
  const loop = loopAt(state, nodeId);
  if (!loop?.due) return [];
  const hasOutputs = loop.due.work === "collect" && nodeOf(definition, nodeId).settings.forEach?.collect !== null;
  const span = { series: outputSeriesOf(loop), from: 0, count: hasOutputs ? loop.count : 0 };
  const sizeBytes = hasOutputs ? loop.collectedBytes : 0;
  return [{ kind: "recall", id: `recall-${loop.due.serial}`, sizeBytes, nodeId, visitId: loop.visitId, ...span }];
}

export function unwindingEffects({ branches, children, saga }: State, unwinding: Unwinding): WorkflowEffect[] {
  const { phase, serial, unsettledId } = unwinding;
  switch (phase) {
    case "stopping":
      return [];
    case "settling":
      return [{ kind: "settle", id: `settle-${serial}`, unsettledId }];
    case "held":
    case "stuck":
      return [{ kind: "operator", id: `operator-${serial}` }];
    case "undoing": {
      const { left = 0, largestBytes: sizeBytes = 0 } = saga ?? {};
      const newest = { series: UNDO_SERIES, from: left - 1, count: 1, sizeBytes };
      return branches.length > 0 || children.length > 0 ? [] : [{ kind: "recall", id: `recall-${serial}`, ...newest }];
    }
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
  { visit: { entry, watch, untilMs }, serial, place }: Stay,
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
    deadlineMs: node.timeoutNs === null ? undefined : (untilMs ?? dueMs(entry.enteredOn, node.timeoutNs)),
  };
}

function childEffect(definition: Definition, { pins }: State, child: Child, want: ChildEffect["want"]): ChildEffect {
  const { key, nodeId, visitId, actionType, bindings, secretRefs, needsRef } = child;
  const { item, undoesTurn, generation, messagesAfter, stop } = child;
  const { settings } = undoesTurn === undefined ? nodeOf(definition, nodeId) : compensationOf(definition, nodeId);
  const flow = settings.flow ?? undefined;
  const workflow = pins?.find(({ kind, name }) => kind === "workflow" && name === settings.workflow);
  const flowDigest = pins?.find(({ kind, name }) => kind === "execution" && name === flow)?.digest;
  const request = { actionType, key, flow, flowDigest, bindings, secretRefs, needsRef, want };
  const composition = { workflow, item, undoesTurn, generation, messagesAfter, stop };
  return {
    kind: "child",
    id: childEffectId(child),
    askId: askIdOf(child),
    nodeId,
    visitId,
    ...request,
    ...composition,
  };
}
