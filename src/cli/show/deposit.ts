/** A deposit, for scripts and for people. */
import { CreditSchema, type Deposit, DepositSchema } from "../../../gen/ts/sideflow/v1/deposit_pb.js";
import type { Json, JsonObject } from "../../core/json/value.js";
import { fundsJson, fundsText } from "./funds.js";
import { messageJson } from "./messages.js";
import { tableLines } from "./table.js";

export function depositJson(deposit: Deposit): JsonObject {
  const credits = deposit.credits.map(
    (credit) => new Map<string, Json>([...messageJson(CreditSchema, credit), ["value", fundsJson(credit.value)]]),
  );
  return new Map<string, Json>([
    ...messageJson(DepositSchema, deposit),
    ["expected", fundsJson(deposit.expected)],
    ["received", fundsJson(deposit.received)],
    ["credits", credits],
  ]);
}

export function depositLines({ address, expected, received, credits, errorCode, errorMessage }: Deposit): string[] {
  const rows = credits.map(({ transactionHash, outputIndex, value, rolledBack }) => [
    `${transactionHash}#${outputIndex}`,
    fundsText(value),
    rolledBack ? "rolled back" : "",
  ]);
  return [
    `Received ${fundsText(received)} of ${fundsText(expected)} at ${address}`,
    ...tableLines(rows, "  "),
    ...(errorCode ? [`${errorMessage} (${errorCode})`] : []),
  ];
}
