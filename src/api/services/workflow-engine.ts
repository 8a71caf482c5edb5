import { LRUCache } from "lru-cache";
import { type CallHost, LookbackMode, WorkflowEngineService } from "../../../gen/ts/sideflow/v1/workflow_engine_pb.js";
import { hasErrors } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { readObject } from "../../core/json/data.js";
import type { Json, JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Pausable } from "../../core/pausable.js";
import { Underway } from "../../core/underway.js";
import type { HostHub } from "../../host/hub.js";
import { readNodeResult } from "../../host/wire/workflow.js";
import type { Runtime } from "../../runtime/runtime.js";
import type { Definition, Lookback } from "../../workflow/definition/definition.js";
import * as engine from "../../workflow/stateless/engine.js";
import type { Environment } from "../../workflow/stateless/host.js";
import * as queries from "../../workflow/stateless/queries.js";
import { validatingDefinition, validatingWorkflowText } from "../../workflow/validation/validate.js";
import { type CallContext, type Service, service } from "../service.js";
import { statelessHost } from "../stateless-host.js";
import {
  diagnosticMessages,
  durationMessage,
  taskInfoMessage,
  timestampMessage,
  withoutNulls,
} from "../wire/common.js";
import { readInstanceJson as instanceOf, optionalId } from "../wire/requests.js";

/** Leaves room for the field's tag and length. */
const MAX_INSTANCE_BYTES = LIMITS.rpcMessageBytes - 16;

const LOOKBACK_MODES: Record<Lookback["mode"], LookbackMode> = {
  "run-start": LookbackMode.RUN_START,
  none: LookbackMode.NONE,
  duration: LookbackMode.DURATION,
};

