/** Checks what is particular to `config.sideflow.compensate`. Its settings and built-in inputs are checked as an action's are. */
import { didYouMean } from "../../core/nearest.js";
import type { ActionNode, Definition } from "../definition/definition.js";
import { isBlank } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { syntaxAdvice } from "./node-checks.js";
import { atConfig, error, type Problems } from "./problem.js";
import { policyDefects } from "./semantics.js";
import { actionShapeProblems } from "./shape.js";

export const INVALID_COMPENSATE = "SIDEFLOW_INVALID_COMPENSATE";

const KEYS = ["actionType", "inputs", "retry", "sideflow"];

export function* compensationProblems(
  node: ActionNode,
  { defaultRetry }: Definition,
  settingNames: readonly string[],
): Problems {
  for (const key of node.config.keys()) {
    if (KEYS.includes(key)) continue;
    const hint = settingNames.includes(key) ? `; write sideflow: { ${key}: … }` : didYouMean(key, KEYS);
    yield error(
      INVALID_COMPENSATE,
      atConfig(node, key),
      `it has no key ${show(key)}${hint || `; it takes ${KEYS.join(", ")}`}`,
    );
  }
  yield* actionShapeProblems(node.config, atConfig(node));
  if (isBlank(node.config.get("actionType") ?? null)) {
    yield error(INVALID_COMPENSATE, atConfig(node, "actionType"), "set actionType to the action that undoes this one");
  }
  if (node.retry !== defaultRetry) yield* policyDefects(node.retry, atConfig(node, "retry"));
  // An action's own inputs are tried by every run. These would show a slip only once something else has gone wrong.
  for (const input of node.inputs) {
    const advice = input.kind === "expression" ? syntaxAdvice(input.name, input.expression) : null;
    yield advice === null ? undefined : error(INVALID_COMPENSATE, atConfig(node, "inputs", input.name), advice);
  }
}
