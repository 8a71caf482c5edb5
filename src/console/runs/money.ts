/** Whether money has moved. It says "no" only when every transaction is accounted for, and is green only once all is settled. */
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { count, digits, fundsText } from "../data/format.js";
import { type Fate, fateOf, rolledBackSteps } from "../execution/fate.js";
import type { Tone } from "../parts/text.js";
import { hasEnded } from "./standing.js";
import { type Sums, sumsOf, total } from "./sums.js";

export interface Money {
  readonly tone: Tone;
  readonly answer: string;
  /** Those of its payouts and payments, if it has any. */
  readonly sums?: Sums;
  readonly facts: readonly string[];
  /** Whether a transaction is not settled, so that the answer may change without anybody asking. */
  readonly isOpen: boolean;
  /** The run, or the child, that reported as paid what the chain has taken back. */
  readonly rolledBackId?: string;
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
  const runs = [run, ...children];
  const fates = runs.flatMap(fatesOf);
  const tally = (fate: Fate): number => fates.filter((found) => found === fate).length;
  const [settled, inBlock, mayLand, abandoned] = [
    tally("settled"),
    tally("inBlock"),
    tally("mayLand"),
    tally("abandoned"),
  ];
  const sums = sumsOfAll(runs);
  const credited = runs.flatMap(({ detail }) =>
    detail.case === "deposit" && detail.value.credits.some(({ rolledBack }) => !rolledBack) ? detail.value : [],
  );
  const rolledBack = runs.flatMap((each) => rolledBackSteps(each).map(() => each.id));
  const facts = [
    ...credited.map(({ received }) => `${fundsText(received)} came in.`),
    rolledBack.length > 0 && `${count(rolledBack.length, "step")} reported as paid, and then rolled back.`,
    settled > 0 && `${count(settled, "transaction")} settled on the chain.`,
    inBlock > 0 && `${count(inBlock, "transaction")} in a block, not yet settled.`,
    mayLand > 0 && `${count(mayLand, "transaction")} may still land.`,
    abandoned > 0 && `${count(abandoned, "transaction")} abandoned and no longer watched: check the chain.`,
    hasMoreChildren && `Only the latest ${digits(children.length)} child runs are counted.`,
  ].filter((fact) => fact !== false);
  const money = { sums, facts, isOpen: inBlock + mayLand + abandoned > 0, rolledBackId: rolledBack[0] };
  const [hasMoved, isUnsure] = [settled + inBlock + (sums?.paid.itemCount ?? 0) > 0, mayLand + abandoned > 0];
  if (rolledBack.length > 0)
    return { ...money, tone: "danger", answer: hasMoved ? "Partly rolled back" : "Rolled back" };
  if (hasMoved && isUnsure) return { ...money, tone: "warning", answer: "Yes, maybe more" };
  if (hasMoved && (sums?.owed.itemCount || runs.some(({ state }) => state === RunState.PARTIALLY_COMPLETED)))
    return { ...money, tone: hasEnded(run) ? "warning" : "busy", answer: "Yes, in part" };
  if (inBlock > 0) return { ...money, tone: "busy", answer: "Yes, settling" };
  if (hasMoved) return { ...money, tone: "good", answer: "Yes" };
  if (isUnsure || hasMoreChildren) return { ...money, tone: "warning", answer: "Maybe", isOpen: true };
  if (credited.length > 0 && runs.some(({ kind, state }) => kind === RunKind.DEPOSIT && state !== RunState.COMPLETED))
    return { ...money, tone: hasEnded(run) ? "warning" : "busy", answer: "Part has come in" };
  // A plain "Yes" could be taken to mean that a workflow's own payment has gone out.
  if (credited.length > 0) return { ...money, tone: "good", answer: "Only coming in" };
  return { ...money, tone: "quiet", answer: "No", facts: sums ? [] : [whyNot(run, fates)] };
}

function whyNot({ kind }: Run, fates: readonly Fate[]): string {
  if (kind === RunKind.DEPOSIT) return "Nothing is credited to it.";
  return fates.length > 0 ? "None of its transactions can land." : "Sideflow has sent no transaction for it.";
}

/** Of a payout or a payment, only the transactions that are not settled. Its sums tell of the others. */
function fatesOf({ detail, unsettled }: Run): Fate[] {
  if (detail.case === "execution") return detail.value.attempts.map(fateOf);
  return unsettled.map(({ isInBlock }) => (isInBlock ? "inBlock" : "mayLand"));
}

function sumsOfAll(runs: readonly Run[]): Sums | undefined {
  const all = runs.flatMap((run) => sumsOf(run) ?? []);
  const of = (part: keyof Sums): Sums["paid"] => total(all.map((sums) => sums[part]));
  return all.length > 0 ? { paid: of("paid"), onItsWay: of("onItsWay"), owed: of("owed") } : undefined;
}
