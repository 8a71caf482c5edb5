import { formatOutputRef, LOVELACE, type Utxo } from "../../core/chain/values.js";
import type { DecodedAddress } from "./address.js";
import { compare, compareRefs } from "./order.js";
import { quantityIn } from "./value.js";

/** The outputs at one address that the builder may choose by itself. */
export interface Wallet {
  readonly address: DecodedAddress;
  /** Most lovelace first. */
  readonly coins: readonly Utxo[];
  /** How many outputs were left out for carrying a datum or a reference script. */
  readonly protectedCount: number;
}

/** `named` holds the outputs that the transaction already spends or reads. */
export function walletOf(address: DecodedAddress, utxos: readonly Utxo[], named: readonly Utxo[]): Wallet {
  const taken = new Set(named.map(formatOutputRef));
  const free = utxos.filter((utxo) => !taken.has(formatOutputRef(utxo)));
  const coins = largestFirst(free.filter(isCoin), LOVELACE);
  return { address, coins, protectedCount: free.length - coins.length };
}

/** A datum or a reference script is state that someone put there on purpose, and spending the output destroys it. */
export function isCoin({ datumHash, inlineDatum, referenceScriptHash }: Utxo): boolean {
  return datumHash === undefined && inlineDatum === undefined && referenceScriptHash === undefined;
}

export function isAdaOnly(utxo: Utxo): boolean {
  return utxo.amounts.length === 1;
}

export function largestFirst(utxos: readonly Utxo[], unit: string): Utxo[] {
  return utxos
    .map((utxo) => ({ utxo, quantity: quantityIn(utxo, unit) }))
    .sort((left, right) => compare(right.quantity, left.quantity) || compareRefs(left.utxo, right.utxo))
    .map(({ utxo }) => utxo);
}
