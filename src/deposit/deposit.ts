/** The head of a deposit: one wait for an address to be paid, with the outputs that have been credited to it. */
import { excessOf, sumOf } from "../core/chain/amounts.js";
import type { Amount, BlockRef, OutputRef } from "../core/chain/values.js";
import type { Terms } from "./terms.js";

export interface Credit extends OutputRef {
  readonly amounts: readonly Amount[];
  readonly block: BlockRef;
  /** A rollback past the settlement depth took it away. It no longer counts, but no other run can have it. */
  readonly isRolledBack?: boolean;
}

export interface Deposit {
  readonly id: string;
  readonly terms: Terms;
  /** When its workflow began. */
  readonly sinceMs: number;
  /** It is `joining` until the follower has noted from which block its address must be read. */
  readonly phase: "joining" | "watching" | "completed" | "cancelled" | "failed";
  /** Set once its time is up. It then ends when the follower has read all that is settled. */
  readonly closedMs?: number;
  /** Why the backend cannot show what its address is paid, while that is so. */
  readonly hindrance?: string;
  readonly error?: { readonly code: string; readonly message: string };
  readonly credits: readonly Credit[];
  /** Names the request with which its parent last started it. */
  readonly askId: string;
  /** Counts its starts. */
  readonly serial: number;
  readonly endedMs?: number;
}

export function isWaiting({ phase }: Deposit): boolean {
  return phase === "joining" || phase === "watching";
}

export function standingCredits({ credits }: Deposit): Credit[] {
  return credits.filter(({ isRolledBack }) => !isRolledBack);
}

export function receivedBy(deposit: Deposit): Amount[] {
  return sumOf(standingCredits(deposit).flatMap(({ amounts }) => amounts));
}

export function missingFrom(deposit: Deposit): Amount[] {
  return excessOf(deposit.terms.amounts, receivedBy(deposit));
}
