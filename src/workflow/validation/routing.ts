/** The stage that checks the edges among which each node chooses. Timeout edges are not among them. */

import { groupBy } from "../../core/group-by.js";
import type { Edge, WorkflowNode } from "../definition/definition.js";
import { syntaxAdvice } from "./node-checks.js";
import { atEdge, atNode, eachDistinctNode, eachEdge, type Problems, type Rule, warning } from "./problem.js";

export const ROUTING_RULES: readonly Rule[] = [
  eachEdge(conditionOnDefault),
  eachDistinctNode(onlyRoute),
  eachDistinctNode(defaultRoute),
  eachDistinctNode(sharedPriorities),
  eachEdge(conditionSyntax),
];

function* conditionOnDefault(edge: Edge): Problems {
  if (edge.isTimeout || !edge.isDefault || !edge.condition) return;
  const advice = "the condition of a default edge is ignored; remove it, or remove isDefault";
  yield warning("DEFAULT_EDGE_WITH_CONDITION", atEdge(edge, "condition"), advice);
}

function* onlyRoute(node: WorkflowNode): Problems {
  const [edge, another] = node.routes;
  if (!edge || another) return;
  if (edge.condition && !edge.isDefault) {
    const advice = "routing fails whenever the condition of its only edge is false; add a default edge";
    yield warning("SINGLE_CONDITIONAL_EDGE", atNode(node), advice);
  }
  if (!edge.condition && edge.isDefault) {
    const advice = "it is the only edge that its source can choose; remove isDefault";
    yield warning("REDUNDANT_DEFAULT_EDGE", atEdge(edge, "isDefault"), advice);
  }
}

function* defaultRoute(node: WorkflowNode): Problems {
  if (node.routes.length < 2) return;
  const defaultCount = node.routes.filter(({ isDefault }) => isDefault).length;
  if (defaultCount > 1) {
    const advice = `only the last of its ${defaultCount} default edges is ever taken; keep one`;
    yield warning("MULTIPLE_DEFAULT_EDGES", atNode(node), advice);
  }
  if (defaultCount === 0 && node.routes.some(({ condition }) => condition)) {
    yield warning("NO_DEFAULT_EDGE", atNode(node), "routing fails if no condition holds; add an edge with isDefault");
  }
}

function* sharedPriorities(node: WorkflowNode): Problems {
  for (const [priority, { length }] of groupBy(node.routes, (edge) => edge.priority)) {
    if (length < 2) continue;
    const advice = `${length} of its edges have priority ${priority} and go in the order written; give each its own`;
    yield warning("DUPLICATE_EDGE_PRIORITY", atNode(node), advice);
  }
}

function* conditionSyntax(edge: Edge): Problems {
  const advice = syntaxAdvice("condition", edge.condition);
  if (advice) yield warning("INVALID_CONDITION", atEdge(edge, "condition"), advice);
}
