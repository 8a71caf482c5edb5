/** Where a definition sends a branch whose retries are spent. */
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { merged, overflowOf } from "../machine/context.js";
import { excerpt } from "../machine/errors.js";
import { isTimeout } from "../machine/interruptions.js";
import { giveUp, routeAround } from "../machine/recovery.js";
import { type Branch, type Concession, isItem, isMoving, type Problem } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import type { State } from "./contract.js";
import { hasPaidAt } from "./deeds.js";

const MESSAGE_LENGTH = 10_000;

export function routeErrors(step: Step<State>): void {
  for (const branch of step.head.branches) {
    const { activity } = branch;
    if (activity.kind === "failed" && !isItem(branch) && isMoving(step.head)) routeOrFail(step, branch, activity);
  }
}

/** `item` is the one whose error has failed a for-each. */
export function routeOrFail(step: Step<State>, branch: Branch, concession: Concession, item?: number): void {
  const { problem, reasonPrefix, callId, targetId: chosenId } = concession;
  const { settings } = step.node(branch.nodeId);
  const detour = isTimeout(problem.error) && settings.onTimeout !== null ? "onTimeout" : "onError";
  const targetId = settings[detour];
  step.resumeCall(callId);
  if (chosenId !== undefined) {
    routeAround(step, branch, problem, chosenId);
  } else if (targetId === null) {
    giveUp(step, branch, problem, reasonPrefix);
  } else if (hasPaidAt(step.head, branch.nodeId)) {
    // The target takes it that nothing was paid, and may pay by another way.
    giveUp(step, branch, problem, `Not sent on to ${targetId}, because the node has paid a part: ${reasonPrefix}`);
  } else {
    routeAround(step, branch, problem, targetId, detour);
    if (settings.errorAs !== null) store(step, settings.errorAs, problem, item);
  }
}

/** An error as the context shows it. */
export function errorJson({ error, result }: Problem, item?: number): JsonObject {
  return jsonObject({
    nodeId: error.nodeId,
    item: item === undefined ? undefined : BigInt(item),
    phase: error.phase,
    message: excerpt(error.message, MESSAGE_LENGTH),
    output: result?.output ?? null,
  });
}

/** An output that the context has no room for is left out, so that the error can still be dealt with. */
function store(step: Step, key: string, problem: Problem, item: number | undefined): void {
  const holding = (shown: Problem) => merged(step.head, new Map([[key, errorJson(shown, item)]]));
  const context = holding(problem);
  step.setContext(overflowOf(context) ? holding({ ...problem, result: null }) : context);
}
