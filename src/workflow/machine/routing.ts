import type { Edge, WorkflowNode } from "../definition/definition.js";
import { type Readable, rootsOf } from "./context.js";
import { type Checked, evaluationFailure } from "./errors.js";

/** The first edge whose condition holds or, failing that, the last default edge. */
export function selectEdge(node: WorkflowNode, head: Readable): Checked<Edge> {
  for (const edge of node.routes) {
    if (edge.isDefault) continue;
    try {
      if (!edge.condition || edge.condition.holds(rootsOf(head))) return { value: edge };
    } catch (caught) {
      const identity = { nodeId: node.id, edgeId: edge.id, expression: edge.condition?.text };
      return { error: evaluationFailure(caught, { phase: "EDGE_CONDITION", ...identity }) };
    }
  }
  const fallback = node.routes.findLast(({ isDefault }) => isDefault);
  if (fallback) return { value: fallback };
  return { error: { phase: "EDGE_SELECTION", nodeId: node.id, message: "No matching outgoing edge" } };
}
