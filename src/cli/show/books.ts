/** Balances, statements and found payments, for scripts and for people. */
import type { FoundPayment, GetBalanceResponse, Movement } from "../../../gen/ts/sideflow/v1/books_pb.js";
import { ItemState } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { amountsIn, fundsFields, fundsJson, fundsText } from "./funds.js";
import { timeText } from "./messages.js";
import { tableLines } from "./table.js";

export function balanceJson({
  address,
  held,
  reserved,
  outgoing,
  incoming,
  available,
  capLeft,
}: GetBalanceResponse): JsonObject {
  return jsonObject({
    address,
    ...fundsFields(held),
    reserved: fundsJson(reserved),
    outgoing: fundsJson(outgoing),
    incoming: fundsJson(incoming),
    available: fundsJson(available),
    capLeft: new Map(amountsIn(capLeft).map(({ unit, quantity }) => [unit, quantity])),
  });
}

export function balanceLines({
  address,
  held,
  reserved,
  outgoing,
  incoming,
  available,
  capLeft,
}: GetBalanceResponse): string[] {
  return tableLines([
    ["Address", address],
    ["Holds", `${held?.lovelace ?? 0n} lovelace`],
    ...amountsIn(held?.tokens).map((token) => ["", amountsText([token])]),
    ["Reserved", fundsText(reserved)],
    ["On its way out", fundsText(outgoing)],
    ["On its way in", fundsText(incoming)],
    ["Free to spend", fundsText(available)],
    ["Left of today's cap", amountsText(amountsIn(capLeft)) || "there is no cap"],
  ]);
}

export const STATEMENT_COLUMNS = [
  "time",
  "transaction",
  "counterparty",
  "amount",
  "fee",
  "run",
  "item",
  "approvers",
  "tokens",
];

/** A token's quantity stands behind its unit, which keeps a spreadsheet from rounding it. */
export function movementRow(movement: Movement): unknown[] {
  const { time, transactionHash, counterparty, amount, feeLovelace, runId, itemId, approvers } = movement;
  const tokens = amountsIn(amount?.tokens).map(({ unit, quantity }) => `${unit}=${quantity}`);
  const lovelace = amount?.lovelace ?? 0n;
  return [
    timeText(time),
    transactionHash,
    counterparty,
    lovelace,
    feeLovelace,
    runId,
    itemId,
    approvers.join(", "),
    tokens.join(" "),
  ];
}

export function movementJson(movement: Movement): JsonObject {
  const { time, transactionHash, blockHeight, counterparty, amount, feeLovelace, runId, itemId, approvers } = movement;
  return jsonObject({
    time: timeText(time),
    transactionHash,
    blockHeight,
    counterparty: counterparty || null,
    ...fundsFields(amount),
    feeLovelace,
    runId: runId || null,
    itemId: itemId || null,
    approvers,
  });
}

export function foundJson(found: FoundPayment): JsonObject {
  const { kind, runId, name, createdAt, fromRef, itemId, address, amount, state, transactionHash } = found;
  return jsonObject({
    kind: RunKind[kind],
    runId,
    name: name || null,
    createdAt: timeText(createdAt),
    fromRef: fromRef || null,
    itemId: itemId || null,
    address: address || null,
    ...fundsFields(amount),
    state: ItemState[state],
    transactionHash: transactionHash || null,
    outputIndex: found.outputIndex === undefined ? null : BigInt(found.outputIndex),
    blockHeight: found.blockHeight ?? null,
  });
}

export function foundLines(found: FoundPayment): string[] {
  const { kind, runId, name, createdAt, fromRef, itemId, address, amount, state, transactionHash, outputIndex } = found;
  const what = kind === RunKind.EXECUTION ? "TxFlow" : RunKind[kind].toLowerCase();
  const rows = [
    ["Item", itemId],
    ["From", fromRef],
    ["To", address],
    [
      "Run",
      `${runId} (${["", what, fromRef].includes(name) ? what : `${what} ${name}`}), begun ${timeText(createdAt)}`,
    ],
    ["Transaction", outputIndex === undefined ? transactionHash : `${transactionHash}#${outputIndex}`],
  ];
  // Retention leaves of a deposit only that the output was credited to it.
  const head = amount?.lovelace ? `${ItemState[state]}: ${fundsText(amount)}` : ItemState[state];
  return [
    head,
    ...tableLines(
      rows.filter(([, value]) => value),
      "  ",
    ),
  ];
}
