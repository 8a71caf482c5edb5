/** Answers "what may this wallet spend?": the backend's outputs, with our own bodies laid over them. */
import { formatOutputRef, type Hex, type Utxo } from "../core/chain/values.js";
import type { Commitments } from "./commitments.js";

/** Kinds of coin, in order of preference. A build reaches for the next kind only if it lacks funds. */
export const TIERS = [
  /** The change of an unsent body in the same round. It comes first so that a round holds few of the wallet's coins. */
  "promised",
  /** A settled output, our own change in a block, or an output of a step in `funding_from`. */
  "firm",
  /** Our own change that is still in a mempool. It ties the new body to the fate of another. */
  "pending",
  /** An input of a body that nobody counts on. */
  "contested",
  /** A stranger's deposit that is not settled. If it is rolled back, we cannot send it again. */
  "shallow",
] as const;
export type Tier = (typeof TIERS)[number];

export interface Coin {
  readonly utxo: Utxo;
  readonly tier: Tier;
  /** Whether the backend lists it as unspent. */
  readonly isListed: boolean;
}

export interface Sources {
  readonly listed: readonly Utxo[];
  /** The outputs at this address of the steps in `funding_from`. */
  readonly funding: readonly Utxo[];
  /** Strangers' transactions that are in a block, but not at the settlement depth. */
  readonly shallow: ReadonlySet<Hex>;
}

export function freeCoins(commitments: Commitments, { listed, funding, shallow }: Sources): Coin[] {
  const { spent, taken, earmarked, contested, made, promised } = commitments;
  const coins = new Map<string, Coin>();
  const add = (utxo: Utxo, tier: Tier, isListed: boolean): void => {
    const key = formatOutputRef(utxo);
    if (spent.has(key) || taken.has(key) || earmarked.has(key) || coins.get(key)?.isListed) return;
    coins.set(key, { utxo, tier: tier !== "shallow" && contested.has(key) ? "contested" : tier, isListed });
  };
  for (const utxo of listed) add(utxo, shallow.has(utxo.txHash) ? "shallow" : "firm", true);
  for (const { utxo, isInBlock } of made) add(utxo, isInBlock ? "firm" : "pending", false);
  for (const utxo of promised) add(utxo, "promised", false);
  for (const utxo of funding) add(utxo, "firm", false);
  return [...coins.values()];
}

/**
 * An output that should be in a block, and that the backend does not list, is either ahead of the index or spent by
 * somebody else. Only the backend can say which.
 */
export function mayBeSpentElsewhere({ tier, isListed }: Coin): boolean {
  return !isListed && tier !== "pending" && tier !== "promised";
}

/** The tiers that are worth trying in turn: each is the last and those before it. There is always one at least. */
export function tiersToTry(coins: readonly Coin[]): Tier[] {
  return TIERS.filter((tier) => tier === "firm" || coins.some((coin) => coin.tier === tier));
}

export function coinsUpTo(last: Tier, coins: readonly Coin[]): Utxo[] {
  return coins.filter(({ tier }) => TIERS.indexOf(tier) <= TIERS.indexOf(last)).map(({ utxo }) => utxo);
}
