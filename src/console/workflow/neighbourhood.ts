/** The part of a graph that is drawn when the whole is too large. */
import type { GraphEdge, GraphNode } from "../../../gen/ts/sideflow/v1/run_pb.js";

export interface Shape {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** The nodes that are the fewest edges from one, in either direction, and the edges among them. */
export function around({ nodes, edges }: Shape, nodeId: string, most: Record<keyof Shape, number>): Shape {
  const near = new Set([nodeId]);
  // A set's iteration takes in what is added meanwhile, which makes this a search by breadth.
  for (const id of near) {
    for (const { sourceId, targetId } of edges) {
      if (near.size < most.nodes && (sourceId === id || targetId === id)) near.add(sourceId).add(targetId);
    }
  }
  return {
    nodes: nodes.filter(({ id }) => near.has(id)),
    edges: edges.filter(({ sourceId, targetId }) => near.has(sourceId) && near.has(targetId)).slice(0, most.edges),
  };
}
