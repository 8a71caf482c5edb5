/** Whether money has moved. It says "no" only when every transaction is accounted for. */
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { count, digits } from "../data/format.js";
import { type Fate, fateOf } from "../execution/fate.js";
import type { Tone } from "../parts/text.js";

export interface Money {
  readonly tone: Tone;
  readonly answer: string;
  readonly facts: readonly string[];
  /** Whether more may be paid without anybody asking. */
  readonly isOpen: boolean;
}

/** `children` are a workflow's, with their detail; `hasMoreChildren` if others were not read. */
export function moneyOf(run: Run, children: readonly Run[], hasMoreChildren: boolean): Money {
  const details = [run, ...children].map(({ detail }) => detail);
  const fates = details.flatMap((detail) => (detail.case === "execution" ? detail.value.attempts.map(fateOf) : []));
  const payouts = details.flatMap((detail) => (detail.case === "payout" ? detail.value : []));
  const tally = (fate: Fate): number => fates.filter((found) => found === fate).length;
  const sum = (of: (payout: (typeof payouts)[number]) => number): number => payouts.reduce((n, it) => n + of(it), 0);
  const [settled, inBlock, abandoned] = [tally("settled"), tally("inBlock"), tally("abandoned")];
  const mayLand = tally("mayLand");
  const unsettled = sum(({ liveAttempts }) => liveAttempts.length);
  const [paidItems, items] = [sum(({ counts }) => counts?.paid ?? 0), sum(({ itemCount }) => itemCount)];
  const facts = [
    items > 0 && `${digits(paidItems)} of ${count(items, "item")} paid.`,
    settled > 0 && `${count(settled, "transaction")} settled on the chain.`,
    inBlock > 0 && `${count(inBlock, "transaction")} in a block, not yet settled.`,
    mayLand > 0 && `${count(mayLand, "transaction")} may still land.`,
    unsettled > 0 && `${count(unsettled, "transaction")} not yet settled.`,
    abandoned > 0 && `${count(abandoned, "transaction")} abandoned and no longer watched: check the chain.`,
    hasMoreChildren && `Only the latest ${digits(children.length)} child runs are counted.`,
  ].filter((fact) => fact !== false);
  const isOpen = mayLand + unsettled + abandoned > 0;
  if (settled + inBlock + paidItems > 0) {
    return { tone: isOpen ? "warning" : "good", answer: isOpen ? "Yes, maybe more" : "Yes", facts, isOpen };
  }
  if (isOpen || hasMoreChildren) return { tone: "warning", answer: "Maybe", facts, isOpen: true };
  const nothing = fates.length > 0 ? "None of its transactions can land." : "Sideflow has sent no transaction for it.";
  return { tone: "quiet", answer: "No", facts: items > 0 ? facts : [nothing], isOpen };
}
