/**
 * A transaction that a restored store has forgotten may be signed and not yet in a block. No mark can be found for it, so
 * nothing is built until it has either landed or expired.
 */
import type { Cause } from "../core/attention.js";
import { type FoundTransaction, isOpen, type RestoreHold } from "../core/chain/restore.js";
import type { BlockRef } from "../core/chain/values.js";

import { CATCH_UP_STALLED } from "../core/wait.js";

const ADVICE = "`sideflow reconcile` shows more";

/** How long a wallet, or a run that is held, goes without a new look at the chain. A short hold needs a short time. */
export function lookAgainAfterMs(maxValidityMs: number): number {
  return Math.min(600_000, Math.ceil(maxValidityMs / 2));
}

/** The tip when this sidecar came to the store, and how long a body that was built before then could stay valid. */
export interface Dating {
  readonly tip: BlockRef;
  readonly validitySlots: number;
}

/** The hold once these transactions have been found. */
export function holdAfterFinding(
  hold: RestoreHold | undefined,
  found: readonly FoundTransaction[],
  dating: Dating,
  nowMs: number,
): RestoreHold | undefined {
  if (found.every((each) => hold && accountsFor(hold, each))) return hold;
  return datedByTip(isOpen(hold) ? hold : { cause: "behind", sinceMs: nowMs }, dating);
}

export function datedByTip(hold: RestoreHold, dating: Dating): RestoreHold {
  return { ...lastingFrom(dating.tip, hold, dating), datedAtHeight: dating.tip.height };
}

/** `next` is the block above `datedAtHeight`. It was made after the restore, so no forgotten body is younger. */
export function datedByNextBlock(hold: RestoreHold, next: BlockRef, dating: Dating): RestoreHold {
  return { ...lastingFrom(next, hold, dating), datedAtHeight: undefined };
}

function lastingFrom({ slot }: BlockRef, hold: RestoreHold, { validitySlots }: Dating): RestoreHold {
  return { ...hold, untilSlot: Math.max(hold.untilSlot ?? 0, slot + validitySlots) };
}

/** An operator's release says that nothing more will land. So only what lands afterwards is news. */
function accountsFor({ release, untilSlot = -1 }: RestoreHold, { block, transaction }: FoundTransaction): boolean {
  return release ? block.height <= (release.tipHeight ?? -1) : transaction.validToSlot <= untilSlot;
}

/** `settled` is the newest block at the settlement depth. */
export function hasRunOut(
  { untilSlot = Infinity, datedAtHeight }: RestoreHold,
  settled: BlockRef | undefined,
): boolean {
  return datedAtHeight === undefined && settled !== undefined && settled.slot >= untilSlot;
}

/** A healthy backend gives a new block, and indexes it, many times over in this time. */
const LONGEST_CATCH_UP_MS = 900_000;

/** Why a wallet that has tried for this long to catch up needs a person, if it does. */
export function causeOfStall(waitedMs: number): Cause | undefined {
  const message = `Its wallet's history has not been read up to the present in ${LONGEST_CATCH_UP_MS / 60_000} minutes, so it builds nothing. The backend may be syncing or failing, or this machine's clock may be ahead. Run \`sideflow doctor\``;
  return waitedMs < LONGEST_CATCH_UP_MS ? undefined : { code: CATCH_UP_STALLED, message };
}

export interface WalletFacts {
  /** Whether forgotten transactions can be found at all. That takes marks, and a backend that gives histories. */
  readonly canBeRead: boolean;
  readonly hasUnexplained: boolean;
}

/** Why a wallet may build nothing, if it may not. */
export function causeOfHolding(hold: RestoreHold | undefined, wallet: WalletFacts): Cause | undefined {
  if (hold && !hold.release && !wallet.canBeRead) {
    const message = `The store was restored, and what it has forgotten cannot be found, because marks are off or the backend gives no wallet's history. Compare with the chain, and then run \`sideflow reconcile --release\``;
    return { code: "RESTORE_HOLD", message };
  }
  if (isOpen(hold)) {
    const why = hold.cause === "backup" ? "was opened from a backup" : "is older than its wallets' transactions";
    const message = `The store ${why}. Nothing is built until any transaction that it has forgotten has landed or expired. ${ADVICE}`;
    return { code: "RESTORE_HOLD", message };
  }
  if (!wallet.hasUnexplained) return undefined;
  const message = `Its wallet has made a marked transaction that no run explains, so it builds nothing until an operator releases it. ${ADVICE}`;
  return { code: "WALLET_HOLD", message };
}
