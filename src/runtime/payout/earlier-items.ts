/** Finds what a payer has paid before, or may yet pay, so that a caller can keep a list from being paid twice. */
import type { FoundItem, ItemPlace, ItemQuery, Store } from "../../core/ports/store.js";
import type { StoredItem } from "../../payout/item.js";
import type { ItemState, Payout } from "../../payout/payout.js";
import { earlierStateOf } from "../../payout/receipts.js";
import type { Ports } from "../run-type.js";
import { KEY_PREFIX } from "./context.js";

export interface EarlierItem extends ItemPlace {
  readonly payout: {
    readonly id: string;
    readonly key: string;
    readonly phase: Payout["phase"];
    /** It is 0 once retention has deleted the payout, so that no caller takes it for one that it can attach to. */
    readonly itemCount: number;
    readonly createdMs: number;
  };
  readonly item: StoredItem;
  readonly state: ItemState;
}

interface Owner extends Pick<EarlierItem, "payout"> {
  /** Absent if retention has deleted the payout. */
  readonly head?: Payout;
}

/** Gives up to `limit` items that come after `after`: the newest payout's first, and each payout's in their order. */
export async function findEarlierItems(
  { store, giveWay }: Ports,
  query: ItemQuery,
  after: ItemPlace | undefined,
  limit: number,
): Promise<EarlierItem[]> {
  const found: EarlierItem[] = [];
  let owner: Owner | undefined;
  for (let place = after; ; await giveWay()) {
    const page: FoundItem[] = await store.items(query, place, limit);
    for (const { runId, runPosition, index, entry } of page) {
      if (owner?.payout.id !== runId) owner = await ownerOf(store, runId);
      const item = entry as StoredItem;
      const state = earlierStateOf(owner.head, index, item);
      if (state) found.push({ runPosition, index, payout: owner.payout, item, state });
    }
    place = page[limit - 1];
    if (!place || found.length >= limit) return found.slice(0, limit);
  }
}

async function ownerOf(store: Store, id: string): Promise<Owner> {
  const stored = await store.run(id);
  const head = stored?.head as Payout | undefined;
  const { startKey = "", createdMs = 0 } = stored?.record ?? (await store.deletedRun(id)) ?? {};
  const key = startKey.slice(KEY_PREFIX.length);
  return {
    head,
    payout: { id, key, phase: head?.phase ?? "EXECUTED", itemCount: head?.tally.itemCount ?? 0, createdMs },
  };
}
