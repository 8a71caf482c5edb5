import { invariant } from "../../core/errors.js";
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { mapPausing, type Pausable } from "../../core/pausable.js";
import { compileExpression, type Expression } from "../expression/expression.js";
import { compilingTemplate } from "../expression/template.js";
import { readApprovals } from "./approvals.js";
import {
  type ActionNode,
  type Declaration,
  type DurableSettings,
  type ForEach,
  type HumanTaskNode,
  type Lookback,
  NODE_TYPES,
  type NodeBase,
  type NodeInput,
  type ReceiveEventNode,
  type WorkflowNode,
} from "./definition.js";
import { parseDuration, parsePositiveDuration } from "./duration.js";
import { arrayOf, asInt32, fieldOf, flagOf, nonBlankTextOf, objectOf, objectsOf, textOf } from "./fields.js";
import type { Links } from "./links.js";
import { type RetryPolicy, readRetryPolicy } from "./retry-policy.js";

/** What a node takes from the rest of its definition. */
interface Surroundings {
  linksOf(nodeId: string): Links;
  readonly defaultRetry: RetryPolicy | null;
}

const WIDGETS_BY_TYPE = new Map([
  ["number", "number"],
  ["boolean", "checkbox"],
  ["object", "textarea"],
]);

export function* readNode(
  source: JsonObject,
  index: number,
  { linksOf, defaultRetry }: Surroundings,
): Pausable<WorkflowNode> {
  const id = textOf(source, "id") ?? "";
  const type = NODE_TYPES.find((known) => known === source.get("type"));
  invariant(type, `node ${id} was read before its type was checked`);
  const config = objectOf(source, "config");
  const settings = yield* readSettings(objectOf(config, "sideflow"));
  const base: NodeBase = { source, index, id, name: textOf(source, "name"), config, settings, ...linksOf(id) };
  switch (type) {
    case "start":
      return { type, ...base, inputs: yield* mapPausing(objectsOf(config, "inputs"), readDeclaration) };
    case "end":
      return { type, ...base };
    case "action":
      return yield* readAction(base, defaultRetry);
    case "human-task":
      return yield* readHumanTask(base);
    case "receive-event":
      return yield* readReceiver(base);
    case "wait":
      return { type, ...base, durationNs: parseDuration(fieldOf(config, "duration")) };
  }
}

/** Null if blank. */
export function expressionOf(owner: JsonObject, key: string): Expression | null {
  const text = nonBlankTextOf(owner, key);
  return text === null ? null : compileExpression(text);
}

/** Null if the value is set and is not a lookback. */
export function parseLookback(value: Json): Lookback | null {
  if (value === null || value === "run-start") return { mode: "run-start" };
  if (value === "none") return { mode: "none" };
  const durationNs = parsePositiveDuration(value);
  return durationNs === null ? null : { mode: "duration", durationNs };
}

function* readAction(base: NodeBase, defaultRetry: RetryPolicy | null): Pausable<ActionNode> {
  const { config } = base;
  return {
    type: "action",
    ...base,
    ...(yield* readInputsAndOutputs(config)),
    actionType: textOf(config, "actionType"),
    retry: readRetryPolicy(fieldOf(config, "retry")) ?? defaultRetry,
    compensation: base.isCompensation ? null : yield* readCompensation(base, defaultRetry),
  };
}

/** `compensate` is written like an action's config, and an executor is shown the node with that config. */
function* readCompensation(action: NodeBase, defaultRetry: RetryPolicy | null): Pausable<ActionNode | null> {
  const config = fieldOf(objectOf(action.config, "sideflow"), "compensate");
  if (!isObject(config)) return null;
  const source = new Map(action.source).set("config", config);
  const settings = yield* readSettings(objectOf(config, "sideflow"));
  return yield* readAction({ ...action, isCompensation: true, source, config, settings }, defaultRetry);
}

function* readHumanTask(base: NodeBase): Pausable<HumanTaskNode> {
  const { config } = base;
  const body = nonBlankTextOf(config, "body");
  return {
    type: "human-task",
    ...base,
    ...(yield* readInputsAndOutputs(config)),
    title: expressionOf(config, "title"),
    body: body === null ? null : yield* compilingTemplate(body),
    description: textOf(config, "description"),
  };
}

