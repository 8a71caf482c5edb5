/** Receipts as a table, the same from the command line and from `ExportReceipts`. */
import type { Amount } from "../../../gen/ts/sideflow/v1/chain_pb.js";
import { ItemState, MinAda, type Payout, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { amountsText, quantityOf } from "../../core/chain/amounts.js";
import { LOVELACE } from "../../core/chain/values.js";

export const RECEIPT_COLUMNS = ["id", "address", "lovelace", "state", "tx_hash", "output_index", "block_height"];

/** A header and a row for each receipt. The last two columns are there only for a payout that can fill them. */
export function receiptTable({ totals, minAda }: Payout, receipts: readonly Receipt[]): unknown[][] {
  const isShown = [totals.some(({ unit }) => unit !== LOVELACE), minAda === MinAda.TOP_UP];
  const extras = (...cells: unknown[]): unknown[] => cells.filter((_, index) => isShown[index]);
  return [
    [...RECEIPT_COLUMNS, ...extras("tokens", "top_up_lovelace")],
    // A quantity stands with its unit, which also keeps a spreadsheet from rounding it.
    ...receipts.map((receipt) => [
      ...Object.values(receiptFields(receipt)),
      ...extras(amountsText(tokensOf(receipt)), receipt.topUpLovelace),
    ]),
  ];
}

/** In the order of the columns. */
export function receiptFields({
  item,
  topUpLovelace,
  state,
  transactionHash,
  outputIndex,
  blockHeight,
}: Receipt): Record<string, string | bigint | null> {
  const isPaid = state === ItemState.PAID;
  return {
    id: item?.id ?? "",
    address: item?.address ?? "",
    lovelace: quantityOf(item?.amounts ?? [], LOVELACE) + topUpLovelace,
    state: ItemState[state],
    transactionHash: isPaid ? transactionHash : null,
    outputIndex: isPaid ? BigInt(outputIndex) : null,
    blockHeight: isPaid ? blockHeight : null,
  };
}

export function tokensOf({ item }: Receipt): Amount[] {
  return item?.amounts.filter(({ unit }) => unit !== LOVELACE) ?? [];
}
