/** Works out the deadlines, reminders and subscriptions of open visits. */
import type { HumanTaskNode, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { paidBytes } from "../machine/context.js";
import { describeError, evaluationFailure } from "../machine/errors.js";
import { subscriptionKeyOf } from "../machine/receivers.js";
import { OVER_WORK_LIMIT } from "../machine/recovery.js";
import {
  awaitsRetry,
  type Branch,
  type Entry,
  isTerminal,
  type MessageWindow,
  type Timestamp,
  type Watch,
} from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { dueMs } from "../machine/time.js";
import type { State } from "./contract.js";

/** The messages that have come since a receiver parked. */
type SinceParking = (entry: Entry) => MessageWindow;

export function watchVisits(step: Step<State>, sinceParking: SinceParking): void {
  for (const branch of step.head.branches) {
    const { visit, activity } = branch;
    if (!visit) continue;
    const node = step.node(branch.nodeId);
    if (node.type === "receive-event") subscribe(step, branch, node, visit.entry, sinceParking);
    else if (node.type === "human-task" && !visit.watch) watchTask(step, branch, node, visit.entry);
    else if (node.type === "action" && (activity.kind === "parked" || activity.kind === "following")) {
      if (!awaitsRetry(branch)) startAttemptClock(step, branch);
    }
  }
}

export function changeWatch(step: Step, branch: Branch, fields: Partial<Watch>): Branch {
  const { visit } = branch;
  return visit
    ? step.update({ ...branch, visit: { ...visit, watch: { revision: 0, ...visit.watch, ...fields } } })
    : branch;
}

/** For a change that the visit's task or message effect shows, which must therefore be a new effect. */
export function reviseWatch(step: Step, branch: Branch, fields: Partial<Watch>): Branch {
  return changeWatch(step, branch, { ...fields, revision: (branch.visit?.watch?.revision ?? 0) + 1 });
}

export function deadlineFrom(time: Timestamp, { settings }: WorkflowNode): number | undefined {
  return settings.timeoutNs === null ? undefined : dueMs(time, settings.timeoutNs);
}

/** Starts an attempt's timeout, unless it has none or it is running already. Tells whether it did. */
export function startAttemptClock(step: Step, branch: Branch): boolean {
  const deadlineMs = deadlineFrom(step.turn.nowMs, step.nodeAt(branch));
  if (deadlineMs === undefined || branch.visit?.watch?.deadlineMs !== undefined) return false;
  changeWatch(step, branch, { deadlineMs });
  return true;
}

function watchTask(step: Step, branch: Branch, node: HumanTaskNode, { enteredOn }: Entry): void {
  const { remindEveryNs } = node.settings;
  const reminderMs = remindEveryNs === null ? undefined : dueMs(enteredOn, remindEveryNs);
  changeWatch(step, branch, { deadlineMs: deadlineFrom(enteredOn, node), reminderMs });
}

/** The key is worked out at every step, because a sibling's write can change it. */
function subscribe(
  step: Step<State>,
  branch: Branch,
  node: ReceiveEventNode,
  entry: Entry,
  sinceParking: SinceParking,
): void {
  let subscriptionKey: string | undefined;
  try {
    subscriptionKey = subscriptionKeyOf(node, step.readable) ?? undefined;
    paidBytes(node.id, subscriptionKey ?? null, step.readable);
  } catch (caught) {
    const error = evaluationFailure(caught, { phase: "INPUT_RESOLUTION", nodeId: node.id, field: "subscriptionKey" });
    // Left without its key, the receiver would miss its message and nobody would know.
    if (!isTerminal(step.head.status)) {
      step.fail({ reason: OVER_WORK_LIMIT + describeError(error), error, branchId: branch.id });
    }
  }
  const watch = branch.visit?.watch;
  if (watch?.window && watch.subscriptionKey === subscriptionKey) return;
  const window = watch?.window ?? lookbackWindow(step.head.messagesFrom, node, entry, sinceParking);
  reviseWatch(step, branch, { subscriptionKey, window });
}

function lookbackWindow(
  sinceStart: MessageWindow,
  { lookback }: ReceiveEventNode,
  entry: Entry,
  sinceParking: SinceParking,
): MessageWindow {
  switch (lookback.mode) {
    case "run-start":
      return sinceStart;
    case "none":
      return sinceParking(entry);
    case "duration": {
      const notBeforeMs = Math.max(dueMs(entry.enteredOn, -lookback.durationNs), sinceStart.notBeforeMs ?? 0);
      return { afterPosition: sinceStart.afterPosition, notBeforeMs };
    }
  }
}
