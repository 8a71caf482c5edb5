/** Fills one transaction. The items' sizes give a first guess, and the real builder has the last word. */

import type { TransactionPlan } from "../core/chain/transaction-plan.js";
import type { BuildFailure, BuildOutcome, BuiltTransaction, Payment } from "../core/ports/builder.js";
import { paymentOf, type StoredItem } from "./item.js";

/** Left free because the batch's own build, a moment later, may write its expiry or its change a little longer. */
export const SLACK_BYTES = 8;
/** An enterprise address with ada, which bounds how many items are worth reading. */
const SMALLEST_OUTPUT_BYTES = 37;

export interface Packed {
  readonly kind: "packed";
  readonly itemCount: number;
  /** What the transaction takes beside the items' outputs. */
  readonly overheadBytes: number;
  readonly transaction: BuiltTransaction;
}

export interface PackRequest {
  readonly fromRef: string;
  /** It takes as many of these as fit, from the first. */
  readonly items: readonly StoredItem[];
  readonly maxTxBytes: number;
  /** A guess. A wrong one costs a build or two. */
  readonly overheadBytes: number;
  /** Must not apply the limit on size, so that its answer tells by how much a transaction is over. */
  build(plan: TransactionPlan): Promise<BuildOutcome>;
}

export function mostItemsIn(maxTxBytes: number): number {
  return Math.ceil(maxTxBytes / SMALLEST_OUTPUT_BYTES);
}

export async function pack(request: PackRequest): Promise<Packed | BuildFailure> {
  const { fromRef, items, maxTxBytes, build } = request;
  const roomBytes = maxTxBytes - SLACK_BYTES;
  let best: Packed | undefined;
  let tooMany = items.length + 1;
  let count = Math.max(1, countWithin(items, roomBytes - request.overheadBytes));
  // Each round raises the count that is known to fit, or lowers the one that is known not to.
  for (;;) {
    const chosen = items.slice(0, count);
    const outcome = await build(planOf(fromRef, chosen.map(paymentOf)));
    const { signedBytes = 0 } = outcome;
    // A fee that is too high for a body that is also too large says nothing of a body that fits.
    if (outcome.kind === "failed" && signedBytes <= roomBytes) return best ?? outcome;
    const overheadBytes = chosen.reduce((left, { bytes }) => left - bytes, signedBytes);
    if (outcome.kind === "failed" || signedBytes > roomBytes) tooMany = count;
    else best = { kind: "packed", itemCount: count, overheadBytes, transaction: outcome.transaction };
    // Where small coins pay, the overhead shrinks with the items, and scaling both down is the better guess.
    const guess = Math.max(
      countWithin(items, roomBytes - overheadBytes),
      best ? 0 : Math.floor((count * roomBytes) / signedBytes),
    );
    count = Math.min(Math.max(guess, 1), tooMany - 1);
    if (count > (best?.itemCount ?? 0)) continue;
    const message = `Paying item ${JSON.stringify(items[0]?.id)} alone takes ${signedBytes} bytes, and the limit is ${maxTxBytes}. Merge the payer's small coins first`;
    return best ?? { kind: "failed", cause: "tooLarge", message };
  }
}

function countWithin(items: readonly StoredItem[], roomBytes: number): number {
  let leftBytes = roomBytes;
  const overflow = items.findIndex(({ bytes }) => {
    leftBytes -= bytes;
    return leftBytes < 0;
  });
  return overflow < 0 ? items.length : overflow;
}

export function planOf(ref: string, payments: readonly Payment[]): TransactionPlan {
  return {
    sender: { ref },
    signers: [{ ref, scope: "payment" }],
    intents: payments.map(({ address, amounts }) => ({ type: "payment", address, amounts })),
    depositMode: "AUTO",
    requiredSigners: [],
    additionalSignersCount: 0,
  };
}
