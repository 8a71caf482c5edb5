/** The payout machine: pure functions from a head and one input to the next head, its events and its items' proofs. */

import { type Cause, isSameCause } from "../core/attention.js";
import type { Authority } from "../core/authority.js";
import { excessOf, sumOf } from "../core/chain/amounts.js";
import type { Charge } from "../core/chain/charge.js";
import { invariant, Refusal } from "../core/errors.js";
import { first, type Ranges, rangesOf, sizeOf, union, without } from "../core/ranges.js";
import type { EventDraft, HistoryWrite } from "../core/run.js";
import type { BatchReport, LiveBatch, UnpaidBatch } from "./batch.js";
import { requireNotCancelled, requireSealed } from "./drafting.js";
import { event, type PayoutDecision } from "./events.js";
import { type StoredItem, totalOf } from "./item.js";
import { type Batch, cancelOf, errorOf, type HoldUp, type Payout, runStateOf, type Stop } from "./payout.js";
import { breachOf, type PayoutPolicy, type Problem } from "./policy.js";

/** Bounds the head and the sidecar's memory. It fills every block for twice the default settlement depth. */
export const MAX_OPEN_BATCHES = 120;
const MAX_SETBACKS = 5;
/** Bounds the head, however a caller picks the items to retry. */
const MAX_RANGES = 5_000;

export type PackOutcome =
  /** The first `itemCount` queued items make a batch. */
  | { readonly kind: "packed"; readonly itemCount: number; readonly overheadBytes: number }
  /** These items were paid before a restore, by one transaction. */
  | { readonly kind: "found"; readonly items: Ranges }
  /** Its wallet's rules let it pay all that is queued. */
  | { readonly kind: "reserved"; readonly key: string; readonly charges: readonly Charge[] }
  /** With a `cause`, it needs attention. */
  | { readonly kind: "heldUp"; readonly holdUp: HoldUp; readonly cause?: Cause }
  | { readonly kind: "failed"; readonly problem: Problem };

export interface Approval {
  readonly digest: string;
  readonly policy: PayoutPolicy;
  readonly spendingIdentities: readonly string[];
  readonly authority?: Authority;
  readonly isOneRound?: boolean;
}

/** Gives nothing for a repeat. */
export function execute(
  payout: Payout,
  { digest, policy, spendingIdentities, authority, isOneRound }: Approval,
): PayoutDecision | undefined {
  requireSealed(payout);
  const { tally } = payout;
  if (digest !== tally.digest) {
    const message = `The digest ${JSON.stringify(digest.slice(0, 80))} is not that of this payout's list`;
    throw new Refusal("conflict", "PAYOUT_DIGEST_MISMATCH", message);
  }
  if (payout.phase === "EXECUTED") return undefined;
  requireNotCancelled(payout);
  // The policy may have changed since the items were added.
  const breach = breachOf(policy, tally.itemCount, tally.totals);
  if (breach) throw new Refusal("wrong-state", breach.code, breach.message);
  const next: Payout = {
    ...payout,
    spendingIdentities,
    authority,
    isOneRound,
    phase: "EXECUTED",
    queued: [[0, tally.itemCount]],
  };
  return advance(payout, next, [event("PAYOUT_STARTED", { digest })]);
}

export function applyPackOutcome(payout: Payout, outcome: PackOutcome): PayoutDecision | undefined {
  const serial = payout.serial + 1;
  switch (outcome.kind) {
    case "failed":
      return advance(payout, stopped(payout, { ...outcome.problem, kind: "failed" }));
    case "heldUp": {
      const { holdUp, cause } = outcome;
      if (payout.packing?.holdUp === holdUp && isSameCause(payout.packing.cause, cause)) return undefined;
      return advance(payout, { ...payout, serial, packing: { serial, holdUp, cause } });
    }
    case "reserved":
      return {
        ...advance(payout, { ...payout, reservation: outcome.key, packing: undefined }),
        charges: outcome.charges,
      };
    case "packed":
      return beginBatch({ ...payout, overheadBytes: outcome.overheadBytes }, first(payout.queued, outcome.itemCount));
    case "found":
      return beginBatch(payout, outcome.items);
  }
}

function beginBatch(payout: Payout, items: Ranges): PayoutDecision {
  const [serial, number] = [payout.serial + 1, payout.batchCount + 1];
  const batch: Batch = { number, serial, items, want: "run", isSent: false, liveAttempts: [] };
  const next = {
    ...payout,
    serial,
    batches: [...payout.batches, batch],
    batchCount: number,
    queued: without(payout.queued, items),
    expired: without(payout.expired, items),
    cancelled: without(payout.cancelled, items),
  };
  return advance(payout, next, [event("BATCH_STARTED", { batch: number, items: sizeOf(items) })]);
}

