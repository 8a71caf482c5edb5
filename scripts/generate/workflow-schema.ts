/** The shape of a workflow definition. What depends on the graph is left to `sideflow validate`. */

import { LIMITS } from "../../src/core/limits.js";
import { MAX_APPROVALS } from "../../src/workflow/definition/approvals.js";
import { BUILT_IN_ACTIONS, type BuiltInInput, type FixedInputs } from "../../src/workflow/definition/built-ins.js";
import {
  choice,
  DRAFT,
  type Fields,
  flag,
  integer,
  list,
  mapOf,
  named,
  record,
  type Schema,
  text,
  when,
} from "./json-schema.js";

const DURATION = String.raw`[-+]?[Pp](?=.)([-+]?\d+[Dd])?([Tt](?=.)([-+]?\d+[Hh])?([-+]?\d+[Mm])?([-+]?\d+([.,]\d*)?[Ss])?)?`;
const INT32 = [-(2 ** 31), 2 ** 31 - 1] as const;

const id = (description: string): Schema => ({ ...text(description), pattern: String.raw`\S` });
const duration = (description: string): Schema => ({
  ...text(`${description} ISO-8601, from days down: P2D, PT1H30M.`),
  pattern: `^${DURATION}$`,
});

/** In this format, null counts as absent. */
function optional(fields: Fields): Fields {
  const orNull = (field: Schema): Schema =>
    Array.isArray(field.enum)
      ? { ...field, enum: [...field.enum, null] }
      : { ...field, type: field.type && [field.type, "null"].flat() };
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, orNull(field)]));
}

const object = (description: string, required: Fields, others: Fields = {}): Schema =>
  record(description, required, optional(others));
/** A config may also hold whatever its executor or an editor wants to keep there. */
const open = (description: string, required: Fields, others: Fields): Schema => ({
  ...object(description, required, others),
  additionalProperties: true,
});

const retry = object(
  "When, and how often, a failed action is tried again.",
  { maxAttempts: integer("Attempts in all, the first included.", 1) },
  {
    delay: duration("The wait before the first retry."),
    backoff: choice("Whether the wait grows after each attempt.", ["fixed", "exponential"]),
    multiplier: {
      description: "How much an exponential wait grows. The default is 2.",
      type: "number",
      exclusiveMinimum: 1,
    },
    maxDelay: duration("The longest wait."),
    jitter: flag("Wait a random time, from zero up to the computed one."),
  },
);

const declaration = open(
  "A value that is expected.",
  { name: text("Its key in the start context, or in the result's output.") },
  {
    required: flag("It must be there, and not null."),
    contextKey: text("Where an output is stored, if not under its name."),
    type: { ...text("The type of value that a form asks for."), examples: ["string", "number", "boolean", "object"] },
    label: text("What a form calls it."),
    description: text("What a form says about it."),
    widget: { ...text("How a form asks for it."), examples: ["text", "textarea", "select"] },
    defaultValue: { description: "A form's suggestion. The engine never fills it in." },
    options: list(
      "The choices of a select.",
      open("One choice.", {}, { label: text("What is shown."), value: text("What is stored.") }),
    ),
  },
);

const inputs = mapOf(
  "Values by name. Every string is an expression, so literal text needs inner quotes: \"'ADA'\".",
  {},
);
const outputs = list("What the result is expected to hold.", named("declaration"));
const timeout = duration("Bounds an attempt from its first delivery, or a task from its entry.");
const TIMEOUTS = { timeout, onTimeout: id("The node to go to when the time runs out, in place of an error.") };
const ERROR_ROUTE = {
  onError: id("The node to go to after an error, once retries are spent."),
  errorAs: id("The key of the context under which that node finds the error's phase, message and output."),
};
const durable = (fields: Fields): Schema => object("Settings that only Sideflow's durable runs read.", {}, fields);
const timed = (fields: Fields): Schema => ({
  ...durable({ ...TIMEOUTS, ...ERROR_ROUTE, ...fields }),
  dependencies: { onTimeout: ["timeout"], errorAs: ["onError"] },
});

const BUILT_INS = [...BUILT_IN_ACTIONS];
const QUANTITY = { type: "integer", minimum: 0 };
/** Each type of input may also be a string, which is an expression. */
const INPUT_TYPES: Record<BuiltInInput["type"], Schema> = {
  text: { type: "string" },
  quantity: { ...QUANTITY, type: ["integer", "string"] },
  quantities: { type: ["object", "string"], additionalProperties: QUANTITY },
};

function fixedInputs({ byName }: FixedInputs): Schema {
  const fields = (areOptional: boolean): Fields =>
    Object.fromEntries(
      Object.entries(byName)
        .filter(([, { isOptional = false }]) => isOptional === areOptional)
        .map(([name, { about, type }]) => [name, { description: about, ...INPUT_TYPES[type] }]),
    );
  return object("The inputs of this built-in action.", fields(false), fields(true));
}

const builtInInputs = BUILT_INS.flatMap(([type, { inputs }]) =>
  inputs ? when("actionType", type, { required: ["inputs"], properties: { inputs: fixedInputs(inputs) } }) : [],
);

const actionType = {
  ...id(["Chooses the executor.", ...BUILT_INS.map(([type, { does }]) => `${type} ${does}.`)].join(" ")),
  examples: [...BUILT_IN_ACTIONS.keys()],
};

const CHILD_SETTINGS = {
  flow: id("The registered TxFlow that a sideflow.txflow action runs."),
  secureBindingRefs: mapOf(
    "For each sensitive parameter of that TxFlow, an expression that gives the reference that a host resolves.",
    { type: "string" },
  ),
  workflow: id("The registered workflow that a sideflow.workflow action runs."),
};

