import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { compileExpression } from "../expression/expression.js";
import { acceptsEvent, keyOfEvent, otherSpelling } from "../machine/receivers.js";
import type { MessageEffect, State } from "./contract.js";

/** Whether the receiver takes this event, by type, correlation key and `match`. Its window is the caller's to apply. */
export function matches(definition: Definition, state: State, { nodeId }: MessageEffect, event: JsonObject): boolean {
  const node = definition.nodesById.get(nodeId);
  return node?.type === "receive-event" && acceptsEvent(node, state, event);
}

/** Every `subscriptionKey` under which an effect with this `eventKey` may match the event. */
export function eventKeysOf(eventKey: string, event: JsonObject): string[] {
  const key = keyOfEvent(compileExpression(eventKey), event);
  if (key === null) return [];
  const other = otherSpelling(key);
  return other === undefined ? [key] : [key, other];
}
