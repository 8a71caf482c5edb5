/** Which keys of a strict run's context a node may set, and which it clears. */
import type { JsonObject } from "../../core/json/value.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { outputKeysOf } from "../definition/read.js";
import { without } from "./context.js";
import type { Branch, Strictness } from "./state.js";
import type { Step } from "./step.js";

/**
 * The part of an output that the node may store, under the names that it came with. An action may add keys that nobody
 * has a claim to. The rest is dropped, and is no error, because the action may already have paid.
 */
export function permittedOutput(
  { declaredKeys }: Definition,
  node: WorkflowNode,
  output: JsonObject,
  { startKeys }: Strictness,
): JsonObject {
  const isDeclaring = node.type === "action" || node.type === "human-task";
  const declared = new Set(isDeclaring ? node.outputs.map(({ name }) => name) : []);
  const given = new Set(startKeys);
  const isFree = (key: string): boolean => node.type === "action" && !declaredKeys.has(key) && !given.has(key);
  return new Map([...output].filter(([key]) => declared.has(key) || isFree(key)));
}

/** Notes the declared outputs of a `PENDING` result, which the end of the visit must not clear. */
export function noteOutputs(step: Step, branch: Branch, output: JsonObject | null): Branch {
  const { visit, nodeId } = branch;
  if (!step.head.strict || !visit) return branch;
  const givenKeys = outputKeysOf(step.node(nodeId)).filter((key) => output?.has(key) || visit.givenKeys?.includes(key));
  return step.update({ ...branch, visit: { ...visit, givenKeys } });
}

/** However a visit ends, what an earlier visit answered must not pass for its answer. */
export function clearOmittedOutputs(step: Step, { nodeId, visit }: Branch, output?: JsonObject | null): void {
  if (!step.head.strict || !visit) return;
  const omitted = outputKeysOf(step.node(nodeId)).filter((key) => !output?.has(key) && !visit.givenKeys?.includes(key));
  step.setContext(without(step.head, omitted));
}
