import { AttemptState } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import type { Engine } from "../../runtime/engine.js";
import type { Command } from "../../workflow/durable/contract.js";
import type { RunReader } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { executionErrorMessage, inclusionMessage } from "../wire/execution.js";
import { reconciliationMessage } from "../wire/reconciliation.js";
import { optionalId, readCaller, requiredText } from "../wire/requests.js";

export function recoveryService(engine: Engine, reader: RunReader): Service {
  const { executions, workflows } = engine;
  return service(RecoveryService, {
    listRunsNeedingAttention: (request) => reader.list({ needsAttention: true }, request),

    async recoverAttempt(request, context) {
      const choice = {
        executionId: request.executionId,
        stepId: request.stepId || undefined,
        attemptNumber: request.attemptNumber,
        currentSlot: request.currentSlot,
        resubmitSafetyMarginSlots: request.resubmitSafetyMargin,
        payloadRef: request.payloadRef || undefined,
        signal: context.signal,
      };
      const { state, error, inclusion, ...found } = await executions.recover(choice, readCaller(request, context));
      return {
        ...found,
        state: AttemptState[state],
        error: error && executionErrorMessage(error),
        inclusion: inclusion && inclusionMessage(inclusion),
      };
    },

    async abandonAttempt(request, context) {
      const { executionId, attemptNumber } = request;
      const stepId = requiredText("step_id", request.stepId);
      await executions.abandon({ executionId, stepId, attemptNumber }, readCaller(request, context));
      return { run: await reader.get(executionId, false) };
    },

    async resumeExecution(request, context) {
      await engine.resume(request.executionId, readCaller(request, context));
      return { run: await reader.get(request.executionId, false) };
    },

    async dismissAttention(request, context) {
      requiredText("reason", request.reason.trim());
      await engine.runtime.commands.dismiss(request.runId, readCaller(request, context));
      return { run: await reader.get(request.runId, false) };
    },

    async reconcile() {
      return { reconciliation: reconciliationMessage(await executions.context.access.reconciler.reconcile()) };
    },

    async getReconciliation() {
      return { reconciliation: reconciliationMessage(await executions.context.access.reconciler.report()) };
    },

    async releaseHold(request, context) {
      requiredText("reason", request.reason.trim());
      const released = await executions.context.access.reconciler.release(readCaller(request, context));
      return { reconciliation: reconciliationMessage(released) };
    },

    async migrateWorkflow(request, context) {
      const { runId, nodeIds, dryRun } = request;
      const name = requiredText("name", optionalId("name", request.name));
      const migration = { kind: "migrate", name, renames: new Map(Object.entries(nodeIds)) } as const;
      const migrated = await (dryRun
        ? workflows.wouldMigrate(runId, migration)
        : workflows.migrate(runId, migration, readCaller(request, context)));
      return { migrated, run: await reader.get(runId, true) };
    },

    async retryWorkflow(request, context) {
      const { runId, targetNodeId } = request;
      const command: Command = targetNodeId ? { kind: "redirect", targetNodeId } : { kind: "retry" };
      await workflows.command(runId, command, readCaller(request, context));
      return { run: await reader.get(runId, false) };
    },
  });
}
