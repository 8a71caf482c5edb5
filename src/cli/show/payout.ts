/** Payouts, previews and receipts, for scripts and for people. */
import type { Amount } from "../../../gen/ts/sideflow/v1/chain_pb.js";
import type { Payout, PreviewPayoutResponse, Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { receiptFields, tokensOf } from "../../api/wire/receipt-table.js";
import { amountsText, quantityOf } from "../../core/chain/amounts.js";
import { LOVELACE } from "../../core/chain/values.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";

const BAR_WIDTH = 30;

export function payoutLines({
  itemCount,
  counts,
  transactionCount,
  feeLovelace,
  paidAmounts,
  owedAmounts,
  liveAttempts,
  errorCode,
  errorMessage,
}: Payout): string[] {
  const { paid = 0, pending, expired, cancelled, recoveryRequired } = counts ?? {};
  const others = Object.entries({ pending, expired, cancelled, "in need of recovery": recoveryRequired });
  const rest = others.flatMap(([state, count]) => (count ? `; ${count} ${state}` : [])).join("");
  return [
    `Paid ${paid} of ${paidAs(itemCount, transactionCount, feeLovelace)}${rest}`,
    `Amount paid: ${amountsText(paidAmounts) || "nothing"}. Owed: ${amountsText(owedAmounts) || "nothing"}`,
    ...(errorCode
      ? [`${errorMessage} (${errorCode})`, ...liveAttempts.map((txHash) => `Transaction ${txHash} may still land`)]
      : []),
  ];
}

export function progressBar({ itemCount, counts }: Payout, waitingFor: string): string {
  const paid = counts?.paid ?? 0;
  const bar = "#".repeat(Math.floor((BAR_WIDTH * paid) / itemCount)).padEnd(BAR_WIDTH, "-");
  return `[${bar}] ${paid}/${itemCount} paid${waitingFor && `, waiting for ${waitingFor}`}`;
}

export function previewJson(preview: PreviewPayoutResponse): JsonObject {
  return jsonObject({
    items: BigInt(preview.itemCount),
    transactions: BigInt(preview.transactionCount),
    totalLovelace: quantityOf(preview.totals, LOVELACE),
    feeLovelace: preview.feeLovelace,
    topUpLovelace: preview.topUpLovelace,
    totals: amountsJson(preview.totals),
    shortfall: amountsJson(preview.shortfall),
    digest: preview.digest,
  });
}

export function previewLines({
  itemCount,
  transactionCount,
  totals,
  feeLovelace,
  topUpLovelace,
  shortfall,
}: PreviewPayoutResponse): string[] {
  return [
    paidAs(itemCount, transactionCount, feeLovelace),
    ...totals.map(({ unit, quantity }) => `Total: ${quantity} ${unit}`),
    ...(topUpLovelace > 0n ? [`Of that, ${topUpLovelace} lovelace bring small outputs up to their minimum`] : []),
    ...(shortfall.length > 0 ? [`The payer lacks ${amountsText(shortfall)}`] : []),
  ];
}

export function receiptJson(receipt: Receipt): JsonObject {
  const { topUpLovelace } = receipt;
  return jsonObject({ ...receiptFields(receipt), tokens: amountsJson(tokensOf(receipt)), topUpLovelace });
}

function amountsJson(amounts: readonly Amount[]): JsonObject[] {
  return amounts.map(({ unit, quantity }) => jsonObject({ unit, quantity }));
}

function paidAs(itemCount: number, transactionCount: number, feeLovelace: bigint): string {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  return `${counted(itemCount, "item")} in ${counted(transactionCount, "transaction")}, for ${feeLovelace} lovelace in fees`;
}
