import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { begin, newHead } from "../machine/lifecycle.js";
import type { WorkflowDecision, WorkflowTurn } from "./contract.js";
import { conclude, openStep } from "./durable-step.js";

export interface StartRequest {
  readonly id: string;
  readonly context: JsonObject;
  readonly handler: string;
}

export function start(
  definition: Definition,
  { id, context, handler }: StartRequest,
  turn: WorkflowTurn,
): WorkflowDecision {
  const head = newHead(definition, id, context, turn.nowMs);
  const messagesFrom = { afterPosition: turn.messagePosition };
  const step = openStep(definition, { handler, messagesFrom, bookmarks: [], children: [], ...head }, turn);
  begin(step);
  return conclude(step, turn);
}
