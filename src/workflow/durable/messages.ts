import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { compileExpression } from "../expression/expression.js";
import { readableOf } from "../machine/context.js";
import { excerpt } from "../machine/errors.js";
import { judgeEvent, keyOfEvent, otherSpelling } from "../machine/receivers.js";
import type { MessageEffect, State } from "./contract.js";

/**
 * Whether the receiver takes this event, by type, correlation key and `match`. Its window is the caller's to apply. Text
 * says why that cannot be told: the budget ran out, or a strict `match` failed. In other runs one that fails is false.
 */
export function matches(
  definition: Definition,
  state: State,
  { nodeId }: MessageEffect,
  event: JsonObject,
): boolean | string {
  const node = definition.nodesById.get(nodeId);
  const readable = readableOf(state);
  const verdict = node?.type === "receive-event" && judgeEvent(node, readable, event);
  if (typeof verdict === "boolean") return verdict;
  if (!state.strict && !readable.budget.isSpent) return false;
  return `${show(verdict.expression)} could not be evaluated. ${excerpt(verdict.reason)}`;
}

/** Every `subscriptionKey` under which an effect with this `eventKey` may match the event. */
export function eventKeysOf(eventKey: string, event: JsonObject): string[] {
  const key = keyOfEvent(compileExpression(eventKey), event);
  if (key === null) return [];
  const other = otherSpelling(key);
  return other === undefined ? [key] : [key, other];
}
