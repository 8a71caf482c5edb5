/** Performers for the effects of a workflow that need only a host, a clock or a caller. */
import type { ExecuteAnswer } from "../../core/action.js";
import type * as durable from "../../workflow/durable/contract.js";
import { instanceJsonFor } from "../../workflow/durable/views.js";
import { formatTimestamp, LAST_WRITABLE_MS } from "../../workflow/machine/time.js";
import type { Ports } from "../run-type.js";
import { latestHistory } from "./history.js";
import { applyOutcome, type WorkflowPerformer } from "./run.js";

/** A handler is shown this much history, so that asking it costs the same however old the run is. */
const HANDLER_HISTORY = 100;

export function executePerformer({ store, hosts }: Ports): WorkflowPerformer<durable.ExecuteEffect> {
  return {
    place: ({ actionType }) => ({ offer: { kind: "executor", name: actionType } }),
    describe: ({ nodeId, visitId }) => ({ kind: "HOST", description: "an executor", nodeId, visitId }),
    async perform(job) {
      const { actionType, node, inputs, visitId, attempt, reportDelivery } = job.effect;
      const runId = job.run.record.id;
      const visit = { runId, visitId, attempt, idempotencyKey: `${runId}:${visitId}` };
      const answer = await new Promise<ExecuteAnswer>((resolve, reject) => {
        // If the delivery cannot be stored, the job fails and is done again, so that its timeout is never lost.
        const onDelivered = (): void => void applyOutcome(store, job, { kind: "delivered" }).catch(reject);
        const { id, signal, traceparent } = job;
        const call = { id, signal, traceparent, onDelivered: reportDelivery ? onDelivered : undefined };
        hosts.execute({ actionType, node, inputs, visit }, call).then(resolve, reject);
      });
      await applyOutcome(store, job, { kind: "executed", answer });
    },
  };
}

export function handleErrorPerformer({ store, hosts }: Ports): WorkflowPerformer<durable.HandleErrorEffect> {
  return {
    place: ({ handler }) => ({ offer: { kind: "handler", name: handler } }),
    describe: ({ nodeId, visitId }) => ({ kind: "HOST", description: "an error handler", nodeId, visitId }),
    async perform(job) {
      const instance = instanceJsonFor(job.effect, job.run.state, await latestHistory(store, job.run, HANDLER_HISTORY));
      const answer = await hosts.handleError({ ...job.effect, instance }, job);
      await applyOutcome(store, job, { kind: "handled", answer });
    },
  };
}

const TIMER_PURPOSES: Record<durable.TimerEffect["purpose"], string> = {
  wait: "the end of the wait",
  retry: "the next attempt",
  timeout: "the timeout",
  reminder: "the next reminder",
};

export function timerPerformer({ store }: Ports): WorkflowPerformer<durable.TimerEffect> {
  return {
    place: ({ dueMs }) => ({ dueMs }),
    perform: (job) => applyOutcome(store, job, { kind: "due" }),
    describe({ purpose, nodeId, visitId, dueMs }) {
      const due = formatTimestamp(Math.min(Math.max(dueMs, 0), LAST_WRITABLE_MS));
      const description = `${TIMER_PURPOSES[purpose]} at node ${nodeId}, due ${due}`;
      return { kind: "TIMER", description, nodeId, visitId, dueMs };
    },
  };
}

export const taskPerformer: WorkflowPerformer<durable.TaskEffect> = {
  place: ({ nodeId, claimedBy }) => ({ dueMs: null, task: { nodeId, claimedBy } }),
  describe({ nodeId, visitId, claimedBy, enteredMs }) {
    const description = `${claimedBy ?? "somebody"} to answer the task ${nodeId}`;
    return { kind: "TASK", description, nodeId, visitId, sinceMs: enteredMs };
  },
};

export const completionPerformer: WorkflowPerformer<durable.CompletionEffect> = {
  place: () => ({ dueMs: null }),
  describe({ nodeId, visitId, actionType }) {
    const description = `a call that completes node ${nodeId}`;
    return { kind: "COMPLETION", description, subject: actionType, nodeId, visitId };
  },
};