function* readReceiver(base: NodeBase): Pausable<ReceiveEventNode> {
  const { config } = base;
  const keys = config.get("correlationKey");
  return {
    type: "receive-event",
    ...base,
    eventType: textOf(config, "eventType"),
    match: yield* mapPausing(arrayOf(config, "match"), (text) => compileExpression(String(text))),
    correlationKey: isObject(keys)
      ? {
          subscriptionKey: compileExpression(textOf(keys, "subscriptionKey") ?? ""),
          eventKey: compileExpression(textOf(keys, "eventKey") ?? ""),
        }
      : null,
    outputs: yield* mapPausing(objectsOf(config, "outputs"), (source) => ({
      source,
      contextKey: nonBlankTextOf(source, "contextKey"),
      expression: expressionOf(source, "expression"),
    })),
    timeoutNs: parsePositiveDuration(fieldOf(config, "timeout")),
    lookback: parseLookback(fieldOf(config, "lookback")) ?? { mode: "run-start" },
  };
}

function* readInputsAndOutputs(config: JsonObject): Pausable<{ inputs: NodeInput[]; outputs: Declaration[] }> {
  return {
    inputs: yield* mapPausing(
      objectOf(config, "inputs"),
      ([name, value]): NodeInput =>
        typeof value === "string"
          ? { kind: "expression", name, expression: compileExpression(value) }
          : { kind: "literal", name, value },
    ),
    outputs: yield* mapPausing(objectsOf(config, "outputs"), readDeclaration),
  };
}

function readDeclaration(source: JsonObject): Declaration {
  const name = textOf(source, "name") ?? "";
  const type = textOf(source, "type") ?? "string";
  const contextKey = nonBlankTextOf(source, "contextKey");
  const options = objectsOf(source, "options").map((option) => ({
    label: textOf(option, "label"),
    value: textOf(option, "value"),
  }));
  return {
    source,
    name,
    type,
    required: source.get("required") === true,
    contextKey,
    storageKey: contextKey ?? name,
    label: nonBlankTextOf(source, "label") ?? name,
    description: textOf(source, "description"),
    widget: nonBlankTextOf(source, "widget") ?? WIDGETS_BY_TYPE.get(type) ?? "text",
    defaultValue: fieldOf(source, "defaultValue"),
    options: isArray(source.get("options")) ? options : null,
  };
}

function* readSettings(settings: JsonObject): Pausable<DurableSettings> {
  return {
    timeoutNs: parsePositiveDuration(fieldOf(settings, "timeout")),
    onTimeout: nonBlankTextOf(settings, "onTimeout"),
    onError: nonBlankTextOf(settings, "onError"),
    errorAs: nonBlankTextOf(settings, "errorAs"),
    forEach: readForEach(objectOf(settings, "forEach")),
    workflow: nonBlankTextOf(settings, "workflow"),
    remindEveryNs: parsePositiveDuration(fieldOf(settings, "remindEvery")),
    approvals: readApprovals(fieldOf(settings, "approvals")),
    shows: expressionOf(settings, "shows"),
    until: expressionOf(settings, "until"),
    flow: nonBlankTextOf(settings, "flow"),
    secureBindingRefs: yield* readReferences(fieldOf(settings, "secureBindingRefs")),
    strict: flagOf(settings, "strict"),
    broadcast: flagOf(settings, "broadcast"),
  };
}

function readForEach(written: JsonObject): ForEach | null {
  const items = expressionOf(written, "items");
  const as = nonBlankTextOf(written, "as");
  if (items === null || as === null) return null;
  return {
    items,
    as,
    concurrency: asInt32(fieldOf(written, "concurrency")) ?? 1,
    collect: nonBlankTextOf(written, "collect"),
    onItemError: written.get("onItemError") === "continue" ? "continue" : "fail",
  };
}

function* readReferences(written: Json): Pausable<Map<string, Expression> | null> {
  if (!isObject(written)) return null;
  const references = new Map<string, Expression>();
  for (const name of written.keys()) {
    const expression = expressionOf(written, name);
    if (!expression || expression.syntaxError) return null;
    references.set(name, expression);
    yield;
  }
  return references;
}
