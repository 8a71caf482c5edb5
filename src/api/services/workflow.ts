import { ResultStatus } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { RunSchema } from "../../../gen/ts/sideflow/v1/run_pb.js";
import * as pb from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { encodeMessage } from "../../../wire/encode.js";
import { readObject } from "../../core/json/data.js";
import { LIMITS } from "../../core/limits.js";
import { readNodeResult } from "../../host/wire/workflow.js";
import type { Engine } from "../../runtime/engine.js";
import type { Definition } from "../../workflow/definition/definition.js";
import type { Command, Ignored, VisitRef } from "../../workflow/durable/contract.js";
import { isAtLeast, roleRefusal } from "../roles.js";
import type { RunMessage, RunReader } from "../run-reader.js";
import { type CallContext, type Service, service } from "../service.js";
import { failureOf } from "../status.js";
import { diagnosticMessages } from "../wire/common.js";
import * as read from "../wire/requests.js";
import { taskQueries } from "./task-queries.js";

/** The other half of a message is enough for a whole batch of refusals, or of runs without their detail. */
const BATCH_DETAIL_BYTES = LIMITS.rpcMessageBytes / 2;

const OUTCOMES: Record<Ignored | "applied", pb.CompletionOutcome> = {
  applied: pb.CompletionOutcome.APPLIED,
  unchanged: pb.CompletionOutcome.APPLIED,
  superseded: pb.CompletionOutcome.VISIT_CLOSED,
  visitClosed: pb.CompletionOutcome.VISIT_CLOSED,
  alreadyEnded: pb.CompletionOutcome.ALREADY_TERMINAL,
};

