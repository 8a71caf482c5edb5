/** Says, in words for an operator, what each effect of a workflow is waiting for. */
import type { Wait } from "../../core/wait.js";
import { excerpt } from "../machine/errors.js";
import { formatTimestamp, LAST_WRITABLE_MS } from "../machine/time.js";
import { childIdOf } from "./children.js";
import type { MessageEffect, State, TaskEffect, TimerEffect, WorkflowEffect } from "./contract.js";

const TIMER_PURPOSES: Record<TimerEffect["purpose"], string> = {
  wait: "the end of the wait",
  retry: "the next attempt",
  timeout: "the timeout",
  reminder: "the next reminder",
};

export function waitOf(effect: WorkflowEffect, state: State): Wait {
  if (effect.kind === "settle" || effect.kind === "operator") return describe(effect, state);
  const { nodeId, visitId } = effect;
  return { ...describe(effect, state), nodeId, visitId };
}

function describe(effect: WorkflowEffect, { id, unwinding }: State): Wait {
  switch (effect.kind) {
    case "execute":
      return { kind: "HOST", description: "an executor" };
    case "handleError":
      return { kind: "HOST", description: "an error handler" };
    case "timer":
      return forTimer(effect);
    case "task":
      return { kind: "TASK", description: forTask(effect), sinceMs: effect.enteredMs };
    case "completion":
      return {
        kind: "COMPLETION",
        description: `a call that completes node ${effect.nodeId}`,
        subject: effect.actionType,
      };
    case "message":
      return forMessage(effect);
    case "child": {
      const subject = childIdOf(id, effect);
      const stop = effect.stop === "undo" ? "compensate" : "stop, and its transactions to settle";
      const end = effect.want === "run" ? "end" : stop;
      return { kind: "CHILD", description: `the child run ${subject} to ${end}`, subject };
    }
    case "recall":
      return { kind: "TIMER", description: "its next step, which is due now" };
    case "settle": {
      const subject = effect.unsettledId;
      return { kind: "SETTLEMENT", description: "its payments to settle before anything is undone", subject };
    }
    case "operator": {
      const what = unwinding?.phase === "held" ? "decide whether to compensate" : "deal with a failed compensation";
      return { kind: "OPERATOR", description: `an operator to ${what}` };
    }
  }
}

function forTask({ nodeId, claimedBy = "somebody", missingApprovals }: TaskEffect): string {
  if (missingApprovals === undefined) return `${claimedBy} to answer the task ${nodeId}`;
  return `${missingApprovals} more ${missingApprovals === 1 ? "person" : "people"} to approve the task ${nodeId}`;
}

function forTimer({ purpose, nodeId, dueMs }: TimerEffect): Wait {
  const due = formatTimestamp(Math.min(Math.max(dueMs, 0), LAST_WRITABLE_MS));
  return { kind: "TIMER", description: `${TIMER_PURPOSES[purpose]} at node ${nodeId}, due ${due}`, dueMs };
}

function forMessage({ eventType, eventKey, subscriptionKey, deadlineMs }: MessageEffect): Wait {
  const key = subscriptionKey === undefined ? "a key that the context lacks" : `the key "${excerpt(subscriptionKey)}"`;
  const description = `a message of type "${eventType ?? ""}"${eventKey === undefined ? "" : ` with ${key}`}`;
  return { kind: "MESSAGE", description, subject: eventType, dueMs: deadlineMs };
}
