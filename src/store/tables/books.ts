import { sql } from "kysely";
import { payeeKeyOf } from "../../core/chain/payees.js";
import type { Amount } from "../../core/chain/values.js";
import type { BooksStore, PayeeRow } from "../../core/ports/books-store.js";
import { decode } from "../codec.js";
import { type Connection, prepare, type Statement } from "../statements.js";

type Page = { text: string; limit: number };

export function booksStore({ db, read }: Connection): BooksStore {
  const itemsBy = (column: "key" | "address" | "tx_hash") =>
    prepare(({ text, limit }: Page) =>
      db
        .selectFrom("history")
        .select(["run_id as runId", "entry_index as index", "payer", "entry"])
        .where(column, "=", text)
        .where("payer", "is not", null)
        .orderBy("run_position", "desc")
        .orderBy("entry_index")
        .limit(limit)
        .$narrowType<{ payer: string }>(),
    );
  const items = { id: itemsBy("key"), address: itemsBy("address"), txHash: itemsBy("tx_hash") };
  const payees = db
    .selectFrom("payees")
    .innerJoin("bodies", "hash", "body_hash")
    .select(["hash as txHash", "output_index as outputIndex", "run_id as runId", "amounts", "created_ms as createdMs"]);
  const atAddress = prepare(({ text, limit }: Page) =>
    payees
      .where("payee", "=", text)
      .where(sql<boolean>`(is_live = 1 or is_paid = 1 or body is null)`)
      .orderBy("created_ms", "desc")
      .orderBy("output_index")
      .limit(limit),
  );
  const inBody = prepare(({ txHash }: { txHash: string }) =>
    payees.where("body_hash", "=", txHash).orderBy("output_index"),
  );

  async function readPayees(
    statement: Statement<Omit<PayeeRow, "amounts"> & { amounts: string }>,
  ): Promise<PayeeRow[]> {
    return (await read(statement)).map((row) => ({ ...row, amounts: decode(row.amounts) as Amount[] }));
  }

  return {
    itemsWith: async (by, text, limit) =>
      (await read(items[by]({ text, limit }))).map((row) => ({ ...row, entry: decode(row.entry) })),
    payeesAt: (address, limit) => readPayees(atAddress({ text: payeeKeyOf(address), limit })),
    payeesIn: (txHash) => readPayees(inBody({ txHash })),
  };
}
