import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import { begin, newHead, strictStart } from "../machine/lifecycle.js";
import type { Pin, Standing, WorkflowDecision, WorkflowTurn } from "./contract.js";
import { conclude, openStep } from "./durable-step.js";
import type { Parentage } from "./records.js";

export interface StartRequest {
  readonly id: string;
  readonly context: JsonObject;
  readonly handler: string;
  readonly pins: readonly Pin[];
  readonly standing?: Standing;
  readonly parent?: Parentage;
  /** For a sub-workflow, the position of the newest message when its parent came to the node. */
  readonly messagesAfter?: number;
}

export function start(
  definition: Definition,
  { id, context, handler, pins, standing, parent, messagesAfter }: StartRequest,
  turn: WorkflowTurn,
): WorkflowDecision {
  const head = newHead(definition, id, context, turn.nowMs);
  const messagesFrom = { afterPosition: messagesAfter ?? turn.messagePosition };
  const strict = definition.isStrict ? strictStart(definition, context) : undefined;
  const state = { handler, messagesFrom, bookmarks: [], children: [], pins, strict, parent, ...standing, ...head };
  const step = openStep(definition, state, turn);
  begin(step);
  return conclude(step, turn);
}
