import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { compileExpression } from "../expression/expression.js";
import { acceptsEvent, keyOfEvent } from "../machine/receivers.js";
import type { MessageEffect, State } from "./contract.js";

/** Whether the receiver takes this event, by type, correlation key and `match`. Its window is the caller's to apply. */
export function matches(definition: Definition, state: State, { nodeId }: MessageEffect, event: JsonObject): boolean {
  const node = definition.nodesById.get(nodeId);
  return node?.type === "receive-event" && acceptsEvent(node, state.context, event);
}

/** An event's key under an effect's `eventKey`, to be compared with its `subscriptionKey`. Null matches nothing. */
export function eventKeyOf(eventKey: string, event: JsonObject): string | null {
  return keyOfEvent(compileExpression(eventKey), event);
}
