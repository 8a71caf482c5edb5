/** The rules of the semantics stage for human tasks and their forms. */
import { isArray, isObject, type Json } from "../../core/json/value.js";
import type { Declaration, HumanTaskNode } from "../definition/definition.js";
import { asNumber, fieldOf, isBlank } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { emptyInputs, repeatedOutputs, syntaxAdvice, undeclared } from "./node-checks.js";
import { atConfig, each, eachNodeOf, type Place, type Problems, type Rule, warning, within } from "./problem.js";

export const HUMAN_TASK_RULES: readonly Rule[] = [titleAndBody, declarations, repeatedOutputs, form].map((check) =>
  eachNodeOf("human-task", check),
);

function* titleAndBody(node: HumanTaskNode): Problems {
  const titleAdvice = syntaxAdvice("title", node.title);
  if (titleAdvice) {
    const advice = `${titleAdvice} (plain text needs quotes of its own)`;
    yield warning("INVALID_TASK_TITLE_EXPRESSION", atConfig(node, "title"), advice);
  }
  const bodyAdvice = node.body?.malformed
    ? "a ${…} part of body is empty or not closed; write \\${ for a literal ${"
    : syntaxAdvice("body part", node.body?.parts.find((part) => part.syntaxError !== undefined) ?? null);
  if (bodyAdvice) yield warning("INVALID_TASK_BODY_EXPRESSION", atConfig(node, "body"), bodyAdvice);
}

function* declarations(node: HumanTaskNode): Problems {
  if (!node.config.has("description")) {
    yield warning("MISSING_TASK_DESCRIPTION", atConfig(node), "add a description that says what is to be done");
  }
  yield* emptyInputs(node, "EMPTY_TASK_INPUT_EXPRESSION");
  yield* undeclared(node, "outputs", "MISSING_TASK_OUTPUTS");
}

function* form(node: HumanTaskNode): Problems {
  yield* each(node.outputs.entries(), ([index, output]) => formField(output, atConfig(node, "outputs", index)));
}

function* formField({ source, name, type, widget, options, defaultValue }: Declaration, place: Place): Problems {
  const field = `output ${show(name)}`;
  if (!isBlank(fieldOf(source, "widget")) && !isBlank(type) && type !== "string") {
    const advice = `${field} has type ${show(type)}, but only a string can choose its widget; remove the widget`;
    yield warning("WIDGET_TYPE_MISMATCH", within(place, "widget"), advice);
  }
  if (widget === "select" && !options?.length) {
    yield warning("SELECT_MISSING_OPTIONS", within(place, "options"), `give ${field} options to select from`);
  }
  for (const [index, { value }] of (options ?? []).entries()) {
    if (!isBlank(value)) continue;
    const advice = `give options[${index}] of ${field} a value`;
    yield warning("MALFORMED_OUTPUT_OPTION", within(place, "options", index), advice);
  }
  if (defaultValue !== null && !fitsDeclaredType(defaultValue, type)) {
    const advice = `${field} has type ${show(type)}, but its defaultValue is ${show(defaultValue)}; change one of them`;
    yield warning("DEFAULT_VALUE_TYPE_MISMATCH", within(place, "defaultValue"), advice);
  }
}

function fitsDeclaredType(value: Json, type: string): boolean {
  switch (type) {
    case "number":
      return asNumber(value) !== null;
    case "boolean":
      return typeof value === "boolean";
    case "object":
      return isObject(value) || isArray(value);
    default:
      return typeof value === "string";
  }
}
