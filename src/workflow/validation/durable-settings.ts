/** Checks what Sideflow adds to the format: `config.sideflow` and the action types that begin with `sideflow.`. */

import { isObject, type Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { MAX_APPROVALS } from "../definition/approvals.js";
import {
  type Definition,
  TXFLOW_ACTION_TYPE,
  WORKFLOW_ACTION_TYPE,
  type WorkflowNode,
} from "../definition/definition.js";
import { fieldOf, objectOf } from "../definition/fields.js";
import { foreignLaneFault, type Lane, lanesOf } from "../definition/lanes.js";
import { withCompensations } from "../definition/read.js";
import { show } from "../definition/show.js";
import { quotingAdvice } from "../expression/strict.js";
import { approvalProblems, showsSomething } from "./approvals.js";
import { builtInProblems } from "./built-ins.js";
import { compensationProblems, INVALID_COMPENSATE } from "./compensation.js";
import { FOR_EACH_KEYS, forEachProblems, INVALID_FOR_EACH } from "./for-each.js";
import { isContextKey } from "./node-checks.js";
import { atConfig, error, type Problems, WORKFLOW, within } from "./problem.js";
import { strictProblems } from "./strict.js";

interface Setting {
  readonly invalidCode: string;
  /** Where it belongs and what it takes, in words. */
  readonly home: string;
  readonly expected: string;
  belongsOn(node: WorkflowNode): boolean;
  isValid(node: WorkflowNode, definition: Definition): boolean;
}

const ON_ACTIONS_AND_TASKS: Pick<Setting, "home" | "belongsOn"> = {
  home: "an action or a human task",
  belongsOn: ({ type }) => type === "action" || type === "human-task",
};

const ON_TASKS: Pick<Setting, "home" | "belongsOn"> = {
  home: "a human task",
  belongsOn: ({ type }) => type === "human-task",
};

const ON_TXFLOW_ACTIONS: Pick<Setting, "home" | "belongsOn"> = {
  home: `an action of type "${TXFLOW_ACTION_TYPE}"`,
  belongsOn: runsTxFlow,
};

const ON_ACTIONS: Pick<Setting, "home" | "belongsOn"> = {
  home: "an action node",
  belongsOn: ({ type, isCompensation }) => type === "action" && !isCompensation,
};

const ON_NODES_THAT_FAIL: Pick<Setting, "home" | "belongsOn"> = {
  home: "an action node, a human task or a receive-event node",
  belongsOn: (node) => ON_ACTIONS.belongsOn(node) || node.type === "human-task" || node.type === "receive-event",
};

/** The settings that send a branch to another node by no edge. */
const JUMPS = { onTimeout: "SIDEFLOW_INVALID_ON_TIMEOUT", onError: "SIDEFLOW_INVALID_ON_ERROR" } as const;

function jump(key: keyof typeof JUMPS): Pick<Setting, "invalidCode" | "expected" | "isValid"> {
  return {
    invalidCode: JUMPS[key],
    expected: "the id of a node other than the start node",
    isValid({ settings }, { nodesById }) {
      const target = nodesById.get(settings[key] ?? "");
      return target !== undefined && target.type !== "start";
    },
  };
}

const SETTINGS = new Map<string, Setting>(
  Object.entries<Setting>({
    timeout: {
      ...ON_ACTIONS_AND_TASKS,
      invalidCode: "SIDEFLOW_INVALID_TIMEOUT",
      expected: 'a positive duration such as "PT5M"',
      isValid: ({ settings }) => settings.timeoutNs !== null,
    },
    onTimeout: {
      home: "an action node or a human task",
      belongsOn: (node) => ON_ACTIONS.belongsOn(node) || ON_TASKS.belongsOn(node),
      ...jump("onTimeout"),
    },
    onError: { ...ON_NODES_THAT_FAIL, ...jump("onError") },
    errorAs: {
      ...ON_NODES_THAT_FAIL,
      invalidCode: "SIDEFLOW_INVALID_ERROR_AS",
      expected: "the key of the context that is to hold the error, such as problem",
      isValid: ({ settings }) => isContextKey(settings.errorAs),
    },
    forEach: {
      ...ON_ACTIONS,
      invalidCode: INVALID_FOR_EACH,
      expected: "a map such as { items: context.orders, as: order }",
      isValid: (node) => isObject(writtenOn(node, "forEach")),
    },
    compensate: {
      ...ON_ACTIONS,
      invalidCode: INVALID_COMPENSATE,
      expected: "a map such as { actionType: refund, inputs: { charge: context.chargeId } }",
      isValid: (node) => isObject(writtenOn(node, "compensate")),
    },
    workflow: {
      home: `an action of type "${WORKFLOW_ACTION_TYPE}"`,
      belongsOn: runsWorkflow,
      invalidCode: "SIDEFLOW_INVALID_WORKFLOW",
      expected: "the name of a registered workflow",
      isValid: ({ settings }) => settings.workflow !== null,
    },
    remindEvery: {
      ...ON_TASKS,
      invalidCode: "SIDEFLOW_INVALID_REMIND_EVERY",
      expected: 'a positive duration such as "P1D"',
      isValid: ({ settings }) => settings.remindEveryNs !== null,
    },
    approvals: {
      ...ON_TASKS,
      invalidCode: "SIDEFLOW_INVALID_APPROVALS",
      expected: `a map such as { required: 2, output: approved, from: [ada, bob, cy] }, which requires from 1 to ${MAX_APPROVALS} and has no other keys`,
      isValid: ({ settings }) => settings.approvals !== null,
    },
    shows: {
      ...ON_TASKS,
      invalidCode: "SIDEFLOW_INVALID_SHOWS",
      expected: "the id of an action that makes one payout or payment, or an expression that gives a payout's id",
      isValid: showsSomething,
    },
    until: {
      home: "a wait that has no duration",
      belongsOn: ({ type, config }) => type === "wait" && fieldOf(config, "duration") === null,
      invalidCode: "SIDEFLOW_INVALID_UNTIL",
      expected: `an expression that gives an instant, with inner quotes around literal text, as in "'2030-01-31T09:00:00Z'"`,
      isValid: ({ settings: { until } }) => until !== null && !until.syntaxError && !quotingAdvice(until.text),
    },
    flow: {
      ...ON_TXFLOW_ACTIONS,
      invalidCode: "SIDEFLOW_INVALID_FLOW",
      expected: "the name of a registered TxFlow",
      isValid: ({ settings }) => settings.flow !== null,
    },
    secureBindingRefs: {
      ...ON_TXFLOW_ACTIONS,
      invalidCode: "SIDEFLOW_INVALID_SECURE_BINDING_REFS",
      expected: `a map from parameters to expressions, with inner quotes around literal text, as in { memo: "'secret://memo'" }`,
      isValid: ({ settings }) => settings.secureBindingRefs !== null,
    },
    broadcast: {
      home: "a receive-event node",
      belongsOn: ({ type }) => type === "receive-event",
      invalidCode: "SIDEFLOW_INVALID_BROADCAST",
      expected: "true or false",
      isValid: ({ settings }) => settings.broadcast !== null,
    },
    strict: {
      home: "the start node",
      belongsOn: ({ type }) => type === "start",
      invalidCode: "SIDEFLOW_INVALID_STRICT",
      expected: "true, or false in a workflow that has no built-in action, approvals or shows",
      isValid: ({ settings }, { isStrict }) => settings.strict === isStrict,
    },
  }),
);

export function* durableSettingsProblems(definition: Definition): Problems {
  if (Buffer.byteLength(definition.id) > LIMITS.idBytes) {
    const advice = `its id is longer than the limit of ${LIMITS.idBytes} bytes; shorten it`;
    yield error("SIDEFLOW_ID_TOO_LONG", within(WORKFLOW, "id"), advice);
  }
  for (const node of withCompensations(definition.nodes)) {
    yield;
    if (node.type === "action" && node.isCompensation)
      yield* compensationProblems(node, definition, [...SETTINGS.keys()]);
    yield* builtInProblems(node);
    const settings = fieldOf(node.config, "sideflow");
    if (settings !== null && !isObject(settings)) {
      const advice = `sideflow must be an object, but is ${show(settings)}`;
      yield error("SIDEFLOW_INVALID_SETTINGS", atConfig(node, "sideflow"), advice);
      continue;
    }
    for (const [key, value] of settings ?? []) yield* writtenSetting(node, key, value, definition);
    yield* missingSettings(node);
    yield* forEachProblems(node);
  }
  yield* jumpsIntoOtherBranches(definition, "onTimeout");
  yield* jumpsIntoOtherBranches(definition, "onError");
  yield* approvalProblems(definition);
  yield* strictProblems(definition);
}

function* jumpsIntoOtherBranches(definition: Definition, key: keyof typeof JUMPS): Problems {
  if (definition.nodes.every(({ settings }) => settings[key] === null)) return;
  const lanesAround = new Map<string, Lane[]>(definition.nodes.map(({ id }) => [id, []]));
  for (const lane of lanesOf(definition)) {
    for (const id of lane.nodeIds) lanesAround.get(id)?.push(lane);
    yield;
  }
  for (const node of definition.nodes) {
    const targetId = node.settings[key];
    if (targetId === null) continue;
    const lanes = [targetId, node.id].flatMap((id) => lanesAround.get(id) ?? []);
    const fault = foreignLaneFault(lanes, ({ nodeIds }) => nodeIds.has(node.id), targetId);
    yield fault ? error(JUMPS[key], atConfig(node, "sideflow", key), fault) : undefined;
  }
}

function writtenSetting(node: WorkflowNode, key: string, value: Json, definition: Definition): Problems {
  const setting = SETTINGS.get(key);
  const place = atConfig(node, "sideflow", key);
  if (!setting) {
    const hint = FOR_EACH_KEYS.includes(key) ? "write it inside forEach" : `it has ${[...SETTINGS.keys()].join(", ")}`;
    const advice = `sideflow has no setting ${show(key)}; ${hint}`;
    return [error("SIDEFLOW_UNKNOWN_SETTING", place, advice)];
  }
  if (value === null) return [];
  if (!setting.belongsOn(node)) {
    return [error("SIDEFLOW_MISPLACED_SETTING", place, `sideflow.${key} belongs on ${setting.home}; remove it here`)];
  }
  if (setting.isValid(node, definition)) return [];
  return [error(setting.invalidCode, place, `sideflow.${key} must be ${setting.expected}, but is ${show(value)}`)];
}

function* missingSettings(node: WorkflowNode): Problems {
  const isSet = (key: string): boolean => writtenOn(node, key) !== null;
  const place = atConfig(node, "sideflow");
  if (ON_ACTIONS_AND_TASKS.belongsOn(node) && isSet("onTimeout") && !isSet("timeout")) {
    yield error("SIDEFLOW_MISSING_TIMEOUT", place, "set sideflow.timeout, without which onTimeout never applies");
  }
  if (runsTxFlow(node) && !isSet("flow")) {
    yield error("SIDEFLOW_MISSING_FLOW", place, "set sideflow.flow to the name of the TxFlow that it runs");
  }
  if (runsWorkflow(node) && !isSet("workflow")) {
    yield error("SIDEFLOW_MISSING_WORKFLOW", place, "set sideflow.workflow to the name of the workflow that it runs");
  }
  if (ON_NODES_THAT_FAIL.belongsOn(node) && isSet("errorAs") && !isSet("onError")) {
    yield error("SIDEFLOW_MISSING_ON_ERROR", place, "set sideflow.onError, without which errorAs never applies");
  }
}

function writtenOn({ config }: WorkflowNode, key: string): Json {
  return fieldOf(objectOf(config, "sideflow"), key);
}

function runsWorkflow(node: WorkflowNode): boolean {
  return node.type === "action" && node.actionType === WORKFLOW_ACTION_TYPE;
}

function runsTxFlow(node: WorkflowNode): boolean {
  return node.type === "action" && node.actionType === TXFLOW_ACTION_TYPE;
}