/** `items` are the batch's own, in order. Only a report that it is paid needs them. */
export function applyBatchReport(
  payout: Payout,
  number: number,
  report: BatchReport,
  items: readonly HistoryWrite<StoredItem>[],
): PayoutDecision | undefined {
  const batch = payout.batches.find((open) => open.number === number);
  invariant(batch, `batch ${number} is not open`);
  const rest = { ...payout, batches: payout.batches.filter((open) => open !== batch) };
  switch (report.kind) {
    case "live":
      return noteProgress(payout, batch, report);
    case "unpaid": {
      const details = {
        batch: number,
        items: sizeOf(batch.items),
        cause: report.cause,
        message: report.error?.message,
      };
      return advance(payout, takeBack(rest, batch, report), [event("BATCH_UNPAID", details)]);
    }
    case "paid": {
      const { txHash, blockHeight, feeLovelace, outputs } = report;
      const history = items.map(({ index, entry }, outputIndex) => {
        invariant(
          outputs[outputIndex]?.address === entry.address,
          `output ${outputIndex} of ${txHash} is not item ${index}`,
        );
        return { index, entry: { ...entry, proof: { txHash, outputIndex, blockHeight } } };
      });
      const paid = {
        items: payout.paid.items + items.length,
        transactions: payout.paid.transactions + 1,
        feeLovelace: payout.paid.feeLovelace + feeLovelace,
        amounts: sumOf([...payout.paid.amounts, ...totalOf(items)]),
      };
      const details = { batch: number, items: items.length, block_height: blockHeight, fee_lovelace: feeLovelace };
      const events = [event("BATCH_PAID", details, txHash)];
      return { ...advance(payout, { ...rest, paid }, events), history };
    }
  }
}

/**
 * Opens a paid batch again after its transaction was rolled back. Its items are pending once more, and are paid when the
 * transaction returns or, once it no longer can, like those of any other unpaid batch.
 */
export function reopenBatch(
  payout: Payout,
  number: number,
  items: readonly HistoryWrite<StoredItem>[],
  feeLovelace: bigint,
): PayoutDecision {
  const txHash = items[0]?.entry.proof?.txHash;
  invariant(txHash, `batch ${number} has paid nothing`);
  const serial = payout.serial + 1;
  const want = payout.stop?.kind === "cancelled" ? "cancel" : "run";
  const batch: Batch = {
    number,
    serial,
    items: rangesOf(items.map(({ index }) => index)),
    want,
    isSent: true,
    liveAttempts: [txHash],
    wasPaid: true,
  };
  const paid = {
    items: payout.paid.items - items.length,
    transactions: payout.paid.transactions - 1,
    feeLovelace: payout.paid.feeLovelace - feeLovelace,
    amounts: excessOf(payout.paid.amounts, totalOf(items)),
  };
  const events = [event("BATCH_ROLLED_BACK", { batch: number, items: items.length }, txHash)];
  const history = items.map(({ index, entry }) => ({ index, entry: { ...entry, proof: undefined } }));
  return { ...advance(payout, { ...payout, serial, paid, batches: [...payout.batches, batch] }, events), history };
}

/** Open batches are told to stop, and stay open until they are settled, since what has been signed may still land. */
export function cancel(payout: Payout, reason: string | undefined): PayoutDecision {
  const message = reason ? `The payout was cancelled: ${reason}` : "The payout was cancelled";
  const { itemCount } = payout.tally;
  const queued = payout.phase === "EXECUTED" ? payout.queued : first([[0, itemCount]], itemCount);
  return advance(
    payout,
    stopped(ask({ ...payout, queued }, "cancel"), { kind: "cancelled", code: "PAYOUT_CANCELLED", message }),
  );
}

/** Takes up every unpaid item again. Gives nothing if there is nothing to take up. */
export function resume(payout: Payout): PayoutDecision | undefined {
  requireExecuted(payout);
  const unpaid = union(payout.expired, payout.cancelled);
  if (!payout.stop && unpaid.length === 0) return undefined;
  const next = { ...requeued(ask(payout, "run"), unpaid), earlierCancel: undefined };
  return advance(payout, next, [event("PAYOUT_RESUMED", { items: sizeOf(unpaid) })]);
}

/** Takes up these items and no others: a batch that was cancelled stays so. */
export function retry(payout: Payout, items: readonly HistoryWrite<StoredItem>[]): PayoutDecision {
  requireExecuted(payout);
  if (runStateOf(payout) === "RECOVERY_REQUIRED") {
    const message = "A batch of this payout needs recovery. Resume the payout, or cancel it and then retry items";
    throw new Refusal("wrong-state", "PAYOUT_RECOVERY_REQUIRED", message);
  }
  const chosen = rangesOf(items.map(({ index }) => index));
  const [barred] = without(chosen, union(payout.expired, payout.cancelled));
  const item = barred && items.find(({ index }) => index === barred[0])?.entry;
  if (item) {
    const message = `Item ${JSON.stringify(item.id)} ${item.proof ? "is paid" : "may still be paid"}, so it cannot be retried`;
    throw new Refusal("wrong-state", "PAYOUT_ITEM_NOT_RETRYABLE", message);
  }
  const retried = requeued(payout, chosen);
  const staysCancelled = retried.cancelled.length > 0 || retried.batches.some(({ want }) => want === "cancel");
  const next = { ...retried, earlierCancel: staysCancelled ? cancelOf(payout) : undefined };
  if (next.queued.length + next.expired.length + next.cancelled.length > MAX_RANGES) {
    const message = `This would split the unpaid items into more than ${MAX_RANGES} stretches. Retry neighbours together`;
    throw new Refusal("exhausted", "PAYOUT_TOO_FRAGMENTED", message);
  }
  return advance(payout, next, [event("ITEMS_RETRIED", { items: sizeOf(chosen) })]);
}

