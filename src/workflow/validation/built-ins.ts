/** Checks an action whose type begins with `sideflow.` against the table of built-in actions. */
import { isObject, type Json } from "../../core/json/value.js";
import { didYouMean } from "../../core/nearest.js";
import { BUILT_IN_ACTIONS, type BuiltInInput, builtInOf, type FixedInputs } from "../definition/built-ins.js";
import type { ActionNode, NodeInput, WorkflowNode } from "../definition/definition.js";
import { fieldOf, isBlank, objectOf } from "../definition/fields.js";
import { isBuiltIn } from "../definition/read.js";
import { show } from "../definition/show.js";
import { syntaxAdvice } from "./node-checks.js";
import { atConfig, error, type Problems } from "./problem.js";

const isQuantity = (value: Json): boolean => typeof value === "bigint" && value >= 0n;

/** What an input may be besides an expression. A string inside a map is no expression, and is never evaluated. */
const LITERALS: Record<BuiltInInput["type"], { readonly expected: string; fits(value: Json): boolean }> = {
  text: { expected: "an expression that gives text", fits: () => false },
  quantity: { expected: "a whole number that is not negative, or an expression", fits: isQuantity },
  quantities: {
    expected: "a map from unit to a whole number, or one expression that gives the whole map",
    fits: (value) => isObject(value) && [...value.values()].every(isQuantity),
  },
};

export function* builtInProblems(node: WorkflowNode): Problems {
  if (node.type !== "action" || !isBuiltIn(node)) return;
  const builtIn = builtInOf(node);
  if (!builtIn) {
    const known = [...BUILT_IN_ACTIONS.keys()].map(show).join(", ");
    const advice = `${show(node.actionType)} is not built in; use ${known}, or another prefix for your own`;
    yield error("SIDEFLOW_UNKNOWN_ACTION_TYPE", atConfig(node, "actionType"), advice);
  } else if (builtIn.inputs) {
    yield* inputProblems(node, builtIn.inputs);
  }
}

function* inputProblems(node: ActionNode, { invalidCode, byName }: FixedInputs): Problems {
  const known = new Map(Object.entries(byName));
  const names = [...known.keys()];
  for (const input of node.inputs) {
    const expected = known.get(input.name);
    const advice = expected
      ? valueAdvice(input, expected)
      : `${show(node.actionType)} has no input ${show(input.name)}${didYouMean(input.name, names) || `; it takes ${names.join(", ")}`}`;
    yield advice === null ? undefined : error(invalidCode, atConfig(node, "inputs", input.name), advice);
  }
  const written = objectOf(node.config, "inputs");
  const missing = names.filter((name) => !known.get(name)?.isOptional && isBlank(fieldOf(written, name)));
  if (missing.length === 0) return;
  yield error(
    invalidCode,
    atConfig(node, "inputs"),
    `${show(node.actionType)} needs ${missing.join(" and ")} in inputs`,
  );
}

function valueAdvice(input: NodeInput, { type }: BuiltInInput): string | null {
  if (input.kind === "expression") {
    const advice = isBlank(input.expression.text) ? null : syntaxAdvice(input.name, input.expression);
    return advice && type === "text" ? `${advice} (plain text needs quotes of its own)` : advice;
  }
  const { expected, fits } = LITERALS[type];
  return input.value === null || fits(input.value)
    ? null
    : `${input.name} must be ${expected}, but is ${show(input.value)}`;
}
