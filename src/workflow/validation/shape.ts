/** The first stage of validation: every known field has the JSON type that reading a definition relies on. */
import { isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { NODE_TYPES, type NodeType } from "../definition/definition.js";
import { asInt32, asNumber, fieldOf, isBlank, nonBlankTextOf } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { atEdge, atNode, each, error, type Place, type Problems, WORKFLOW, within } from "./problem.js";

/** Checks one value, which is `undefined` if absent. `label` names it in messages, such as `outputs[0].name`. */
type Shape = (value: Json | undefined, place: Place, label: string) => Problems;
type Fields = Readonly<Record<string, Shape>>;

function mismatch(code: string, expected: string): Shape {
  return (value, place, label) => [error(code, place, `${label} must be ${expected}, but is ${show(value)}`)];
}

function satisfying(expected: string, accepts: (value: Json) => boolean): (code: string) => Shape {
  return (code) => (value, place, label) =>
    accepts(value ?? null) ? [] : mismatch(code, expected)(value, place, label);
}

function optional(shape: Shape): Shape {
  return (value, place, label) => ((value ?? null) === null ? [] : shape(value, place, label));
}

function object(code: string, fields: Fields = {}): Shape {
  return (value, place, label) =>
    isObject(value) ? checkFields(value, fields, place, `${label}.`) : mismatch(code, "an object")(value, place, label);
}

function optionalArray(code: string, item: Shape): Shape {
  return optional(function* (value, place, label) {
    if (!isArray(value)) return yield* mismatch(code, "an array")(value, place, label);
    yield* each(value.entries(), ([index, member]) => item(member, within(place, index), `${label}[${index}]`));
  });
}

function* checkFields(owner: JsonObject, fields: Fields, place: Place, prefix = ""): Problems {
  for (const [key, shape] of Object.entries(fields)) yield* shape(owner.get(key), within(place, key), prefix + key);
}

const text = satisfying("a string", (value) => typeof value === "string");
const texts = satisfying(
  "an array that holds only strings",
  (value) => isArray(value) && value.every((item) => typeof item === "string"),
);
const identifier = satisfying("a string that is not blank", (value) => typeof value === "string" && !isBlank(value));
const optionalText = (code: string): Shape => optional(text(code));
const optionalFlag = satisfying("true or false", (value) => value === null || typeof value === "boolean");
const optionalInt32 = satisfying("a 32-bit integer", (value) => value === null || asInt32(value) !== null);
const nodeType = satisfying(`one of ${NODE_TYPES.join(", ")}`, isNodeType);

const OPTION_FIELDS: Fields = {
  label: optionalText("MALFORMED_OUTPUT_OPTION"),
  value: optionalText("MALFORMED_OUTPUT_OPTION"),
};

function declaration(code: string): Shape {
  return object(code, declarationFields(code));
}

function declarationFields(code: string): Fields {
  return {
    name: text(code),
    type: optionalText(code),
    description: optionalText(code),
    label: optionalText(code),
    widget: optionalText(code),
    contextKey: optionalText(code),
    required: optionalFlag(code),
    options: optionalArray(code, object("MALFORMED_OUTPUT_OPTION", OPTION_FIELDS)),
  };
}

const INPUTS_AND_OUTPUTS: Fields = {
  inputs: optional(object("INVALID_INPUTS_TYPE")),
  outputs: optionalArray("INVALID_OUTPUTS_TYPE", declaration("INVALID_OUTPUT_DEFINITION")),
};

const MAPPING_FIELDS: Fields = {
  contextKey: optionalText("MISSING_OUTPUT_CONTEXT_KEY"),
  expression: optionalText("MISSING_OUTPUT_EXPRESSION"),
};

const CORRELATION_FIELDS: Fields = {
  subscriptionKey: optionalText("INVALID_CORRELATION_KEY"),
  eventKey: optionalText("INVALID_CORRELATION_KEY"),
};

const CONFIG_FIELDS: Readonly<Record<NodeType, Fields>> = {
  start: { inputs: optionalArray("INVALID_INPUTS_TYPE", declaration("INVALID_INPUT_DEFINITION")) },
  end: {},
  action: { actionType: optionalText("INVALID_ACTION_TYPE_VALUE"), ...INPUTS_AND_OUTPUTS },
  "human-task": {
    title: optionalText("INVALID_TASK_TITLE"),
    description: optionalText("INVALID_TASK_DESCRIPTION"),
    body: optionalText("INVALID_TASK_BODY"),
    ...INPUTS_AND_OUTPUTS,
  },
  "receive-event": {
    eventType: optionalText("INVALID_EVENT_TYPE_VALUE"),
    timeout: optionalText("INVALID_RECEIVE_EVENT_TIMEOUT"),
    lookback: optionalText("INVALID_LOOKBACK"),
    match: optional(texts("INVALID_MATCH_TYPE")),
    correlationKey: optional(object("INVALID_CORRELATION_KEY", CORRELATION_FIELDS)),
    outputs: optionalArray("INVALID_OUTPUTS_TYPE", object("MISSING_OUTPUT_CONTEXT_KEY", MAPPING_FIELDS)),
  },
  wait: { duration: optionalText("INVALID_WAIT_DURATION") },
};

const position = satisfying(
  "an object with finite numbers x and y",
  (value) => isObject(value) && ["x", "y"].every((axis) => Number.isFinite(asNumber(fieldOf(value, axis)))),
);

const NODE_FIELDS: Fields = {
  id: identifier("MISSING_NODE_ID"),
  type: nodeType("INVALID_NODE_TYPE"),
  position: optional(position("INVALID_NODE_POSITION")),
};

/** The format gives these two problems no node id. */
const ANONYMOUS_NODE_FIELDS: Fields = {
  name: optionalText("INVALID_NODE_NAME"),
  config: optional(object("INVALID_NODE_CONFIG")),
};

const EDGE_FIELDS: Fields = {
  id: identifier("MISSING_EDGE_ID"),
  source: identifier("MISSING_EDGE_SOURCE"),
  target: identifier("MISSING_EDGE_TARGET"),
  condition: optionalText("INVALID_EDGE_CONDITION"),
  priority: optionalInt32("INVALID_EDGE_PRIORITY"),
  isDefault: optionalFlag("INVALID_EDGE_DEFAULT"),
  isTimeout: optionalFlag("INVALID_EDGE_TIMEOUT"),
  label: optionalText("INVALID_EDGE_LABEL"),
};

const WORKFLOW_FIELDS: Fields = {
  id: optionalText("MISSING_WORKFLOW_ID"),
  name: optionalText("MISSING_WORKFLOW_NAME"),
  description: optionalText("INVALID_WORKFLOW_DESCRIPTION"),
  version: optionalInt32("INVALID_WORKFLOW_VERSION"),
  defaults: optional(object("INVALID_WORKFLOW_DEFAULTS")),
  nodes: optionalArray("INVALID_NODES", checkNode),
  edges: optionalArray("INVALID_EDGES", checkEdge),
};

/** The keys whose shape is checked here, and those that a later stage checks or that may hold anything. */
export const KNOWN_KEYS = {
  workflow: [...Object.keys(WORKFLOW_FIELDS), "$schema"],
  node: Object.keys({ ...NODE_FIELDS, ...ANONYMOUS_NODE_FIELDS }),
  edge: Object.keys(EDGE_FIELDS),
  config: (type: NodeType): string[] => [
    ...Object.keys(CONFIG_FIELDS[type]),
    "sideflow",
    ...(type === "action" ? ["retry"] : []),
  ],
  declaration: [...Object.keys(declarationFields("")), "defaultValue"],
  option: Object.keys(OPTION_FIELDS),
  mapping: Object.keys(MAPPING_FIELDS),
  correlationKey: Object.keys(CORRELATION_FIELDS),
} as const;

/** A document that is no definition at all can hold a million problems. */
const PROBLEM_LIMIT = 1_000;

export function shapeProblems(workflow: Json): Problems {
  return limited(checkWorkflow(workflow));
}

export function actionShapeProblems(config: JsonObject, place: Place): Problems {
  return checkFields(config, CONFIG_FIELDS.action, place);
}

export function* limited(problems: Problems): Problems {
  let count = 0;
  for (const problem of problems) {
    if (problem && ++count > PROBLEM_LIMIT) {
      return yield error(
        "TOO_MANY_PROBLEMS",
        WORKFLOW,
        `checking stopped after ${PROBLEM_LIMIT} problems; fix those first`,
      );
    }
    yield problem;
  }
}

function checkWorkflow(workflow: Json): Problems {
  if (!isObject(workflow)) return mismatch("INVALID_WORKFLOW", "an object")(workflow, WORKFLOW, "the definition");
  return checkFields(workflow, WORKFLOW_FIELDS, WORKFLOW);
}

function* checkNode(node: Json | undefined, slot: Place, label: string): Problems {
  if (!isObject(node)) return yield* mismatch("INVALID_NODE", "an object")(node, slot, label);
  const place = identify(node, slot, label, atNode);
  yield* checkFields(node, NODE_FIELDS, place);
  yield* checkFields(node, ANONYMOUS_NODE_FIELDS, { ...place, ids: {} });
  const type = fieldOf(node, "type");
  const config = node.get("config");
  if (isNodeType(type) && isObject(config)) yield* checkFields(config, CONFIG_FIELDS[type], within(place, "config"));
}

function checkEdge(edge: Json | undefined, slot: Place, label: string): Problems {
  if (!isObject(edge)) return mismatch("INVALID_EDGE", "an object")(edge, slot, label);
  return checkFields(edge, EDGE_FIELDS, identify(edge, slot, label, atEdge));
}

/** Names a node or an edge by its id or, if it has none, by its place in the list. */
export function identify(element: JsonObject, slot: Place, label: string, at: typeof atNode): Place {
  const id = nonBlankTextOf(element, "id");
  return id === null ? { ...slot, subject: label } : at({ id, index: Number(slot.path.at(-1)) });
}

export function isNodeType(value: Json): value is NodeType {
  return NODE_TYPES.some((type) => type === value);
}
