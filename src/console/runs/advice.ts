/** What is safe to do about a run. It follows the runbook in the manual's page on recovery. */
import { PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { type Attention, type GraphNode, type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { resume, retryCompensation } from "../actions/actions.js";
import { href } from "../data/route.js";
import {
  afterCompletion,
  afterPaymentStopped,
  afterRollback,
  afterWorkflowEnded,
  afterWorkflowFailed,
} from "./advice-ended.js";
import { type Advice, cautionFor, deferringToParent, guarded } from "./advice-parts.js";
import { whileWaiting } from "./advice-waiting.js";
import { type Family, stuckChildOf } from "./family.js";
import { holdUpOf, isBreakdown } from "./hold-up.js";
import { compensationOf, hasEnded, hasTakenId, isFaulted } from "./standing.js";

/** These say only that a breakdown has lasted. */
const OF_BREAKDOWNS = ["HOST_MISSING", "CHAIN_TURNS_AWAY"];

const ON_A_SCHEDULE: Advice = {
  lead: "Nothing to do",
  text: "An operator can pause it, resume it or start an extra run below. The command sideflow schedule removes it.",
  link: ["See the schedules", href("schedules")],
};

const ON_A_HOLD: Advice = {
  lead: "See to the hold first",
  text: "After a restore, nothing is built while it could repeat a payment that the store has forgotten.",
  link: ["See the hold", href("hold")],
};

export function adviceOn(family: Family, nodes: readonly GraphNode[]): Advice {
  const { run, money } = family;
  const { attention } = run;
  const caution = cautionFor(family);
  if (isFaulted(run))
    return { lead: "Dismiss this to try again", text: `Report it if it comes back.${caution}`, dismisses: true };
  const isBrokenDown = isBreakdown(holdUpOf(family)) && (!attention || OF_BREAKDOWNS.includes(attention.code));
  if (isBrokenDown && !hasEnded(run)) return whileWaiting(family);
  if (family.isBatch) return deferringToParent(family);
  const aboutUndoing = onCompensation(run, caution);
  if (aboutUndoing) return aboutUndoing;
  if (run.kind === RunKind.WORKFLOW && run.state === RunState.FAILED) return afterWorkflowFailed(family, nodes);
  const stuck = hasEnded(run) ? undefined : stuckChildOf(family);
  if (stuck && (attention?.runId ?? stuck.id) === stuck.id) {
    const text = `This workflow goes on once that has completed.${caution}`;
    return guarded([stuck], { lead: "Resume its child", text, action: resume(stuck) });
  }
  if (run.kind === RunKind.QUEUE) return onQueue(run);
  if (run.kind === RunKind.SCHEDULE && !attention) return ON_A_SCHEDULE;
  if (attention?.code === "PAYMENT_PAID_AFTER_CANCEL" && attention.runId === run.id) {
    return { lead: "Do not pay it another way", text: "It is paid. Dismiss this once whoever cancelled it knows." };
  }
  if (hasTakenId(run))
    return { lead: "Go by the first payment with this id", text: "This run will never pay, even if it is resumed." };
  if (money.rolledBackId && (!attention || attention.code === "TXFLOW_ROLLED_BACK")) return afterRollback(family);
  if (attention) return onCause(family, attention);
  if (run.detail.case === "payout" && run.detail.value.phase !== PayoutPhase.EXECUTED) {
    const text = hasEnded(run) ? "It was never executed." : "It pays nothing until a caller executes it by its digest.";
    return { lead: "Nothing to do here", text };
  }
  if (!hasEnded(run)) return whileWaiting(family);
  if (run.kind === RunKind.WORKFLOW) return afterWorkflowEnded(family);
  return run.state === RunState.COMPLETED ? afterCompletion(family) : afterPaymentStopped(family);
}

function onQueue(run: Run): Advice {
  if (!run.attention) return { lead: "Nothing to do", text: "It stays open for its wallet's next payment." };
  const text =
    "Resuming tries a batch that has stopped again at once. Without that, its payments wait until it expires.";
  return { lead: "Deal with the cause", text, action: run.attention.runId === run.id ? undefined : resume(run) };
}

function onCompensation(run: Run, caution: string): Advice | undefined {
  const status = compensationOf(run);
  if (status === "compensated" && !run.attention) {
    return { lead: "Nothing to do", text: `Its compensations have run, and it cannot be reopened.${caution}` };
  }
  if (status === "stuck") {
    const text = `It goes on from the compensation that failed, and repeats none that has completed.${caution}`;
    return { lead: "Mend the cause, then retry", text, action: retryCompensation(run) };
  }
  if (status !== "held") return undefined;
  const text = `Nothing has been undone. Cancelling lets you compensate all the same, or undo nothing.${caution}`;
  return { lead: "Decide whether to compensate", text };
}

function onCause(family: Family, { code, runId }: Attention): Advice {
  const { run } = family;
  const [isOwn, caution] = [runId === run.id, cautionFor(family)];
  if (code === "TXFLOW_SIGNATURES_OVERDUE" && !hasEnded(run)) return whileWaiting(family);
  if (code === "RESTORE_HOLD" || code === "WALLET_HOLD") return ON_A_HOLD;
  // A batch cannot be acted on, and no resume takes a second payment back or restores a deposit.
  const isEndedDeposit = run.kind === RunKind.DEPOSIT && hasEnded(run);
  if (code === "TXFLOW_PAID_TWICE" || isEndedDeposit || (!isOwn && run.kind === RunKind.PAYOUT)) {
    return { lead: "Check the chain first", text: `Dismiss this once you have dealt with what it shows.${caution}` };
  }
  if (!isOwn)
    return { lead: "Open the run in which it arose", text: `This clears when that run's cause does.${caution}` };
  if (hasEnded(run)) return afterPaymentStopped(family);
  return { lead: "Deal with the cause", text: `Dismissing it changes nothing in the run.${caution}` };
}
