/** Sets a list's rows beside what its payer has paid before, or may yet pay. */
import { type EarlierPayout, ItemState, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { groupBy } from "../../core/group-by.js";
import { contentOf, type Item } from "../../payout/item.js";
import { readPages, type Sideflow } from "../client.js";
import { paymentText, type Row } from "./list.js";
import { chunksOf } from "./upload.js";

export interface Earlier {
  readonly payout: Omit<EarlierPayout, "receipts">;
  readonly item: Item;
  readonly state: ItemState;
}

export interface Match {
  readonly row: Row;
  readonly earlier: Earlier;
  /**
   * `same`: the row is that payment. `edited`: two of its id, address and amounts agree, as after a correction.
   * `related`: only its id or only its address does.
   */
  readonly kind: "same" | "edited" | "related";
}

/** The items of the payer's payouts that share an id or an address with a row, each once. */
export async function readEarlier({ payouts }: Sideflow, fromRef: string, rows: readonly Row[]): Promise<Earlier[]> {
  const found = new Map<string, Earlier>();
  for (const chunk of chunksOf(rows)) {
    const query = { fromRef, itemIds: chunk.map(({ id }) => id), addresses: chunk.map(({ address }) => address) };
    const pages = await readPages(Number.POSITIVE_INFINITY, async (page) => {
      const listed = await payouts.listEarlierItems({ ...query, ...page });
      return [listed.payouts, listed.nextPageToken];
    });
    for (const { receipts, ...payout } of pages) {
      for (const { item, state } of receipts) if (item) found.set(nameOf({ payout, item }), { payout, item, state });
    }
  }
  return [...found.values()];
}

/** Unique among all payouts' items. */
export function nameOf({ payout, item }: Omit<Earlier, "state">): string {
  return `${payout.payoutId} ${item.id}`;
}

export function payoutsOf(items: readonly Earlier[]): Earlier["payout"][] {
  return [...new Map(items.map(({ payout }) => [payout.payoutId, payout])).values()];
}

/** Whether the item is paid, or will be without anybody's help. */
export function isOnItsWay({ payout, state }: Earlier): boolean {
  return state === ItemState.PAID || (state === ItemState.PENDING && payout.phase === PayoutPhase.EXECUTED);
}

/**
 * Gives the closest earlier item for each row that has one. Ids may have been renumbered or dropped, so a row is also
 * the same as an item that pays its address its amounts under another id. Each item stands for one row only: if both
 * `inv-1` and `inv-2` pay Ada 5 and only `inv-1` was paid, then `inv-2` is new.
 */
export function matchRows(rows: readonly Row[], all: readonly Earlier[]): Match[] {
  // Where several payouts have one item, the one that has got furthest with it speaks for them.
  const progress = (earlier: Earlier): number => Number(isOnItsWay(earlier)) + Number(earlier.state === ItemState.PAID);
  const ranked = all.toSorted((a, b) => progress(b) - progress(a));
  const distinct = Array.from(byItem(ranked, contentOf).values()).flatMap((group) => group.slice(0, 1));
  const unclaimed = new Set(distinct);
  const same = new Map<Row, Earlier>();
  for (const keyOf of [contentOf, paymentText]) {
    const groups = byItem([...unclaimed].reverse(), keyOf);
    for (const row of rows) {
      const earlier = same.has(row) ? undefined : groups.get(keyOf(row))?.pop();
      if (!earlier) continue;
      same.set(row, earlier);
      unclaimed.delete(earlier);
    }
  }
  const [byId, byAddress] = [byItem(distinct, ({ id }) => id), byItem(distinct, ({ address }) => address)];
  return rows.flatMap((row): Match | [] => {
    const paid = same.get(row);
    if (paid) return { row, earlier: paid, kind: "same" };
    const differs = ({ item }: Earlier): boolean => amountsText(item.amounts) !== amountsText(row.amounts);
    const withId = byId.get(row.id) ?? [];
    const edited = withId.find((one) => one.item.address === row.address || (!differs(one) && unclaimed.has(one)));
    if (edited) return { row, earlier: edited, kind: "edited" };
    const related = withId.find(differs) ?? byAddress.get(row.address)?.find(differs);
    return related ? { row, earlier: related, kind: "related" } : [];
  });
}

function byItem(items: readonly Earlier[], keyOf: (item: Item) => string): Map<string, Earlier[]> {
  return groupBy(items, ({ item }) => keyOf(item));
}
