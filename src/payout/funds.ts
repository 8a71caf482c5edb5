import { type Amount, LOVELACE, type Utxo } from "../core/chain/values.js";
import { isPlain } from "../ledger/balance.js";

/** What these outputs hold of each asset, less those that coin selection leaves alone. */
export function balanceOf(utxos: readonly Utxo[]): Map<string, bigint> {
  const balance = new Map<string, bigint>();
  for (const { amounts } of utxos.filter(isPlain)) {
    for (const { unit, quantity } of amounts) balance.set(unit, (balance.get(unit) ?? 0n) + quantity);
  }
  return balance;
}

/** What a balance lacks to pay `totals`, and `extraLovelace` on top. */
export function shortfallOf(
  balance: ReadonlyMap<string, bigint>,
  totals: readonly Amount[],
  extraLovelace: bigint,
): Amount[] {
  return totals
    .map(({ unit, quantity }) => ({
      unit,
      quantity: quantity + (unit === LOVELACE ? extraLovelace : 0n) - (balance.get(unit) ?? 0n),
    }))
    .filter(({ quantity }) => quantity > 0n);
}
