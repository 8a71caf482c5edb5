/**
 * Branches share one context, in which the last writer wins. If two reviewers in parallel both answer `approved`, a
 * late yes would undo an early no. So a key that two branches store must not decide anything after their join.
 */

import { groupBy } from "../../core/group-by.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { lanesOf, reachableFrom } from "../definition/lanes.js";
import { isBuiltIn, outputKeysOf } from "../definition/read.js";
import { show } from "../definition/show.js";
import { atConfig, error, type Problems } from "./problem.js";

/** Matches `context.key`, `context['key']` and `context.get('key')`. */
const KEY_OF_CONTEXT = /context(?:\.(?!get\w*\()([\p{L}\p{N}_$]+)|(?:\[|\.get\w*\()['"]([^'"]*))/gu;

export function* contestedOutputs(definition: Definition): Problems {
  const nodesAmong = (ids: Iterable<string>): WorkflowNode[] =>
    [...ids].flatMap((id) => definition.nodesById.get(id) ?? []);
  for (const [joinId, lanes] of groupBy(lanesOf(definition), ({ join }) => join.id)) {
    const writers = new Map<string, WorkflowNode>();
    let deciding: Set<string> | undefined;
    for (const { nodeIds } of lanes) {
      const writes = nodesAmong(nodeIds).flatMap((node) => outputKeysOf(node).map((key) => [key, node] as const));
      for (const [key, node] of writes) {
        const rival = writers.get(key);
        if (!rival) continue;
        deciding ??= new Set(nodesAmong(reachableFrom(definition, joinId)).flatMap(decidingKeys));
        if (!deciding.has(key)) continue;
        const advice = `${show(rival.id)} stores ${show(key)} in parallel, and the later would win; give each its own contextKey`;
        yield error("SIDEFLOW_CONTESTED_OUTPUT", atConfig(node, "outputs"), advice);
      }
      for (const [key, node] of writes) writers.set(key, node);
    }
  }
}

/** The keys of the context that the node's conditions name, and its inputs if it pays. */
function decidingKeys(node: WorkflowNode): string[] {
  const inputs = node.type === "action" && isBuiltIn(node) ? node.inputs : [];
  const texts = [
    ...node.routes.map(({ conditionText }) => conditionText ?? ""),
    ...inputs.map((input) => (input.kind === "expression" ? input.expression.text : "")),
  ];
  return texts.flatMap((text) => Array.from(text.matchAll(KEY_OF_CONTEXT), ([, name, quoted]) => name ?? quoted ?? ""));
}
