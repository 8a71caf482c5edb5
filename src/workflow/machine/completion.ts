/** The ways in which a parked or executing node comes to its end. */
import type { NodeResult } from "../../core/action.js";
import { Refusal } from "../../core/errors.js";
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import type { ReceiveEventNode } from "../definition/definition.js";
import { merged, overflowOf, readableOf, refuseOverflow } from "./context.js";
import { mark } from "./interruptions.js";
import { raise } from "./recovery.js";
import { acceptResult } from "./results.js";
import { type Branch, type Problem, visitIdOf } from "./state.js";
import type { Step } from "./step.js";
import { clearOmittedOutputs, noteOutputs } from "./strict-writes.js";

/** Where a result came from, for recovery to know if it is a bad one. */
export type Origin = Pick<Problem, "stage" | "retries">;

export const FROM_OUTSIDE: Origin = { stage: "completion", retries: 0 };

export function applyResult(step: Step, branch: Branch, result: NodeResult, origin: Origin): void {
  const accepted = acceptResult(step.definition, step.node(branch.nodeId), result, step.readable);
  if (accepted.error) {
    raise(step, branch, { ...origin, error: accepted.error, result });
    return;
  }
  const context = merged(step.head, accepted.value);
  const message = overflowOf(context);
  if (message) {
    const error = { phase: "RESULT_VALIDATION", nodeId: branch.nodeId, field: "output", message } as const;
    raise(step, branch, { ...origin, error, result });
    return;
  }
  step.setContext(context);
  if (result?.status === "COMPLETED") {
    step.queueLast(finishNode(step, branch, result, accepted.value), { kind: "route" });
    return;
  }
  const pending = noteOutputs(step, branch, accepted.value);
  if (origin.stage === "attempt") step.emitAt(step.park(pending), "NODE_PARKED");
}

/** A caller who waits for a reply can send less, so a result that would overfill the context need not fail the run. */
export function refuseOverflowing(step: Step, branch: Branch, result: NodeResult): void {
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
  return finished;
}
