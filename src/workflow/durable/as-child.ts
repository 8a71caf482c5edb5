/** A workflow as the child of another: what it reports, and how it takes its parent's commands. */
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { ChildReport, Objection } from "../../core/run.js";
import type { Definition } from "../definition/definition.js";
import { excerpt } from "../machine/errors.js";
import { isTerminal } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { beginUndoing } from "./compensation.js";
import type { Ignored, ParentsCommand, State } from "./contract.js";
import { hasBegunToUndo, hasEverPaid, hasPaid, irreversibleIn } from "./deeds.js";
import { doubtIn } from "./doubts.js";
import type { Parentage } from "./records.js";
import { reopen, retryFailed } from "./reopen.js";
import { cancelRun } from "./unwinding.js";
import { liveAttempts, runState } from "./views.js";

type Ask = ParentsCommand & { readonly kind: "ask" };
type Stop = ParentsCommand & { readonly kind: "stop" };

/** That of a new child of this run. */
export function parentageUnder(parent: State, lineage: string, { askId, inputs }: Ask): Parentage {
  const depth = (parent.parent?.depth ?? 0) + 1;
  const hasWorkAbove = (parent.saga?.left ?? 0) > 0 || parent.parent?.hasWorkAbove;
  if (depth <= LIMITS.subWorkflowDepth) return { lineage, depth, inputsDigest: digestOf(inputs), hasWorkAbove, askId };
  const message = `Sub-workflows would nest deeper than the limit of ${LIMITS.subWorkflowDepth}`;
  throw new Refusal("exhausted", "SUB_WORKFLOW_TOO_DEEP", message);
}

/** It counts as running until its own children are settled, since one that has yet to stop may still pay. */
export function reportOf(state: State, definition: Definition): ChildReport {
  const { status, children, saga, failure } = state;
  const isSettled = isTerminal(status) && !children.some(({ want }) => want);
  const mayHavePaid = hasPaid(state);
  if (!isSettled) {
    const undoing = { isUnderWay: hasBegunToUndo(state), hasVisitsLeft: false, hasEverPaid: mayHavePaid };
    return { state: "RUNNING", liveAttempts: liveAttempts(state), mayHavePaid, undoing };
  }
  const wasSkipped = saga?.end === "skipped";
  return {
    state: runState(state),
    liveAttempts: [],
    mayHavePaid,
    error:
      status === "failed"
        ? {
            code: "WORKFLOW_FAILED",
            category: failure?.error?.phase ?? "OTHER",
            message: excerpt(failure?.reason ?? ""),
          }
        : undefined,
    undoing: {
      hasVisitsLeft: !saga?.end && (saga?.left ?? 0) > 0,
      irreversible:
        wasSkipped && mayHavePaid ? "it has paid, and its compensations were skipped" : irreversibleIn(state),
      doubt: saga?.end ? undefined : doubtIn(definition, state),
      hasEverPaid: saga?.hasEverPaid === true || children.some(({ report }) => report && hasEverPaid(report)),
    },
  };
}

/** Why it cannot go on as its parent asks, if it cannot. */
export function objectionToAsk(state: State, definition: Definition, { askId, inputs }: Ask): Objection | undefined {
  const { id, parent, saga } = state;
  if (parent?.askId === askId || (parent?.inputsDigest === digestOf(inputs) && !saga?.end)) return undefined;
  const report = reportOf(state, definition);
  if (report.state !== "RUNNING" && !report.mayHavePaid && saga?.end !== "skipped") return { kind: "replace" };
  const message = saga?.end
    ? `The sub-workflow ${id} has ended for good, and not all that it did was undone`
    : `The sub-workflow ${id} was started with other inputs, and has paid or may still pay`;
  return { kind: "refused", code: "SUB_WORKFLOW_CONFLICT", message };
}

export function obeyParent(step: Step<State>, command: ParentsCommand): Ignored | undefined {
  const { head } = step;
  const { askId } = command;
  // It may have failed since this very request reached it, and that must be reported, not resumed.
  if (!head.parent || head.parent.askId === askId) return "unchanged";
  head.parent = { ...head.parent, askId };
  if (command.kind === "stop") stop(step, command);
  else if (head.status === "failed") retryFailed(step);
  else if (head.status === "cancelled" || (head.unwinding?.outcome === "halted" && !hasBegunToUndo(head))) reopen(step);
  return undefined;
}

function stop(step: Step<State>, { how }: Stop): void {
  const { status, saga, unwinding } = step.head;
  if (isTerminal(status)) {
    // One that was halted has undone nothing yet, and a cancel must.
    const isToBeUndone = how === "undo" || (how === "cancel" && status === "cancelled");
    if (!isToBeUndone || !saga?.left || saga.end) return;
    step.head.status = "running";
    if (how === "undo") beginUndoing(step);
    else cancelRun(step, "cancelled");
  } else if (how === "undo" && unwinding?.phase === "stuck") {
    // One that has no inputs can only be done by hand, and a refusal would keep the parent from following this run.
    if (!saga?.current?.error) retryFailed(step);
  } else if (how === "halt" || how === "force") {
    cancelRun(step, "halted", how === "force" ? how : undefined);
  } else if (how !== "undo") {
    cancelRun(step, "cancelled", how === "skip" ? how : undefined);
  }
}

function digestOf(inputs: JsonObject): string {
  return sha256(writeCanonicalJson(inputs)).slice(0, 32);
}
