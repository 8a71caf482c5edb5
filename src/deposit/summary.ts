/** What others need to know of a deposit. */
import type { Cause } from "../core/attention.js";
import { amountsText, quantityOf } from "../core/chain/amounts.js";
import { type Amount, formatOutputRef, LOVELACE } from "../core/chain/values.js";
import { type JsonObject, jsonObject } from "../core/json/value.js";
import type { ChildReport, RunState } from "../core/run.js";
import { type Wait, withChainFault } from "../core/wait.js";
import { type Deposit, isWaiting, missingFrom, receivedBy, standingCredits } from "./deposit.js";

const RUN_STATES: Record<Deposit["phase"], RunState> = {
  joining: "WAITING",
  watching: "WAITING",
  completed: "COMPLETED",
  cancelled: "CANCELLED",
  failed: "FAILED",
};

export function runStateOf({ phase }: Deposit): RunState {
  return RUN_STATES[phase];
}

export function attentionOf({ credits, hindrance }: Deposit): Cause | undefined {
  const gone = credits.find(({ isRolledBack }) => isRolledBack);
  if (gone) {
    const message = `The output ${formatOutputRef(gone)} was credited, and has since been rolled back. Look whether its transaction has landed again`;
    return { code: "DEPOSIT_ROLLED_BACK", message };
  }
  if (hindrance === undefined) return undefined;
  const message = `Deposits are unavailable: ${hindrance}. The run goes on from where it was once the backend can`;
  return { code: "DEPOSITS_UNAVAILABLE", message };
}

export function reportOf(deposit: Deposit): ChildReport {
  const { phase, error, endedMs } = deposit;
  const report = { state: runStateOf(deposit), liveAttempts: [], mayHavePaid: false, endedMs };
  if (isWaiting(deposit) || phase === "completed") return report;
  const { code, message } = error ?? { code: "DEPOSIT_CANCELLED", message: "The deposit was cancelled" };
  const partial = { output: outputOf(deposit), summary: progressText(deposit) };
  return { ...report, error: { code, message, category: "DEPOSIT" }, partial };
}

export function outputOf(deposit: Deposit): JsonObject {
  const deposits = standingCredits(deposit).map(({ txHash, outputIndex, amounts, block }) =>
    jsonObject({
      txHash,
      outputIndex: BigInt(outputIndex),
      ...amountFields(amounts),
      blockHeight: BigInt(block.height),
    }),
  );
  return jsonObject({ ...receivedFields(deposit), deposits });
}

export function receivedFields(deposit: Deposit): { receivedLovelace: bigint; receivedTokens: JsonObject } {
  const { lovelace, tokens } = amountFields(receivedBy(deposit));
  return { receivedLovelace: lovelace, receivedTokens: tokens };
}

export function amountFields(amounts: readonly Amount[]): { lovelace: bigint; tokens: JsonObject } {
  const tokens = amounts.filter(({ unit }) => unit !== LOVELACE);
  return {
    lovelace: quantityOf(amounts, LOVELACE),
    tokens: new Map(tokens.map((token) => [token.unit, token.quantity])),
  };
}

/** `fault` says why the chain's last reading came to nothing, if it did. */
export function waitOf(deposit: Deposit, fault: string | undefined): Wait {
  const { terms, sinceMs, closedMs } = deposit;
  const { address: subject, memo } = terms;
  if (closedMs !== undefined)
    return withChainFault(
      { kind: "CHAIN", description: `a last look at what ${subject} has been paid`, subject },
      fault,
    );
  const withMemo = memo === undefined ? "" : ` with the message ${JSON.stringify(memo)}`;
  const description = `${amountsText(missingFrom(deposit))} to be paid to ${subject}${withMemo}, and to settle`;
  return withChainFault({ kind: "DEPOSIT", description, subject, sinceMs }, fault);
}

function progressText(deposit: Deposit): string {
  const received = receivedBy(deposit);
  const parts = deposit.terms.amounts.map(
    ({ unit, quantity }) => `${quantityOf(received, unit)} of ${quantity} ${unit}`,
  );
  return `received ${parts.join(" and ")}`;
}
