import { sumOf } from "../../core/chain/amounts.js";
import type { Amount } from "../../core/chain/values.js";
import { pagesOf } from "../../core/ranges.js";
import { totalOf } from "../../payout/item.js";
import { itemsIn, type Payout } from "../../payout/payout.js";
import type { Ports } from "../run-type.js";
import { KEY_PREFIX, readItems } from "./context.js";

const ITEMS_AT_ONCE = 1_000;

/** The first store format kept no name and no paid amounts. They are worked out here, and the next commit stores them. */
export async function withNewerFields(ports: Ports, head: Payout): Promise<Payout> {
  if (head.name !== undefined) return head;
  const name = (await ports.store.record(head.id))?.startKey?.slice(KEY_PREFIX.length) ?? "";
  return { ...head, name, paid: { ...head.paid, amounts: await paidAmountsOf(ports, head) } };
}

async function paidAmountsOf({ store, giveWay }: Ports, payout: Payout): Promise<Amount[]> {
  if (payout.paid.items === payout.tally.itemCount) return sumOf(payout.tally.totals);
  let amounts: Amount[] = [];
  for (const numbers of pagesOf(itemsIn(payout, "PAID"), ITEMS_AT_ONCE)) {
    amounts = sumOf([...amounts, ...totalOf(await readItems(store, payout.id, numbers))]);
    await giveWay();
  }
  return amounts;
}
