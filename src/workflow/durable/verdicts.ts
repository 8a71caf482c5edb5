/** Holds a payment to what the people who were shown it have answered. */
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { State, TaskVerdict } from "./contract.js";

/**
 * The verdicts that concern the node's next child. One that showed the node counts until a visit to it completes, and one
 * that showed another node never does.
 */
export function verdictsOn({ verdicts = [] }: State, nodeId: string, completedVisits: number): TaskVerdict[] {
  return verdicts.filter(
    ({ shown, afterVisits }) =>
      shown?.nodeId === undefined || (shown.nodeId === nodeId && afterVisits === completedVisits),
  );
}

/** Why the node may not pay with these inputs, if it may not. `verdicts` are those that concern it. */
export function objectionTo(inputs: JsonObject, verdicts: readonly TaskVerdict[]): string | undefined {
  for (const { taskId, isApproved, shown } of verdicts) {
    if (shown?.nodeId === undefined) continue;
    const isShown = isSamePayment(shown.inputs, inputs);
    if (isApproved && !isShown) return `PAYMENT_NOT_APPROVED: Its inputs have changed since task ${taskId} showed them`;
    if (!isApproved && isShown) return `PAYMENT_NOT_APPROVED: This payment was declined at task ${taskId}`;
  }
  return undefined;
}

export function isSamePayment(one: JsonObject, other: JsonObject): boolean {
  return writeCanonicalJson(one) === writeCanonicalJson(other);
}
