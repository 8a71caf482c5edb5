export interface NodeSpec {
  readonly type: string;
  readonly config?: object;
}

/** A workflow document that goes through `steps`, named `n0`, `n1` and so on, in order. */
export function chainOf(id: string, steps: readonly NodeSpec[]): string {
  const nodes = [
    { id: "start", type: "start" },
    ...steps.map((step, index) => ({ id: `n${index}`, ...step })),
    { id: "end", type: "end" },
  ];
  const edges = nodes.slice(1).map((node, index) => ({ id: `e${index}`, source: nodes[index]?.id, target: node.id }));
  return JSON.stringify({ id, name: id, nodes, edges });
}

/** The workload's action, which is handed the whole context. */
export const STEP: NodeSpec = {
  type: "action",
  config: { actionType: "step", inputs: { order: "context.order", step: "context.step" } },
};

export const TASK: NodeSpec = { type: "human-task" };

/** Waits for the message whose `key` is the run's. */
export const RECEIVER: NodeSpec = {
  type: "receive-event",
  config: { eventType: "reply", correlationKey: { subscriptionKey: "context.key", eventKey: "event.key" } },
};

export function waitFor(duration: string): NodeSpec {
  return { type: "wait", config: { duration } };
}
