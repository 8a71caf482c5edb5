/** What a strict workflow must spell out. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { isSlipFor } from "../../core/nearest.js";
import { STRICT_TYPES } from "../definition/declared-type.js";
import type { Declaration, Definition, WorkflowNode } from "../definition/definition.js";
import { withCompensations } from "../definition/read.js";
import { show } from "../definition/show.js";
import type { Expression } from "../expression/expression.js";
import { quotingAdvice } from "../expression/strict.js";
import { contestedOutputs } from "./contested-outputs.js";
import { atConfig, error, type Place, type Problems } from "./problem.js";

/** The format's warnings about a part of the document that has no effect, such as a guard on a default edge. */
const IGNORED_PART_CODES: ReadonlySet<string> = new Set([
  "DEFAULT_EDGE_WITH_CONDITION",
  "TIMEOUT_EDGE_WITH_CONDITION",
  "MULTIPLE_DEFAULT_EDGES",
  "DUPLICATE_OUTPUT_NAME",
  "MISSING_OUTPUT_CONTEXT_KEY",
  "MISSING_OUTPUT_EXPRESSION",
  "INVALID_TASK_BODY_EXPRESSION",
]);

export function strictSeverity({ code, severity }: Diagnostic): Diagnostic["severity"] {
  return IGNORED_PART_CODES.has(code) ? "error" : severity;
}

export function* strictProblems(definition: Definition): Problems {
  if (!definition.isStrict) return;
  yield* contestedOutputs(definition);
  for (const node of withCompensations(definition.nodes)) {
    yield;
    yield* uncorrelatedReceiver(node);
    yield* unquotedTexts(node);
    if (node.type === "start") yield* misspeltTypes(node, "inputs", node.inputs);
    if (node.type === "human-task") yield* misspeltTypes(node, "outputs", node.outputs);
  }
}

function* uncorrelatedReceiver(node: WorkflowNode): Problems {
  if (node.type !== "receive-event" || node.correlationKey || node.settings.broadcast) return;
  const advice =
    "one message would end this wait in every run; give it a correlationKey, or set sideflow.broadcast to true";
  yield error("SIDEFLOW_MISSING_CORRELATION_KEY", atConfig(node), advice);
}

function* unquotedTexts(node: WorkflowNode): Problems {
  if (node.type === "action" || node.type === "human-task") {
    for (const input of node.inputs) {
      if (input.kind === "expression") yield* unquoted(input.expression, atConfig(node, "inputs", input.name));
    }
  } else if (node.type === "receive-event") {
    for (const [index, { expression }] of node.outputs.entries()) {
      if (expression) yield* unquoted(expression, atConfig(node, "outputs", index, "expression"));
    }
  }
}

function unquoted({ text }: Expression, place: Place): Problems {
  const advice = quotingAdvice(text);
  return advice ? [error("SIDEFLOW_UNQUOTED_TEXT", place, advice)] : [];
}

/** A type that is not known is taken for the host's own and is not checked, so a slip would turn the check off. */
function* misspeltTypes(node: WorkflowNode, field: string, declarations: readonly Declaration[]): Problems {
  for (const [index, { type }] of declarations.entries()) {
    const meant = !STRICT_TYPES.has(type) && Array.from(STRICT_TYPES.keys(), String).find((it) => isSlipFor(type, it));
    yield;
    if (!meant) continue;
    const advice = `the type ${show(type)} would not be checked; write ${show(meant)}`;
    yield error("SIDEFLOW_MISSPELT_TYPE", atConfig(node, field, index, "type"), advice);
  }
}
