/** After a restore, a queue looks for each waiting payment's mark in the transactions that the store had forgotten. */
import type { FoundTransaction } from "../../core/chain/restore.js";
import type { Address, Hex } from "../../core/chain/values.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { fulfils, markOf, purposeOf, type Subject } from "../../ledger/marks.js";
import { contentOf, normalize, paymentOf } from "../item.js";
import { planOf } from "../packing.js";
import type { Problem } from "../policy.js";
import type { Order } from "./payment.js";
import type { Manifest } from "./queue.js";

/** What is needed to work out the marks of a wallet's payments. */
export interface Evidence {
  readonly secret: Hex;
  /** That of the queue's batches. */
  readonly subject: Subject;
  readonly fromRef: string;
  readonly payer: Address;
}

/** No reference has a part in these marks, so that a repeat under another reference finds the first payment. */
export function queueLineage(wallet: Hex): string {
  return JSON.stringify(["queue", wallet]);
}

export function paymentMarkOf(secret: Hex, wallet: Hex, { lineage, item }: Pick<Order, "lineage" | "item">): Hex {
  return purposeOf(secret, { lineage: lineage ?? JSON.stringify(["payment", wallet, item.id]), stepId: "payment" });
}

/** The batch that the transaction was, worked out from its outputs. */
export function manifestOf({ address: payer, mark, transaction }: FoundTransaction): Manifest {
  const members = transaction.outputs.slice(0, mark.payments?.length).map((output, index) => {
    const { address, amounts } = normalize({ id: "", ...output });
    return { address, amounts, mark: mark.payments?.[index] ?? "" };
  });
  return { wallet: credentialOf(payer), members };
}

/** Whether a batch of this queue with that manifest would adopt the transaction. */
export function isAdoptable(found: FoundTransaction, { secret, subject, fromRef, payer }: Evidence): boolean {
  const plan = planOf(fromRef, manifestOf(found).members);
  const mark = markOf(secret, { ...subject, payments: found.mark.payments }, plan);
  return fulfils(found, { mark, plan, fundingAddresses: [payer] });
}

/** Whether the output that has the payment's mark is the one that the payment would make. */
export function paysAsOrdered({ transaction }: FoundTransaction, outputIndex: number, { item }: Order): boolean {
  const output = transaction.outputs[outputIndex];
  return (
    output !== undefined && contentOf(normalize({ id: "", ...output })) === contentOf({ id: "", ...paymentOf(item) })
  );
}

export function mismatchWith({ transaction }: FoundTransaction): Problem {
  const message = `Transaction ${transaction.hash} was made for this payment before a restore, but is not known to have paid what it says now. So it is not paid again. Compare the two, and pay any difference under a new id`;
  return { code: "PAYMENT_RESTORE_MISMATCH", message };
}
