import type { Json, JsonObject } from "../../core/json/value.js";
import type { ActionNode, HumanTaskNode } from "../definition/definition.js";
import { type Checked, evaluationFailure } from "./errors.js";

/** Evaluates a node's inputs in the order written, stopping at the first that fails. */
export function resolveInputs(node: ActionNode | HumanTaskNode, context: JsonObject): Checked<JsonObject> {
  const inputs = new Map<string, Json>();
  for (const input of node.inputs) {
    if (input.kind === "literal") {
      inputs.set(input.name, input.value);
      continue;
    }
    try {
      inputs.set(input.name, input.expression.evaluate({ context }));
    } catch (caught) {
      const identity = { nodeId: node.id, field: input.name, expression: input.expression.text };
      return { error: evaluationFailure(caught, { phase: "INPUT_RESOLUTION", ...identity }) };
    }
  }
  return { value: inputs };
}
