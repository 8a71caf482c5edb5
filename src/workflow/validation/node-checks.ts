/** Checks that several node types share. */
import type { Json } from "../../core/json/value.js";
import type { ActionNode, HumanTaskNode, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { fieldOf, isBlank, objectOf } from "../definition/fields.js";
import { show } from "../definition/show.js";
import type { Expression } from "../expression/expression.js";
import { atConfig, type Problems, repeats, warning } from "./problem.js";

export function* emptyInputs(node: ActionNode | HumanTaskNode, code: string): Problems {
  for (const [name, value] of objectOf(node.config, "inputs")) {
    if (!isBlank(value)) continue;
    yield warning(code, atConfig(node, "inputs", name), `input ${show(name)} is always null; give it an expression`);
  }
}

export function* undeclared(node: WorkflowNode, key: "inputs" | "outputs", code: string): Problems {
  if (fieldOf(node.config, key) !== null) return;
  yield warning(code, atConfig(node, key), `declare its ${key}, or leave them empty to say that it has none`);
}

export function* repeatedOutputs(node: ActionNode | HumanTaskNode | ReceiveEventNode): Problems {
  const keys = node.outputs.map((output) => ("storageKey" in output ? output.storageKey : output.contextKey));
  for (const [key, index] of repeats(keys, (key) => key)) {
    const advice = `two outputs are stored under ${show(key)}; give one of them another contextKey`;
    yield warning("DUPLICATE_OUTPUT_NAME", atConfig(node, "outputs", index), advice);
  }
}

/** Null if the expression is absent or well-formed. */
export function syntaxAdvice(field: string, expression: Expression | null): string | null {
  if (expression?.syntaxError === undefined) return null;
  return `${field} ${show(expression.text)} is not a valid expression: ${expression.syntaxError}`;
}

/** `context.order` would make a key of that whole text, which the expression `context.order` would not find. */
export function isContextKey(value: Json): boolean {
  return typeof value === "string" && value !== "" && value === value.trim() && !value.startsWith("context.");
}
