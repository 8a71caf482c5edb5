/** The stateless engine's operations that only look. They evaluate afresh, against the instance's present context. */
import { EMPTY_OBJECT, type Json, type JsonObject } from "../../core/json/value.js";
import type { Declaration, Definition, Lookback, NodeType, WorkflowNode } from "../definition/definition.js";
import { compileExpression, EvaluationError } from "../expression/expression.js";
import { readInstance } from "../instance/read.js";
import { type Readable, readableOf } from "../machine/context.js";
import { type Checked, describeError } from "../machine/errors.js";
import { resolveInputs } from "../machine/inputs.js";
import { judgeEvent, keyOfEvent, subscriptionKeyOf } from "../machine/receivers.js";
import { awaitsRetry, type Branch, type Head } from "../machine/state.js";
import { describeTask, type HumanTaskInfo, taskTexts } from "../machine/tasks.js";
import { formatTimestamp } from "../machine/time.js";
import { EngineError, raising } from "./engine-error.js";

type NodeOf<Type extends NodeType> = WorkflowNode & { type: Type };

interface NodeInfo {
  readonly nodeId: string;
  readonly nodeName: string | null;
}

export interface PendingRetry {
  readonly nodeId: string;
  readonly branchId: string;
  /** The attempt about to run. */
  readonly attempt: number;
  readonly retryAt: string;
}

export interface ActionInfo extends NodeInfo {
  readonly actionType: string | null;
  readonly resolvedInputs: JsonObject;
  readonly expectedOutputs: readonly Pick<Declaration, "name" | "type" | "required" | "contextKey">[];
}

export interface ReceiveEventInfo extends NodeInfo {
  readonly eventType: string | null;
  readonly matchExpressions: readonly string[];
  readonly outputMappings: readonly { readonly contextKey: string; readonly expression: string }[];
  readonly lookback: Lookback;
  readonly subscriptionKey: string | null;
  readonly timeoutNs: bigint | null;
}

export interface WaitInfo extends NodeInfo {
  readonly durationNs: bigint | null;
}

/** The branches that are parked, at one node or at any. */
export function parkedAt({ status, branches }: Head, nodeId: string | null): Branch[] {
  if (status !== "waiting") return [];
  return branches.filter((branch) => branch.visit && (nodeId === null || branch.nodeId === nodeId));
}

export function getPendingRetries(instance: JsonObject): PendingRetry[] {
  const { head } = raising(() => readInstance(instance));
  return parkedAt(head, null).flatMap(({ id, nodeId, visit }) => {
    const { attempt = 1, retryAt } = visit?.entry ?? {};
    return retryAt === undefined ? [] : [{ nodeId, branchId: id, attempt, retryAt: formatTimestamp(retryAt) }];
  });
}

export function getActionInfo(definition: Definition, instance: JsonObject, nodeId?: string): ActionInfo | null {
  const { node, head } = parkedNodes("action", definition, instance, nodeId);
  if (!node) return null;
  return {
    nodeId: node.id,
    nodeName: node.name,
    actionType: node.actionType,
    resolvedInputs: unlessFailed(resolveInputs(node, head)),
    expectedOutputs: node.outputs.map(({ name, type, required, contextKey }) => ({ name, type, required, contextKey })),
  };
}

export function getHumanTaskInfo(definition: Definition, instance: JsonObject, nodeId?: string): HumanTaskInfo | null {
  const { node, head } = parkedNodes("human-task", definition, instance, nodeId);
  if (!node) return null;
  const inputs = unlessFailed(resolveInputs(node, head));
  const { title = null, body = null } = unlessFailed(taskTexts(node, head));
  return describeTask(node, { inputs, title, body });
}

export function getReceiveEventInfo(
  definition: Definition,
  instance: JsonObject,
  nodeId?: string,
): ReceiveEventInfo | null {
  const { node, head } = parkedNodes("receive-event", definition, instance, nodeId);
  if (!node) return null;
  return {
    nodeId: node.id,
    nodeName: node.name,
    eventType: node.eventType,
    matchExpressions: node.match.map(({ text }) => text),
    outputMappings: node.outputs.flatMap(({ contextKey, expression }) =>
      contextKey !== null && expression ? [{ contextKey, expression: expression.text }] : [],
    ),
    lookback: node.lookback,
    subscriptionKey: subscriptionKeyOf(node, head),
    timeoutNs: node.timeoutNs,
  };
}

export function getWaitInfo(definition: Definition, instance: JsonObject, nodeId?: string): WaitInfo | null {
  const { node } = parkedNodes("wait", definition, instance, nodeId);
  return node ? { nodeId: node.id, nodeName: node.name, durationNs: node.durationNs } : null;
}

export function matchesEvent(
  definition: Definition,
  instance: JsonObject,
  event: JsonObject | null,
  nodeId?: string,
): boolean {
  const { nodes, head } = parkedNodes("receive-event", definition, instance, nodeId);
  return nodes.some((node) => {
    const verdict = judgeEvent(node, head, event ?? EMPTY_OBJECT);
    if (typeof verdict !== "boolean" && head.budget.isSpent) throw evaluationError(verdict);
    return verdict === true;
  });
}

export function evaluateEventKey(definition: Definition, nodeId: string, event: JsonObject | null): string | null {
  const node = definition.nodesById.get(nodeId);
  if (node?.type !== "receive-event" || !node.correlationKey) return null;
  return keyOfEvent(node.correlationKey.eventKey, event ?? EMPTY_OBJECT);
}

export function resolveExpression(expression: string, context: JsonObject | null): Json {
  try {
    return compileExpression(expression).evaluate({ context: context ?? EMPTY_OBJECT });
  } catch (caught) {
    throw caught instanceof EvaluationError ? evaluationError(caught) : caught;
  }
}

/** Looks at the named node, or else the current one, or else at every branch in turn. `node` is the first found. */
function parkedNodes<Type extends NodeType>(
  type: Type,
  definition: Definition,
  instance: JsonObject,
  nodeId: string | undefined,
): { nodes: NodeOf<Type>[]; node?: NodeOf<Type>; head: Readable } {
  const { head } = raising(() => readInstance(instance));
  const nodes = parkedAt(head, nodeId ?? head.currentNodeId)
    .filter((branch) => !awaitsRetry(branch))
    .map((branch) => definition.nodesById.get(branch.nodeId))
    .filter((node): node is NodeOf<Type> => node?.type === type);
  return { nodes, node: nodes[0], head: readableOf(head) };
}

function unlessFailed<Value>(checked: Checked<Value>): Value {
  if (!checked.error) return checked.value;
  throw new EngineError(describeError(checked.error), { kind: "workflowError", error: checked.error });
}

function evaluationError({ message, expression, reason }: EvaluationError): EngineError {
  return new EngineError(message, { kind: "evaluation", expression, reason });
}
