/** A node's `onError` is no edge, but is drawn as one. */
import { create } from "@bufbuild/protobuf";
import { type GraphEdge, GraphEdgeSchema } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Shape } from "./neighbourhood.js";

/** A definition would need a control character in an edge's id to clash with these. */
const PREFIX = "\u0000onError ";

export function withErrorEdges({ nodes, edges }: Shape): Shape {
  const routes = nodes
    .filter(({ onError }) => onError)
    .map(({ id, onError }) => create(GraphEdgeSchema, { id: PREFIX + id, sourceId: id, targetId: onError }));
  return { nodes, edges: [...edges, ...routes] };
}

export function isErrorEdge({ id }: GraphEdge): boolean {
  return id.startsWith(PREFIX);
}
