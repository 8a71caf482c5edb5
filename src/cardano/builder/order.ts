import type { OutputRef } from "../../core/chain/values.js";

/** Ascending order that no locale can change, so that builds are the same everywhere. */
export function compare<T extends string | number | bigint>(left: T, right: T): number {
  return Number(left > right) - Number(left < right);
}

/** The ledger's order of inputs, which redeemers point into. */
export function compareRefs(left: OutputRef, right: OutputRef): number {
  return compare(left.txHash, right.txHash) || left.outputIndex - right.outputIndex;
}

export function sortedByKey<Item>(map: ReadonlyMap<string, Item>): [string, Item][] {
  return [...map].sort(([left], [right]) => compare(left, right));
}
