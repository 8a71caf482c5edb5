import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { begin, newHead, strictStart } from "../machine/lifecycle.js";
import type { Pin, Standing, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { conclude, openStep } from "./durable-step.js";

export interface StartRequest {
  readonly id: string;
  readonly context: JsonObject;
  readonly handler: string;
  readonly pins: readonly Pin[];
  readonly standing?: Standing;
}

export function start(
  definition: Definition,
  { id, context, handler, pins, standing }: StartRequest,
  turn: WorkflowTurn,
): WorkflowDecision {
  const head = newHead(definition, id, context, turn.nowMs);
  const messagesFrom = { afterPosition: turn.messagePosition };
  const strict = definition.isStrict ? strictStart(definition, context) : undefined;
  const state = { handler, messagesFrom, bookmarks: [], children: [], pins, strict, ...standing, ...head };
  const step = openStep(definition, state, turn);
  begin(step);
  return conclude(step, turn);
}
