/** Finds what a payer has paid before, or may yet pay, so that a caller can keep a list from being paid twice. */
import type { Address } from "../../core/chain/values.js";
import type { Positioned, RunRecord } from "../../core/ports/store.js";
import type { StoredItem } from "../../payout/item.js";
import { type ItemState, itemStateOf, type Payout } from "../../payout/payout.js";
import type { Ports } from "../run-type.js";
import { KEY_PREFIX, readItems } from "./context.js";

const PAYOUTS_AT_ONCE = 100;
const ITEMS_AT_ONCE = 1_000;

/** The payer and the addresses are in normal form. An item is wanted if it has one of the ids or of the addresses. */
export interface EarlierQuery {
  readonly fromRef: string;
  readonly itemIds: readonly string[];
  readonly addresses: readonly Address[];
}

/** Where an item is stored: its payout's place among all runs, and its own place in the list. */
export interface ItemPlace {
  readonly runPosition: number;
  readonly index: number;
}

export interface EarlierItem extends ItemPlace {
  readonly payout: {
    readonly id: string;
    readonly key: string;
    readonly phase: Payout["phase"];
    readonly itemCount: number;
    readonly createdMs: number;
  };
  readonly item: StoredItem;
  readonly state: ItemState;
}

/** Gives up to `limit` items that come after `after`: the newest payout's first, and each payout's in their order. */
export async function findEarlierItems(
  ports: Ports,
  { fromRef, itemIds, addresses }: EarlierQuery,
  after: ItemPlace | undefined,
  limit: number,
): Promise<EarlierItem[]> {
  const [wantedIds, wantedAddresses] = [new Set(itemIds), new Set(addresses)];
  const found: EarlierItem[] = [];
  const beforePosition = after ? after.runPosition + 1 : Number.MAX_SAFE_INTEGER;
  for await (const { record, head } of payoutsThatMayPay(ports, fromRef, beforePosition)) {
    const { id, startKey = "", createdMs, position: runPosition } = record;
    const { itemCount } = head.tally;
    const payout = { id, key: startKey.slice(KEY_PREFIX.length), phase: head.phase, itemCount, createdMs };
    for (let from = runPosition === after?.runPosition ? after.index + 1 : 0; from < itemCount; from += ITEMS_AT_ONCE) {
      const page = await readItems(ports.store, id, [[from, Math.min(from + ITEMS_AT_ONCE, itemCount)]]);
      for (const { index, entry: item } of page) {
        if (!wantedIds.has(item.id) && !wantedAddresses.has(item.address)) continue;
        found.push({ runPosition, index, payout, item, state: itemStateOf(head, index, item) });
        if (found.length === limit) return found;
      }
      await ports.giveWay();
    }
  }
  return found;
}

/** Only a payout that was cancelled before it was executed can never pay. Any other can be executed or resumed. */
async function* payoutsThatMayPay(
  { store, giveWay }: Ports,
  fromRef: string,
  beforePosition: number,
): AsyncGenerator<{ record: Positioned<RunRecord>; head: Payout }> {
  for (let before: number | undefined = beforePosition; before !== undefined; ) {
    const records: Positioned<RunRecord>[] = await store.listRuns({ kind: "payout" }, before, PAYOUTS_AT_ONCE);
    for (const record of records) {
      const head = (await store.run(record.id))?.head as Payout | undefined;
      if (head?.terms.fromRef === fromRef && (head.phase === "EXECUTED" || !head.stop)) yield { record, head };
    }
    before = records[PAYOUTS_AT_ONCE - 1]?.position;
    await giveWay();
  }
}
