/**
 * The head of a wallet's queue, a run that stays open. A payment moves between the line and a batch in commits of its
 * own, so each batch goes through three stages, and each stage is stored before the payments hear of it:
 *
 *     taking   each payment is asked to join, and one that was cancelled first declines
 *     running  those that joined are paid by one execution, the queue's child
 *     closing  that is settled, and each payment is told how
 */
import type { Cause } from "../../core/attention.js";
import type { Authority } from "../../core/authority.js";
import type { Hex } from "../../core/chain/values.js";
import type { Payment as Output } from "../../core/ports/builder.js";
import type { Wait } from "../../core/wait.js";
import { batchId, type PaidBatch, type UnpaidBatch } from "../batch.js";
import type { PackEffect } from "../effects.js";
import type { Payout, Terms } from "../payout.js";
import { packingWait } from "../summary.js";

export interface Queue extends Pick<Payout, "id" | "packing" | "overheadBytes" | "batchCount" | "serial"> {
  readonly terms: Pick<Terms, "fromRef">;
  /** How much was waiting at the last look, and the number of the effect that looks. */
  readonly line: { readonly serial: number; readonly length: LineLength };
  /** The most that a transaction could hold at the last packing. */
  readonly maxTxBytes?: number;
  readonly batches: readonly QueueBatch[];
}

/** `full`: there is enough to fill a transaction. */
export type LineLength = "empty" | "short" | "full";

export type Settled = Pick<PaidBatch, "kind" | "txHash" | "blockHeight"> | UnpaidBatch;

export type QueueBatch = {
  readonly number: number;
  readonly serial: number;
  /** One of its payments was cancelled before it had a body. It is given up, and the others go back into the line. */
  readonly isWithdrawn?: boolean;
} & (
  | /** With `undoes`, the batch had been closed as paid by that transaction, which was then rolled back. */
  { readonly stage: "taking"; readonly undoes?: Hex }
  | ({ readonly stage: "running" } & Progress)
  | { readonly stage: "closing"; readonly outcome: Settled }
);

export interface Progress {
  /** `stopped`: trying again would not help, and it waits for its bodies to expire. */
  readonly reach: "unsent" | "sent" | "inBlock" | "stopped";
  readonly liveAttempts: readonly Hex[];
  readonly cause?: Cause;
}

/** What an open batch pays. It is the history entry before the batch's number, and is emptied when the batch closes. */
export interface Manifest {
  /** The payer's payment credential. */
  readonly wallet: Hex;
  /** In the order of the outputs. */
  readonly members: readonly Member[];
  readonly authority?: Authority;
}

export interface Member extends Output {
  /** Absent in a batch that was found after a restore, whose payments come back one by one. */
  readonly runId?: string;
  readonly mark: Hex;
}

export interface LineEffect {
  readonly kind: "line";
  readonly id: string;
  readonly fromRef: string;
}

export interface StageEffect<Stage extends QueueBatch["stage"]> {
  readonly kind: Stage;
  readonly id: string;
  readonly batch: QueueBatch & { readonly stage: Stage };
  readonly want: "run" | "cancel";
}

export type QueueEffect =
  LineEffect | PackEffect | StageEffect<"taking"> | StageEffect<"running"> | StageEffect<"closing">;

export function effectsOf({ terms: { fromRef }, line, packing, batches }: Queue): QueueEffect[] {
  return [
    { kind: "line", id: `line-${line.serial}`, fromRef },
    ...(packing ? [{ kind: "pack", id: `pack-${packing.serial}`, fromRef, holdUp: packing.holdUp } as const] : []),
    ...batches.map(effectOf),
  ];
}

function effectOf(batch: QueueBatch): QueueEffect {
  const want = batch.isWithdrawn ? "cancel" : "run";
  return { kind: batch.stage, id: `batch-${batch.serial}`, batch, want } as QueueEffect;
}

export function isIdle({ line, batches }: Queue): boolean {
  return line.length === "empty" && batches.length === 0;
}

export function waitOf(effect: QueueEffect, queue: Queue): Wait | undefined {
  if (effect.kind === "pack") return packingWait(queue);
  if (effect.kind === "line")
    return isIdle(queue) ? { kind: "OPERATOR", description: "a caller to send a payment" } : undefined;
  const { batch } = effect;
  const transactionHash = batch.stage === "running" ? batch.liveAttempts.at(-1) : undefined;
  const subject = batchId(queue.id, batch.number);
  return { kind: "CHILD", description: `batch ${batch.number} to be sent and to settle`, subject, transactionHash };
}

/**
 * The part of the queue's need for attention that the payments in its line share. An old batch's trouble does not hold
 * them up, but that of a batch which has yet to land does.
 */
export function causeForLine({ id, packing, batches }: Queue, shown: Cause): Cause | undefined {
  if (shown.runId === undefined) return { ...shown, runId: id };
  const ahead = batches.find(
    (batch) => batch.stage === "running" && (batch.reach === "unsent" || batch.reach === "sent"),
  );
  return packing?.cause ?? (ahead && batchId(id, ahead.number) === shown.runId ? shown : undefined);
}
