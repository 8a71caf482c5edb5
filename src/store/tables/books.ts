import { sql } from "kysely";
import { payeeKeyOf } from "../../core/chain/payees.js";
import type { Amount } from "../../core/chain/values.js";
import type { BooksStore, ItemRow, PayeeRow } from "../../core/ports/books-store.js";
import { decode } from "../codec.js";
import { type Connection, prepare, type Statement } from "../statements.js";

type Page = { text: string; limit: number };
type OfPayer = { text: string; payer: string };

const itemRow = ({ runId, index, payer, entry }: ItemRow & { entry: string }): ItemRow => ({
  runId,
  index,
  payer,
  entry: decode(entry),
});

export function booksStore({ db, read }: Connection): BooksStore {
  const items = db
    .selectFrom("history")
    .select(["run_id as runId", "entry_index as index", "payer", "entry", "run_position as position"])
    .$narrowType<{ runId: string; payer: string }>();
  const queriesBy = (column: "key" | "address") => ({
    nextPayer: prepare(({ text, payer }: OfPayer) =>
      db
        .selectFrom("history")
        .select("payer")
        .where(column, "=", text)
        .where("payer", ">", payer)
        .orderBy("payer")
        .limit(1)
        .$narrowType<{ payer: string }>(),
    ),
    newest: prepare(({ text, payer, limit }: OfPayer & Page) =>
      items
        .where(column, "=", text)
        .where("payer", "=", payer)
        .orderBy("run_position", "desc")
        .orderBy("entry_index")
        .limit(limit),
    ),
  });
  const itemQueries = { id: queriesBy("key"), address: queriesBy("address") };
  const paidIn = prepare(({ txHash }: { txHash: string }) =>
    items.where("tx_hash", "=", txHash).where("payer", "is not", null),
  );
  const payees = db
    .selectFrom("payees")
    .innerJoin("bodies", "hash", "body_hash")
    .select([
      "hash as txHash",
      "output_index as outputIndex",
      "run_id as runId",
      "amounts",
      "payees.created_ms as createdMs",
    ]);
  const atAddress = prepare(({ text, limit }: Page) =>
    payees
      .where("payee", "=", text)
      .where(sql<boolean>`(is_live = 1 or is_paid = 1 or body is null)`)
      .orderBy("payees.created_ms", "desc")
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
    // The indexes are in order only within one payer. Payers are few, and one recipient's items may be many.
    async itemsWith(by, text, limit) {
      const { nextPayer, newest } = itemQueries[by];
      const found = [];
      for (let payer = ""; ; ) {
        const [next] = await read(nextPayer({ text, payer }));
        if (!next) break;
        payer = next.payer;
        found.push(...(await read(newest({ text, payer, limit }))));
      }
      return found
        .sort((one, other) => other.position - one.position)
        .slice(0, limit)
        .map(itemRow);
    },
    itemsPaidIn: async (txHash) => (await read(paidIn({ txHash }))).map(itemRow),
    payeesAt: (address, limit) => readPayees(atAddress({ text: payeeKeyOf(address), limit })),
    payeesIn: (txHash) => readPayees(inBody({ txHash })),
  };
}
