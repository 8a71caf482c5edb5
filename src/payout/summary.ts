/** What others need to know of a payout, from its head alone. */
import type { Cause } from "../core/attention.js";
import { type JsonObject, jsonObject } from "../core/json/value.js";
import { sizeOf } from "../core/ranges.js";
import { type ChildReport, hasEnded } from "../core/run.js";
import { restoreWait, type Wait } from "../core/wait.js";
import { batchId } from "./batch.js";
import type { PayoutEffect } from "./effects.js";
import { errorOf, type HoldUp, liveAttemptsOf, type Payout, runStateOf } from "./payout.js";

const HOLD_UPS: Record<Exclude<HoldUp, "restoreHold">, Wait> = {
  host: { kind: "HOST", description: "a host to describe the payer", obstacle: "HOST_UNAVAILABLE" },
  identity: { kind: "FUNDS", description: "its turn at the payer's spending identity" },
  coins: { kind: "FUNDS", description: "coins of the payer that unsettled transactions have taken" },
  chain: { kind: "CHAIN", description: "the chain backend, which could not be read", obstacle: "CHAIN_FAULT" },
  catchUp: restoreWait(),
  batch: { kind: "SETTLEMENT", description: "a batch to give up items that were paid before a restore" },
};

/** A payout that has stopped with unpaid items needs a person, unless a person cancelled it. */
export function attentionOf(payout: Payout): Cause | undefined {
  const state = runStateOf(payout);
  if (state !== "CANCELLED") return hasEnded(state) ? errorOf(payout) : payout.packing?.cause;
  const message =
    "Items that were reported as paid have been rolled back, and are now cancelled. Retry them to pay them";
  return payout.hasVoidReceipts ? { code: "PAYOUT_ROLLED_BACK", message } : undefined;
}

export function reportOf(payout: Payout): ChildReport {
  const { paid, batches } = payout;
  // A batch that has reported no attempt may have one by now, so the parent must not take the payout for settled.
  const isUnclear = batches.some(({ liveAttempts }) => liveAttempts.length === 0);
  const error = errorOf(payout);
  return {
    state: isUnclear ? "RUNNING" : runStateOf(payout),
    liveAttempts: liveAttemptsOf(payout),
    mayHavePaid: paid.items > 0 || batches.length > 0,
    error: error && { ...error, category: "PAYOUT" },
  };
}

export function outputOf({ id, tally, paid }: Payout): JsonObject {
  const figures = { items: BigInt(paid.items), transactions: BigInt(paid.transactions), feeLovelace: paid.feeLovelace };
  return jsonObject({ payoutId: id, digest: tally.digest, ...figures });
}

export function packingWait({ packing }: Pick<Payout, "packing">): Wait {
  if (packing?.holdUp === "restoreHold") return restoreWait(packing.cause);
  return packing?.holdUp ? HOLD_UPS[packing.holdUp] : { kind: "CHAIN", description: "its next batch to be packed" };
}

export function waitOf(effect: PayoutEffect, { id, phase, batches, packing }: Payout): Wait {
  if (effect.kind === "caller")
    return {
      kind: "OPERATOR",
      description: phase === "DRAFT" ? "a caller to add its items and seal it" : "a caller to execute it by its digest",
    };
  if (effect.kind === "pack") return packingWait({ packing });
  const { number, items, want } = effect;
  const { liveAttempts = [], isSent, signing } = batches.find((batch) => batch.number === number) ?? {};
  if (signing && want === "run")
    return { ...signing, description: `batch ${number} to get ${signing.description}`, subject: batchId(id, number) };
  const size = sizeOf(items);
  const settles = isSent || want === "cancel";
  return {
    kind: settles ? "SETTLEMENT" : "CHILD",
    description: `batch ${number}, of ${size === 1 ? "1 item" : `${size} items`}, to ${settles ? "settle" : "be signed and sent"}`,
    subject: batchId(id, number),
    transactionHash: liveAttempts.at(-1),
  };
}
