/** Judges a node's result, and works out what it adds to the context. */
import type { NodeResult, WorkflowError } from "../../core/action.js";
import { EMPTY_OBJECT, type Json, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import type { Declaration, Definition, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { paidBytes, type Readable, rootsOf } from "./context.js";
import { type Checked, evaluationFailure, excerpt } from "./errors.js";
import { permittedOutput } from "./strict-writes.js";

/** A failed run is read with its error and its reason, which both quote the output. A handler is given all of it. */
const QUOTED_OUTPUT_LENGTH = 10_000;

/** What to merge for a `COMPLETED` or `PENDING` result. Any other result is an error. */
export function acceptResult(
  definition: Definition,
  node: WorkflowNode,
  result: NodeResult,
  head: Readable,
): Checked<JsonObject | null> {
  if (!result) return malformed(node, "result", "The result must not be null");
  const { status, output, outputFault } = result;
  if (!status) return malformed(node, "status", "The result's status must not be null");
  if (outputFault !== undefined) return malformed(node, "output", outputFault);
  if (status === "FAILED") {
    const quoted = output?.size ? `: ${excerpt(writeJson(output), QUOTED_OUTPUT_LENGTH)}` : "";
    return { error: { phase: "EXECUTION", nodeId: node.id, message: `Node returned FAILED${quoted}` } };
  }
  if (status === "PENDING" && !output?.size) return { value: null };
  const error = status === "COMPLETED" ? missingOutput(node, output) : undefined;
  return error ? { error } : toContext(definition, node, output, head);
}

export function isPending(result: NodeResult): boolean {
  return result?.status === "PENDING" && result.outputFault === undefined;
}

function malformed(node: WorkflowNode, field: string, message: string): Checked<never> {
  return { error: { phase: "RESULT_VALIDATION", nodeId: node.id, field, message } };
}

function missingOutput(node: WorkflowNode, output: JsonObject | null): WorkflowError | undefined {
  if (node.type !== "action") return undefined;
  const field = node.outputs.find(({ name, required }) => required && (output?.get(name) ?? null) === null)?.name;
  if (field === undefined) return undefined;
  return { phase: "OUTPUT_VALIDATION", nodeId: node.id, field, message: `Missing required output: ${field}` };
}

function toContext(
  definition: Definition,
  node: WorkflowNode,
  given: JsonObject | null,
  head: Readable,
): Checked<JsonObject | null> {
  if (node.type === "receive-event" && node.outputs.length > 0) return mapEvent(node, given ?? EMPTY_OBJECT, head);
  const output = given && head.strict ? permittedOutput(definition, node, given, head.strict) : given;
  const isDeclared = node.type === "action" || node.type === "human-task";
  return { value: output && isDeclared ? rename(node.outputs, output) : output };
}

function rename(declarations: readonly Declaration[], output: JsonObject): JsonObject {
  if (declarations.every(({ contextKey }) => contextKey === null)) return output;
  const storageKeys = new Map(declarations.map(({ name, storageKey }) => [name, storageKey]));
  return new Map(Array.from(output, ([key, value]) => [storageKeys.get(key) ?? key, value]));
}

function mapEvent(node: ReceiveEventNode, event: JsonObject, head: Readable): Checked<JsonObject> {
  const mapped = new Map<string, Json>();
  for (const { contextKey, expression } of node.outputs) {
    if (contextKey === null || expression === null) continue;
    try {
      const value = expression.evaluate(rootsOf(head, event));
      paidBytes(contextKey, value, head);
      mapped.set(contextKey, value);
    } catch (caught) {
      const identity = { nodeId: node.id, field: contextKey, expression: expression.text };
      return { error: evaluationFailure(caught, { phase: "OUTPUT_MAPPING", ...identity }) };
    }
  }
  return { value: mapped };
}
