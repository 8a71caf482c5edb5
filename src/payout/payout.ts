/**
 * The head of a payout. Every item is in exactly one place: queued, in an open batch, expired, cancelled, or paid.
 * The head has the first four as ranges, and an item's own entry says that it is paid.
 */

import type { Cause } from "../core/attention.js";
import type { Authority } from "../core/authority.js";
import { excessOf } from "../core/chain/amounts.js";
import type { Amount, Hex } from "../core/chain/values.js";
import { includes, type Ranges, sizeOf, union, without } from "../core/ranges.js";
import type { RunState } from "../core/run.js";
import type { Wait } from "../core/wait.js";
import type { StoredItem } from "./item.js";
import type { AssetTotal, Problem } from "./policy.js";

export interface Terms {
  /** The reference that pays and signs, in normal form. */
  readonly fromRef: string;
  readonly minAda: "REFUSE" | "TOP_UP";
}

/** What the items come to. It is kept up as they are added, so sealing reads none of them. */
export interface Tally {
  readonly itemCount: number;
  /** A hash chain over the terms and each item in turn. */
  readonly digest: string;
  readonly totals: readonly AssetTotal[];
  readonly topUpLovelace: bigint;
  readonly outputBytes: number;
}

export interface Payout {
  readonly id: string;
  /** The name that it was drafted with, or else its key. */
  readonly name: string;
  readonly terms: Terms;
  readonly phase: "DRAFT" | "SEALED" | "EXECUTED";
  readonly tally: Tally;
  /** How long each batch stays valid, and so how long its signers have. It is the policy's default if absent. */
  readonly windowMs?: number;
  /** Set if its payer is a multisig wallet. It then builds all its batches before any is sent, to be signed together. */
  readonly isOneRound?: boolean;
  readonly parent?: Parent;
  /** That of whoever executed it. */
  readonly authority?: Authority;
  /** Set once its wallet's rules have let it pay what is queued. It names its share of the daily cap. */
  readonly reservation?: string;
  /** Held while it runs, on behalf of its batches, which could not chain if each had to wait its turn. */
  readonly spendingIdentities: readonly string[];
  readonly queued: Ranges;
  readonly batches: readonly Batch[];
  readonly expired: Ranges;
  readonly cancelled: Ranges;
  readonly paid: {
    readonly items: number;
    readonly transactions: number;
    readonly feeLovelace: bigint;
    readonly amounts: readonly Amount[];
  };
  /** Set while the next batch is wanted. */
  readonly packing?: { readonly serial: number; readonly holdUp?: HoldUp; readonly cause?: Cause };
  /** Set once it begins no more batches. */
  readonly stop?: Stop;
  /** The message of a cancel after which some items were retried. For the others it stands, until the payout is resumed. */
  readonly earlierCancel?: string;
  /** Set if it was cancelled, and items that it had reported as paid were then rolled back for good. */
  readonly hasVoidReceipts?: boolean;
  /** Batches in a row that were packed, and then could not be built. */
  readonly setbacks: number;
  /** What the last batch took beside its items' outputs, as a first guess for the next. */
  readonly overheadBytes: number;
  readonly batchCount: number;
  /** The last number given to an effect. */
  readonly serial: number;
}

/** The workflow action that executes it. */
export interface Parent {
  readonly id: string;
  readonly key: string;
  /** Names the request with which it last executed or resumed the payout. */
  readonly askId: string;
}

/** A batch that is not settled. Until it is, its items belong to it and to no other. */
export interface Batch {
  readonly number: number;
  readonly serial: number;
  readonly items: Ranges;
  readonly want: "run" | "cancel";
  /** Whether a node has its transaction, so that the next batch can spend its change. */
  readonly isSent: boolean;
  /** In a round: whether it has a body on which the next batch can build, and how its signatures stand. */
  readonly isPresented?: boolean;
  readonly signing?: Wait;
  readonly liveAttempts: readonly Hex[];
  /** Set while only an operator can make it go on. */
  readonly isBlocked?: boolean;
  /** It was paid, and was opened again by a rollback. */
  readonly wasPaid?: boolean;
}

