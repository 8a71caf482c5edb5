import { formatDuration } from "../definition/duration.js";
import { FROM_OUTSIDE } from "../machine/completion.js";
import { causedBy } from "../machine/errors.js";
import { raise, transition } from "../machine/recovery.js";
import type { Branch } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { changeWatch, deadlineFrom } from "./watch.js";

/** An action's attempt or a human task has run out of time. Like any timer, this is a call of its own. */
export function timeOut(step: Step, branch: Branch, remark = ""): void {
  const node = step.node(branch.nodeId);
  const { timeoutNs, onTimeout } = node.settings;
  const cause = { type: "Timeout", message: `Timed out after ${formatDuration(timeoutNs ?? 0n)}${remark}` };
  const error = causedBy(cause, { phase: "EXECUTION", nodeId: node.id });
  // RETRY leaves a task open, which would time out again at once under its old deadline.
  const extended = changeWatch(step, branch, { deadlineMs: deadlineFrom(step.turn.nowMs, node) });
  step.openCall();
  if (onTimeout === null) raise(step, extended, { ...FROM_OUTSIDE, error, result: null });
  else transition(step, extended, onTimeout, error);
}
