/** What a payout or a payment has paid, has on its way and still owes. The three add up to its total. */
import type { Amount } from "../../../gen/ts/sideflow/v1/chain_pb.js";
import { PayoutPhase, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ada, amountText } from "../data/format.js";
import { hasEnded, hasTakenId } from "./standing.js";

/** Some items, and what their recipients get. */
export interface Share {
  readonly itemCount: number;
  readonly amounts: readonly Pick<Amount, "unit" | "quantity">[];
}

export interface Sums {
  /** Settled on the chain. */
  readonly paid: Share;
  /** In a transaction that is built and not settled. */
  readonly onItsWay: Share;
  readonly owed: Share;
}

const NOTHING: Share = { itemCount: 0, amounts: [] };

/** Gives nothing for a run that has no list of what it is to pay, or that will never pay its list. */
export function sumsOf(run: Run): Sums | undefined {
  const { detail, state } = run;
  const onItsWay = total(run.unsettled);
  if (detail.case === "payout") {
    const { phase, itemCount, counts, paidAmounts, owedAmounts } = detail.value;
    if (phase !== PayoutPhase.EXECUTED && hasEnded(run)) return undefined;
    const paid = { itemCount: counts?.paid ?? 0, amounts: paidAmounts };
    return { paid, onItsWay, owed: less({ itemCount: itemCount - paid.itemCount, amounts: owedAmounts }, onItsWay) };
  }
  if (detail.case !== "payment" || !detail.value.receipt || hasTakenId(run)) return undefined;
  const whole = shareOf(detail.value.receipt);
  return state === RunState.COMPLETED
    ? { paid: whole, onItsWay: NOTHING, owed: NOTHING }
    : { paid: NOTHING, onItsWay, owed: less(whole, onItsWay) };
}

/** What going on would pay: all that is neither settled nor in a block. */
export function unpaidOf(run: Run): Share {
  return total([sumsOf(run)?.owed ?? NOTHING, ...run.unsettled.filter(({ isInBlock }) => !isInBlock)]);
}

export function shareOf({ item, topUpLovelace }: Receipt): Share {
  return total([{ itemCount: 1, amounts: [{ unit: "lovelace", quantity: topUpLovelace }, ...(item?.amounts ?? [])] }]);
}

export function total(shares: readonly Share[]): Share {
  const sums = new Map<string, bigint>();
  for (const { unit, quantity } of shares.flatMap(({ amounts }) => amounts))
    sums.set(unit, (sums.get(unit) ?? 0n) + quantity);
  return {
    itemCount: shares.reduce((sum, { itemCount }) => sum + itemCount, 0),
    amounts: Array.from(sums, ([unit, quantity]) => ({ unit, quantity })).filter(({ quantity }) => quantity > 0n),
  };
}

export function adaIn({ amounts }: Share): string {
  return ada(amounts.find(({ unit }) => unit === "lovelace")?.quantity ?? 0n);
}

export function tokensIn({ amounts }: Share): string[] {
  return amounts.filter(({ unit }) => unit !== "lovelace").map(amountText);
}

function less(share: Share, { itemCount, amounts }: Share): Share {
  const debts = amounts.map(({ unit, quantity }) => ({ unit, quantity: -quantity }));
  return total([share, { itemCount: -itemCount, amounts: debts }]);
}
