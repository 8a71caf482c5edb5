import { jsonObject } from "../core/json/value.js";
import type { Decision, EventDraft } from "../core/run.js";
import type { StoredItem } from "./item.js";
import type { Payout } from "./payout.js";

export type PayoutDecision = Decision<Payout, StoredItem>;

export type PayoutEventType =
  | "PAYOUT_DRAFTED"
  | "ITEMS_ADDED"
  | "PAYOUT_SEALED"
  | "PAYOUT_STARTED"
  | "BATCH_STARTED"
  | "BATCH_PAID"
  | "BATCH_UNPAID"
  | "BATCH_ROLLED_BACK"
  | "ITEMS_RETRIED"
  | "PAYOUT_RESUMED"
  | "PAYOUT_COMPLETED"
  | "PAYOUT_FAILED"
  | "PAYOUT_CANCELLED"
  | "RECOVERY_REQUIRED";

export type PaymentEventType =
  | "QUEUE_OPENED"
  | "PAYMENT_QUEUED"
  | "PAYMENT_BATCHED"
  | "PAYMENT_BUILT"
  | "PAYMENT_ROLLED_BACK"
  | "PAYMENT_RESUMED"
  | "TRANSACTION_ADOPTED"
  | "PAYMENT_CANCEL_REQUESTED"
  | "PAYMENT_COMPLETED"
  | "PAYMENT_FAILED"
  | "PAYMENT_CANCELLED";

/** Numbers are whole, and are written as integers. */
export function event(
  type: PayoutEventType | PaymentEventType,
  details: Record<string, string | number | bigint | undefined>,
  transactionHash?: string,
): EventDraft {
  const exact = Object.entries(details).map(([key, value]) => [key, typeof value === "number" ? BigInt(value) : value]);
  return { type, transactionHash, details: jsonObject(Object.fromEntries(exact)) };
}
