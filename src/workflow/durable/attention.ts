/** Whether a workflow cannot go on without a person, and why. */

import type { Cause } from "../../core/attention.js";
import type { Definition, ReceiveEventNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { EvaluationError, type Expression } from "../expression/expression.js";
import { excerpt } from "../machine/errors.js";
import { type Branch, isTerminal, type Unwinding } from "../machine/state.js";
import { unreachableApprovals } from "./approvals.js";
import type { State } from "./contract.js";
import { hasPaid } from "./deeds.js";
import { isPendingAction } from "./doubts.js";

export function attentionOf(definition: Definition, state: State): Cause | undefined {
  const { status, failure, branches } = state;
  if (status === "failed" && !isDealtWith(state))
    return { code: "WORKFLOW_FAILED", message: excerpt(failure?.reason ?? "The run failed") };
  if (isTerminal(status)) return undefined;
  if (state.unwinding) return obstacleTo(state.unwinding, definition, state);
  return failedMatch(branches) ?? missingKey(definition, state) ?? unreachableApprovals(definition, state);
}

/** A sub-workflow's failure is an error of its parent's node, so it needs a person of its own only if it has paid. */
function isDealtWith(state: State): boolean {
  return state.saga?.end === "compensated" || (state.parent !== undefined && !hasPaid(state));
}

function obstacleTo(
  { phase, outcome, reason, isForced }: Unwinding,
  definition: Definition,
  state: State,
): Cause | undefined {
  const skip = "cancel it with --no-compensation";
  if (phase === "stuck") {
    const message = `A compensation has failed: ${reason}. Retry the run, do that work by hand and complete the node, or ${skip}`;
    return { code: "COMPENSATION_FAILED", message };
  }
  const pending =
    phase === "stopping" && !isForced && state.branches.find((branch) => isPendingAction(definition, branch));
  if (!pending && phase !== "held") return undefined;
  const what =
    outcome === "failed" ? `The run has failed (${excerpt(state.failure?.reason ?? "")})` : "The run was cancelled";
  const why = pending ? `the action of node ${pending.nodeId} is pending` : reason;
  const first = pending ? "Complete that node, " : outcome === "failed" ? "Retry the run, " : "";
  const choices = `${first}${first ? "cancel it" : "Cancel it"} with --force-compensation, or with --no-compensation`;
  return { code: "COMPENSATION_HELD", message: `${what}. Nothing has been undone, because ${why}. ${choices}` };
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
