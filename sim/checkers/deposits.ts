import { formatOutputRef, type Hex, type Utxo } from "../../src/core/chain/values.js";
import type { Deposit } from "../../src/deposit/deposit.js";
import { lovelaceOf } from "../chain/model-builder.js";
import type { Fact, StandingTransaction } from "../world/facts.js";
import { START_MS } from "../world/scheduler.js";
import type { Checker } from "./checker.js";

const SLOT_MS = 1_000;

/**
 * An output is credited to one run at most, only once it is settled, and never if it is change. None is passed over: by the
 * time that a deposit takes an output, somebody has each earlier one that it could have had.
 */
export const deposits: Checker = (demand) => {
  const bodies = new Map<Hex, Fact<"body">>();
  const slots = new Map<number, number>();
  const heads = new Map<string, Deposit>();
  /** By output, the deposit that was credited with it. */
  const owners = new Map<string, string>();
  let standing: readonly StandingTransaction[] = [];
  let settledHeight = 0;

  const madeMs = (height: number): number => START_MS + (slots.get(height) ?? 0) * SLOT_MS;

  function noteCredit(runId: string, txHash: Hex, outputIndex: number): void {
    const ref = formatOutputRef({ txHash, outputIndex });
    demand((owners.get(ref) ?? runId) === runId, () => `${ref} is credited to both ${owners.get(ref)} and ${runId}`);
    owners.set(ref, runId);
    const { height = Infinity, outputs = [] } = standing.find(({ hash }) => hash === txHash) ?? {};
    demand(height <= settledHeight, () => `${ref} is credited to ${runId}, and is not settled`);
    demand(!isChange(outputs[outputIndex] as Utxo), () => `${ref} is credited to ${runId}, and is our own change`);
  }

  function isChange({ txHash, address }: Utxo): boolean {
    return bodies.get(txHash)?.spent.some((input) => input.address === address) ?? false;
  }

  function isFor({ terms: { address, memo } }: Deposit, output: Utxo): boolean {
    return (
      output.address === address &&
      !isChange(output) &&
      (memo ?? bodies.get(output.txHash)?.memo) === bodies.get(output.txHash)?.memo
    );
  }

  function checkCredits(deposit: Deposit): void {
    const { id, sinceMs, terms, credits, phase } = deposit;
    let receivedLovelace = 0n;
    for (const credit of credits) {
      noteCredit(id, credit.txHash, credit.outputIndex);
      const { height = 0, outputs = [] } = standing.find(({ hash }) => hash === credit.txHash) ?? {};
      const output = outputs[credit.outputIndex] as Utxo;
      const isRight = isFor(deposit, output) && lovelaceOf(credit) === lovelaceOf(output);
      demand(isRight, () => `${id} is credited with ${formatOutputRef(credit)}, which did not pay it that`);
      demand(madeMs(height) + SLOT_MS > sinceMs, () => `${id} has ${formatOutputRef(credit)}, from before its run`);
      receivedLovelace += lovelaceOf(output);
    }
    const isPaid = receivedLovelace >= lovelaceOf(terms);
    demand(isPaid === (phase === "completed"), () => `${id} has received ${receivedLovelace}, and is ${phase}`);
  }

  function checkNonePassedOver(deposit: Deposit): void {
    const outputs = standing.flatMap(({ height, outputs }) => outputs.map((output) => ({ height, output })));
    const last = outputs.findLastIndex(({ output }) => owners.get(formatOutputRef(output)) === deposit.id);
    for (const { height, output } of outputs.slice(0, Math.max(0, last))) {
      const isLost =
        isFor(deposit, output) && madeMs(height) >= deposit.sinceMs && !owners.has(formatOutputRef(output));
      demand(!isLost, () => `${deposit.id} was never credited with ${formatOutputRef(output)}, nor was any other`);
    }
  }

  return (fact) => {
    if (fact.kind === "body") bodies.set(fact.hash, fact);
    else if (fact.kind === "chain") {
      standing = fact.transactions;
      settledHeight = Math.max(settledHeight, fact.settledHeight);
      slots.set(fact.tip.height, fact.tip.slot);
    } else if (fact.kind === "event" && fact.event.type === "DEPOSIT_CREDITED") {
      const { runId, transactionHash = "", details } = fact.event;
      noteCredit(runId, transactionHash, Number(details?.get("outputIndex")));
    } else if (fact.kind === "deposit") {
      heads.set(fact.deposit.id, fact.deposit);
      checkCredits(fact.deposit);
    } else if (fact.kind === "end") for (const deposit of heads.values()) checkNonePassedOver(deposit);
  };
};
