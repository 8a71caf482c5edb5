import { type Exceptions, FatalError, thrownOf, WorkflowError } from "./exceptions.js";
import { parseJson } from "./json.js";
import { type NodeResult, readResult } from "./results.js";
import { ListenerCall, type NotifyCallback } from "./v1.js";
import type { Edge, Instance, Node } from "./values.js";

/** Watches stateless calls. A promise that a method returns is awaited. To watch durable runs, follow their events. */
export interface Listener {
  onWorkflowStarted?(instance: Instance): unknown;
  onNodeEntered?(instance: Instance, node: Node): unknown;
  onNodeCompleted?(instance: Instance, node: Node, result: NodeResult | null): unknown;
  onEdgeFollowed?(instance: Instance, edge: Edge): unknown;
  onWorkflowCompleted?(instance: Instance): unknown;
  onWorkflowFailed?(instance: Instance, error: WorkflowError | null): unknown;
  onWorkflowCancelled?(instance: Instance): unknown;
}

export async function notifyListeners(
  listeners: readonly Listener[],
  callback: NotifyCallback,
  exceptions: Exceptions,
  warn: (message: string) => void,
): Promise<void> {
  const notify = notifierFor(callback, exceptions);
  for (const [index, listener] of listeners.entries()) {
    try {
      await notify?.(listener);
    } catch (exception) {
      if (exception instanceof FatalError) throw exception;
      const { type, message } = thrownOf(exception);
      warn(`Listener ${index} threw on ${ListenerCall[callback.call]}, which is ignored: ${type}: ${message}`);
    }
  }
}

function notifierFor(callback: NotifyCallback, exceptions: Exceptions): ((listener: Listener) => unknown) | undefined {
  const instance = parseJson<Instance>(callback.instanceJson);
  const node = parseJson<Node>(callback.nodeJson || "null");
  const edge = parseJson<Edge>(callback.edgeJson || "null");
  const error = callback.error ? new WorkflowError(callback.error, exceptions) : null;
  const notifiers: Partial<Record<ListenerCall, (listener: Listener) => unknown>> = {
    [ListenerCall.WORKFLOW_STARTED]: (listener) => listener.onWorkflowStarted?.(instance),
    [ListenerCall.NODE_ENTERED]: (listener) => listener.onNodeEntered?.(instance, node),
    [ListenerCall.NODE_COMPLETED]: (listener) =>
      listener.onNodeCompleted?.(instance, node, readResult(callback.result)),
    [ListenerCall.EDGE_FOLLOWED]: (listener) => listener.onEdgeFollowed?.(instance, edge),
    [ListenerCall.WORKFLOW_COMPLETED]: (listener) => listener.onWorkflowCompleted?.(instance),
    [ListenerCall.WORKFLOW_FAILED]: (listener) => listener.onWorkflowFailed?.(instance, error),
    [ListenerCall.WORKFLOW_CANCELLED]: (listener) => listener.onWorkflowCancelled?.(instance),
  };
  return notifiers[callback.call];
}
