/** How a workflow begins, and how it is cancelled. */
import { invariant, Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import { STRICT_TYPES, typeMismatch } from "../definition/declared-type.js";
import type { Definition, StartNode } from "../definition/definition.js";
import { refuseOverflow, sized } from "./context.js";
import { awaitsRetry, type Branch, type Head, QUEUED, ROOT_BRANCH, type Strictness } from "./state.js";
import type { Step } from "./step.js";

/** The head of a workflow about to `begin`. Refuses a context that lacks a required input, or is too large. */
export function newHead(definition: Definition, id: string, context: JsonObject, nowMs: number): Head {
  const start = startOf(definition);
  for (const { name, required } of start.inputs) {
    if (!required) continue;
    if (!context.has(name)) throw new Refusal("invalid", "MISSING_INPUT", `Missing required input: ${name}`);
    if (context.get(name) === null) throw new Refusal("invalid", "MISSING_INPUT", `Required input is null: ${name}`);
  }
  const sizedContext = sized(context);
  refuseOverflow(sizedContext);
  return {
    id,
    workflowId: definition.id,
    status: "running",
    currentNodeId: start.id,
    ...sizedContext,
    branches: [rootAt(start)],
    joinArrivals: new Map(),
    createdOn: nowMs,
    updatedOn: nowMs,
    historyLength: 0,
    queue: [],
    calls: [],
    lastSerial: 0,
  };
}

/** The strictness of a run that starts with this context. Refuses an input that is not of its declared type. */
export function strictStart(definition: Definition, context: JsonObject): Strictness {
  for (const input of startOf(definition).inputs) {
    const mismatch = typeMismatch(input, context.get(input.name) ?? null, STRICT_TYPES);
    if (mismatch) throw new Refusal("invalid", "INPUT_TYPE_MISMATCH", `The input ${mismatch}`);
  }
  return { startKeys: [...context.keys()] };
}

export function begin(step: Step): void {
  const start = startOf(step.definition);
  const { nowMs } = step.turn;
  step.openCall();
  step.emit({ type: "WORKFLOW_STARTED" });
  // Unlike any other node, the start is announced before its entry is written.
  step.emit({ type: "NODE_ENTERED", nodeId: start.id, visitId: "0" });
  step.append({
    nodeId: start.id,
    nodeName: start.name ?? undefined,
    branchId: ROOT_BRANCH,
    enteredOn: nowMs,
    completedOn: nowMs,
    output: EMPTY_OBJECT,
    input: declaredInputs(start, step.head.context),
  });
  step.queueLast(rootAt(start), { kind: "route" });
}

export function cancel(step: Step): void {
  for (const branch of step.head.branches.filter(awaitsRetry)) step.amend(branch, { retryAt: undefined });
  step.end("cancelled");
}

function startOf({ id, start }: Definition): StartNode {
  invariant(start, `workflow ${id} was started without validation`);
  return start;
}

function rootAt(start: StartNode): Branch {
  return { id: ROOT_BRANCH, nodeId: start.id, activity: QUEUED };
}

function declaredInputs({ inputs }: StartNode, context: JsonObject): JsonObject | undefined {
  if (inputs.length === 0) return undefined;
  return new Map(inputs.filter(({ name }) => context.has(name)).map(({ name }) => [name, context.get(name) ?? null]));
}
