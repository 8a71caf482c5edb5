/** How a human task ended, and who answered it. */
import type { JsonObject } from "../../core/json/value.js";
import type { RunEvent } from "../../core/run.js";
import type { Entry } from "../machine/state.js";
import { toMs } from "../machine/time.js";
import type { State } from "./contract.js";

export interface ClosedTask {
  readonly title: string;
  readonly outcome: "ANSWERED" | "TIMED_OUT" | "FAILED" | "STOPPED";
  readonly closedMs: number;
  readonly output?: JsonObject;
  readonly answers: readonly Answer[];
}

export interface Answer extends Pick<RunEvent, "actor" | "reason" | "tokenName" | "timeMs"> {
  readonly approved?: boolean;
}

/** `events` are those of the task's visit, oldest first. */
export function closedTask(state: State, entry: Entry, events: readonly RunEvent[]): ClosedTask {
  const outcome = outcomeOf(state, entry, events);
  // The last answer to a task with approvals logs both of these.
  const counted = events.filter(({ type }) => type === "TASK_ANSWERED");
  const answers = counted.length > 0 ? counted : events.filter(({ type }) => type === "NODE_COMPLETED");
  return {
    title: entry.title ?? entry.nodeName ?? entry.nodeId,
    outcome,
    closedMs: toMs(entry.completedOn ?? state.updatedOn),
    output: outcome === "ANSWERED" ? entry.output : undefined,
    answers: answers.map(({ actor, reason, tokenName, timeMs, details }) => ({
      actor,
      reason,
      tokenName,
      timeMs,
      approved: counted.length > 0 ? details?.get("approved") === true : undefined,
    })),
  };
}

function outcomeOf({ status }: State, entry: Entry, events: readonly RunEvent[]): ClosedTask["outcome"] {
  if (entry.outcome === "timed-out") return "TIMED_OUT";
  if (entry.outcome) return entry.outcome === "failed" ? "FAILED" : "STOPPED";
  if (entry.completedOn !== undefined) return "ANSWERED";
  // A run that fails leaves its visit unmarked, because a retry takes it up again.
  if (status !== "failed") return "STOPPED";
  const last = events.findLast(({ type }) => type === "NODE_TIMED_OUT" || type === "NODE_PARKED");
  return last?.type === "NODE_TIMED_OUT" ? "TIMED_OUT" : "FAILED";
}
