/** Finds items across payouts. They are rows of `history`, and `rows.ts` fills in the columns that index them. */
import type { ItemPlace, ItemStore } from "../../core/ports/store.js";
import { decode } from "../codec.js";
import { type Connection, type ForList, prepare, prepareForList } from "../statements.js";

type Page = ItemPlace & { payer: string; limit: number };
type ItemRow = ItemPlace & { runId: string; entry: string };

const START: ItemPlace = { runPosition: Number.MAX_SAFE_INTEGER, index: 0 };

export function itemStore({ db, read }: Connection): ItemStore {
  const [byIds, byAddresses] = [itemsBy({ db }, "key"), itemsBy({ db }, "address")];
  const buried = prepare(({ id }: { id: string }) =>
    db.selectFrom("tombstones").select(["start_key", "created_ms"]).where("id", "=", id),
  );

  return {
    async items({ fromRef: payer, itemIds, addresses }, after, limit) {
      const page = { ...(after ?? START), payer, limit };
      const found = new Map<string, ItemRow>();
      for (const statement of [...byIds(itemIds, page), ...byAddresses(addresses, page)])
        for (const row of await read(statement)) found.set(`${row.runPosition} ${row.index}`, row);
      const rows = [...found.values()].sort((a, b) => b.runPosition - a.runPosition || a.index - b.index);
      return rows.slice(0, limit).map((row) => ({ ...row, entry: decode(row.entry) }));
    },
    async deletedRun(id) {
      const [row] = await read(buried({ id }));
      return row && { startKey: row.start_key ?? undefined, createdMs: row.created_ms };
    },
  };
}

function itemsBy({ db }: Pick<Connection, "db">, column: "key" | "address"): ForList<Page, ItemRow> {
  return prepareForList((list, { payer, runPosition, index, limit }: Page) =>
    db
      .selectFrom("history")
      .select(["run_id as runId", "run_position as runPosition", "entry_index as index", "entry"])
      .where(column, "in", list)
      .where("payer", "=", payer)
      .where("run_position", "<=", runPosition)
      .where((eb) => eb("run_position", "<", runPosition).or("entry_index", ">", index))
      .orderBy("run_position", "desc")
      .orderBy("entry_index")
      .limit(limit)
      .$castTo<ItemRow>(),
  );
}
