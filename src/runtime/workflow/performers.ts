/** Performers for the effects of a workflow that ask a host or the store. */
import type { ExecuteAnswer } from "../../core/action.js";
import type * as durable from "../../workflow/durable/contract.js";
import { keysIn } from "../../workflow/durable/rows.js";
import { instanceJsonFor } from "../../workflow/durable/views.js";
import type { Runtime } from "../runtime.js";
import { latestHistory } from "./history.js";
import { applyOutcome, type WorkflowPerformer } from "./run.js";

/** A handler is shown this much history, so that asking it costs the same however old the run is. */
const HANDLER_HISTORY = 100;

export function executePerformer(runtime: Runtime): WorkflowPerformer<durable.ExecuteEffect> {
  const { hosts } = runtime.ports;
  return {
    place: ({ actionType }) => ({ offer: { kind: "executor", name: actionType } }),
    keepsAnswer: true,
    async perform(job) {
      const { actionType, node, inputs, visitId, attempt, reportDelivery } = job.effect;
      const runId = job.run.record.id;
      const visit = { runId, visitId, attempt, idempotencyKey: `${runId}:${visitId}` };
      const answer = await new Promise<ExecuteAnswer>((resolve, reject) => {
        const onDelivered = (): void => void applyOutcome(runtime, job, { kind: "delivered" }).catch(reject);
        const { id, signal, traceparent, onHostLost, makeRoom } = job;
        const call = {
          id,
          signal,
          traceparent,
          onHostLost,
          makeRoom,
          onDelivered: reportDelivery ? onDelivered : undefined,
        };
        hosts.execute({ actionType, node, inputs, visit }, call).then(resolve, reject);
      });
      await applyOutcome(runtime, job, { kind: "executed", answer });
    },
  };
}

export function handleErrorPerformer(runtime: Runtime): WorkflowPerformer<durable.HandleErrorEffect> {
  const { store, hosts } = runtime.ports;
  return {
    place: ({ handler }) => ({ offer: { kind: "handler", name: handler } }),
    keepsAnswer: true,
    async perform(job) {
      const entries = await latestHistory(store, job.run, HANDLER_HISTORY);
      const instance = await runtime.shelves.withContext(job.run.state, (state) =>
        instanceJsonFor(job.effect, state, entries),
      );
      const answer = await hosts.handleError({ ...job.effect, instance }, job);
      await applyOutcome(runtime, job, { kind: "handled", answer });
    },
  };
}

export function recallPerformer(runtime: Runtime): WorkflowPerformer<durable.RecallEffect> {
  return {
    async perform(job) {
      await job.makeRoom(job.effect.sizeBytes);
      const found = await runtime.ports.store.historyByKeys(job.run.record.id, keysIn(job.effect));
      await applyOutcome(runtime, job, { kind: "recalled", rows: found.map(({ entry }) => entry) });
    },
  };
}
