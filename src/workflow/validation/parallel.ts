/** The last stage: every fork opens a region whose branches each arrive once at one join. */
import type { Definition, RegionFault, WorkflowNode } from "../definition/definition.js";
import { isPlain } from "../definition/links.js";
import { ANALYSIS_STEP_LIMIT } from "../definition/regions.js";
import { show } from "../definition/show.js";
import { atNode, error, type Problems } from "./problem.js";

const ADVICE: Readonly<Record<RegionFault, string>> = {
  FORK_WITHOUT_JOIN: "its branches never meet; lead them all to one node, or give the edges conditions",
  PARALLEL_BRANCH_REACHES_END: "a branch can reach an end node before all have met; lead them all to one node first",
  PARALLEL_REGION_CYCLE: "a branch leads back to this fork; loop back only from the join or after it",
  UNBALANCED_PARALLEL: "each branch needs exactly one edge of its own into the join; merge its paths before that",
  CROSSING_PARALLEL_REGIONS: "branches share a node, or an edge from outside enters a branch or the join; reroute it",
  PARALLEL_ANALYSIS_LIMIT: `matching forks to joins passed the limit of ${ANALYSIS_STEP_LIMIT} steps; nest fewer forks`,
};

export function* parallelProblems({ edges, nodesById, regions }: Definition): Problems {
  // An edge that names no node has been reported, and the regions around it would mislead.
  if (edges.some(({ sourceId, targetId }) => !nodesById.has(sourceId) || !nodesById.has(targetId))) return;
  const regionsByFork = new Map(regions.map((region) => [region.fork, region]));
  for (const node of nodesById.values()) {
    yield* mixedEdges(node);
    const region = regionsByFork.get(node);
    const join = region?.join ? ` (its join is ${show(region.join.id)})` : "";
    for (const fault of region?.faults ?? []) yield error(fault, atNode(node), ADVICE[fault] + join);
  }
}

function* mixedEdges(node: WorkflowNode): Problems {
  const plain = node.routes.find(isPlain);
  if (!plain || node.routes.every(isPlain)) return;
  const advice = `give edge ${show(plain.id)} a condition or isDefault; or, to fork, take those off all its edges`;
  yield error("MIXED_FORK_EDGES", atNode(node), advice);
}
