/** How a run stands, and why, in a few words. */
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { abridged } from "../data/format.js";
import { membersOf, plainText } from "../data/json-text.js";
import { withPlainAmounts } from "../data/readable.js";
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

export const hasBatches = ({ kind }: Run): boolean => kind === RunKind.PAYOUT || kind === RunKind.QUEUE;

/** A payout that one of its batches holds up. It can be resumed or cancelled, and its items cannot be retried. */
export const isBlockedPayout = ({ kind, state }: Run): boolean =>
  kind === RunKind.PAYOUT && state === RunState.RECOVERY_REQUIRED;

/** Sideflow has set a part of the run aside, and tries it again only after a dismissal. */
export const isFaulted = ({ attention }: Run): boolean =>
  ["INTERNAL_FAULT", "STEP_KILLS_SIDECAR", "CALLBACK_KILLS_HOST"].includes(attention?.code ?? "");

export const toneOf = ({ needsAttention, state }: Run): Tone => (needsAttention ? "danger" : STATE_TONES[state]);

/** The message of the cancel that stands on a payout. It outlasts a retry of some items. Empty for any other run. */
export const cancelOf = ({ detail }: Run): string => (detail.case === "payout" ? detail.value.cancelMessage : "");

export const wasCancelled = (run: Run): boolean => run.state === RunState.CANCELLED || cancelOf(run) !== "";

/** A payment whose id another payment had first. */
export const hasTakenId = ({ detail }: Run): boolean =>
  detail.case === "payment" &&
  ["PAYMENT_REPEATED", "PAYMENT_CONFLICT", "PAYMENT_RESTORE_MISMATCH"].includes(detail.value.errorCode);

/** Why it needs attention, or else why it stopped. Empty if nothing went wrong. */
export const troubleOf = (run: Run): string => withPlainAmounts(abridged(run.attention?.message ?? errorOf(run)));

function errorOf({ detail }: Run): string {
  switch (detail.case) {
    case "workflow": {
      const { error, instanceJson } = detail.value;
      return error?.message
        ? `At ${error.nodeId}: ${error.message}`
        : plainText(membersOf(instanceJson).get("failureReason"));
    }
    case "execution":
      return detail.value.error?.message ?? "";
    case "payout":
    case "payment":
    case "deposit":
      return detail.value.errorMessage;
    case "schedule":
    case undefined:
      return "";
  }
}

/** How far a workflow has come with compensating, as its instance's `compensation.status` says. Empty if it has not begun. */
export function compensationOf({ detail }: Run): string {
  const compensation =
    detail.case === "workflow" ? membersOf(detail.value.instanceJson).get("compensation") : undefined;
  return compensation ? plainText(membersOf(compensation).get("status")) : "";
}