function noteProgress(payout: Payout, batch: Batch, report: LiveBatch): PayoutDecision | undefined {
  const { isSent, liveAttempts, obstacle, signing } = report;
  const isPresented = payout.isOneRound && report.isPresented;
  const isBlocked = obstacle !== undefined && batch.want === "run";
  const isSame = isSent === batch.isSent && isBlocked === Boolean(batch.isBlocked);
  const isSameInRound = isPresented === batch.isPresented && signing?.description === batch.signing?.description;
  if (isSame && isSameInRound && liveAttempts.join() === batch.liveAttempts.join()) return undefined;
  const moved = { ...batch, isSent, isPresented, signing, liveAttempts, isBlocked };
  const batches = payout.batches.map((open) => (open === batch ? moved : open));
  const next = { ...payout, batches, setbacks: isSent || isPresented ? 0 : payout.setbacks };
  return advance(payout, obstacle && isBlocked ? stopped(next, { ...obstacle, kind: "blocked" }) : next);
}

/** The only way for items to leave a batch unpaid. The report says that none of its attempts can land. */
function takeBack(payout: Payout, { items, want, wasPaid }: Batch, { cause, error }: UnpaidBatch): Payout {
  if (want === "run" && cause === "expired") return { ...payout, expired: union(payout.expired, items) };
  if (want === "cancel" || payout.stop)
    return { ...payout, cancelled: union(payout.cancelled, items), hasVoidReceipts: payout.hasVoidReceipts || wasPaid };
  const setbacks = payout.setbacks + Number(cause === "unbuilt");
  const next = { ...payout, setbacks, queued: union(payout.queued, items), packing: undefined };
  const givesUp = cause === "refused" || setbacks >= MAX_SETBACKS;
  return givesUp && error ? stopped(next, { ...error, kind: "failed" }) : next;
}

function stopped(payout: Payout, stop: Stop): Payout {
  return { ...payout, stop, queued: [], cancelled: union(payout.cancelled, payout.queued) };
}

function requeued(payout: Payout, items: Ranges): Payout {
  const [expired, cancelled] = [without(payout.expired, items), without(payout.cancelled, items)];
  const queued = union(payout.queued, items);
  return {
    ...payout,
    queued,
    expired,
    cancelled,
    stop: undefined,
    hasVoidReceipts: undefined,
    reservation: undefined,
    packing: undefined,
    setbacks: 0,
  };
}

/** Opens a new effect for each batch, which tells its execution what is wanted. */
function ask(payout: Payout, want: Batch["want"]): Payout {
  let { serial } = payout;
  const batches = payout.batches.map((batch) => ({ ...batch, want, serial: ++serial, isBlocked: false }));
  return { ...payout, batches, serial };
}

function requireExecuted({ phase }: Payout): void {
  if (phase !== "EXECUTED") throw new Refusal("wrong-state", "PAYOUT_NOT_EXECUTED", "The payout was never executed");
}

/**
 * A batch is packed only once all before it are sent. So it can spend their change, and a full mempool holds it back. In a
 * round it is enough that they are built.
 */
function advance(before: Payout, next: Payout, events: readonly EventDraft[] = []): PayoutDecision {
  const { queued, batches } = next;
  const isClear = batches.every(({ isSent, isPresented, want }) => isSent || isPresented || want === "cancel");
  const packs = queued.length > 0 && isClear && batches.length < MAX_OPEN_BATCHES;
  const serial = next.serial + Number(packs && !next.packing);
  // The bodies that it has built count against the cap by themselves, so only a payout that goes on needs its share.
  const reservation = runStateOf(next) === "RUNNING" && !next.stop ? next.reservation : undefined;
  const released = before.reservation === reservation ? undefined : before.reservation;
  const state = { ...next, serial, reservation, packing: packs ? (next.packing ?? { serial }) : undefined };
  return {
    state,
    events: runStateOf(state) === runStateOf(before) ? events : [...events, ...endingOf(state)],
    history: [],
    chargeEnds: released === undefined ? [] : [{ key: released, untilMs: 0 }],
  };
}

function endingOf(payout: Payout): EventDraft[] {
  const details = { paid: payout.paid.items, items: payout.tally.itemCount, ...errorOf(payout) };
  switch (runStateOf(payout)) {
    case "COMPLETED":
      return [event("PAYOUT_COMPLETED", details)];
    case "FAILED":
    case "PARTIALLY_COMPLETED":
      return [event("PAYOUT_FAILED", details)];
    case "CANCELLED":
      return [event("PAYOUT_CANCELLED", details)];
    case "RECOVERY_REQUIRED":
      return [event("RECOVERY_REQUIRED", details)];
    case "QUEUED":
    case "RUNNING":
    case "WAITING":
      return [];
  }
}