const forEach = object(
  "Runs the action once for each item of a list.",
  {
    items: id("An expression that gives the list."),
    as: id("The key of the context under which the action's inputs find their item."),
  },
  {
    concurrency: integer("How many items may be under way at once. The default is 1.", 1, LIMITS.itemsAtOnce),
    collect: id("The key of the context that gets the items' outputs, in the order of the list."),
    onItemError: choice("Whether a failed item fails the node, or has its error collected.", ["fail", "continue"]),
  },
);

const compensate = {
  ...object(
    "The action that undoes a completed visit, if the run fails or is cancelled.",
    { actionType },
    { inputs, retry, sideflow: durable({ timeout, ...CHILD_SETTINGS }) },
  ),
  allOf: builtInInputs,
};

const CONFIGS: Fields = {
  start: open(
    "Where a run begins.",
    {},
    {
      inputs: list("What the first context is expected to hold.", named("declaration")),
      sideflow: durable({
        strict: flag("Leave nothing implicit. A workflow with a built-in action is always strict."),
      }),
    },
  ),
  action: open(
    "Calls a host's executor.",
    { actionType },
    {
      inputs,
      outputs,
      retry,
      sideflow: timed({ ...CHILD_SETTINGS, forEach, compensate }),
    },
  ),
  "human-task": open(
    "Waits for a person's answer.",
    {},
    {
      title: text("An expression that gives the task's title."),
      description: text("What the task is about."),
      body: text("Text for the person, in which expressions stand between a dollar sign with a brace, and a brace."),
      inputs,
      outputs,
      sideflow: timed({
        remindEvery: duration("The time between reminder events."),
        approvals: object(
          "Completes the task once enough people have answered true, or one has answered false.",
          { required: integer("How many different people must answer true.", 1, MAX_APPROVALS) },
          {
            output: id("The boolean output that holds the answer. The default is approved."),
            from: list("The only people whose answers count, by their tokens' names.", { type: "string" }),
          },
        ),
        shows: id(
          "The id of the payout or payment action that the task is about, or an expression that gives a payout's id.",
        ),
      }),
    },
  ),
  "receive-event": open(
    "Waits for a message.",
    {},
    {
      eventType: text("Must equal the message's type."),
      correlationKey: object("Two expressions whose values must be equal, as text or as numbers.", {
        subscriptionKey: id("An expression over context."),
        eventKey: id("An expression over event."),
      }),
      match: list("Conditions over context and event, which must all hold.", { type: "string" }),
      outputs: list(
        "What to keep of the message. Without any, all of it is merged into the context, or none in a strict workflow.",
        open(
          "One mapping.",
          { contextKey: text("Where the value is stored."), expression: text("An expression over context and event.") },
          {},
        ),
      ),
      sideflow: {
        ...durable({
          broadcast: flag("Take every message of the type. A strict workflow needs this or a correlationKey."),
          ...ERROR_ROUTE,
        }),
        dependencies: { errorAs: ["onError"] },
      },
      timeout: duration("When to take the edge that has isTimeout."),
      lookback: {
        ...text("Which earlier messages count: run-start (the default), none, or a duration."),
        pattern: `^(run-start|none|${DURATION})$`,
        examples: ["run-start", "none", "PT1H"],
      },
    },
  ),
  wait: open(
    "Waits for a time.",
    {},
    {
      duration: duration("How long."),
      sideflow: durable({
        until: id("In place of a duration, an expression that gives the instant at which it ends."),
      }),
    },
  ),
  end: open("Completes the run.", {}, {}),
};

const coordinate = { description: "In an editor's own units.", type: "number" };

const node = {
  ...object(
    "One step of the workflow.",
    { id: id("Unique among the nodes."), type: choice("What the node does.", Object.keys(CONFIGS)) },
    {
      name: text("For people."),
      config: { description: "Its fields depend on the node's type.", type: "object" },
      position: object("Where an editor draws it.", { x: coordinate, y: coordinate }),
    },
  ),
  allOf: [
    ...Object.entries(CONFIGS).map(([type, config]) =>
      when(
        "type",
        type,
        config.required ? { required: ["config"], properties: { config } } : { properties: optional({ config }) },
      ),
    ),
    when("type", "action", { properties: { config: { allOf: builtInInputs } } }),
  ],
};

const edge = object(
  "A way from one node to another. Two or more with no condition, none of them a default, make a fork.",
  {
    id: id("Unique among the edges."),
    source: id("The id of the node that it leaves."),
    target: id("The id of the node that it enters."),
  },
  {
    condition: text("An expression, written bare: context.total > 100."),
    priority: integer("Edges are tried from the lowest. The default is 0.", ...INT32),
    isDefault: flag("Taken when no other edge's condition holds."),
    isTimeout: flag("Taken when its receiver's timeout runs out."),
    label: text("For people."),
  },
);

export function workflowSchema(): Schema {
  const workflow = object(
    "A graph of nodes and edges, in the format of Apitomy Flow.",
    {
      id: id("The name under which it is registered."),
      name: id("For people."),
      nodes: { ...list("One start, at least one end, and the steps between them.", node), minItems: 2 },
      edges: list("The ways between the nodes.", edge),
    },
    {
      $schema: text("Where an editor finds this schema."),
      description: text("For people."),
      version: integer("Your own revision number.", ...INT32),
      defaults: object("For nodes that do not say otherwise.", {}, { retry }),
    },
  );
  return { $schema: DRAFT, title: "Sideflow workflow", ...workflow, definitions: { declaration } };
}
