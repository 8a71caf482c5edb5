/** What the parts of the payout runtime share. */
import type { Store } from "../../core/ports/store.js";
import type { Ranges } from "../../core/ranges.js";
import type { HistoryWrite } from "../../core/run.js";
import type { PayoutEffect } from "../../payout/effects.js";
import type { StoredItem } from "../../payout/item.js";
import type { SealedList } from "../../payout/list.js";
import type { Payout } from "../../payout/payout.js";
import type { Job, Performer, Run, RunType } from "../run-type.js";

/** A payout has no definition: its list is its history. */
export type PayoutType = RunType<null, Payout, PayoutEffect>;
export type PayoutRun = Run<null, Payout>;
export type PayoutJob<E extends PayoutEffect> = Job<null, Payout, E>;
export type PayoutPerformer<E extends PayoutEffect> = Performer<null, Payout, E>;

/** Keeps a payout's key apart from the keys of other kinds of run. */
export const KEY_PREFIX = "payout:";

export function storedList(store: Store, { id, terms, tally }: Payout): SealedList {
  return { id, terms, tally, read: async (ranges) => (await readItems(store, id, ranges)).map(({ entry }) => entry) };
}

export async function readItems(store: Store, payoutId: string, ranges: Ranges): Promise<HistoryWrite<StoredItem>[]> {
  const items: HistoryWrite<StoredItem>[] = [];
  for (const [from, to] of ranges) {
    const entries = (await store.history(payoutId, from, to - from)) as StoredItem[];
    items.push(...entries.map((entry, offset) => ({ index: from + offset, entry })));
  }
  return items;
}

export async function findItems(
  store: Store,
  payoutId: string,
  ids: readonly string[],
): Promise<HistoryWrite<StoredItem>[]> {
  return (await store.historyByKeys(payoutId, [...new Set(ids)])) as HistoryWrite<StoredItem>[];
}
