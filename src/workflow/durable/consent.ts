/**
 * A parent that is told of its child's failure may pay by another way. So an operator may make a child pay only if its
 * parent is sure to see that: the parent still waits, and the child is not in a state that would end the wait.
 */
import { Refusal } from "../../core/errors.js";
import type { ChildReport, Command, EffectRef } from "../../core/run.js";
import { childIdOf, endsWait } from "./children.js";
import type { State } from "./contract.js";
import { childEffectId } from "./effects.js";

const PAYING_COMMANDS = ["resume", "retryItems", "retry", "redirect"];

/** Gives the effect that must still be waiting when the command is committed. */
export function consentTo(
  state: State,
  childId: string,
  { kind }: Command,
  report: ChildReport,
): EffectRef | undefined {
  if (!PAYING_COMMANDS.includes(kind) || report.state === "COMPLETED" || report.undoing?.isUnderWay) return undefined;
  const child = state.children.find((known) => known.want && childIdOf(state.id, known) === childId);
  // A sub-workflow that has ended has told its own parent what it paid.
  const isPastCaring = !state.parent && (state.status === "completed" || state.status === "cancelled");
  // A child that is a workflow stays stopped, because nobody would compensate what it went on to do.
  if (!child && isPastCaring && !report.undoing) return undefined;
  if (child?.want === "run" && !endsWait("run", report)) return { runId: state.id, effectId: childEffectId(child) };
  const message = `Workflow ${state.id} no longer waits for this child, and would not see it pay. Retry that workflow`;
  throw new Refusal("wrong-state", "CHILD_NOT_AWAITED", message);
}
