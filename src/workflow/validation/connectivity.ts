/** The stage that checks that every node lies on a path from the start to an end. */
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { reachable } from "./graph.js";
import { atNode, eachNode, error, type Problems, type Rule, warning } from "./problem.js";

export const CONNECTIVITY_RULES: readonly Rule[] = [
  eachNode(disconnected),
  eachNode(deadEnd),
  eachNode(neverEntered),
  offThePath,
];

/** A durable run also comes to a node by `onError` and `onTimeout`, so it is no fault that no edge leads there. */
export function* exceptRecoveryTargets(problems: Problems, { start, nodes, nodesById }: Definition): Problems {
  const targetIds = new Set(nodes.flatMap(recoveryTargetsOf));
  if (!start || targetIds.size === 0) return yield* problems;
  const reachedIds = reachable([start.id], (id) => {
    const node = nodesById.get(id);
    return node ? [...node.outgoing.map(({ targetId }) => targetId), ...recoveryTargetsOf(node)] : [];
  });
  for (const problem of problems) {
    const { code, nodeId = "" } = problem?.diagnostic ?? {};
    // Any other node that has no edges also lacks a way out.
    const isLoneEnd = code === "DISCONNECTED_NODE" && nodesById.get(nodeId)?.type === "end";
    const isAboutEntering = isLoneEnd || code === "NO_INCOMING_EDGES" || code === "UNREACHABLE_NODE";
    yield isAboutEntering && reachedIds.has(nodeId) ? undefined : problem;
  }
}

function recoveryTargetsOf({ settings }: WorkflowNode): string[] {
  return [settings.onError, settings.onTimeout].filter((id) => id !== null);
}

function isDisconnected({ type, incoming, outgoing }: WorkflowNode): boolean {
  return type !== "start" && incoming.length === 0 && outgoing.length === 0;
}

function* disconnected(node: WorkflowNode): Problems {
  if (isDisconnected(node)) yield error("DISCONNECTED_NODE", atNode(node), "it has no edges; connect it or remove it");
}

function* deadEnd(node: WorkflowNode): Problems {
  if (node.type === "end" || node.outgoing.length > 0 || isDisconnected(node)) return;
  yield error("NO_OUTGOING_EDGES", atNode(node), "no edge leaves it; add one to the next node or to an end node");
}

function* neverEntered(node: WorkflowNode): Problems {
  if (node.type === "start" || node.incoming.length > 0 || isDisconnected(node)) return;
  yield warning("NO_INCOMING_EDGES", atNode(node), "no edge enters it; add one, unless only recovery leads here");
}

function* offThePath({ start, nodes, nodesById }: Definition): Problems {
  if (!start) return;
  const endIds = nodes.filter(({ type }) => type === "end").map(({ id }) => id);
  const afterStart = reachable([start.id], (id) => nodesById.get(id)?.outgoing.map((edge) => edge.targetId) ?? []);
  const beforeEnd = reachable(endIds, (id) => nodesById.get(id)?.incoming.map((edge) => edge.sourceId) ?? []);
  for (const node of nodes) {
    if (afterStart.has(node.id) && !beforeEnd.has(node.id)) {
      yield warning("NO_PATH_TO_END", atNode(node), "no path leads from it to an end node; add a way out");
    }
    if (!afterStart.has(node.id) && node.type !== "start") {
      const advice = "no path leads to it from the start node; add one, unless only recovery leads here";
      yield warning("UNREACHABLE_NODE", atNode(node), advice);
    }
  }
}
