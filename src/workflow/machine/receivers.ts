/** Which events a `receive-event` node accepts. An expression that fails here is never an error: it does not match. */
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import type { ReceiveEventNode } from "../definition/definition.js";
import type { Expression } from "../expression/expression.js";
import { unlessFailing } from "./errors.js";

export function subscriptionKeyOf({ correlationKey }: ReceiveEventNode, context: JsonObject): string | null {
  return correlationKey && unlessFailing(() => correlationKey.subscriptionKey.evaluateText({ context }));
}

/** The expression sees no context, so one event has the same key for every instance. */
export function keyOfEvent(eventKey: Expression, event: JsonObject): string | null {
  return unlessFailing(() => eventKey.evaluateText({ context: EMPTY_OBJECT, event }));
}

export function acceptsEvent(node: ReceiveEventNode, context: JsonObject, event: JsonObject): boolean {
  if (node.eventType === null || event.get("type") !== node.eventType) return false;
  if (node.correlationKey) {
    const key = subscriptionKeyOf(node, context);
    if (key === null || key !== keyOfEvent(node.correlationKey.eventKey, event)) return false;
  }
  return node.match.every((condition) => unlessFailing(() => condition.holds({ context, event })));
}
