import { payeeKeyOf, payeesOf } from "../core/chain/payees.js";
import type { BuiltTransaction } from "../core/ports/builder.js";
import type { RunCommit } from "../core/ports/store.js";
import { encode } from "./codec.js";
import type { NewRow } from "./schema.js";

/** What the store reads of an execution's head, and of its history, in order to index whom it pays. */
type Head = { readonly request?: { readonly items?: unknown; readonly payments?: unknown } };
type Entry = { readonly kind: string; readonly transaction: BuiltTransaction };

/** A batch of a payout or of a queue has none, since its items have an index of their own. */
export function payeeRows({ record, head, history }: RunCommit): NewRow<"payees">[] {
  if (record.kind !== "execution" || history.length === 0) return [];
  const { items, payments } = (head as Head | undefined)?.request ?? {};
  const bodies =
    items || payments ? [] : history.map(({ entry }) => entry as Entry).filter(({ kind }) => kind === "body");
  return bodies.flatMap(({ transaction }) =>
    payeesOf(transaction).map(({ address, outputIndex, amounts }) => ({
      body_hash: transaction.hash,
      output_index: outputIndex,
      payee: payeeKeyOf(address),
      amounts: encode(amounts),
      created_ms: record.updatedMs,
    })),
  );
}
