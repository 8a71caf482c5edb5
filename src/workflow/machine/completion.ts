/** The ways in which a parked or executing node comes to its end. */
import type { NodeResult } from "../../core/action.js";
import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import type { ReceiveEventNode } from "../definition/definition.js";
import { merged, overflowOf, readableOf, refuseOverflow } from "./context.js";
import { mark } from "./interruptions.js";
import { raise } from "./recovery.js";
import { acceptResult } from "./results.js";
import { type Branch, isCompensation, isItem, type Problem, visitIdOf } from "./state.js";
import type { Step } from "./step.js";
import { clearOmittedOutputs, noteOutputs } from "./strict-writes.js";

/** Where a result came from, for recovery to know if it is a bad one. */
export type Origin = Pick<Problem, "stage" | "retries">;

export const FROM_OUTSIDE: Origin = { stage: "completion", retries: 0 };

export function applyResult(step: Step, branch: Branch, result: NodeResult, origin: Origin): void {
  // A strict run drops the keys that would overwrite its context, which an output that is kept apart cannot do.
  const readable = isKeptApart(branch) ? { ...step.readable, strict: undefined } : step.readable;
  const accepted = acceptResult(step.definition, step.nodeAt(branch), result, readable);
  if (accepted.error) {
    raise(step, branch, { ...origin, error: accepted.error, result });
  } else if (!isKeptApart(branch)) {
    applyOutput(step, branch, result, accepted.value, origin);
  } else if (result?.status === "COMPLETED") {
    step.close(branch, accepted.value ?? undefined);
    step.mode.completed?.(step, branch, accepted.value);
  } else if (origin.stage === "attempt") {
    step.emitAt(step.park(branch), "NODE_PARKED");
  }
}

/** Merges what has been accepted of a result into the context. */
export function applyOutput(
  step: Step,
  branch: Branch,
  result: NodeResult,
  output: JsonObject | null,
  origin: Origin,
): void {
  const context = merged(step.head, output);
  const message = overflowOf(context);
  if (message) {
    const error = { phase: "RESULT_VALIDATION", nodeId: branch.nodeId, field: "output", message } as const;
    raise(step, branch, { ...origin, error, result });
    return;
  }
  step.setContext(context);
  if (result?.status === "COMPLETED") {
    step.queueLast(finishNode(step, branch, result, output), { kind: "route" });
    return;
  }
  const pending = noteOutputs(step, branch, output);
  if (origin.stage === "attempt") step.emitAt(step.park(pending), "NODE_PARKED");
}

/** A caller who waits for a reply can send less, so a result that would overfill the context need not fail the run. */
export function refuseOverflowing(step: Step, branch: Branch, result: NodeResult): void {
  if (isKeptApart(branch)) return;
  const accepted = acceptResult(step.definition, step.node(branch.nodeId), result, readableOf(step.head));
  if (!accepted.error) refuseOverflow(merged(step.head, accepted.value));
}

/** An outside completion, which is a call of its own. */
export function complete(step: Step, branch: Branch, result: NodeResult): void {
  step.openCall();
  applyResult(step, branch, result, FROM_OUTSIDE);
}

export function timeOutReceiver(step: Step, branch: Branch, { id, timeoutEdge }: ReceiveEventNode): void {
  if (!timeoutEdge) throw new Refusal("wrong-state", "NO_TIMEOUT_EDGE", `Node ${id} has no timeout edge`);
  step.openCall();
  clearOmittedOutputs(step, branch);
  const finished = step.close(mark(step, branch, "timed-out", "No message came in time"), EMPTY_OBJECT);
  // A stateless listener hears of a timeout as a completion with no output.
  const result = { status: "COMPLETED", output: EMPTY_OBJECT } as const;
  step.emit({ type: "NODE_TIMED_OUT", nodeId: id, visitId: visitIdOf(branch) }, { result });
  step.queueFirst(finished, { kind: "move", edgeIndex: timeoutEdge.index });
}

function finishNode(step: Step, branch: Branch, result: NodeResult, output: JsonObject | null): Branch {
  clearOmittedOutputs(step, branch, output);
  const finished = step.close(branch, output ?? undefined);
  step.emit({ type: "NODE_COMPLETED", nodeId: branch.nodeId, visitId: visitIdOf(branch) }, { result });
  step.mode.completed?.(step, branch, output);
  return finished;
}

/** The output of an item or of a compensation does not go into the context. */
export function isKeptApart(branch: Branch): boolean {
  return isItem(branch) || isCompensation(branch);
}
