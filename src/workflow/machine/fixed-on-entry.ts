/** What a durable run works out once, as it enters a node, so that later writes to the context cannot change it. */
import { type Json, jsonObject } from "../../core/json/value.js";
import { builtInOf } from "../definition/built-ins.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import type { Expression } from "../expression/expression.js";
import { type Readable, rootsOf } from "./context.js";
import { type Checked, evaluationFailure } from "./errors.js";
import { resolveInputs } from "./inputs.js";
import type { Visit } from "./state.js";
import { parseInstant } from "./time.js";

export type Fixed = Pick<Visit, "untilMs" | "shown">;

/** Gives nothing for a node that has no such setting. */
export function fixedOnEntry(definition: Definition, node: WorkflowNode, head: Readable): Checked<Fixed> | undefined {
  const { until, shows } = node.settings;
  if (node.type === "wait" && until) {
    return evaluated(
      node,
      "until",
      until,
      head,
      'an instant with its zone, such as "2030-01-31T09:00:00Z"',
      (value) => {
        const untilMs = typeof value === "string" ? parseInstant(value) : undefined;
        return untilMs === undefined ? undefined : { untilMs };
      },
    );
  }
  if (node.type !== "human-task" || !shows) return undefined;
  const target = definition.nodesById.get(shows.text);
  const kind = target && builtInOf(target)?.shownAs;
  if (target?.type !== "action" || !kind) {
    return evaluated(node, "shows", shows, head, "the id of a payout", (payoutId) =>
      typeof payoutId === "string" ? { shown: { kind: "payout", inputs: jsonObject({ payoutId }) } } : undefined,
    );
  }
  const inputs = resolveInputs(target, head);
  if (!inputs.error) return { value: { shown: { kind, nodeId: target.id, inputs: inputs.value } } };
  const message = `The task shows node ${target.id}, whose inputs must be known by now. ${inputs.error.message}`;
  return { error: { ...inputs.error, nodeId: node.id, message } };
}

function evaluated(
  { id: nodeId }: WorkflowNode,
  field: string,
  expression: Expression,
  head: Readable,
  expected: string,
  read: (value: Json) => Fixed | undefined,
): Checked<Fixed> {
  const identity = { phase: "INPUT_RESOLUTION", nodeId, field, expression: expression.text } as const;
  let result: Json;
  try {
    result = expression.evaluate(rootsOf(head));
  } catch (caught) {
    return { error: evaluationFailure(caught, identity) };
  }
  const value = read(result);
  return value
    ? { value }
    : { error: { ...identity, message: `${field} must be ${expected}, but is ${show(result)}` } };
}
