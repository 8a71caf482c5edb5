import { groupBy } from "../../core/group-by.js";
import type { Edge, NodeBase } from "./definition.js";

export type Links = Pick<NodeBase, "outgoing" | "routes" | "timeoutEdge" | "incoming" | "isFork">;

/** Indexes the edges by the ids at their ends. Nodes that share an id share the work and the answer. */
export function indexLinks(edges: readonly Edge[]): (nodeId: string) => Links {
  const inEdgeOrder = edges.toSorted((a, b) => a.priority - b.priority);
  const outgoing = groupBy(inEdgeOrder, (edge) => edge.sourceId);
  const incoming = groupBy(edges, (edge) => edge.targetId);
  const known = new Map<string, Links>();
  return (nodeId) => {
    const links = known.get(nodeId) ?? linksOf(outgoing.get(nodeId) ?? [], incoming.get(nodeId) ?? []);
    known.set(nodeId, links);
    return links;
  };
}

export function isPlain(edge: Edge): boolean {
  return edge.condition === null && !edge.isDefault;
}

function linksOf(outgoing: readonly Edge[], incoming: readonly Edge[]): Links {
  const routes = outgoing.filter((edge) => !edge.isTimeout);
  const timeoutEdge = outgoing.find((edge) => edge.isTimeout) ?? null;
  return { outgoing, routes, timeoutEdge, incoming, isFork: routes.length >= 2 && routes.every(isPlain) };
}
