import { Refusal } from "../../core/errors.js";
import type { RunEvent } from "../../core/run.js";
import type { Showing } from "../../payout/showing.js";
import { entriesOf } from "../../workflow/durable/carried-entries.js";
import { type ClosedTask, closedTask } from "../../workflow/durable/closed-task.js";
import { type OpenTask, taskInfo } from "../../workflow/durable/views.js";
import type { Ports } from "../run-type.js";
import { showingOf } from "./answers.js";
import type { WorkflowRun } from "./run.js";

export type FoundTask =
  | { readonly kind: "open"; readonly workflow: string; readonly task: OpenTask; readonly showing?: Showing }
  | { readonly kind: "closed"; readonly task: ClosedTask };

const EVENTS_AT_ONCE = 256;

export async function findTask(ports: Ports, run: WorkflowRun, visitId: string): Promise<FoundTask> {
  const { record, definition, state } = run;
  const task = taskInfo(definition, state, visitId);
  if (task)
    return {
      kind: "open",
      workflow: record.name,
      task,
      showing: task.shown && (await showingOf(ports.store, task.shown)),
    };
  const index = /^(0|[1-9]\d*)$/.test(visitId) ? Number(visitId) : Infinity;
  const [entry] = index < record.historyLength ? await entriesOf(ports.store, state, index, index + 1) : [];
  // A migration may have taken the node away, and then only the entry's title shows that it was a task.
  if (!entry || (entry.title === undefined && definition.nodesById.get(entry.nodeId)?.type !== "human-task"))
    throw new Refusal("not-found", "TASK_NOT_FOUND", `Run ${record.id} has had no task with that visit id`);
  return { kind: "closed", task: closedTask(state, entry, await eventsOfVisit(ports, run, visitId)) };
}

/** Reads back from the end of the log, since it is mostly a recent task that is asked for. */
async function eventsOfVisit({ store, giveWay }: Ports, { record }: WorkflowRun, visitId: string): Promise<RunEvent[]> {
  const found: RunEvent[] = [];
  for (let end = record.lastSequence; end > 0 && found[0]?.type !== "NODE_ENTERED"; end -= EVENTS_AT_ONCE) {
    const page = await store.events(record.id, Math.max(0, end - EVENTS_AT_ONCE), Math.min(end, EVENTS_AT_ONCE));
    found.unshift(...page.filter((event) => event.visitId === visitId && event.sequence <= end));
    await giveWay();
  }
  return found;
}
