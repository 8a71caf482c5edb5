/** Whether a workflow cannot go on without a person, and why. */

import type { Cause } from "../../core/attention.js";
import type { Definition, ReceiveEventNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { EvaluationError, type Expression } from "../expression/expression.js";
import { excerpt } from "../machine/errors.js";
import { type Branch, isTerminal } from "../machine/state.js";
import { unreachableApprovals } from "./approvals.js";
import type { State } from "./contract.js";

export function attentionOf(definition: Definition, state: State): Cause | undefined {
  const { status, failure, branches } = state;
  if (status === "failed") return { code: "WORKFLOW_FAILED", message: excerpt(failure?.reason ?? "The run failed") };
  if (isTerminal(status)) return undefined;
  return failedMatch(branches) ?? missingKey(definition, state) ?? unreachableApprovals(definition, state);
}

/** The message may have been the one that the run waits for, as when the `match` has a misspelt key. */
function failedMatch(branches: readonly Branch[]): Cause | undefined {
  const branch = branches.find(({ visit }) => visit?.watch?.matchFault !== undefined);
  if (!branch) return undefined;
  const message =
    `Node ${branch.nodeId} passed over a message, because its match ${branch.visit?.watch?.matchFault}. ` +
    "Publish a corrected message, complete the node by hand, or cancel the run";
  return { code: "MATCH_FAILED", message };
}

function missingKey(definition: Definition, state: State): Cause | undefined {
  const { branches } = state;
  // This runs at every commit, and most runs have no receiver at all.
  if (!branches.every((branch) => keylessReceiver(definition, branch))) return undefined;
  const receivers = branches.flatMap((branch) => keylessReceiver(definition, branch) ?? []);
  // A receiver that times out goes on, and may then supply the key of another, but never its own.
  const timed = receivers.filter(({ timeoutNs }) => timeoutNs !== null);
  const stuck = timed.length > 1 ? undefined : (timed[0] ?? receivers[0]);
  if (!stuck?.correlationKey) return undefined;
  const { subscriptionKey } = stuck.correlationKey;
  const message =
    `No message can reach node ${stuck.id}, because its subscriptionKey ${show(subscriptionKey.text)} has no value and ` +
    `no branch is left to supply one. ${whyNoValue(subscriptionKey, state)}. Complete the node by hand, or cancel the run`;
  return { code: "SUBSCRIPTION_KEY_MISSING", message };
}

function keylessReceiver({ nodesById }: Definition, { nodeId, visit, activity }: Branch): ReceiveEventNode | undefined {
  const node = nodesById.get(nodeId);
  const lacksKey = activity.kind === "parked" && visit?.watch?.subscriptionKey === undefined;
  return lacksKey && node?.type === "receive-event" && node.correlationKey ? node : undefined;
}

/** A strict evaluation names the key that is missing, whether or not the run is strict. */
function whyNoValue(subscriptionKey: Expression, { context }: State): string {
  try {
    subscriptionKey.evaluateText({ context, isStrict: true });
    return "It is null";
  } catch (error) {
    if (error instanceof EvaluationError) return excerpt(error.reason);
    throw error;
  }
}