/** Why the next batch cannot be packed yet. */
export type HoldUp = "host" | "identity" | "coins" | "chain" | "catchUp" | "restoreHold" | "batch";

export interface Stop extends Problem {
  readonly kind: "cancelled" | "failed" | "blocked";
}

export type ItemState = "PENDING" | "PAID" | "EXPIRED" | "CANCELLED" | "RECOVERY_REQUIRED";

export function runStateOf({ phase, stop, batches, queued, paid, tally }: Payout): RunState {
  if (stop?.kind === "cancelled") return "CANCELLED";
  if (phase !== "EXECUTED") return "WAITING";
  if (batches.length > 0 || queued.length > 0) return stop?.kind === "blocked" ? "RECOVERY_REQUIRED" : "RUNNING";
  if (paid.items === tally.itemCount) return "COMPLETED";
  return paid.items > 0 ? "PARTIALLY_COMPLETED" : "FAILED";
}

export function errorOf(payout: Payout): Problem | undefined {
  const state = runStateOf(payout);
  if (state === "COMPLETED") return undefined;
  if (payout.stop) return { code: payout.stop.code, message: payout.stop.message };
  if (state === "WAITING" || state === "RUNNING") return undefined;
  const { EXPIRED, CANCELLED } = countsOf(payout);
  const unpaid = `Of its items, ${EXPIRED} expired unpaid and ${CANCELLED} are cancelled`;
  const message = payout.earlierCancel
    ? `${payout.earlierCancel}. Some items were retried since. ${unpaid}`
    : `${unpaid}. Resume it, or retry some`;
  return { code: "PAYOUT_ITEMS_UNPAID", message };
}

/** The message of the cancel that stands, if one does. */
export function cancelOf({ stop, earlierCancel }: Payout): string | undefined {
  return stop?.kind === "cancelled" ? stop.message : earlierCancel;
}

export function itemStateOf({ expired, cancelled, batches }: Payout, number: number, item: StoredItem): ItemState {
  if (item.proof) return "PAID";
  if (includes(expired, number)) return "EXPIRED";
  if (includes(cancelled, number)) return "CANCELLED";
  return batches.some(({ isBlocked, items }) => isBlocked && includes(items, number)) ? "RECOVERY_REQUIRED" : "PENDING";
}

/** The numbers of the items that are in a state. The head alone tells, so no item is read to find them. */
export function itemsIn({ phase, tally, queued, batches, expired, cancelled }: Payout, state: ItemState): Ranges {
  const all: Ranges = [[0, tally.itemCount]];
  const open = union(queued, ...batches.map(({ items }) => items));
  const blocked = union(...batches.filter(({ isBlocked }) => isBlocked).map(({ items }) => items));
  switch (state) {
    case "PAID":
      return phase === "EXECUTED" ? without(all, union(open, expired, cancelled)) : [];
    case "PENDING":
      return phase === "EXECUTED" ? without(open, blocked) : without(all, cancelled);
    case "EXPIRED":
      return expired;
    case "CANCELLED":
      return cancelled;
    case "RECOVERY_REQUIRED":
      return blocked;
  }
}

export function countsOf({ tally, paid, expired, cancelled, batches }: Payout): Record<ItemState, number> {
  const blocked = batches.filter(({ isBlocked }) => isBlocked).flatMap(({ items }) => items);
  const counts = {
    PAID: paid.items,
    EXPIRED: sizeOf(expired),
    CANCELLED: sizeOf(cancelled),
    RECOVERY_REQUIRED: sizeOf(blocked),
  };
  return { ...counts, PENDING: Object.values(counts).reduce((left, count) => left - count, tally.itemCount) };
}

/** What its unpaid items come to, whether they are pending, expired or cancelled. */
export function owedBy({ tally, paid }: Payout): Amount[] {
  return excessOf(tally.totals, paid.amounts);
}

export function liveAttemptsOf({ batches }: Payout): Hex[] {
  return batches.flatMap(({ liveAttempts }) => liveAttempts);
}
