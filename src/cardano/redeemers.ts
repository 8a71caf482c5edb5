import type { RedeemerCost } from "../core/ports/chain.js";
import { decodeAs, entriesOf, membersOf } from "./raw-cbor.js";

/** Each one's position is its tag. */
export const REDEEMER_PURPOSES = ["spend", "mint", "certificate", "withdrawal", "vote", "proposal"] as const;

const REDEEMERS_KEY = 5;
const MAP_TYPE = 5;

/** What each redeemer among a witness set's fields points at, and its budget. Throws if they are malformed. */
export function redeemersIn(witnesses: ReadonlyMap<number, Uint8Array>): RedeemerCost[] {
  const item = witnesses.get(REDEEMERS_KEY);
  if (!item) return [];
  // They come as a list of [tag, index, data, budget], or as a map from [tag, index] to [data, budget].
  const isMap = (item[0] ?? 0) >> 5 === MAP_TYPE;
  const redeemers = isMap ? entriesOf(item).map((entry) => entry.flatMap(membersOf)) : membersOf(item).map(membersOf);
  return redeemers.map(([tag, index, , budget]) => {
    const purpose = tag && REDEEMER_PURPOSES[decodeAs<number>(tag)];
    if (!purpose || !index || !budget) throw new Error("A redeemer lacks a known purpose, an index or a budget");
    const [memory, steps] = decodeAs<[number | bigint, number | bigint]>(budget);
    return { purpose, index: decodeAs<number>(index), units: { memory: BigInt(memory), steps: BigInt(steps) } };
  });
}
