/** The keys under which messages are filed and receivers are woken, so that matching is a lookup and not a search. */
import { sha256 } from "../../core/digest.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Correlation } from "../../core/ports/store.js";
import type { Definition } from "../definition/definition.js";
import type { Subscription } from "./contract.js";
import { eventKeysOf } from "./messages.js";

/** Every message is filed under its type, for the receivers that do not correlate. */
export function typeKey(eventType: string): string {
  return keyOf([eventType]);
}

/** A message is also filed under its correlation key, once for each expression by which receivers work that out. */
export function correlatedKeys({ eventType, expression }: Correlation, body: JsonObject): string[] {
  return eventKeysOf(expression, body).map((key) => keyOf([eventType, expression, key]));
}

/** The ways in which the receivers of a definition correlate. */
export function correlationsOf({ nodes }: Definition): Correlation[] {
  return nodes.flatMap((node) =>
    node.type === "receive-event" && node.eventType !== null && node.correlationKey
      ? [{ eventType: node.eventType, expression: node.correlationKey.eventKey.text }]
      : [],
  );
}

/** Absent for a receiver that nothing can match. */
export function receiverKey({ eventType, eventKey, subscriptionKey }: Subscription): string | undefined {
  if (eventType === undefined) return undefined;
  if (eventKey === undefined) return typeKey(eventType);
  return subscriptionKey === undefined ? undefined : keyOf([eventType, eventKey, subscriptionKey]);
}

/** A digest keeps index entries small. Two keys that collide cost a wasted look, since a match is always checked. */
function keyOf(parts: readonly string[]): string {
  return `message:${sha256(JSON.stringify(parts)).slice(0, 32)}`;
}
