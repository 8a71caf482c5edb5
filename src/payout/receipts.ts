/** What callers are told of a payout's items. */

import type { Hex } from "../core/chain/values.js";
import { first, includes, type Ranges, union, without } from "../core/ranges.js";
import type { HistoryWrite } from "../core/run.js";
import type { StoredItem } from "./item.js";
import { type ItemState, itemStateOf, itemsIn, type Payout } from "./payout.js";

export interface Receipt extends StoredItem {
  /** Its place in the list, from 1. */
  readonly position: number;
  readonly state: ItemState;
  /** The transactions that have it and are not settled. */
  readonly liveAttempts?: readonly Hex[];
}

/** The items on one page of receipts. With no `states`, those in any state count. */
export function pageOf(payout: Payout, afterPosition: number, limit: number, states: readonly ItemState[]): Ranges {
  const all: Ranges = [[0, payout.tally.itemCount]];
  const chosen = states.length > 0 ? union(...[...new Set(states)].map((state) => itemsIn(payout, state))) : all;
  return first(without(chosen, [[0, afterPosition]]), limit);
}

export function receiptOf(payout: Payout, { index, entry }: HistoryWrite<StoredItem>): Receipt {
  const liveAttempts = entry.proof
    ? undefined
    : payout.batches.find(({ items }) => includes(items, index))?.liveAttempts;
  return { ...entry, position: index + 1, state: itemStateOf(payout, index, entry), liveAttempts };
}

/** Gives nothing for an item that was never paid and never can be. A payout that retention has deleted has no head. */
export function earlierStateOf(head: Payout | undefined, index: number, item: StoredItem): ItemState | undefined {
  // A payout can be executed or resumed, unless it was cancelled before it was executed.
  if (head && (head.phase === "EXECUTED" || !head.stop)) return itemStateOf(head, index, item);
  return item.proof && "PAID";
}
