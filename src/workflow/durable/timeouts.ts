import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { formatDuration } from "../definition/duration.js";
import { FROM_OUTSIDE, isKeptApart } from "../machine/completion.js";
import { merged, overflowOf } from "../machine/context.js";
import { causedBy } from "../machine/errors.js";
import { TIMEOUT_CAUSE } from "../machine/interruptions.js";
import { Jump } from "../machine/jumps.js";
import { raise, transition } from "../machine/recovery.js";
import { acceptResult } from "../machine/results.js";
import { type Branch, isItem } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { noteOutputs } from "../machine/strict-writes.js";
import type { State } from "./contract.js";
import { hasPaidAt } from "./deeds.js";
import { changeWatch, deadlineFrom } from "./watch.js";

/** An action's attempt or a human task has run out of time. Like any timer, this is a call of its own. */
export function timeOut(step: Step<State>, timed: Branch, remark = "", output?: JsonObject): void {
  const branch = output && !isKeptApart(timed) ? withOutput(step, timed, output) : timed;
  const node = step.nodeAt(branch);
  const { timeoutNs } = node.settings;
  // The node that `onTimeout` names takes it that nothing was paid, and may pay by another way.
  const hasPaid = step.head.strict && hasPaidAt(step.head, node.id);
  const onTimeout = hasPaid || isItem(branch) ? null : node.settings.onTimeout;
  const cause = { type: TIMEOUT_CAUSE, message: `Timed out after ${formatDuration(timeoutNs ?? 0n)}${remark}` };
  const error = causedBy(cause, { phase: "EXECUTION", nodeId: node.id });
  // RETRY leaves a task open, which would time out again at once under its old deadline.
  const extended = changeWatch(step, branch, { deadlineMs: deadlineFrom(step.turn.nowMs, node) });
  step.openCall();
  step.emitAt(branch, "NODE_TIMED_OUT", jsonObject({ reason: cause.message, targetNodeId: onTimeout ?? undefined }));
  if (onTimeout === null)
    raise(step, extended, { ...FROM_OUTSIDE, error, result: output ? { status: "FAILED", output } : null });
  else transition(step, extended, new Jump(step, branch.id, onTimeout).take(), error, "onTimeout");
}

/** What a child had come to is stored as a `PENDING` result's output is, so that the next node can read it. */
function withOutput(step: Step<State>, branch: Branch, output: JsonObject): Branch {
  const accepted = acceptResult(step.definition, step.nodeAt(branch), { status: "PENDING", output }, step.readable);
  const context = accepted.error ? undefined : merged(step.head, accepted.value);
  if (accepted.error || !context || overflowOf(context)) return branch;
  step.setContext(context);
  return noteOutputs(step, branch, accepted.value);
}
