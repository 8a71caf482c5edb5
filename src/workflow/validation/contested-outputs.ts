/**
 * Branches share one context, in which the last writer wins. If two reviewers in parallel both answer `approved`, a
 * late yes would undo an early no. So a key that two branches store must not decide anything after their join.
 */

import { groupBy } from "../../core/group-by.js";
import { mapPausing, type Pausable } from "../../core/pausable.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { lanesOf } from "../definition/lanes.js";
import { isBuiltIn, outputKeysOf, withCompensations } from "../definition/read.js";
import { show } from "../definition/show.js";
import { reachable } from "./graph.js";
import { atConfig, error, type Problems } from "./problem.js";

/** Matches `context.key`, `context['key']` and `context.get('key')`. */
const KEY_OF_CONTEXT = /context(?:\.(?!get\w*\()([\p{L}\p{N}_$]+)|(?:\[|\.get\w*\()['"]([^'"]*))/gu;

/** Two nodes in different branches of one fork that store the same key. */
interface Contest {
  readonly key: string;
  readonly joinId: string;
  readonly node: WorkflowNode;
  readonly rival: WorkflowNode;
}

export function* contestedOutputs(definition: Definition): Problems {
  const contests = yield* contestsIn(definition);
  if (contests.length === 0) return;
  const { nodes, nodesById } = definition;
  const decisions = yield* mapPausing(nodes, (node) => decidingKeys(node).map((key) => ({ key, nodeId: node.id })));
  const decisionsByKey = groupBy(decisions.flat(), ({ key }) => key);
  for (const [key, ofKey] of groupBy(contests, (contest) => contest.key)) {
    const deciderIds = decisionsByKey.get(key)?.map(({ nodeId }) => nodeId) ?? [];
    const beforeDecision = reachable(
      deciderIds,
      (id) => nodesById.get(id)?.incoming.map((edge) => edge.sourceId) ?? [],
    );
    yield;
    for (const { node, rival } of ofKey.filter(({ joinId }) => beforeDecision.has(joinId))) {
      const advice = `${show(rival.id)} stores ${show(key)} in parallel, and the later would win; give each its own contextKey`;
      yield error("SIDEFLOW_CONTESTED_OUTPUT", atConfig(node, "outputs"), advice);
    }
  }
}

function* contestsIn(definition: Definition): Pausable<Contest[]> {
  const contests: Contest[] = [];
  const allLanes = yield* mapPausing(lanesOf(definition), (lane) => lane);
  for (const [joinId, lanes] of groupBy(allLanes, ({ join }) => join.id)) {
    const writers = new Map<string, WorkflowNode>();
    for (const { nodeIds } of lanes) {
      const nodes = [...nodeIds].flatMap((id) => definition.nodesById.get(id) ?? []);
      const writes = nodes.flatMap((node) => outputKeysOf(node).map((key) => [key, node] as const));
      for (const [key, node] of writes) {
        const rival = writers.get(key);
        if (rival) contests.push({ key, joinId, node, rival });
      }
      for (const [key, node] of writes) writers.set(key, node);
      yield;
    }
  }
  return contests;
}

/** The keys of the context that the node's conditions name, and its inputs if it pays. */
export function decidingKeys(node: WorkflowNode): string[] {
  const paying = withCompensations([node]).filter(isBuiltIn);
  const inputs = paying.flatMap((action) => (action.type === "action" ? action.inputs : []));
  const texts = [
    ...node.routes.map(({ conditionText }) => conditionText ?? ""),
    ...paying.map(({ settings }) => settings.forEach?.items.text ?? ""),
    ...inputs.map((input) => (input.kind === "expression" ? input.expression.text : "")),
  ];
  return texts.flatMap((text) => Array.from(text.matchAll(KEY_OF_CONTEXT), ([, name, quoted]) => name ?? quoted ?? ""));
}
