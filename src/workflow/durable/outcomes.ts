/** Applies the outcome of an effect, if that effect is still open. */

import type { ExecuteAnswer } from "../../core/action.js";
import { invariant } from "../../core/errors.js";
import { EMPTY_OBJECT, type Json } from "../../core/json/value.js";
import { applyExecuteAnswer, runDelayedRetry } from "../machine/actions.js";
import { complete, timeOutReceiver } from "../machine/completion.js";
import { applyHandlerAnswer } from "../machine/recovery.js";
import { isPending } from "../machine/results.js";
import type { Attempt, Branch } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { applyChildAnswer, endChild } from "./children.js";
import { undo } from "./compensation.js";
import type { Ignored, MessageEffect, Outcome, State, TimerEffect, WorkflowEffect } from "./contract.js";
import { branchEffects, childEffectId, unwindingEffects } from "./effects.js";
import { resumeLoop } from "./for-each.js";
import type { UndoRecord } from "./records.js";
import { permittedAnswer } from "./standing.js";
import { remind } from "./tasks.js";
import { timeOut } from "./timeouts.js";
import { applySettlement } from "./unwinding.js";
import { changeWatch, startAttemptClock } from "./watch.js";

export function applyOutcome(step: Step<State>, outcome: Outcome): Ignored | undefined {
  const { definition, head } = step;
  if (outcome.kind === "child") {
    const child = head.children.find((candidate) => candidate.want && childEffectId(candidate) === outcome.effectId);
    return child ? applyChildAnswer(step, child, outcome.answer) : "superseded";
  }
  for (const branch of head.branches) {
    const effect = branchEffects(definition, head, branch).find(({ id }) => id === outcome.effectId);
    if (!effect) continue;
    if (outcome.kind === "delivered") return startAttemptClock(step, branch) ? undefined : "unchanged";
    answer(step, branch, effect, outcome);
    return undefined;
  }
  const [own] = head.unwinding ? unwindingEffects(head, head.unwinding) : [];
  if (own?.id !== outcome.effectId) return "superseded";
  if (outcome.kind === "settlement") return applySettlement(step, outcome);
  invariant(outcome.kind === "recalled", `${outcome.kind} is no outcome of ${own.id}`);
  undo(step, outcome.rows[0] as UndoRecord | undefined);
  return undefined;
}

function answer(step: Step<State>, branch: Branch, effect: WorkflowEffect, outcome: Outcome): void {
  const { activity } = branch;
  const node = step.node(branch.nodeId);
  if (outcome.kind === "executed" && effect.kind === "execute" && activity.kind === "executing") {
    endAttempt(step, branch, activity, outcome.answer);
  } else if (outcome.kind === "handled" && activity.kind === "handling") {
    applyHandlerAnswer(step, branch, activity, permittedAnswer(step, outcome.answer));
  } else if (outcome.kind === "message" && effect.kind === "message") {
    if (outcome.bookmark !== undefined) moveBookmark(step, effect, outcome.bookmark);
    complete(step, branch, { status: "COMPLETED", output: outcome.event });
  } else if (outcome.kind === "recalled" && effect.kind === "recall") {
    invariant(
      outcome.rows.length === effect.count,
      `${effect.id} found ${outcome.rows.length} of ${effect.count} rows`,
    );
    resumeLoop(step, branch, outcome.rows as Json[]);
  } else if (outcome.kind === "matchFailed" && effect.kind === "message") {
    changeWatch(step, branch, { matchFault: outcome.fault });
  } else if (outcome.kind === "due" && node.type === "receive-event" && effect.kind === "message") {
    timeOutReceiver(step, branch, node);
  } else {
    invariant(outcome.kind === "due" && effect.kind === "timer", `${outcome.kind} is no outcome of ${effect.id}`);
    fire(step, branch, effect);
  }
}

function moveBookmark({ head }: Step<State>, { nodeId, subscriptionKey }: MessageEffect, position: number): void {
  head.bookmarks = [...head.bookmarks.filter((mark) => mark.nodeId !== nodeId), { nodeId, subscriptionKey, position }];
}

function fire(step: Step<State>, branch: Branch, { purpose, dueMs }: TimerEffect): void {
  switch (purpose) {
    case "wait":
      complete(step, branch, { status: "COMPLETED", output: EMPTY_OBJECT });
      break;
    case "retry":
      runDelayedRetry(step, branch);
      break;
    case "reminder":
      remind(step, branch, dueMs);
      break;
    case "timeout":
      runOutOfTime(step, branch);
      break;
  }
}

function runOutOfTime(step: Step<State>, branch: Branch): void {
  const early = branch.visit?.watch?.earlyResult;
  if (early) complete(step, withoutEarlyResult(step, branch), early.result);
  else if (branch.activity.kind === "following") endChild(step, branch, { kind: "timeout" });
  else timeOut(step, branch);
}

/**
 * A completion that overtook the executor takes effect after a `PENDING` answer, as if it had come in order. Against
 * any other answer it stands only if it is a success: a failure may be a stale report of the attempt before.
 */
function endAttempt(step: Step, executing: Branch, attempt: Attempt, answer: ExecuteAnswer): void {
  const early = executing.visit?.watch?.earlyResult;
  const branch = early ? withoutEarlyResult(step, executing) : executing;
  if (early && answer.kind === "result" && isPending(answer.result)) {
    applyExecuteAnswer(step, branch, attempt, answer);
    complete(step, branch, early.result);
  } else if (early?.result?.status === "COMPLETED") {
    complete(step, branch, early.result);
  } else {
    applyExecuteAnswer(step, branch, attempt, answer);
  }
}

function withoutEarlyResult(step: Step, branch: Branch): Branch {
  return changeWatch(step, branch, { earlyResult: undefined });
}
