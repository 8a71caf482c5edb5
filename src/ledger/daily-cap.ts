/**
 * Keeps what leaves a wallet within its cap over any 24 hours. A body counts from when it is stored until a day after it
 * was seen in a block, or until it can no longer land.
 */
import { amountsText, excessOf, quantityOf, sumOf } from "../core/chain/amounts.js";
import { type Charge, DAY_MS, OPEN_ENDED } from "../core/chain/charge.js";
import type { Amount } from "../core/chain/values.js";
import type { WalletRules } from "../core/chain/wallet.js";
import { groupBy } from "../core/group-by.js";
import type { Breach } from "./wallet-rules.js";

export type Counted = Pick<Charge, "key" | "purpose" | "under" | "amounts" | "untilMs">;

/** A step counts as its largest body, and a reservation as the part that its payout's bodies have not drawn. */
export function usageOf(charges: readonly Counted[]): Amount[] {
  const steps = Array.from(groupBy(charges, ({ purpose }) => purpose).values(), largestOf);
  const drawsOn = groupBy(steps, ({ under = "" }) => under);
  const undrawn = ({ key, amounts }: Counted): readonly Amount[] => {
    const draws = drawsOn.get(key);
    return draws
      ? excessOf(
          amounts,
          draws.flatMap((draw) => draw.amounts),
        )
      : amounts;
  };
  return sumOf(steps.flatMap(undrawn));
}

/** What is left of each of the wallet's caps. */
export function roomIn({ maxPerDay = {} }: WalletRules, charges: readonly Counted[]): Amount[] {
  const usage = usageOf(charges);
  return Object.entries(maxPerDay).map(([unit, cap]) => {
    const left = cap - quantityOf(usage, unit);
    return { unit, quantity: left > 0n ? left : 0n };
  });
}

/** `charges` are those that count now. What adds nothing to them passes, even if the cap has been lowered since. */
export function breachOfCap(
  wallet: WalletRules,
  charges: readonly Counted[],
  wanted: Counted,
  nowMs: number,
): Breach | undefined {
  const over = overrunOf(wallet, charges, wanted);
  if (!over) return undefined;
  const { unit, quantity } = over;
  const cap = wallet.maxPerDay?.[unit];
  const used = quantityOf(usageOf(charges), unit);
  const figures = `This would take ${amountsText([{ unit, quantity }])} from ${wallet.ref}, fees included. Its maxPerDay is ${cap}, of which ${used} is used or reserved`;
  return { code: "WALLET_MAX_PER_DAY", message: `${figures}. ${outlookFor(wallet, charges, wanted, nowMs)}` };
}

/** The first amount that `wanted` adds and for which there is no room. */
function overrunOf(wallet: WalletRules, charges: readonly Counted[], wanted: Counted): Amount | undefined {
  const { maxPerDay = {} } = wallet;
  const after = usageOf([...charges, wanted]);
  return excessOf(after, usageOf(charges)).find(({ unit }) => quantityOf(after, unit) > (maxPerDay[unit] ?? Infinity));
}

function outlookFor(wallet: WalletRules, charges: readonly Counted[], wanted: Counted, nowMs: number): string {
  const ends = [...new Set(charges.map(({ untilMs }) => untilMs))].sort((a, b) => a - b);
  const hasRoomAt = (atMs: number): boolean =>
    !overrunOf(
      wallet,
      charges.filter(({ untilMs }) => untilMs > atMs),
      wanted,
    );
  let [low, high] = [0, ends.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hasRoomAt(ends[middle] as number)) high = middle;
    else low = middle + 1;
  }
  const atMs = ends[low];
  if (atMs === undefined) return "That is more than a whole day allows, so there will never be room";
  if (atMs !== OPEN_ENDED) return `There will be room at ${new Date(atMs).toISOString()}`;
  return `There will be room a day after the payments that are under way have landed: from ${new Date(nowMs + DAY_MS).toISOString()}`;
}

/** Stands for all the bodies of one step. */
function largestOf(bodies: readonly Counted[]): Counted {
  let amounts: readonly Amount[] = [];
  for (const body of bodies) amounts = sumOf([...amounts, ...excessOf(body.amounts, amounts)]);
  return { ...(bodies[0] as Counted), amounts };
}
