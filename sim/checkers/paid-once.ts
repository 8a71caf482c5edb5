import type { Address } from "../../src/core/chain/values.js";
import type { Proof } from "../../src/payout/item.js";
import type { Fact, StandingTransaction } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { Prospects } from "./prospects.js";

/** No possible chain pays an item of a payout, or a queued payment, twice, and a receipt agrees with the chain from when it is given. */
export const paidOnce: Checker = (demand) => {
  const recipients: Address[] = [];
  const bodies: Fact<"body">[] = [];
  /** Bodies from before a restore. Each counts here only for a receipt that names it, and `restores` judges the rest. */
  const forgotten = new Set<string>();
  const prospects = new Prospects();
  /** A draft that is cancelled gives up its key, so a caller that repeats it gets another payout. Only the last is judged. */
  let payoutId: string | undefined;
  let latest: Fact<"receipts"> | undefined;
  let transactions: readonly StandingTransaction[] = [];

  function paymentsTo(recipient: Address, proof?: Proof): string[] {
    const counted = transactions.filter(({ hash }) => !forgotten.has(hash) || hash === proof?.txHash);
    return counted.flatMap(({ hash, height, outputs }) =>
      outputs.flatMap(({ address }, outputIndex) =>
        address === recipient ? placeOf({ txHash: hash, outputIndex, blockHeight: height }) : [],
      ),
    );
  }

  function checkBody(body: Fact<"body">): void {
    const paid = recipients.filter((recipient) => body.outputs.some(({ address }) => address === recipient));
    for (const { hash, outputs } of bodies) {
      if (hash === body.hash || !outputs.some(({ address }) => paid.includes(address))) continue;
      demand(!prospects.canAllLand([hash, body.hash]), () => `an item can be paid by ${hash} and ${body.hash}`);
    }
    if (paid.length > 0) bodies.push(body);
  }

  /** An unpaid receipt holds only at once or at the end, because the item may be retried in between. */
  function checkReceipts({ receipts, isComplete }: Fact<"receipts">, judgesUnpaid: boolean): void {
    for (const { id, address, state, proof } of receipts) {
      const paid = paymentsTo(address, proof).join(" and ");
      const isJudged = proof || isComplete || (judgesUnpaid && (state === "EXPIRED" || state === "CANCELLED"));
      const isTrue = proof ? paid === placeOf(proof) : paid === "" && !isComplete;
      demand(
        !isJudged || isTrue,
        () => `the receipt of ${id} says ${state}, and the ledger pays it by ${paid || "nothing"}`,
      );
    }
  }

  return (fact) => {
    prospects.see(fact);
    if (fact.kind === "body" && !fact.step) {
      forgotten.add(fact.hash);
    } else if (fact.kind === "body") {
      forgotten.delete(fact.hash);
      checkBody(fact);
    } else if (fact.kind === "owed") {
      recipients.push(...fact.items.map(({ address }) => address));
    } else if (fact.kind === "listed") {
      recipients.push(...fact.items.map(({ address }) => address));
      if (payoutId !== fact.runId) latest = undefined;
      payoutId = fact.runId;
    } else if (fact.kind === "receipts" && fact.runId === payoutId) {
      latest = fact;
      checkReceipts(fact, true);
    } else if (fact.kind === "chain") {
      ({ transactions } = fact);
      for (const paid of recipients.map((recipient) => paymentsTo(recipient)))
        demand(paid.length < 2, () => `an item is paid by ${paid.join(" and ")}`);
      if (latest) checkReceipts(latest, false);
    } else if (fact.kind === "end") {
      if (latest) checkReceipts(latest, true);
    }
  };
};

function placeOf({ txHash, outputIndex, blockHeight }: Proof): string {
  return `${txHash}#${outputIndex} in block ${blockHeight}`;
}
