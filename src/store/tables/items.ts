/** Finds items across payouts. They are rows of `history`, and `rows.ts` fills in the columns that index them. */
import type { ItemPlace, ItemStore } from "../../core/ports/store.js";
import { decode } from "../codec.js";
import { type Connection, type ForList, LONGEST_LIST, prepare, prepareForList } from "../statements.js";

type Page = ItemPlace & { payer: string; limit: number; oldestPosition: number };
type ItemRow = ItemPlace & { runId: string; entry: string };

const START: ItemPlace = { runPosition: Number.MAX_SAFE_INTEGER, index: 0 };

export function itemStore({ db, read }: Connection): ItemStore {
  const [byIds, byAddresses] = [itemsBy({ db }, "key"), itemsBy({ db }, "address")];
  const buried = prepare(({ id }: { id: string }) =>
    db.selectFrom("tombstones").select(["start_key", "created_ms"]).where("id", "=", id),
  );

  const buriedWith = prepare(({ startKey }: { startKey: string }) =>
    db.selectFrom("tombstones").select("id").where("start_key", "=", startKey),
  );

  const paidBy = prepare(({ txHash }: { txHash: string }) =>
    db.selectFrom("history").select("run_id").where("tx_hash", "=", txHash).$narrowType<{ run_id: string }>(),
  );

  return {
    runsPaidBy: async (txHash) => [...new Set((await read(paidBy({ txHash }))).map(({ run_id }) => run_id))],
    async items({ fromRef: payer, itemIds, addresses }, after, limit) {
      let best: ItemRow[] = [];
      for (const [find, list] of [
        [byIds, itemIds],
        [byAddresses, addresses],
      ] as const) {
        for (let from = 0; from < list.length; from += LONGEST_LIST) {
          // Once the page is full, the items of older payouts need not be read.
          const page = { ...(after ?? START), payer, limit, oldestPosition: best[limit - 1]?.runPosition ?? 0 };
          for (const statement of find(list.slice(from, from + LONGEST_LIST), page))
            best = merged(best, await read(statement)).slice(0, limit);
        }
      }
      return best.map((row) => ({ ...row, entry: decode(row.entry) }));
    },
    deletedRunWith: async (startKey) => (await read(buriedWith({ startKey })))[0]?.id,
    async deletedRun(id) {
      const [row] = await read(buried({ id }));
      return row && { startKey: row.start_key ?? undefined, createdMs: row.created_ms };
    },
  };
}

/** An item that is found both by its id and by its address counts once. */
function merged(some: readonly ItemRow[], others: readonly ItemRow[]): ItemRow[] {
  const order = (a: ItemRow, b: ItemRow): number => b.runPosition - a.runPosition || a.index - b.index;
  return [...some, ...others]
    .sort(order)
    .filter((row, at, all) => at === 0 || order(row, all[at - 1] as ItemRow) !== 0);
}

function itemsBy({ db }: Pick<Connection, "db">, column: "key" | "address"): ForList<Page, ItemRow> {
  return prepareForList((list, { payer, runPosition, index, limit, oldestPosition }: Page) =>
    db
      .selectFrom("history")
      .select(["run_id as runId", "run_position as runPosition", "entry_index as index", "entry"])
      .where(column, "in", list)
      .where("payer", "=", payer)
      .where("run_position", ">=", oldestPosition)
      .where("run_position", "<=", runPosition)
      .where((eb) => eb("run_position", "<", runPosition).or("entry_index", ">", index))
      .orderBy("run_position", "desc")
      .orderBy("entry_index")
      .limit(limit)
      .$castTo<ItemRow>(),
  );
}
