/** Checks what Sideflow adds to the format: `config.sideflow` and the action types that begin with `sideflow.`. */

import { isObject, type Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { MAX_APPROVALS } from "../definition/approvals.js";
import { type Definition, TXFLOW_ACTION_TYPE, type WorkflowNode } from "../definition/definition.js";
import { fieldOf, objectOf } from "../definition/fields.js";
import { foreignLaneFault, type Lane, lanesOf } from "../definition/lanes.js";
import { show } from "../definition/show.js";
import { quotingAdvice } from "../expression/strict.js";
import { approvalProblems, showsSomething } from "./approvals.js";
import { builtInProblems } from "./built-ins.js";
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

const SETTINGS = new Map<string, Setting>(
  Object.entries<Setting>({
    timeout: {
      ...ON_ACTIONS_AND_TASKS,
      invalidCode: "SIDEFLOW_INVALID_TIMEOUT",
      expected: 'a positive duration such as "PT5M"',
      isValid: ({ settings }) => settings.timeoutNs !== null,
    },
    onTimeout: {
      ...ON_ACTIONS_AND_TASKS,
      invalidCode: "SIDEFLOW_INVALID_ON_TIMEOUT",
      expected: "the id of a node other than the start node",
      isValid({ settings }, { nodesById }) {
        const target = settings.onTimeout === null ? undefined : nodesById.get(settings.onTimeout);
        return target !== undefined && target.type !== "start";
      },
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
  for (const node of definition.nodes) {
    yield;
    yield* builtInProblems(node);
    const settings = fieldOf(node.config, "sideflow");
    if (settings !== null && !isObject(settings)) {
      const advice = `sideflow must be an object, but is ${show(settings)}`;
      yield error("SIDEFLOW_INVALID_SETTINGS", atConfig(node, "sideflow"), advice);
      continue;
    }
    for (const [key, value] of settings ?? []) yield* writtenSetting(node, key, value, definition);
    yield* missingSettings(node);
  }
  yield* timeoutsIntoOtherBranches(definition);
  yield* approvalProblems(definition);
  yield* strictProblems(definition);
}

function* timeoutsIntoOtherBranches(definition: Definition): Problems {
  if (definition.nodes.every(({ settings }) => settings.onTimeout === null)) return;
  const lanesAround = new Map<string, Lane[]>(definition.nodes.map(({ id }) => [id, []]));
  for (const lane of lanesOf(definition)) {
    for (const id of lane.nodeIds) lanesAround.get(id)?.push(lane);
    yield;
  }
  for (const node of definition.nodes) {
    const { onTimeout } = node.settings;
    if (onTimeout === null) continue;
    const lanes = [onTimeout, node.id].flatMap((id) => lanesAround.get(id) ?? []);
    const fault = foreignLaneFault(lanes, ({ nodeIds }) => nodeIds.has(node.id), onTimeout);
    yield fault ? error("SIDEFLOW_INVALID_ON_TIMEOUT", atConfig(node, "sideflow", "onTimeout"), fault) : undefined;
  }
}

function writtenSetting(node: WorkflowNode, key: string, value: Json, definition: Definition): Problems {
  const setting = SETTINGS.get(key);
  const place = atConfig(node, "sideflow", key);
  if (!setting) {
    const advice = `sideflow has no setting ${show(key)}; it has ${[...SETTINGS.keys()].join(", ")}`;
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
  const isSet = (key: string): boolean => fieldOf(objectOf(node.config, "sideflow"), key) !== null;
  const place = atConfig(node, "sideflow");
  if (ON_ACTIONS_AND_TASKS.belongsOn(node) && isSet("onTimeout") && !isSet("timeout")) {
    yield error("SIDEFLOW_MISSING_TIMEOUT", place, "set sideflow.timeout, without which onTimeout never applies");
  }
  if (runsTxFlow(node) && !isSet("flow")) {
    yield error("SIDEFLOW_MISSING_FLOW", place, "set sideflow.flow to the name of the TxFlow that it runs");
  }
}

function runsTxFlow(node: WorkflowNode): boolean {
  return node.type === "action" && node.actionType === TXFLOW_ACTION_TYPE;
}
