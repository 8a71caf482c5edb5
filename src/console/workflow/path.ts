/** Lays a run's trail over its graph. The sidecar says which edges were followed, and none is inferred here. */
import { VisitEnding, type WorkflowDetail } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { rolledBackSteps } from "../execution/fate.js";
import type { Family } from "../runs/family.js";
import { hasEnded } from "../runs/standing.js";
import { detourId } from "./detours.js";
import type { Instance, Visit } from "./instance.js";
import { MARKS, type Mark, markOf } from "./marks.js";

export interface Path {
  /** By node id. A node that was never reached has none. */
  readonly marks: ReadonlyMap<string, Mark>;
  readonly edgeIds: ReadonlySet<string>;
  /** Where the run failed, waits or stopped, or else its latest visit. */
  readonly focusId?: string;
}

const MISHAPS = [VisitEnding.FAILED, VisitEnding.TIMED_OUT];

export function pathOf(
  { run, children }: Family,
  { visits, activeNodeIds }: Instance,
  { trail, error }: WorkflowDetail,
): Path {
  const marks = marksOf(visits);
  const failedNodeId = error?.nodeId;
  const rolledBackIds = children.filter((child) => rolledBackSteps(child).length > 0).map(({ id }) => id);
  for (const { nodeId, executionId } of visits)
    if (rolledBackIds.includes(executionId)) marks.set(nodeId, MARKS.rolledBack);
  const activeIds = run.state === RunState.COMPLETED ? [] : activeNodeIds;
  // The visit to a long for-each is too old to be among these.
  for (const nodeId of activeIds) {
    if ((marks.get(nodeId) ?? MARKS.unrecorded) === MARKS.unrecorded)
      marks.set(nodeId, hasEnded(run) ? MARKS.stopped : MARKS.waiting);
  }
  // A run can fail in choosing an edge, after the node's own visit has completed.
  if (failedNodeId && marks.get(failedNodeId) !== MARKS.timedOut) marks.set(failedNodeId, MARKS.failed);
  const edgeIds = new Set([
    ...(trail?.edgeIds ?? []),
    ...(trail?.onErrorNodeIds ?? []).map((nodeId) => detourId("onError", nodeId)),
    ...(trail?.onTimeoutNodeIds ?? []).map((nodeId) => detourId("onTimeout", nodeId)),
  ]);
  return { marks, edgeIds, focusId: failedNodeId || (activeIds[0] ?? visits.at(-1)?.nodeId) };
}

/** A node is marked by its latest visit, and by what has become of that visit's items and its compensation. */
function marksOf(visits: readonly Visit[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const { nodeId, ending = VisitEnding.UNSPECIFIED, item, compensates } of visits) {
    const before = marks.get(nodeId);
    if (compensates) {
      if (ending === VisitEnding.OPEN) marks.set(nodeId, MARKS.compensating);
      else if (ending !== VisitEnding.COMPLETED) marks.set(nodeId, MARKS.compensationFailed);
      else if (!before || before === MARKS.unrecorded) marks.set(nodeId, MARKS.compensated);
    } else if (!item) marks.set(nodeId, markOf(ending));
    else if (before === MARKS.visited && MISHAPS.includes(ending)) marks.set(nodeId, MARKS.itemsFailed);
    else if (!before) marks.set(nodeId, MARKS.unrecorded);
  }
  return marks;
}
