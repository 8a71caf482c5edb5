/** Prints what became of a payout's items. */

import { type ItemState, type Payout, PayoutSchema } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { csvLines } from "../../api/wire/csv.js";
import { RECEIPT_COLUMNS, receiptTable } from "../../api/wire/receipt-table.js";
import { jsonObject } from "../../core/json/value.js";
import { readPages, type Sideflow } from "../client.js";
import type { Output } from "../io.js";
import { messageJson } from "../show/messages.js";
import { payoutLines, receiptJson } from "../show/payout.js";
import { payoutOf } from "./upload.js";

/** Gives the payout as it stood just before its receipts were read. */
export async function printReceipts(
  { payouts }: Sideflow,
  output: Output,
  payoutId: string,
  states: ItemState[] = [],
): Promise<Payout> {
  const payout = payoutOf(await payouts.getPayout({ payoutId }));
  const receipts = await readPages(payout.itemCount, async (page) => {
    const listed = await payouts.listReceipts({ payoutId, states, ...page });
    return [listed.receipts, listed.nextPageToken];
  });
  if (output.isJson) {
    output.result(jsonObject({ payout: messageJson(PayoutSchema, payout), receipts: receipts.map(receiptJson) }), []);
  } else {
    output.print(csvLines(receiptTable(payout, receipts)));
  }
  output.note(payoutLines(payout));
  return payout;
}

/** For a command that found no new row, and so made no payout. */
export function printNoReceipts(output: Output): void {
  output.result(jsonObject({ payout: null, receipts: [] }), csvLines([RECEIPT_COLUMNS]));
  output.note(["No row is new, so nothing was paid"]);
}
