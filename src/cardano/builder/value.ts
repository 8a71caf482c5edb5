import { type Amount, type Hex, LOVELACE, type Utxo } from "../../core/chain/values.js";
import { KEY_HASH_BYTES } from "./bytes.js";
import { sortedByKey } from "./order.js";

/** Quantities by unit. None is zero; one may be negative, where a value is a debt or a burn. */
export type Value = ReadonlyMap<string, bigint>;

export function sum(amounts: Iterable<Amount>): Value {
  const value = new Map<string, bigint>();
  addTo(value, amounts);
  return value;
}

export function addTo(value: Map<string, bigint>, amounts: Iterable<Amount>): void {
  for (const { unit, quantity } of amounts) {
    const total = (value.get(unit) ?? 0n) + quantity;
    if (total === 0n) value.delete(unit);
    else value.set(unit, total);
  }
}

export function lovelace(quantity: bigint): Value {
  return sum([{ unit: LOVELACE, quantity }]);
}

export function heldBy(utxos: readonly Utxo[]): Value {
  return sum(utxos.flatMap((utxo) => utxo.amounts));
}

export function plus(...values: readonly Value[]): Value {
  return sum(values.flatMap(amountsOf));
}

export function minus(value: Value, taken: Value): Value {
  return sum([...amountsOf(value), ...amountsOf(taken).map(({ unit, quantity }) => ({ unit, quantity: -quantity }))]);
}

export function lovelaceIn(value: Value): bigint {
  return value.get(LOVELACE) ?? 0n;
}

/** Everything but lovelace, ordered by unit. */
export function tokensIn(value: Value): Amount[] {
  return sortedByKey(value)
    .filter(([unit]) => unit !== LOVELACE)
    .map(([unit, quantity]) => ({ unit, quantity }));
}

/** Lovelace first, then the tokens. */
export function amountsOf(value: Value): Amount[] {
  return [{ unit: LOVELACE, quantity: lovelaceIn(value) }, ...tokensIn(value)];
}

export function quantityIn(utxo: Utxo, unit: string): bigint {
  return utxo.amounts.find((amount) => amount.unit === unit)?.quantity ?? 0n;
}

/** Groups tokens by policy id, keeping their order. */
export function byPolicy(tokens: readonly Amount[]): Map<Hex, { assetName: Hex; quantity: bigint }[]> {
  const policies = new Map<Hex, { assetName: Hex; quantity: bigint }[]>();
  for (const { unit, quantity } of tokens) {
    const policyId = unit.slice(0, KEY_HASH_BYTES * 2);
    const assets = policies.get(policyId) ?? [];
    assets.push({ assetName: unit.slice(policyId.length), quantity });
    policies.set(policyId, assets);
  }
  return policies;
}
