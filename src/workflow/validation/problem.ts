import type { Diagnostic } from "../../core/diagnostic.js";
import type { Path } from "../../core/json/document.js";
import type { Definition, Edge, NodeType, WorkflowNode } from "../definition/definition.js";
import { show } from "../definition/show.js";

/** What a problem is about. */
export interface Place {
  /** Opens the message, such as `Node "review"`. */
  readonly subject: string;
  readonly path: Path;
  readonly ids?: Pick<Diagnostic, "nodeId" | "edgeId">;
}

/** A diagnostic, with the path by which to find it in the definition's text. */
export interface Problem {
  readonly diagnostic: Diagnostic;
  readonly path: Path;
}

/** A check of many things gives `undefined` after each, as a place where validation may be paused. */
export type Problems = Iterable<Problem | undefined>;
export type Rule = (definition: Definition) => Problems;

export const WORKFLOW: Place = { subject: "Workflow", path: [] };

export function within(place: Place, ...path: Path): Place {
  return { subject: place.subject, path: [...place.path, ...path], ids: place.ids };
}

export function atNode({ id, index }: Pick<WorkflowNode, "id" | "index">, ...path: Path): Place {
  return { subject: `Node ${show(id)}`, path: ["nodes", index, ...path], ids: { nodeId: id } };
}

export function atConfig(node: WorkflowNode, ...path: Path): Place {
  if (!node.isCompensation) return atNode(node, "config", ...path);
  const place = atNode(node, "config", "sideflow", "compensate", ...path);
  return { ...place, subject: `The compensation of node ${show(node.id)}` };
}

export function atEdge({ id, index }: Pick<Edge, "id" | "index">, ...path: Path): Place {
  return { subject: `Edge ${show(id)}`, path: ["edges", index, ...path], ids: { edgeId: id } };
}

export function error(code: string, place: Place, advice: string): Problem {
  return problem("error", code, place, advice);
}

export function warning(code: string, place: Place, advice: string): Problem {
  return problem("warning", code, place, advice);
}

function problem(severity: Diagnostic["severity"], code: string, place: Place, advice: string): Problem {
  return { diagnostic: { severity, code, message: `${place.subject}: ${advice}`, ...place.ids }, path: place.path };
}

export function* each<Item>(items: Iterable<Item>, check: (item: Item) => Problems): Problems {
  for (const item of items) {
    yield* check(item);
    yield;
  }
}

export function eachNode(check: (node: WorkflowNode, definition: Definition) => Problems): Rule {
  return (definition) => each(definition.nodes, (node) => check(node, definition));
}

/** Leaves out nodes that repeat an id, whose edges are the first one's. */
export function eachDistinctNode(check: (node: WorkflowNode) => Problems): Rule {
  return eachNode((node, { nodesById }) => (nodesById.get(node.id) === node ? check(node) : []));
}

export function eachNodeOf<Type extends NodeType>(
  type: Type,
  check: (node: Extract<WorkflowNode, { type: Type }>) => Problems,
): Rule {
  return eachNode((node) => (node.type === type ? check(node as Extract<WorkflowNode, { type: Type }>) : []));
}

export function eachEdge(check: (edge: Edge, definition: Definition) => Problems): Rule {
  return (definition) => each(definition.edges, (edge) => check(edge, definition));
}

/** Each item whose key an earlier item has, with its index. A null key repeats nothing. */
export function* repeats<Item>(items: readonly Item[], keyOf: (item: Item) => string | null): Iterable<[Item, number]> {
  const seen = new Set<string | null>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item);
    if (key !== null && seen.has(key)) yield [item, index];
    seen.add(key);
  }
}