export function workflowService(engine: Engine, reader: RunReader): Service {
  const { workflows, runtime } = engine;
  const { log, newId } = runtime.ports;

  async function start(
    request: pb.StartWorkflowRequest,
    context: CallContext,
  ): Promise<{ created: boolean; run: RunMessage }> {
    const waitMs = read.readWaitMs("wait", request.wait) ?? 0;
    const { runId, created } = await workflows.starts.start({
      source: read.readSource(request.workflow),
      context: readObject("The context", request.contextJson),
      id: read.optionalId("run_id", request.runId),
      key: read.optionalId("key", request.key),
      handler: read.readErrorHandler(request),
      caller: read.readCaller(request, context),
    });
    return {
      created,
      run: await reader.whenEnded(runId, waitMs, context, () => reader.get(runId, request.omitHistory)),
    };
  }

  async function command(
    request: pb.CompleteNodeRequest | pb.ClaimTaskRequest | pb.ReleaseTaskRequest,
    context: CallContext,
    at: (visit: VisitRef) => Command,
  ): Promise<pb.CompletionOutcome> {
    const visit = { nodeId: read.requiredText("node_id", request.nodeId), visitId: request.visitId || undefined };
    return OUTCOMES[await workflows.command(request.runId, at(visit), read.readCaller(request, context))];
  }

  /**
   * Below a host, a caller may only answer a human task. A failure or a pending result is no answer: neither is checked
   * against the task's outputs. A migration keeps the type of a node that waits, so what is read here still holds.
   */
  async function checkMayComplete(
    { runId, nodeId, result }: pb.CompleteNodeRequest,
    { role, tokenName = "" }: CallContext,
  ): Promise<void> {
    if (role === undefined || isAtLeast(role, "host")) return;
    const isTask = await runtime.runs.read(
      undefined,
      runId,
      ({ record, definition }) =>
        record.kind === "workflow" && (definition as Definition).nodesById.get(nodeId)?.type === "human-task",
    );
    if (!isTask) throw roleRefusal("Completing anything but a human task", "host", tokenName, role);
    if (result?.status !== ResultStatus.COMPLETED) {
      throw roleRefusal("Giving a task any status but COMPLETED", "host", tokenName, role);
    }
  }

  return service(pb.WorkflowService, {
    async registerWorkflow({ document }, { role, tokenName }) {
      const { diagnostics, ...registered } = await workflows.starts.register(document, { role, tokenName });
      return { ...registered, diagnostics: diagnosticMessages(diagnostics) };
    },

    // Contexts of about one size share a line, so large ones hold up no small one.
    startWorkflow: async (request, context) =>
      runtime.pacer.call(`context ${Math.clz32(request.contextJson.length)}`, () => start(request, context)),

    async startWorkflows({ starts }, context) {
      if (starts.length > LIMITS.batchStarts) {
        throw read.invalid("starts", `has ${starts.length}; the limit is ${LIMITS.batchStarts}`);
      }
      context.countAs(starts.length);
      const fitted = batchFitter();
      // Reading a thousand contexts is work enough to be spread out.
      const pacedStart = async (request: pb.StartWorkflowRequest): ReturnType<typeof start> =>
        runtime.pacer.call(starts, () => start(request, context));
      const results = starts.map((request) =>
        pacedStart(request).then(
          ({ created, run }) => ({ outcome: { case: "started", value: { created, run: fitted(run) } } as const }),
          (error) => {
            context.signal.throwIfAborted();
            return { outcome: { case: "refused", value: failureOf(error, "StartWorkflows", log).detail } as const };
          },
        ),
      );
      return { results: await Promise.all(results) };
    },

    async importInstance(request, context) {
      const instance = read.readInstanceJson(request);
      const id = instance.get("id");
      const { runId, created } = await workflows.starts.import({
        source: read.readSource(request.workflow),
        instance,
        id: read.requiredText(
          "The instance's id",
          read.optionalId("The instance's id", typeof id === "string" ? id : ""),
        ),
        handler: read.readErrorHandler(request),
        caller: read.readCaller(request, context),
      });
      return { created, run: await reader.get(runId, false) };
    },

    async completeNode(request, context) {
      // A caller's slip is refused, where an executor's goes to the error handler: it must not fail the run.
      const result = readNodeResult(request.result);
      if (!result?.status) throw read.invalid("result.status", "is required");
      if (result.outputFault) throw read.invalid("result.output_json", `cannot be used. ${result.outputFault}`);
      await checkMayComplete(request, context);
      const outcome = await command(request, context, (visit) => ({ kind: "complete", result, ...visit }));
      return { outcome, run: await reader.get(request.runId, true) };
    },

    async publishMessage(request, context) {
      const id = read.optionalId("id", request.id) ?? newId();
      const body = readObject("The message", request.messageJson);
      return { id, created: await workflows.messages.publish(id, body, read.readCaller(request, context)) };
    },

    ...taskQueries(engine),

    async claimTask(request, context) {
      const claimant = read.requiredText("actor", request.actor);
      return { outcome: await command(request, context, (visit) => ({ kind: "claim", claimant, ...visit })) };
    },

    async releaseTask(request, context) {
      const claimant = request.force ? undefined : read.requiredText("actor", request.actor);
      return { outcome: await command(request, context, (visit) => ({ kind: "release", claimant, ...visit })) };
    },

    async listHistory({ runId, pageSize, pageToken }) {
      const from = read.readPageToken(pageToken, 0);
      const { entries, historyLength } = await workflows.history(runId, from, read.readPageSize(pageSize));
      const end = from + entries.length;
      return {
        visits: entries.map((entryJson, offset) => ({ visitId: String(from + offset), entryJson })),
        nextPageToken: end < historyLength ? String(end) : "",
      };
    },
  });
}

/** The runs have started, so their reply must arrive: those that it has no room for go as `ListRuns` gives them. */
function batchFitter(): (run: RunMessage) => RunMessage {
  let roomBytes = BATCH_DETAIL_BYTES;
  return (run) => {
    const sizeBytes = encodeMessage(RunSchema, run).length;
    if (sizeBytes > roomBytes) return { ...run, waitingFor: [], detail: { case: undefined } };
    roomBytes -= sizeBytes;
    return run;
  };
}
