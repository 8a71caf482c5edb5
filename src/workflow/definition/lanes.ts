/** The branches of each fork as parts of the graph. They are worked out on demand, since only recovery needs them. */
import type { Definition, Edge, WorkflowNode } from "./definition.js";

/** What lies between one edge of a fork and the join. */
export interface Lane {
  readonly fork: WorkflowNode;
  readonly join: WorkflowNode;
  /** Those of nested forks too. It is empty if the fork's edge leads straight to the join. */
  readonly nodeIds: ReadonlySet<string>;
  /** Its one edge into the join. */
  readonly arrival: Edge;
}

/** Leaves out the regions that have faults. */
export function* lanesOf(definition: Definition): Iterable<Lane> {
  for (const { fork, join, faults } of definition.regions) {
    if (!join || faults.length > 0) continue;
    const arrivalsBySource = new Map(join.incoming.map((edge) => [edge.sourceId, edge]));
    for (const first of fork.routes) {
      const nodeIds = reachableFrom(definition, first.targetId, join.id);
      const lastId = [...nodeIds].find((id) => arrivalsBySource.has(id));
      const arrival = lastId === undefined ? first : arrivalsBySource.get(lastId);
      if (arrival) yield { fork, join, nodeIds, arrival };
    }
  }
}

/** The node itself and all that its edges lead to, short of `stopId`. */
export function reachableFrom({ nodesById }: Definition, nodeId: string, stopId?: string): Set<string> {
  const reachedIds = new Set(nodeId === stopId ? [] : [nodeId]);
  // Iterating over a set also visits what is added meanwhile, so it is its own queue.
  for (const id of reachedIds) {
    for (const { targetId } of nodesById.get(id)?.outgoing ?? []) if (targetId !== stopId) reachedIds.add(targetId);
  }
  return reachedIds;
}

/** Why a branch cannot jump to this node, if it lies in a lane that is not the branch's own. */
export function foreignLaneFault(
  lanes: readonly Lane[],
  isOwn: (lane: Lane) => boolean,
  targetId: string,
): string | undefined {
  const lane = lanes.find((candidate) => candidate.nodeIds.has(targetId) && !isOwn(candidate));
  if (!lane) return undefined;
  const { fork, join } = lane;
  const instead = lanes.some((other) => other.fork === fork && isOwn(other))
    ? `a node of this branch, or the join ${join.id}`
    : `the fork ${fork.id}`;
  return `${targetId} lies in another branch of the fork at ${fork.id}, so the join would wait for ever. Go to ${instead}`;
}
