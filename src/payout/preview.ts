/** Says what paying a whole list would take, against the payer's coins as they are now. */

import { Refusal } from "../core/errors.js";
import type { Declined } from "../core/ports/hosts.js";
import type { ItemList, SealedList } from "./list.js";
import type { Purse } from "./next-batch.js";
import type { Packer } from "./packer.js";
import type { Tally } from "./payout.js";
import { type Cost, Rehearsal } from "./rehearsal.js";

export interface Preview extends Pick<Tally, "digest" | "itemCount" | "topUpLovelace" | "totals">, Omit<Cost, "kind"> {}

export type Payer<List extends ItemList = SealedList> =
  { readonly kind: "ready"; readonly packer: Packer<List>; readonly purse: Purse } | Declined;

export async function previewOf(fromRef: string, payer: Payer, giveWay: () => Promise<void>): Promise<Preview> {
  if (payer.kind !== "ready") {
    const message = `${fromRef} cannot pay: ${payer.reason}`;
    if (payer.kind === "refused") throw new Refusal("invalid", "PAYOUT_PAYER_REFUSED", message);
    throw new Refusal("unavailable", "PAYOUT_PAYER_UNAVAILABLE", message);
  }
  const { digest, itemCount, topUpLovelace, totals } = payer.packer.list.tally;
  const cost = await new Rehearsal(payer.packer, payer.purse.choices.at(-1) ?? [], giveWay).costOf([[0, itemCount]]);
  if (cost.kind === "failed") throw new Refusal("invalid", "PAYOUT_BUILD_FAILED", cost.message);
  const { transactionCount, feeLovelace, shortfall } = cost;
  return { digest, itemCount, topUpLovelace, totals, transactionCount, feeLovelace, shortfall };
}
