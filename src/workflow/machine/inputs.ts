import type { Json, JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import type { ActionNode, HumanTaskNode } from "../definition/definition.js";
import { paidBytes, type Readable, rootsOf } from "./context.js";
import { type Checked, evaluationFailure } from "./errors.js";

/** Evaluates a node's inputs in the order written, stopping at the first that fails or takes them past the data limit. */
export function resolveInputs(node: ActionNode | HumanTaskNode, head: Readable): Checked<JsonObject> {
  const inputs = new Map<string, Json>();
  let bytes = 0;
  for (const input of node.inputs) {
    const expression = input.kind === "literal" ? undefined : input.expression.text;
    const identity = { phase: "INPUT_RESOLUTION", nodeId: node.id, field: input.name, expression } as const;
    let value: Json;
    try {
      value = input.kind === "literal" ? input.value : input.expression.evaluate(rootsOf(head));
    } catch (caught) {
      return { error: evaluationFailure(caught, identity) };
    }
    bytes += paidBytes(input.name, value, head);
    if (bytes > LIMITS.dataBytes) {
      return { error: { ...identity, message: `The inputs have more than the limit of ${LIMITS.dataBytes} bytes` } };
    }
    inputs.set(input.name, value);
  }
  return { value: inputs };
}
