/** What a payout or a queue makes of one of its batches, from the child's report and the ledger's facts about its bodies. */

import type { StoredBody } from "../core/chain/body.js";
import type { Hex, Utxo } from "../core/chain/values.js";
import { type ChildReport, childRunId, hasEnded } from "../core/run.js";
import type { Wait } from "../core/wait.js";
import { isLive } from "../ledger/body.js";
import type { Problem } from "./policy.js";

/** A refusal by the ledger may pass with a new body. After this many bodies it is taken to be lasting. */
const MAX_REJECTED_BODIES = 5;
/** How long a batch that has stopped is left alone, so that a backend that is down is not asked without end. */
const RESUME_PAUSE_MS = 5_000;
const LASTING_CATEGORIES = ["SIGN", "RESOURCE", "POLICY", "VALIDATION", "INTERNAL"];

/** What an operator may ask of a batch itself. All else is for its parent to decide. */
export const BATCH_COMMANDS: readonly string[] = ["recover", "abandon", "witness"];

export interface LiveBatch {
  readonly kind: "live";
  /** Whether a node has its transaction, so that its change can be spent. */
  readonly isSent: boolean;
  readonly isInBlock: boolean;
  /** Whether it has a body that is being signed, or is ready to be sent. */
  readonly isPresented: boolean;
  /** Set while a batch of a round waits for signatures. */
  readonly signing?: Wait;
  readonly liveAttempts: readonly Hex[];
  /** What stopped it, if trying again would not help. */
  readonly obstacle?: Problem;
}

/** Its transaction is at the settlement depth. */
export interface PaidBatch {
  readonly kind: "paid";
  readonly txHash: Hex;
  readonly blockHeight: number;
  readonly feeLovelace: bigint;
  readonly outputs: readonly Utxo[];
}

/** It has stopped, and none of its bodies can land. */
export interface UnpaidBatch {
  readonly kind: "unpaid";
  /** `lost`: a rival spent an input, or the batch never began, so a new batch can pay these items at once. */
  readonly cause: "expired" | "lost" | "unbuilt" | "refused";
  readonly error?: Problem;
}

export type BatchReport = LiveBatch | PaidBatch | UnpaidBatch;

export function batchId(payoutId: string, number: number): string {
  return childRunId(payoutId, `batch-${number}`);
}

export function batchNumberOf(id: string): number {
  return Number(id.slice(id.lastIndexOf("-") + 1));
}

/** The body that is settled as included, and that the follower has not since seen rolled back. */
export function paidBodyOf(bodies: readonly StoredBody[]): StoredBody | undefined {
  return bodies.find(({ settlement, fate }) => settlement === "INCLUDED" && fate?.kind === "included");
}

/** For a batch with no paid body. Read `bodies` after `report`, so that they are at least as new. */
export function unpaidReportOf(
  { state, liveAttempts, error }: ChildReport,
  bodies: readonly StoredBody[],
): LiveBatch | UnpaidBatch {
  const problem = error && { code: error.code, message: error.message };
  const isLasting =
    error?.category === "SUBMISSION"
      ? bodies.length >= MAX_REJECTED_BODIES
      : error !== undefined && !error.retryable && LASTING_CATEGORIES.includes(error.category);
  const mayPay = liveAttempts.length > 0 || bodies.some((body) => isLive(body) || body.settlement === "INCLUDED");
  if (mayPay || !hasEnded(state)) {
    const standing = bodies.find(({ isCurrent }) => isCurrent)?.standing;
    const isInBlock = standing === "inBlock";
    const isSent = isInBlock || standing === "submitted";
    const isPresented = standing === "reserved";
    return { kind: "live", isSent, isInBlock, isPresented, liveAttempts, obstacle: isLasting ? problem : undefined };
  }
  if (isLasting || error?.category === "BUILD")
    return { kind: "unpaid", cause: isLasting ? "refused" : "unbuilt", error: problem };
  const last = bodies.toSorted((a, b) => a.bodyRow - b.bodyRow).at(-1);
  return { kind: "unpaid", cause: last?.settlement === "EXPIRED" ? "expired" : "lost", error: problem };
}

export interface Order {
  /** What to tell the batch's execution now. */
  readonly command?: "resume" | "cancel";
  /** When to look again, even if the execution has not moved. */
  readonly untilMs?: number;
}

export function orderFor(batch: BatchReport, { state, endedMs }: ChildReport, isWanted: boolean, nowMs: number): Order {
  if (endedMs === undefined) return {};
  // These two move no money. They only make the execution's own state say how the batch ended.
  if (batch.kind === "paid") return state === "COMPLETED" ? {} : { command: "resume" };
  if (batch.kind === "unpaid") return { command: "cancel" };
  // The follower is taking a rollback in, and may restore the body without the execution ever moving.
  if (batch.liveAttempts.length === 0) return { untilMs: nowMs + RESUME_PAUSE_MS };
  if (!isWanted || batch.obstacle || state === "COMPLETED") return {};
  // An end that lies ahead means that the clock was set back, which must not prolong the pause.
  return endedMs <= nowMs && nowMs < endedMs + RESUME_PAUSE_MS
    ? { untilMs: endedMs + RESUME_PAUSE_MS }
    : { command: "resume" };
}
