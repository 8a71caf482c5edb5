/** How a run stands, and why, in a few words. */
import { type ExecutionResult, StepStatus } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { type Run, RunKind, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { abridged } from "../data/format.js";
import { membersOf, plainText } from "../data/json-text.js";
import { fateOf } from "../execution/fate.js";
import type { Tone } from "../parts/text.js";

const STATE_TONES: Record<RunState, Tone> = {
  [RunState.UNSPECIFIED]: "quiet",
  [RunState.QUEUED]: "busy",
  [RunState.RUNNING]: "busy",
  [RunState.WAITING]: "busy",
  [RunState.COMPLETED]: "good",
  [RunState.PARTIALLY_COMPLETED]: "warning",
  [RunState.FAILED]: "danger",
  [RunState.CANCELLED]: "quiet",
  [RunState.RECOVERY_REQUIRED]: "danger",
};

export const UNENDED_STATES = [RunState.QUEUED, RunState.RUNNING, RunState.WAITING];

export const hasEnded = ({ state }: Run): boolean => !UNENDED_STATES.includes(state);

/** A payout that one of its batches holds up. It can be resumed or cancelled, and its items cannot be retried. */
export const isBlockedPayout = ({ kind, state }: Run): boolean =>
  kind === RunKind.PAYOUT && state === RunState.RECOVERY_REQUIRED;

export const toneOf = ({ needsAttention, state }: Run): Tone => (needsAttention ? "danger" : STATE_TONES[state]);

export const lacksHost = ({ waitingFor }: Run): boolean => waitingFor.some(({ kind }) => kind === WaitKind.HOST);

/** Why it stopped. Empty if nothing went wrong. */
export const troubleOf = (run: Run): string => abridged(wholeTroubleOf(run));

function wholeTroubleOf({ detail, needsAttention }: Run): string {
  switch (detail.case) {
    case "workflow": {
      const { error, instanceJson } = detail.value;
      return error?.message
        ? `At ${error.nodeId}: ${error.message}`
        : plainText(membersOf(instanceJson).get("failureReason"));
    }
    case "execution":
      return (needsAttention && contradictionIn(detail.value)) || (detail.value.error?.message ?? "");
    case "payout":
      return detail.value.errorMessage;
    case undefined:
      return "";
  }
}

/** The chain can come to differ from a result, whose own error then says nothing of it. */
function contradictionIn({ state, steps, attempts }: ExecutionResult): string | undefined {
  if (state === RunState.RECOVERY_REQUIRED) return undefined;
  const standing = new Set(
    attempts.filter((it) => !["unpaid", "abandoned"].includes(fateOf(it))).map((it) => it.stepId),
  );
  const completed = new Set(steps.filter(({ status }) => status === StepStatus.COMPLETED).map(({ stepId }) => stepId));
  const lost = [...completed].find((stepId) => !standing.has(stepId));
  if (lost) return `Step ${lost} was reported as completed, but its transaction has been rolled back for good`;
  const paid = attempts.find((attempt) => fateOf(attempt) === "settled" && !completed.has(attempt.stepId));
  return paid && `Step ${paid.stepId} was not reported as completed, but its transaction has landed after all`;
}
