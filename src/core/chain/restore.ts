/** What a store keeps in order to learn, after a restore, what it has forgotten. */
import type { BuiltTransaction } from "../ports/builder.js";
import type { Ranges } from "../ranges.js";
import type { Caller } from "../run.js";
import type { Address, BlockRef, Hex } from "./values.js";

/** The metadata label under which a body carries its mark. */
export const MARK_LABEL = 70410;

/** The digests are keyed by the store's secret, so they tell outsiders nothing. */
export interface Mark {
  /** Of what the body is for. A repeat of that step, or any batch of that payout, has the same. */
  readonly purpose: Hex;
  /** Of what the body does. */
  readonly content: Hex;
  /** The items that a batch pays. */
  readonly items?: Ranges;
  /** For a queue's batch: the purpose of each payment, in the order of their outputs. */
  readonly payments?: readonly Hex[];
}

/** Written once, when a sidecar first runs on the store. */
export interface Birth {
  readonly secret: Hex;
  readonly createdMs: number;
  /** The tip at a time when the store had built nothing yet. Absent if no backend answered then. */
  readonly firstTip?: BlockRef & { readonly network: string };
}

/** A valid transaction that has a mark and spends a wallet's own input, and that the store did not know. */
export interface FoundTransaction {
  readonly address: Address;
  readonly mark: Mark;
  readonly block: BlockRef;
  readonly transaction: BuiltTransaction;
}

/** A found transaction as it is listed, without its bytes. */
export interface Discovery {
  readonly hash: Hex;
  readonly address: Address;
  readonly height: number;
  /** The run that has adopted it. */
  readonly runId?: string;
  /** An operator has let its wallet go on although nothing has adopted it. */
  readonly isReleased: boolean;
}

/** A time in which nothing is built, because a transaction that the store has forgotten may still land. */
export interface RestoreHold {
  /** `behind`: a transaction was found that the store did not know. */
  readonly cause: "backup" | "behind";
  readonly sinceMs: number;
  /** Every forgotten transaction expires by this slot. Absent until the backend has given a tip. */
  readonly untilSlot?: number;
  /**
   * Set while `untilSlot` counts from the tip at this height. A fork may have taken that tip back, so the hold is dated
   * again from the block that follows it.
   */
  readonly datedAtHeight?: number;
  readonly endedMs?: number;
  /** Set if an operator ended it. `tipHeight` is absent if the backend did not answer then. */
  readonly release?: Pick<Caller, "actor" | "reason" | "tokenName"> & { readonly tipHeight?: number };
}

export function isOpen(hold: RestoreHold | undefined): hold is RestoreHold {
  return hold !== undefined && hold.endedMs === undefined;
}
