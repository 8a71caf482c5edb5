/** Whether money has moved. It says "no" only when every transaction is accounted for. */
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { count, digits, fundsText } from "../data/format.js";
import { type Fate, fateOf } from "../execution/fate.js";
import type { Tone } from "../parts/text.js";

export interface Money {
  readonly tone: Tone;
  readonly answer: string;
  readonly facts: readonly string[];
  /** Whether more may be paid without anybody asking. */
  readonly isOpen: boolean;
}

const OF_A_QUEUE: Money = {
  tone: "quiet",
  answer: "See its payments",
  facts: ["A queue keeps no totals. Each of its payments is a run that says whether it is paid."],
  isOpen: false,
};

const OF_A_SCHEDULE: Money = {
  tone: "quiet",
  answer: "See its runs",
  facts: ["A schedule pays nothing itself. Each run that it starts says what it has paid."],
  isOpen: false,
};

/** `children` are a workflow's, with their detail; `hasMoreChildren` if others were not read. */
export function moneyOf(run: Run, children: readonly Run[], hasMoreChildren: boolean): Money {
  if (run.kind === RunKind.QUEUE) return OF_A_QUEUE;
  if (run.kind === RunKind.SCHEDULE) return OF_A_SCHEDULE;
  const details = [run, ...children].map(({ detail }) => detail);
  const fates = details.flatMap((detail) => (detail.case === "execution" ? detail.value.attempts.map(fateOf) : []));
  const payouts = details.flatMap((detail) => (detail.case === "payout" ? detail.value : []));
  const payments = details.flatMap((detail) => (detail.case === "payment" ? detail.value : []));
  const deposits = details.flatMap((detail) => (detail.case === "deposit" ? detail.value : []));
  const credited = deposits.filter(({ credits }) => credits.some(({ rolledBack }) => !rolledBack));
  const paidPayments = payments.filter(({ state }) => state === RunState.COMPLETED).length;
  const tally = (fate: Fate): number => fates.filter((found) => found === fate).length;
  const sum = (of: (payout: (typeof payouts)[number]) => number): number => payouts.reduce((n, it) => n + of(it), 0);
  const [settled, inBlock, abandoned] = [tally("settled"), tally("inBlock"), tally("abandoned")];
  const mayLand = tally("mayLand");
  const unsettled = new Set([...payouts, ...payments].flatMap(({ liveAttempts }) => liveAttempts)).size;
  const [paidItems, items] = [sum(({ counts }) => counts?.paid ?? 0), sum(({ itemCount }) => itemCount)];
  const facts = [
    ...credited.map(({ received }) => `${fundsText(received)} came in.`),
    items > 0 && `${digits(paidItems)} of ${count(items, "item")} paid.`,
    paidPayments > 0 && `${count(paidPayments, "payment")} settled on the chain.`,
    settled > 0 && `${count(settled, "transaction")} settled on the chain.`,
    inBlock > 0 && `${count(inBlock, "transaction")} in a block, not yet settled.`,
    mayLand > 0 && `${count(mayLand, "transaction")} may still land.`,
    unsettled > 0 && `${count(unsettled, "transaction")} not yet settled.`,
    abandoned > 0 && `${count(abandoned, "transaction")} abandoned and no longer watched: check the chain.`,
    hasMoreChildren && `Only the latest ${digits(children.length)} child runs are counted.`,
  ].filter((fact) => fact !== false);
  const isOpen = mayLand + unsettled + abandoned > 0;
  if (settled + inBlock + paidItems + paidPayments > 0) {
    return { tone: isOpen ? "warning" : "good", answer: isOpen ? "Yes, maybe more" : "Yes", facts, isOpen };
  }
  if (isOpen || hasMoreChildren) return { tone: "warning", answer: "Maybe", facts, isOpen: true };
  // A plain "Yes" could be taken to mean that a workflow's own payment has gone out.
  if (credited.length > 0) return { tone: "good", answer: "Only coming in", facts, isOpen };
  if (run.kind === RunKind.DEPOSIT)
    return { tone: "quiet", answer: "No", facts: ["Nothing is credited to it."], isOpen };
  const mayHaveHadOne = fates.length > 0 || payments.some(({ state }) => state !== RunState.RUNNING);
  const nothing = mayHaveHadOne ? "None of its transactions can land." : "Sideflow has sent no transaction for it.";
  return { tone: "quiet", answer: "No", facts: items > 0 ? facts : [nothing], isOpen };
}
