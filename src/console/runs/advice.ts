/** What is safe to do about a run. It follows the runbook in the manual's page on recovery. */

import { PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { type Attention, type GraphNode, type Run, RunKind, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { type Action, resume, retry, retryCompensation } from "../actions/actions.js";
import { href, runHref, taskHref } from "../data/route.js";
import { fateOf } from "../execution/fate.js";
import { type Family, stuckChildOf } from "./family.js";
import { compensationOf, hasEnded, isBlockedPayout, isFaulted, lacksHost } from "./standing.js";

export interface Advice {
  readonly lead: string;
  readonly text: string;
  readonly action?: Action;
  readonly link?: readonly [label: string, href: string];
}

const HANDS_OFF = "Do not start it again, or pay another way, while a transaction may still land.";

const ID_IS_TAKEN = ["PAYMENT_REPEATED", "PAYMENT_CONFLICT", "PAYMENT_RESTORE_MISMATCH"];

const CHECK_HOSTS: Advice = {
  lead: "Check your hosts",
  text: "It goes on by itself once a host that offers what it needs is attached and has room.",
  link: ["See the hosts", href("hosts")],
};

const ON_A_SCHEDULE: Advice = {
  lead: "Nothing to do here",
  text: "The command sideflow schedule pauses, resumes, triggers and removes schedules.",
};

export function adviceOn(family: Family, nodes: readonly GraphNode[]): Advice {
  const { run, money } = family;
  const caution = money.isOpen ? ` ${HANDS_OFF}` : "";
  if (isFaulted(run)) return { lead: "Dismiss this to try again", text: `Report it if it comes back.${caution}` };
  if (family.isBatch) return deferringToParent(run, caution);
  const aboutUndoing = onCompensation(run, caution);
  if (aboutUndoing) return aboutUndoing;
  if (run.kind === RunKind.WORKFLOW && run.state === RunState.FAILED) {
    if (run.parentRunId) return deferringToParent(run, caution);
    const text = `It goes on from where it failed, and skips what is paid.${caution}`;
    return guarded(family.children, { lead: "Mend the cause, then retry", text, action: retry(run, nodes) });
  }
  const stuck = hasEnded(run) ? undefined : stuckChildOf(family);
  if (stuck && (run.attention?.runId ?? stuck.id) === stuck.id) {
    const text = `This workflow goes on once that has completed.${caution}`;
    return guarded([stuck], { lead: "Resume its child", text, action: resume(stuck) });
  }
  if (run.attention?.code === "HOST_MISSING") return CHECK_HOSTS;
  if (run.kind === RunKind.QUEUE) return onQueue(run);
  if (run.kind === RunKind.SCHEDULE && !run.attention) return ON_A_SCHEDULE;
  if (run.attention?.code === "PAYMENT_PAID_AFTER_CANCEL" && run.attention.runId === run.id) {
    return { lead: "Do not pay it another way", text: "It is paid. Dismiss this once whoever cancelled it knows." };
  }
  if (run.detail.case === "payment" && ID_IS_TAKEN.includes(run.detail.value.errorCode)) {
    return { lead: "Go by the first payment with this id", text: "This run will never pay, even if it is resumed." };
  }
  if (run.attention) return onCause(run, run.attention, caution);
  if (run.detail.case === "payout" && run.detail.value.phase !== PayoutPhase.EXECUTED) {
    const text = hasEnded(run) ? "It was never executed." : "It pays nothing until a caller executes it by its digest.";
    return { lead: "Nothing to do here", text };
  }
  if (!hasEnded(run)) return whileUnderWay(family, caution);
  if (run.kind === RunKind.WORKFLOW || run.state === RunState.COMPLETED) {
    return { lead: "Nothing to do", text: `It has ended for good.${caution}` };
  }
  return guarded([run], afterPaymentStopped(run, caution));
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

function onCause(run: Run, { code, runId }: Attention, caution: string): Advice {
  const isOwn = runId === run.id;
  // A batch cannot be acted on, and no resume takes a second payment back or restores a deposit.
  const isEndedDeposit = run.kind === RunKind.DEPOSIT && hasEnded(run);
  if (code === "TXFLOW_PAID_TWICE" || isEndedDeposit || (!isOwn && run.kind === RunKind.PAYOUT)) {
    return { lead: "Check the chain first", text: `Dismiss this once you have dealt with what it shows.${caution}` };
  }
  if (!isOwn)
    return { lead: "Open the run in which it arose", text: `This clears when that run's cause does.${caution}` };
  if (hasEnded(run)) return guarded([run], afterPaymentStopped(run, caution));
  return { lead: "Deal with the cause", text: `Dismissing it changes nothing in the run.${caution}` };
}

function whileUnderWay(family: Family, caution: string): Advice {
  const { run } = family;
  if ([run, ...family.children].some(lacksHost)) return CHECK_HOSTS;
  const task = run.waitingFor.find(({ kind }) => kind === WaitKind.TASK);
  if (task) {
    const link = ["Open the task", taskHref({ runId: run.id, visitId: task.visitId })] as const;
    return { lead: "Answer its task", text: "It waits for a person.", link };
  }
  return { lead: "Wait", text: `It goes on by itself when what it waits for happens.${caution}` };
}

function afterPaymentStopped(run: Run, caution: string): Advice {
  const action = resume(run);
  const included = run.kind === RunKind.PAYOUT ? ", which includes cancelled and expired items" : "";
  const text = `Resuming reads the chain and pays only what is unpaid${included}.${caution}`;
  if (isBlockedPayout(run)) return { lead: "Mend the cause, then resume", text, action };
  if (run.parentRunId && !run.attention) return deferringToParent(run, caution);
  if (run.state === RunState.CANCELLED) return { lead: "Resume it only if it should pay", text, action };
  return { lead: run.attention ? "Resume it" : "Mend the cause, then resume", text, action };
}

function deferringToParent({ parentRunId }: Run, caution: string): Advice {
  const link = ["Open the parent", runHref(parentRunId)] as const;
  return { lead: "Go by its parent", text: `The run that started it decides what follows.${caution}`, link };
}

/** Going on is safe only because every earlier attempt is guarded against, which an abandoned one is not. */
function guarded(payers: readonly Run[], advice: Advice): Advice {
  const attempts = payers.flatMap(({ detail }) => (detail.case === "execution" ? detail.value.attempts : []));
  if (!attempts.some((attempt) => fateOf(attempt) === "abandoned")) return advice;
  const text = "A transaction was abandoned. If it has landed, or ever does, going on can pay its step twice.";
  return { ...advice, lead: "Check the chain first", text };
}
