/**
 * The head of a queued payment. It is a run of its own, so that it can be awaited, cancelled and a workflow's child. It
 * waits in its wallet's line until the queue takes it into a batch, and belongs to that batch until that is settled.
 */
import type { Cause } from "../../core/attention.js";
import type { Authority } from "../../core/authority.js";
import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { type ChildReport, FOR_GOOD, type Hold, type RunState, TICKET } from "../../core/run.js";
import type { Wait } from "../../core/wait.js";
import type { StoredItem } from "../item.js";
import type { ItemState, Terms } from "../payout.js";
import type { Problem } from "../policy.js";

/** What the queue needs in order to pay it. It is the data of the payment's place in the line. */
export interface Order {
  readonly item: StoredItem;
  /** A workflow's child has its mark from this. Any other payment has it from its wallet and its id. */
  readonly lineage?: string;
  readonly authority?: Authority;
  /** Set once a batch of it was refused, perhaps for another payment's sake. Halving it finds the one at fault. */
  readonly mostInBatch?: number;
}

export interface Payment extends Order {
  /** Its run's id. The caller's id for it is the item's. */
  readonly id: string;
  readonly terms: Pick<Terms, "fromRef">;
  readonly queueId: string;
  /** For a workflow's child: the request with which its parent last started or resumed it. */
  readonly askId?: string;
  readonly stage: Stage;
  /** The payment credentials of the wallets for which it has taken its id. */
  readonly wallets: readonly Hex[];
  /** Batches of it alone that could not be built. */
  readonly setbacks: number;
  /** It was asked to stop once a batch had it. It is cancelled if that batch turns out not to pay. */
  readonly isCancelling?: boolean;
  /** It was reported as paid, and that was rolled back. */
  readonly wasPaid?: boolean;
  /** Set once a body of it has expired for want of a multisig wallet's signatures. */
  readonly overdue?: Problem;
  /** The last number given to an effect. */
  readonly serial: number;
}

/** A `cause` is why its queue or its batch needs a person. */
export type Stage =
  | { readonly kind: "waiting"; readonly cause?: Cause }
  | {
      readonly kind: "batched";
      readonly batchId: string;
      readonly liveAttempts: readonly Hex[];
      readonly cause?: Cause;
    }
  | { readonly kind: "paid" }
  | { readonly kind: "failed"; readonly problem: Problem }
  /** With `repeatOf`, that run is the same payment, sent under another reference to the same wallet. */
  | { readonly kind: "cancelled"; readonly problem: Problem; readonly repeatOf?: string };

export type PaymentEffect = { readonly id: string; readonly queueId: string } & (
  | /** Passes on the queue's need for attention. */
  { readonly kind: "line" }
  /** Nothing performs this. The queue tells what becomes of the batch. */
  | { readonly kind: "batch" }
  /** Asks the queue to give up a batch that has no body yet. */
  | { readonly kind: "withdraw"; readonly batchId: string }
);

/** Retention leaves a run that holds anything. A repeat's run is the only way from its reference to the receipt. */
const KEPT: Hold = { scope: "repeats", key: "kept", exclusive: false };

const STATES: Record<Stage["kind"], { run: RunState; item: ItemState | "FAILED" }> = {
  waiting: { run: "RUNNING", item: "PENDING" },
  batched: { run: "RUNNING", item: "PENDING" },
  paid: { run: "COMPLETED", item: "PAID" },
  failed: { run: "FAILED", item: "FAILED" },
  cancelled: { run: "CANCELLED", item: "CANCELLED" },
};

export function statesOf({ stage }: Pick<Payment, "stage">): (typeof STATES)[Stage["kind"]] {
  return STATES[stage.kind];
}

export function problemOf({ stage }: Pick<Payment, "stage">): Problem | undefined {
  return "problem" in stage ? stage.problem : undefined;
}

/** Lists the payments that wait for a wallet's queue, oldest first. */
export function lineScope(fromRef: string): string {
  return `line:${fromRef}`;
}

/** Keeps an id from being paid again under another reference to the same wallet. */
export function claimKey(wallet: Hex, itemId: string): string {
  return `payment:${sha256(JSON.stringify([wallet, itemId]))}`;
}

export function holdsOf({ stage, terms, wallets, item, lineage, authority, mostInBatch }: Payment): Hold[] {
  const claims = wallets.map((wallet) => ({ scope: FOR_GOOD, key: claimKey(wallet, item.id), exclusive: true }));
  if (stage.kind === "cancelled" && stage.repeatOf) return [...claims, KEPT];
  if (stage.kind !== "waiting") return claims;
  const data: Order = { item, lineage, authority, mostInBatch };
  return [...claims, { scope: lineScope(terms.fromRef), key: TICKET, exclusive: false, data }];
}

export function effectsOf({ stage, serial, queueId, isCancelling }: Payment): PaymentEffect[] {
  if (stage.kind === "waiting") return [{ kind: "line", id: `line-${serial}`, queueId }];
  if (stage.kind !== "batched") return [];
  return isCancelling && stage.liveAttempts.length === 0
    ? [{ kind: "withdraw", id: `withdraw-${serial}`, queueId, batchId: stage.batchId }]
    : [{ kind: "batch", id: `batch-${serial}`, queueId }];
}

/** The subject is the run that can tell more. */
export function waitOf({ stage, queueId, terms: { fromRef } }: Payment): Wait {
  if (stage.kind !== "batched")
    return { kind: "FUNDS", description: `the next transaction from ${fromRef}`, subject: queueId };
  const transactionHash = stage.liveAttempts.at(-1);
  const description = transactionHash ? "its transaction to land and to settle" : "its transaction to be built";
  return { kind: "SETTLEMENT", description, subject: stage.batchId, transactionHash };
}

export function attentionOf({ stage, wasPaid, askId, isCancelling, overdue }: Payment): Cause | undefined {
  if ("cause" in stage && stage.cause) return stage.cause;
  if (wasPaid) {
    const outlook = "problem" in stage ? "Resume it to pay it" : "It goes on by itself, so do not pay another way";
    return { code: "PAYMENT_ROLLED_BACK", message: `It was reported as paid, but that was rolled back. ${outlook}` };
  }
  if (overdue && (stage.kind === "waiting" || stage.kind === "batched"))
    return { ...overdue, message: `${overdue.message}. Have its new transaction signed, or cancel it` };
  if (stage.kind === "paid" && isCancelling) {
    const message = "It was asked to stop, but its transaction had been built, and has paid. Do not pay another way";
    return { code: "PAYMENT_PAID_AFTER_CANCEL", message };
  }
  // A workflow deals with its child's failure. Nobody may be waiting for any other payment.
  return stage.kind === "failed" && askId === undefined ? stage.problem : undefined;
}

export function reportOf(payment: Payment): ChildReport {
  const { stage } = payment;
  const problem = problemOf(payment);
  return {
    state: statesOf(payment).run,
    liveAttempts: stage.kind === "batched" ? stage.liveAttempts : [],
    mayHavePaid: stage.kind === "batched" || stage.kind === "paid",
    error: problem && { ...problem, category: "PAYMENT" },
  };
}

export function outputOf({ id, item: { proof } }: Payment): JsonObject {
  const place = proof && { outputIndex: BigInt(proof.outputIndex), blockHeight: BigInt(proof.blockHeight) };
  return jsonObject({ paymentId: id, txHash: proof?.txHash, ...place });
}
