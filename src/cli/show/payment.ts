/** A queued payment, for scripts and for people. */
import type { Payment } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { ItemState, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { invariant } from "../../core/errors.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { receiptJson } from "./payout.js";

/** A payout item's receipt, and what a payout would say of all its items. */
export function paymentJson(payment: Payment): JsonObject {
  const { runId, fromRef, liveAttempts, errorCode: code, errorMessage: message } = payment;
  const receipt = receiptJson(receiptOf(payment));
  const error = code ? jsonObject({ code, message }) : null;
  const txHash = receipt.get("transactionHash");
  return new Map([...receipt, ...jsonObject({ txHash, runId, fromRef, liveAttempts, error })]);
}

export function paymentLines(payment: Payment): string[] {
  const { liveAttempts, errorCode, errorMessage } = payment;
  const { item, state, transactionHash, outputIndex, blockHeight } = receiptOf(payment);
  return [
    `${item?.id}: ${ItemState[state]}, ${amountsText(item?.amounts ?? [])} to ${item?.address}`,
    ...(state === ItemState.PAID ? [`Output ${transactionHash}#${outputIndex}, in block ${blockHeight}`] : []),
    ...liveAttempts.map((txHash) => `Transaction ${txHash} has it, and is not settled`),
    ...(errorCode ? [`${errorMessage} (${errorCode})`] : []),
  ];
}

function receiptOf({ receipt }: Payment): Receipt {
  invariant(receipt, "the sidecar's payment has no receipt");
  return receipt;
}
