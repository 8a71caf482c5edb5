import { type JsonObject, parseJson } from "./json.js";
import { withLazySignal } from "./lazy-signal.js";
import type { NodeResult } from "./results.js";
import type { ExecuteCallback } from "./v1.js";
import type { Awaitable, CallbackContext, Node } from "./values.js";

/** One attempt of an action. It is delivered at least once, so make it safe to repeat. */
export interface Action<Inputs = JsonObject> extends CallbackContext {
  readonly inputs: Inputs;
  readonly node: Node;
  readonly nodeConfig: JsonObject;
  /** This and the fields below are empty, or 0, in a stateless call. */
  readonly runId: string;
  /** Give it to `completeNode` to finish a pending action. */
  readonly visitId: string;
  /** From 1. A retry raises it; a redelivery does not. */
  readonly attempt: number;
  /** The same for every delivery and retry within one visit. */
  readonly idempotencyKey: string;
}

export interface NamedExecutor {
  actionType(): string;
  execute(action: Action): Awaitable<NodeResult<object>>;
}

/** Taking the type from a method lets an executor declare its own inputs, as in `Action<{ orderId: string }>`. */
export type Executor = NamedExecutor["execute"];

/** Looks up an action type that no host lists. */
export type Provider = (actionType: string) => Awaitable<Executor | null | undefined>;

/** Builds a host's `executors` from a list. Later changes to the list have no effect. */
export function executorsFromList(list: readonly NamedExecutor[]): Record<string, Executor> {
  if (!Array.isArray(list)) throw new TypeError(`The executors must be an array, not ${list}`);
  const executors = new Map<string, Executor>();
  for (const [index, executor] of list.entries()) {
    if (typeof executor?.execute !== "function") throw new TypeError(`Executor ${index} has no execute method`);
    const type: unknown = executor.actionType();
    if (typeof type !== "string" || type.trim() === "") throw new TypeError(`Executor ${index} has no action type`);
    if (executors.has(type)) throw new TypeError(`Executor ${index} repeats the action type "${type}"`);
    executors.set(type, (action) => executor.execute(action));
  }
  return Object.fromEntries(executors);
}

export function readAction(callback: ExecuteCallback, context: CallbackContext): Action {
  const { runId, visitId, attempt, idempotencyKey } = callback;
  const node = parseJson<Node>(callback.nodeJson);
  const action = {
    inputs: parseJson<JsonObject>(callback.inputsJson),
    node,
    nodeConfig: node.config ?? {},
    runId,
    visitId,
    attempt,
    idempotencyKey,
    traceparent: context.traceparent,
  };
  return withLazySignal(action, context);
}
