import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { compileExpression } from "../expression/expression.js";
import { excerpt } from "../machine/errors.js";
import { acceptsEvent, keyOfEvent, matchError, otherSpelling } from "../machine/receivers.js";
import type { MessageEffect, State } from "./contract.js";

/** Whether the receiver takes this event, by type, correlation key and `match`. Its window is the caller's to apply. */
export function matches(definition: Definition, state: State, { nodeId }: MessageEffect, event: JsonObject): boolean {
  const node = definition.nodesById.get(nodeId);
  return node?.type === "receive-event" && acceptsEvent(node, state, event);
}

/** Why a strict receiver cannot tell whether this event matches. In other runs a `match` that fails is simply false. */
export function matchFault(
  definition: Definition,
  state: State,
  { nodeId }: MessageEffect,
  event: JsonObject,
): string | undefined {
  const node = definition.nodesById.get(nodeId);
  const error = state.strict && node?.type === "receive-event" ? matchError(node, state, event) : undefined;
  return error && `${show(error.expression)} could not be evaluated. ${excerpt(error.reason)}`;
}

/** Every `subscriptionKey` under which an effect with this `eventKey` may match the event. */
export function eventKeysOf(eventKey: string, event: JsonObject): string[] {
  const key = keyOfEvent(compileExpression(eventKey), event);
  if (key === null) return [];
  const other = otherSpelling(key);
  return other === undefined ? [key] : [key, other];
}