export function workflowEngineService(hub: HostHub, { ports, pacer }: Runtime): Service {
  const { clock, random, newId } = ports;
  // Callers send the definition with every call, so it is parsed, and its expressions compiled, once.
  const definitions = new LRUCache<string, Definition>({
    maxSize: 2 * LIMITS.documentBytes,
    sizeCalculation: (_, document) => document.length,
  });
  const reading = new Underway<Definition>();

  async function definitionOf({ document }: { document: string }): Promise<Definition> {
    const definition =
      definitions.get(document) ??
      (await reading.share(document, () => pacer.read(document, readDefinition(document))));
    definitions.set(document, definition);
    return definition;
  }

  async function move(
    request: { document: string; host?: CallHost },
    context: CallContext,
    operation: (environment: Environment, definition: Definition) => Promise<JsonObject>,
  ): Promise<{ instanceJson: string }> {
    const host = statelessHost(hub, request.host, context);
    const definition = await definitionOf(request);
    const pace = (step: () => void): unknown => pacer.call(definition, step);
    const environment = { host, nowMs: () => clock.nowMs(), random, newId, pace };
    // Reading a large instance, stepping it and writing it are each work enough for one turn.
    const instance = await pacer.call(definition, () => operation(environment, definition));
    return { instanceJson: await pacer.call(definition, () => writeSendable(instance)) };
  }

  async function look<Answer>(
    request: { document: string },
    query: (definition: Definition) => Answer,
  ): Promise<Answer> {
    const definition = await definitionOf(request);
    return pacer.call(definition, () => query(definition));
  }

  function lookAtNode<Info>(
    request: { document: string; instanceJson: string; nodeId: string },
    query: (definition: Definition, instance: JsonObject, nodeId?: string) => Info,
  ): Promise<Info> {
    return look(request, (definition) => query(definition, instanceOf(request), request.nodeId || undefined));
  }

  return service(WorkflowEngineService, {
    async validateWorkflow({ document }) {
      const { diagnostics } = await pacer.read(document, validatingWorkflowText(document));
      return { valid: !hasErrors(diagnostics), diagnostics: diagnosticMessages(diagnostics) };
    },

    startInstance: (request, context) =>
      move(request, context, (...call) =>
        engine.startWorkflow(
          ...call,
          readObject("The context", request.contextJson),
          optionalId("instance_id", request.instanceId),
        ),
      ),
    completeInstanceNode: (request, context) =>
      move(request, context, (...call) =>
        request.nodeId
          ? engine.completeNode(...call, instanceOf(request), request.nodeId, readNodeResult(request.result))
          : engine.completeCurrentNode(...call, instanceOf(request), readNodeResult(request.result)),
      ),
    cancelInstance: (request, context) =>
      move(request, context, (...call) => engine.cancelWorkflow(...call, instanceOf(request))),
    timeOutReceiver: (request, context) =>
      move(request, context, (...call) => engine.onReceiveEventTimeout(...call, instanceOf(request), request.nodeId)),
    retryNode: (request, context) =>
      move(request, context, (...call) => engine.retryNode(...call, instanceOf(request), request.nodeId)),

    async getPendingRetries(request) {
      const retries = queries.getPendingRetries(instanceOf(request));
      return { retries: retries.map((retry) => ({ ...retry, retryAt: timestampMessage(Date.parse(retry.retryAt)) })) };
    },
    async getActionInfo(request) {
      const info = await lookAtNode(request, queries.getActionInfo);
      if (!info) return {};
      const expectedOutputs = info.expectedOutputs.map(withoutNulls);
      return { info: { ...withoutNulls(info), resolvedInputsJson: writeJson(info.resolvedInputs), expectedOutputs } };
    },
    async getHumanTaskInfo(request) {
      const info = await lookAtNode(request, queries.getHumanTaskInfo);
      return info ? { info: taskInfoMessage(info) } : {};
    },
    async getReceiveEventInfo(request) {
      const info = await lookAtNode(request, queries.getReceiveEventInfo);
      if (!info) return {};
      const { lookback, matchExpressions, outputMappings, timeoutNs } = info;
      return {
        info: {
          ...withoutNulls(info),
          matchExpressions: [...matchExpressions],
          outputMappings: [...outputMappings],
          lookbackMode: LOOKBACK_MODES[lookback.mode],
          lookbackDuration: durationMessage(lookback.mode === "duration" ? lookback.durationNs : null),
          timeout: durationMessage(timeoutNs),
        },
      };
    },
    async getWaitInfo(request) {
      const info = await lookAtNode(request, queries.getWaitInfo);
      return info ? { info: { ...withoutNulls(info), duration: durationMessage(info.durationNs) } } : {};
    },
    async matchesEvent(request) {
      const event = readObject("The event", request.eventJson);
      const matches = await lookAtNode(request, (definition, instance, nodeId) =>
        queries.matchesEvent(definition, instance, event, nodeId),
      );
      return { matches };
    },
    async evaluateEventKey(request) {
      const event = readObject("The event", request.eventJson);
      const key = await look(request, (definition) => queries.evaluateEventKey(definition, request.nodeId, event));
      return { key: key ?? undefined };
    },
    async resolveExpression({ expression, contextJson }) {
      const resolve = (): Json => queries.resolveExpression(expression, readObject("The context", contextJson));
      return { valueJson: await pacer.call(expression, () => writeJson(resolve())) };
    },
  });
}

/** Nothing is stored, so all that can be done for an instance that has outgrown a message is to say so. */
function writeSendable(instance: JsonObject): string {
  const text = writeJson(instance);
  const sizeBytes = Buffer.byteLength(text);
  if (sizeBytes <= MAX_INSTANCE_BYTES) return text;
  const size = `The instance has grown to ${sizeBytes} bytes, more than the limit of ${MAX_INSTANCE_BYTES}`;
  const advice = "Its executors may have run. Import it as a durable run, whose history is paged";
  throw new Refusal("exhausted", "INSTANCE_TOO_LARGE", `${size}. ${advice}`);
}

/** Only a start refuses more than a wrong shape. */
function* readDefinition(document: string): Pausable<Definition> {
  const { definition, diagnostics } = yield* validatingWorkflowText(document);
  if (definition) {
    // The verdict is kept, so a start need not work it out in one go.
    yield* validatingDefinition(definition);
    return definition;
  }
  throw new Refusal(
    "invalid",
    "WORKFLOW_INVALID",
    `The workflow is not valid: ${diagnostics[0]?.message}`,
    diagnostics,
  );
}
