import type { MessageInitShape } from "@bufbuild/protobuf";
import type * as pb from "../../../gen/ts/sideflow/v1/deposit_pb.js";
import { quantityOf } from "../../core/chain/amounts.js";
import { type Amount, LOVELACE } from "../../core/chain/values.js";
import { type Deposit, receivedBy } from "../../deposit/deposit.js";
import { timestampMessage } from "./common.js";

export function depositMessage(deposit: Deposit): MessageInitShape<typeof pb.DepositSchema> {
  const { terms, sinceMs, credits, error } = deposit;
  return {
    address: terms.address,
    memo: terms.memo,
    since: timestampMessage(sinceMs),
    expected: fundsMessage(terms.amounts),
    received: fundsMessage(receivedBy(deposit)),
    credits: credits.map(({ txHash, outputIndex, amounts, block, isRolledBack }) => ({
      transactionHash: txHash,
      outputIndex,
      value: fundsMessage(amounts),
      blockHeight: BigInt(block.height),
      rolledBack: isRolledBack,
    })),
    errorCode: error?.code,
    errorMessage: error?.message,
  };
}

export function fundsMessage(amounts: readonly Amount[]): MessageInitShape<typeof pb.FundsSchema> {
  const tokens = quantitiesMessage(amounts.filter(({ unit }) => unit !== LOVELACE));
  return { lovelace: quantityOf(amounts, LOVELACE), tokens };
}

export function quantitiesMessage(amounts: readonly Amount[]): Record<string, string> {
  return Object.fromEntries(amounts.map(({ unit, quantity }) => [unit, String(quantity)]));
}
