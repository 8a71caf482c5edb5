import { invariant } from "../../core/errors.js";
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { atOnce, mapPausing, type Pausable } from "../../core/pausable.js";
import { BUILT_IN_PREFIX, type Definition, type Edge, type WorkflowNode } from "./definition.js";
import { asInt32, fieldOf, objectOf, objectsOf, textOf } from "./fields.js";
import { indexLinks } from "./links.js";
import { expressionOf, readNode } from "./read-node.js";
import { findRegions } from "./regions.js";
import { readRetryPolicy } from "./retry-policy.js";

/** Reads any definition in which `validateShape` finds nothing, whether or not the later stages of validation would. */
export function readDefinition(source: Json): Definition {
  return atOnce(readingDefinition(source));
}

export function* readingDefinition(source: Json): Pausable<Definition> {
  invariant(isObject(source), "a definition was read before its shape was checked");
  const edges = yield* mapPausing(objectsOf(source, "edges"), readEdge);
  const defaultRetry = readRetryPolicy(fieldOf(objectOf(source, "defaults"), "retry"));
  const surroundings = { linksOf: indexLinks(edges), defaultRetry };
  const nodes: WorkflowNode[] = [];
  for (const node of objectsOf(source, "nodes")) {
    nodes.push(yield* readNode(node, nodes.length, surroundings));
    yield;
  }
  const nodesById = new Map<string, WorkflowNode>();
  for (const node of nodes) if (!nodesById.has(node.id)) nodesById.set(node.id, node);
  const regions = yield* findRegions(nodesById);
  const all = withCompensations(nodes);
  return {
    source,
    id: textOf(source, "id") ?? "",
    name: textOf(source, "name") ?? "",
    nodes,
    edges,
    nodesById,
    start: nodes.find((node) => node.type === "start") ?? null,
    joins: new Map(regions.flatMap(({ join }) => (join ? [[join.id, join.incoming]] : []))),
    regions,
    defaultRetry,
    flowNames: new Set(all.flatMap(({ settings }) => settings.flow ?? [])),
    workflowNames: new Set(all.flatMap(({ settings }) => settings.workflow ?? [])),
    hasCompensation: all.length > nodes.length,
    hasLoopOrErrorRoute: nodes.some(({ settings }) => settings.forEach !== null || settings.onError !== null),
    isStrict: all.some(makesStrict),
    hasReceiver: nodes.some(({ type }) => type === "receive-event"),
    hasApprovals: nodes.some(({ settings }) => settings.approvals !== null),
    declaredKeys: new Set(nodes.flatMap(keysDeclaredBy)),
  };
}

/** The nodes, each followed by its compensation if it has one. */
export function withCompensations(nodes: readonly WorkflowNode[]): WorkflowNode[] {
  return nodes.flatMap((node) => (node.type === "action" && node.compensation ? [node, node.compensation] : node));
}

function keysDeclaredBy(node: WorkflowNode): string[] {
  if (node.type === "start") return node.inputs.map(({ name }) => name);
  return outputKeysOf(node).concat(node.settings.errorAs ?? []);
}

/** The keys of the context under which the node's declared or mapped outputs are stored. */
export function outputKeysOf(node: WorkflowNode): string[] {
  const { forEach } = node.settings;
  if (forEach) return forEach.collect === null ? [] : [forEach.collect];
  if (node.type === "action" || node.type === "human-task") return node.outputs.map(({ storageKey }) => storageKey);
  return node.type === "receive-event" ? node.outputs.flatMap(({ contextKey }) => contextKey ?? []) : [];
}

function makesStrict(node: WorkflowNode): boolean {
  if (node.type === "human-task") return node.settings.approvals !== null || node.settings.shows !== null;
  return node.type === "start" ? node.settings.strict === true : isBuiltIn(node);
}

export function isBuiltIn(node: WorkflowNode): boolean {
  return node.type === "action" && (node.actionType?.startsWith(BUILT_IN_PREFIX) ?? false);
}

function readEdge(source: JsonObject, index: number): Edge {
  return {
    source,
    index,
    id: textOf(source, "id") ?? "",
    sourceId: textOf(source, "source") ?? "",
    targetId: textOf(source, "target") ?? "",
    conditionText: textOf(source, "condition"),
    condition: expressionOf(source, "condition"),
    priority: asInt32(fieldOf(source, "priority")) ?? 0,
    isDefault: source.get("isDefault") === true,
    isTimeout: source.get("isTimeout") === true,
  };
}
