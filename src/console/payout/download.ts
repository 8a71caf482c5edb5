import { ItemState, type Payout } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { api } from "../data/api.js";
import { saveFile } from "../data/download.js";

/** Without it, Excel reads the file in the machine's own code page, and garbles ids that are not ASCII. */
const BYTE_ORDER_MARK = "\ufeff";

/** Saves the receipts in these states, or all of them. Nothing is saved unless every page was read. */
export async function downloadReceipts({ id: payoutId, name }: Payout, states: ItemState[]): Promise<void> {
  const parts = [BYTE_ORDER_MARK];
  let pageToken = "";
  do {
    const page = await api.payouts.exportReceipts({ page: { payoutId, states, pageToken, pageSize: 1_000 } });
    parts.push(page.csv);
    pageToken = page.nextPageToken;
  } while (pageToken);
  const words = ["receipts", name.slice(0, 60), ...states.map((state) => ItemState[state].toLowerCase())];
  saveFile(`${words.join(" ").replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`, parts, "text/csv;charset=utf-8");
}
