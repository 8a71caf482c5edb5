import { ADDRESSES } from "./keys.js";

/**
 * A workflow that runs the actions in order, and ends at `done`. Each is an action type, which is also its node's id,
 * or a config with an optional `id`. Only an error handler's transition reaches the other end, `repair`.
 */
export function inSequence(...actions) {
  const nodes = actions.map((action) => {
    const { id, ...config } = typeof action === "string" ? { actionType: action } : action;
    return { id: id ?? config.actionType, type: "action", config: { inputs: {}, outputs: [], ...config } };
  });
  const path = ["start", ...nodes.map(({ id }) => id), "done"];
  return {
    id: "scenario",
    name: "Scenario",
    nodes: [{ id: "start", type: "start" }, ...nodes, { id: "done", type: "end" }, { id: "repair", type: "end" }],
    edges: [
      ...path.slice(1).map((target, index) => ({ id: `to-${target}`, source: path[index], target, isDefault: true })),
      { id: "never", source: "start", target: "repair", condition: "false" },
    ],
  };
}

/** A workflow whose one action has no edge to take. */
export function deadEnd() {
  const workflow = inSequence("echo");
  Object.assign(workflow.edges[1], { isDefault: false, condition: "false" });
  return workflow;
}

/** The workflow `review`, which waits at the task `approve` for two people. */
export function review(description) {
  const workflow = inSequence("approve");
  const outputs = [{ name: "approved", type: "boolean", required: true }];
  const config = { description, outputs, sideflow: { approvals: { required: 2 } } };
  workflow.nodes[1] = { id: "approve", type: "human-task", config };
  return { ...workflow, id: "review" };
}

export const HOLD = { actionType: "hold", inputs: { gate: "context.gate" } };

export const inflate = (bytes, id = "inflate") => ({ id, actionType: "inflate", inputs: { bytes: `${bytes}` } });

export function paymentStep(id, ref, { address = ADDRESSES.supplier, lovelace = 5_000_000, intents = [] } = {}) {
  const payment = { type: "payment", address, amounts: [{ unit: "lovelace", quantity: lovelace }] };
  const context = { signers: [{ ref, scope: "payment" }] };
  return { id, transaction: { tx: { from_ref: ref, intents: [payment, ...intents] }, context } };
}

export function txFlow(steps, parameters = undefined) {
  const execution = { mode: "SEQUENTIAL", confirmation: { min_confirmations: 1, check_interval: "100ms" } };
  return {
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "scenario" },
    spec: { network: "preview", parameters, execution, steps },
  };
}
