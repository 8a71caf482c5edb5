/** What has come of an action. Each is read again with the run, so that its notice lasts only while it is true. */
import { ItemState, type Payout } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import type { Tone } from "../parts/text.js";
import { readFamily } from "../runs/family.js";
import { holdUpOf, isBreakdown } from "../runs/hold-up.js";
import { compensationOf, hasEnded } from "../runs/standing.js";

export interface Notice {
  readonly tone: Tone;
  readonly text: string;
}

/** Gives nothing once the run has moved on, so that there is nothing true left to say of the action. */
export type Outcome = (signal: AbortSignal) => Promise<Notice | undefined>;

/** `deed` is a sentence without its full stop, such as "The payout was resumed". */
export function goingOn(runId: string, deed: string): Outcome {
  return async (signal) => {
    const family = await readFamily(runId, "brief", signal);
    const { run, money } = family;
    if (!hasEnded(run)) {
      const isHeldUp = run.attention || isBreakdown(holdUpOf(family));
      return isHeldUp
        ? { tone: "warning", text: `${deed}, but is held up.` }
        : { tone: "busy", text: `${deed}, and is under way.` };
    }
    if (run.state === RunState.CANCELLED) return undefined;
    if (run.state !== RunState.COMPLETED) return { tone: "danger", text: `${deed}, and has stopped again.` };
    return run.attention || money.rolledBackId ? undefined : { tone: "good", text: `${deed}, and has completed.` };
  };
}

export function compensating(runId: string): Outcome {
  return judging(runId, (run) => {
    const status = compensationOf(run);
    if (status === "stuck") return { tone: "danger", text: "It was retried, and a compensation has failed again." };
    return status === "undoing" ? { tone: "busy", text: "The compensation is tried again." } : undefined;
  });
}

export function cancelling(runId: string): Outcome {
  let hasStopped = false;
  return judging(runId, (run) => {
    // If it is under way after it had stopped, somebody has resumed it.
    if (!hasEnded(run)) return hasStopped ? undefined : { tone: "busy", text: "The run was asked to stop." };
    if (run.state === RunState.COMPLETED && !hasStopped)
      return { tone: "warning", text: "The run was asked to stop, but had come too far, and has completed." };
    hasStopped = true;
    return run.state === RunState.CANCELLED ? { tone: "quiet", text: "The run was cancelled." } : undefined;
  });
}

export function payingItem({ id: payoutId, fromRef }: Payout, itemId: string): Outcome {
  return async (signal) => {
    const { payouts } = await api.payouts.listEarlierItems({ fromRef, itemIds: [itemId], pageSize: 1_000 }, { signal });
    const state = payouts.find((payout) => payout.payoutId === payoutId)?.receipts[0]?.state;
    if (state === undefined) return undefined;
    if (state === ItemState.PAID) return { tone: "good", text: `Item ${itemId} is paid.` };
    return state === ItemState.PENDING
      ? { tone: "busy", text: `Item ${itemId} was retried, and is pending.` }
      : { tone: "danger", text: `Item ${itemId} was retried, and is still not paid.` };
  };
}

/** A notice that holds for as long as the run logs no further event. */
export async function untilItMoves(runId: string, notice: Notice): Promise<Outcome> {
  // The action has been taken, so a failure here must not read as its failure.
  const known = await readRun(runId).catch(() => undefined);
  return judging(runId, ({ lastSequence }) => (lastSequence === known?.lastSequence ? notice : undefined));
}

export function judging(runId: string, noticeOf: (run: Run) => Notice | undefined): Outcome {
  return async (signal) => {
    const run = await readRun(runId, signal);
    return run && noticeOf(run);
  };
}

async function readRun(runId: string, signal?: AbortSignal): Promise<Run | undefined> {
  return (await api.runs.getRun({ runId, omitHistory: true }, { signal })).run;
}
