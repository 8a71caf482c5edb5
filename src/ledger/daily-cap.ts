/**
 * Keeps what leaves a wallet within its cap over any 24 hours. A body counts from when it is stored until a day after it
 * was seen in a block, or until it can no longer land.
 */
import { excessOf, quantityOf, sumOf } from "../core/chain/amounts.js";
import { type Charge, DAY_MS, OPEN_ENDED } from "../core/chain/charge.js";
import type { Amount } from "../core/chain/values.js";
import type { WalletRules } from "../core/chain/wallet.js";
import { groupBy } from "../core/group-by.js";
import type { Breach } from "./wallet-rules.js";

export type Counted = Pick<Charge, "key" | "purpose" | "under" | "amounts" | "untilMs">;

export function usageOf(charges: readonly Counted[]): Amount[] {
  return sumOf(sharesOf(charges).flatMap(({ amounts }) => amounts));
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
  rules: WalletRules,
  charges: readonly Counted[],
  wanted: Counted,
  nowMs: number,
): Breach | undefined {
  const added = excessOf(usageOf([...charges, wanted]), usageOf(charges));
  return capOf(rules, charges, nowMs, wanted.purpose)(added);
}

/** Says why these amounts cannot leave the wallet on top of what counts now, if they cannot. */
export type Cap = (amounts: readonly Amount[]) => Breach | undefined;

/** Sums a day's charges once, to judge many payments. A body cannot wait for the charges with its `ownPurpose` to end. */
export function capOf(
  { ref, maxPerDay = {} }: WalletRules,
  charges: readonly Counted[],
  nowMs: number,
  ownPurpose?: string,
): Cap {
  const usage = usageOf(charges);
  const shares = sharesOf(charges)
    .filter(({ purpose }) => purpose !== ownPurpose)
    .sort((a, b) => a.untilMs - b.untilMs);
  return (amounts) => {
    const overruns = amounts.flatMap(({ unit, quantity }) => {
      const total = quantityOf(usage, unit) + quantity;
      return total > (maxPerDay[unit] ?? total) ? { unit, quantity: total - (maxPerDay[unit] ?? total) } : [];
    });
    const unit = overruns[0]?.unit;
    if (unit === undefined) return undefined;
    const figures = `This would take ${quantityOf(amounts, unit)} ${unit} from ${ref}, fees included. Its maxPerDay is ${maxPerDay[unit]}, of which ${quantityOf(usage, unit)} is used or reserved`;
    const couldFit = excessOf(overruns, usage).length === 0;
    return {
      code: "WALLET_MAX_PER_DAY",
      message: `${figures}. ${outlookFor(overruns, couldFit ? shares : [], nowMs)}`,
    };
  };
}

/** `shares` are in the order in which they stop counting. */
function outlookFor(overruns: readonly Amount[], shares: readonly Counted[], nowMs: number): string {
  let left = overruns;
  for (const { amounts, untilMs } of shares) {
    left = excessOf(left, amounts);
    if (left.length > 0) continue;
    if (untilMs !== OPEN_ENDED) return `There will be room at ${new Date(untilMs).toISOString()}`;
    return `There will be room a day after the payments that are under way have landed: from ${new Date(nowMs + DAY_MS).toISOString()}`;
  }
  return "That is more than a whole day allows, so there will never be room";
}

/** A step counts as its largest body, and a reservation as the part that its payout's bodies have not drawn. */
function sharesOf(charges: readonly Counted[]): Counted[] {
  const steps = Array.from(groupBy(charges, ({ purpose }) => purpose).values(), largestOf);
  const drawsOn = groupBy(steps, ({ under }) => under);
  return steps.map((share) => {
    const drawn = drawsOn.get(share.key)?.flatMap(({ amounts }) => amounts);
    return drawn ? { ...share, amounts: excessOf(share.amounts, drawn) } : share;
  });
}

function largestOf(bodies: readonly Counted[]): Counted {
  let { amounts, untilMs, ...first } = bodies[0] as Counted;
  for (const body of bodies.slice(1)) {
    amounts = sumOf([...amounts, ...excessOf(body.amounts, amounts)]);
    untilMs = Math.max(untilMs, body.untilMs);
  }
  return { amounts, untilMs, ...first };
}
