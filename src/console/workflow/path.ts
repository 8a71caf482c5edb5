/** Works out from an instance where a run has been, and where it is. */
import type { GraphEdge, Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { hasEnded } from "../runs/standing.js";
import { isErrorEdge } from "./error-edges.js";
import type { Instance, Visit } from "./instance.js";

export type Mark = "visited" | "timed-out" | "waiting" | "failed" | "stopped" | "compensated";

export interface Path {
  /** By node id. A node that was never reached has none. */
  readonly marks: ReadonlyMap<string, Mark>;
  readonly edgeIds: ReadonlySet<string>;
  /** Where the run failed, waits or stopped, or else its latest visit. */
  readonly focusId?: string;
}

export function pathOf(run: Run, instance: Instance, edges: readonly GraphEdge[], failedNodeId?: string): Path {
  const { visits, activeNodeIds, arrivedEdgeIds } = instance;
  const marks = marksOf(visits);
  const edgeIds = new Set([...visits.map(({ edgeId }) => edgeId), ...arrivedEdgeIds]);
  for (const { id, sourceId, targetId } of edges.filter(isErrorEdge)) {
    if (visits.some(({ nodeId, recoveredFrom }) => nodeId === targetId && recoveredFrom === sourceId)) edgeIds.add(id);
  }
  // A join's entry names only the last edge to arrive. Each other branch ended at a node with no recorded way out.
  const left = new Set(edges.filter(({ id }) => edgeIds.has(id)).map(({ sourceId }) => sourceId));
  const completed = new Set(
    visits
      .filter((visit) => isWhole(visit) && visit.completedMs !== undefined && !visit.outcome)
      .map(({ nodeId }) => nodeId),
  );
  for (const { id, sourceId, targetId, isTimeout } of edges.filter((edge) => !isErrorEdge(edge))) {
    if (completed.has(sourceId) && !left.has(sourceId) && marks.has(targetId) && !isTimeout) edgeIds.add(id);
  }
  if (run.state !== RunState.COMPLETED) {
    for (const nodeId of activeNodeIds) marks.set(nodeId, hasEnded(run) ? "stopped" : "waiting");
  }
  if (failedNodeId) marks.set(failedNodeId, "failed");
  const [activeId] = run.state === RunState.COMPLETED ? [] : activeNodeIds;
  return { marks, edgeIds, focusId: failedNodeId || (activeId ?? visits.at(-1)?.nodeId) };
}

/** An item's own outcome does not mark its node, unless the node's own visit is too old to be among these. */
function marksOf(visits: readonly Visit[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const visit of visits) {
    const { nodeId, outcome, compensates, completedMs } = visit;
    if (isWhole(visit)) marks.set(nodeId, outcome ?? "visited");
    else if (compensates && completedMs !== undefined) marks.set(nodeId, "compensated");
    else if (!marks.has(nodeId)) marks.set(nodeId, "visited");
  }
  return marks;
}

function isWhole({ item, compensates }: Visit): boolean {
  return !item && !compensates;
}
