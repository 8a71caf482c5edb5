/** Tells a person which rows an earlier payout has, and what it did with them. */
import { ItemState, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { groupBy } from "../../core/group-by.js";
import type { Earlier, Match } from "../payout/earlier.js";
import { timeText } from "./messages.js";

const MAX_NAMED = 10;

/** A sentence, without its full stop, for each payout and each thing that it did. */
export function earlierLines(matches: readonly Match[]): string[] {
  const groups = groupBy(matches, ({ earlier }) => deedText(earlier));
  const lines = Array.from(groups, ([deed, group]) => `${deed} ${rowsText(group)}`);
  const more = lines.length - MAX_NAMED;
  return more > 0 ? [...lines.slice(0, MAX_NAMED), `${more} more payouts have other rows`] : lines;
}

export function changeText({ row, earlier }: Match): string {
  const { id, address, amounts } = earlier.item;
  const before = `${deedText(earlier)} ${amountsText(amounts)} to ${address === row.address ? "this address" : address}, as ${JSON.stringify(id)}`;
  return `${before}, and this row pays ${amountsText(row.amounts)}. If it is another payment, pay it from a list of its own with a new --key`;
}

function deedText({ payout, state }: Earlier): string {
  const name = `Payout ${payout.payoutId} of ${timeText(payout.createdAt)}`;
  if (payout.phase !== PayoutPhase.EXECUTED)
    return `${name}, unless it is cancelled before it is executed, may yet pay`;
  if (state === ItemState.PAID) return `${name} paid`;
  return state === ItemState.PENDING ? `${name} is paying` : `${name} has stopped, but if it is resumed will pay`;
}

function rowsText(matches: readonly Match[]): string {
  const named = matches.slice(0, MAX_NAMED).map(({ row, earlier: { item }, kind }) => {
    const as = kind === "same" ? "" : `, with another ${item.address === row.address ? "amount" : "address or amount"}`;
    return `${row.row} (as ${JSON.stringify(item.id)}${as})`;
  });
  const more = matches.length - named.length;
  return `${matches.length === 1 ? "row" : "rows"} ${named.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
