/** Advice on a run that has ended: whether anything is still owed, and the safe way to pay it. */
import { type GraphNode, type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { payTheRest, resume, retry } from "../actions/actions.js";
import { count } from "../data/format.js";
import { runHref } from "../data/route.js";
import { fateOf, rolledBackSteps } from "../execution/fate.js";
import { type Advice, cautionFor, deferringToParent, guarded } from "./advice-parts.js";
import type { Family } from "./family.js";
import { cancelOf, hasEnded, isBlockedPayout } from "./standing.js";
import { adaIn, sumsOf } from "./sums.js";

const SETTLE_FIRST = "Wait until its transactions are settled";

export function afterCompletion({ money }: Family): Advice {
  const text = money.isOpen
    ? "Sideflow watches its transactions until they are settled, and asks for attention if one is rolled back."
    : "It has ended for good.";
  return { lead: "Nothing to do", text };
}

export function afterRollback(family: Family): Advice {
  const { run, money } = family;
  if (money.rolledBackId !== run.id) {
    const link = ["Open that run", runHref(money.rolledBackId ?? "")] as const;
    return {
      lead: "Deal with the rollback",
      text: "The run that made the payment says whether it can still land.",
      link,
    };
  }
  if (!hasEnded(run))
    return { lead: "Do not pay another way", text: "It is still under way, and deals with the rollback." };
  if (run.state !== RunState.COMPLETED) return afterPaymentStopped(family);
  const attempts = run.detail.case === "execution" ? run.detail.value.attempts : [];
  const mayLand = (id: string): boolean => attempts.some((each) => each.stepId === id && fateOf(each) === "mayLand");
  if (rolledBackSteps(run).every(mayLand)) {
    const text = "The transaction may land again. If it expires first, this run can be resumed to pay anew.";
    return { lead: "Do not pay another way", text };
  }
  const text = "The transaction can no longer land, so its recipients have not been paid. Resuming builds it anew.";
  return guarded([run], { lead: "Resume it to pay again", text, action: resume(run), isOptional: !run.attention });
}

export function afterWorkflowFailed(family: Family, nodes: readonly GraphNode[]): Advice {
  const { run, children } = family;
  if (run.parentRunId) return deferringToParent(family);
  const action = retry(run, nodes);
  if (children.some(cancelOf)) {
    const text = `Its payout was cancelled. A retry takes that cancel back, and pays all the rest.${cautionFor(family)}`;
    return { lead: "Leave it, or retry to pay the rest", text, action, isOptional: true };
  }
  const text = `It goes on from where it failed, and skips what is paid.${cautionFor(family)}`;
  return guarded(children, { lead: "Mend the cause, then retry", text, action });
}

/** Such a workflow never goes on, but its payout can, once the workflow has stopped waiting for it. */
export function afterWorkflowEnded(family: Family): Advice {
  const { run, children, barredIds, money } = family;
  const payout = children.find((child) => child.kind === RunKind.PAYOUT && sumsOf(child)?.owed.itemCount);
  if (!payout) {
    const mayLand = run.state === RunState.CANCELLED && money.isOpen;
    const text = `A cancel does not recall a transaction that was built.${cautionFor(family)}`;
    return mayLand ? { lead: SETTLE_FIRST, text } : afterCompletion(family);
  }
  if (run.state === RunState.CANCELLED && hasEnded(payout) && !barredIds.has(payout.id))
    return leaveOrPay(family, payout);
  const link = ["Open the payout", runHref(payout.id)] as const;
  if (!hasEnded(payout))
    return { lead: "Go by its payout", text: `That is still under way.${cautionFor(family)}`, link };
  if (money.isOpen)
    return { lead: SETTLE_FIRST, text: `The rest of its payout can be paid after that.${cautionFor(family)}`, link };
  return { lead: "Go by its payout", text: `The workflow has ended for good. ${stillOwed(payout)}`, link };
}

export function afterPaymentStopped(family: Family): Advice {
  const { run, barredIds, money } = family;
  const caution = cautionFor(family);
  const isPayout = run.kind === RunKind.PAYOUT;
  if (isPayout && !money.isOpen && !money.sums?.owed.itemCount)
    return { lead: "Nothing to do", text: "Every item was paid before it stopped." };
  if (barredIds.has(run.id)) return isPayout ? whileBarred(family) : deferringToParent(family);
  if (cancelOf(run) && !isBlockedPayout(run)) return leaveOrPay(family, run);
  const included = isPayout ? ", which includes cancelled and expired items" : "";
  const text = `Resuming reads the chain and pays only what is unpaid${included}.${caution}`;
  const advice = { lead: "Mend the cause, then resume", text, action: resume(run), isOptional: Boolean(cancelOf(run)) };
  if (isBlockedPayout(run)) return advice;
  if (run.parentRunId && !run.attention && !isPayout) return deferringToParent(family);
  if (run.state === RunState.CANCELLED)
    return guarded([run], { ...advice, lead: "Resume it only if it should pay", isOptional: true });
  return guarded([run], run.attention ? { ...advice, lead: "Resume it" } : advice);
}

function whileBarred(family: Family): Advice {
  if (!family.money.isOpen) {
    const otherwise = "If that workflow cannot be retried, download the unpaid receipts and pay them as a new list.";
    return deferringToParent(family, `Retrying the workflow that started it pays the rest. ${otherwise}`);
  }
  return { ...deferringToParent(family, "The rest can be paid after that."), lead: SETTLE_FIRST };
}

function leaveOrPay(family: Family, payout: Run): Advice {
  const dismisses = family.run.attention?.code === "PAYOUT_ITEMS_UNPAID";
  const leaving = dismisses ? " Dismiss this to leave it so." : "";
  const text = `The cancel stands. ${stillOwed(payout)}${leaving}${cautionFor(family)}`;
  return { lead: "Leave it, or pay the rest", text, action: payTheRest(payout), isOptional: true, dismisses };
}

function stillOwed(payout: Run): string {
  const owed = sumsOf(payout)?.owed;
  if (!owed?.itemCount) return "What is on its way may still land.";
  return `${count(owed.itemCount, "item")} (${adaIn(owed)}) will not be paid unless you say so.`;
}
