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
export function lanesOf(definition: Definition): Lane[] {
  return definition.regions.flatMap(({ fork, join, faults }) => {
    if (!join || faults.length > 0) return [];
    return fork.routes.flatMap((first) => {
      const nodeIds = reachableFrom(definition, first.targetId, join.id);
      const arrival = join.incoming.find((edge) => edge === first || nodeIds.has(edge.sourceId));
      return arrival ? [{ fork, join, nodeIds, arrival }] : [];
    });
  });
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
