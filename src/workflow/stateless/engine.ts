/**
 * The stateless engine's operations that move an instance: JSON in, JSON out, and nothing kept between calls.
 * Those that only look at one are in `queries.ts`. All of them throw `EngineError`, or a `Refusal` past a limit.
 */
import type { NodeResult } from "../../core/action.js";
import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { EMPTY_OBJECT, type Json, type JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { readDefinition } from "../definition/read.js";
import { type Instance, readInstance } from "../instance/read.js";
import { runDelayedRetry } from "../machine/actions.js";
import { complete, refuseOverflowing, timeOutReceiver } from "../machine/completion.js";
import { begin, cancel, newHead } from "../machine/lifecycle.js";
import { awaitsRetry, type Head, isTerminal } from "../machine/state.js";
import { validateDefinition, validateShape } from "../validation/validate.js";
import { StatelessCall } from "./call.js";
import { EngineError, raising } from "./engine-error.js";
import type { Environment } from "./host.js";
import { parkedAt } from "./queries.js";

/** Reads a definition for any operation. Only its shape is checked here, since only a start validates the rest. */
export function loadDefinition(source: Json): Definition {
  refuseErrors(validateShape(source));
  return readDefinition(source);
}

export async function startWorkflow(
  environment: Environment,
  definition: Definition,
  context?: JsonObject | null,
  id?: string | null,
): Promise<JsonObject> {
  refuseErrors(validateDefinition(definition));
  // An instance's format has no place for strictness. To run without it could skip a check that the author counts on.
  if (definition.hasApprovals || definition.nodes.some(({ type, settings }) => type === "start" && settings.strict)) {
    const message =
      "This workflow asks for approvals or to be strict, and so needs a durable run. Start it with StartWorkflow";
    throw new EngineError(message, { kind: "argument", code: "STRICT_NEEDS_DURABLE_RUN" });
  }
  const head = raising(() =>
    newHead(definition, id ?? environment.newId(), context ?? EMPTY_OBJECT, environment.nowMs()),
  );
  return new StatelessCall(environment, definition, { head, history: [] }).run(begin);
}

export async function completeNode(
  environment: Environment,
  definition: Definition,
  json: JsonObject,
  nodeId: string,
  result: NodeResult,
): Promise<JsonObject> {
  return completeAt(environment, definition, readWaiting(json), nodeId, result);
}

export async function completeCurrentNode(
  environment: Environment,
  definition: Definition,
  json: JsonObject,
  result: NodeResult,
): Promise<JsonObject> {
  const instance = readWaiting(json);
  const { head } = instance;
  if (head.currentNodeId === null) throw wrongState("NO_CURRENT_NODE", head, "has no single current node; name one");
  return completeAt(environment, definition, instance, head.currentNodeId, result);
}

export async function cancelWorkflow(
  environment: Environment,
  definition: Definition,
  json: JsonObject,
): Promise<JsonObject> {
  const instance = raising(() => readInstance(json));
  return isTerminal(instance.head.status) ? json : new StatelessCall(environment, definition, instance).run(cancel);
}

export async function onReceiveEventTimeout(
  environment: Environment,
  definition: Definition,
  json: JsonObject,
  nodeId: string,
): Promise<JsonObject> {
  const instance = raising(() => readInstance(json));
  const branch = parkedAt(instance.head, nodeId)[0];
  const node = definition.nodesById.get(nodeId);
  if (!branch || node?.type !== "receive-event") return json;
  return new StatelessCall(environment, definition, instance).run((step) => timeOutReceiver(step, branch, node));
}

export async function retryNode(
  environment: Environment,
  definition: Definition,
  json: JsonObject,
  nodeId: string,
): Promise<JsonObject> {
  const instance = raising(() => readInstance(json));
  const branch = parkedAt(instance.head, nodeId).find(awaitsRetry);
  if (!branch) return json;
  return new StatelessCall(environment, definition, instance).run((step) => runDelayedRetry(step, branch));
}

function completeAt(
  environment: Environment,
  definition: Definition,
  instance: Instance,
  nodeId: string,
  result: NodeResult,
): Promise<JsonObject> {
  const { head } = instance;
  if (parkedAt(head, nodeId).some(awaitsRetry)) {
    throw wrongState("NODE_AWAITS_RETRY", head, `awaits a delayed retry at node ${nodeId}; call retryNode`);
  }
  const branch = head.branches.find((active) => active.nodeId === nodeId);
  if (!branch) throw wrongState("NODE_NOT_WAITING", head, `has no active branch at node ${nodeId}`);
  return new StatelessCall(environment, definition, instance).run((step) => {
    refuseOverflowing(step, branch, result);
    complete(step, branch, result);
  });
}

function readWaiting(json: JsonObject): Instance {
  const instance = raising(() => readInstance(json));
  const { head } = instance;
  if (head.status !== "waiting") throw wrongState("INSTANCE_NOT_WAITING", head, `is ${head.status}, not waiting`);
  return instance;
}

function wrongState(code: string, { id }: Head, predicate: string): EngineError {
  return new EngineError(`Instance ${id} ${predicate}`, { kind: "state", code });
}

function refuseErrors(problems: readonly Diagnostic[]): void {
  if (!hasErrors(problems)) return;
  const first = problems.find(({ severity }) => severity === "error");
  throw new EngineError(`The workflow is not valid: ${first?.code}: ${first?.message}`, {
    kind: "validation",
    problems,
  });
}
