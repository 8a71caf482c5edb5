import { type Amount, LOVELACE } from "./values.js";

/** `lovelace`, or a policy id and an asset name of up to 32 bytes. */
export function isUnit(unit: string): boolean {
  return unit === LOVELACE || /^[0-9a-f]{56}(?:[0-9a-f]{2}){0,32}$/.test(unit);
}

export function quantityOf(amounts: readonly Amount[], unit: string): bigint {
  return amounts.reduce((sum, amount) => (amount.unit === unit ? sum + amount.quantity : sum), 0n);
}

/** One amount for each asset, in the order in which they first appear. */
export function sumOf(amounts: readonly Amount[]): Amount[] {
  const sums = new Map<string, bigint>();
  for (const { unit, quantity } of amounts) sums.set(unit, (sums.get(unit) ?? 0n) + quantity);
  return Array.from(sums, ([unit, quantity]) => ({ unit, quantity }));
}

/** What is left of each asset once `taken` is taken away. An asset of which nothing is left is left out. */
export function excessOf(amounts: readonly Amount[], taken: readonly Amount[]): Amount[] {
  const debts = taken.map(({ unit, quantity }) => ({ unit, quantity: -quantity }));
  return sumOf([...amounts, ...debts]).filter(({ quantity }) => quantity > 0n);
}

export function amountsText(amounts: readonly Amount[]): string {
  return amounts.map(({ unit, quantity }) => `${quantity} ${unit}`).join(" and ");
}
