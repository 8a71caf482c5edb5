/** Keeps a queue from paying again what it paid before a restore. */
import type { FoundTransaction } from "../../core/chain/restore.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { locate } from "../../core/ports/chain-reading.js";
import { batchId, paidBodyOf } from "../../payout/batch.js";
import type { PackEffect } from "../../payout/effects.js";
import type { Proof } from "../../payout/item.js";
import {
  isAdoptable,
  manifestOf,
  mismatchWith,
  paymentMarkOf,
  paysAsOrdered,
} from "../../payout/queue/found-payments.js";
import type { PaymentCommand } from "../../payout/queue/payment-machine.js";
import type { Manifest, Queue } from "../../payout/queue/queue.js";
import type { Waiting } from "../../payout/queue/selection.js";
import type { Context } from "../execution/context.js";
import { type QueueJob, tellAll } from "./context.js";

type Evidence = Parameters<typeof isAdoptable>[1];

/** What has become of a found transaction. With `open`, a batch has adopted it and is not yet closed. */
type Standing = "unadopted" | "open" | "unpaid" | "doubtful" | Omit<Proof, "outputIndex">;

interface Sorted {
  /** The payments that no forgotten transaction has paid. */
  readonly line: readonly Waiting[];
  /** A transaction that the queue must first adopt as a batch, which follows it until it is settled. */
  readonly found?: Manifest;
  /** Whether some payment waits for such a batch. */
  readonly awaitsBatch: boolean;
}

/** Tells each payment that was paid so, and refuses one whose mark is on some other output. */
export async function afterRestore(
  context: Context,
  job: QueueJob<PackEffect>,
  waiting: readonly Waiting[],
  evidence: Evidence,
): Promise<Sorted> {
  const byMark = new Map(waiting.map((order) => [paymentMarkOf(evidence.secret, order), order]));
  const commands: [string, PaymentCommand][] = [];
  let [toAdopt, awaitsBatch] = [undefined as Manifest | undefined, false];
  for (const found of await context.runtime.ports.store.foundPaying([...byMark.keys()])) {
    const standing = await standingOf(context, job.run.state, found, evidence);
    if (standing === "unpaid") continue;
    for (const [outputIndex, mark] of found.mark.payments?.entries() ?? []) {
      const order = byMark.get(mark);
      if (!order) continue;
      byMark.delete(mark);
      if (standing === "doubtful" || !paysAsOrdered(found, outputIndex, order))
        commands.push([order.runId, { kind: "refuse", problem: mismatchWith(found) }]);
      else if (standing === "unadopted") toAdopt ??= manifestOf(found);
      else if (standing === "open") awaitsBatch = true;
      else
        commands.push([
          order.runId,
          { kind: "adopt", wallet: credentialOf(found.address), proof: { ...standing, outputIndex } },
        ]);
    }
  }
  await tellAll(context, job, commands);
  return { line: [...byMark.values()], found: toAdopt, awaitsBatch };
}

async function standingOf(
  { runtime, chain }: Context,
  queue: Queue,
  found: FoundTransaction,
  evidence: Evidence,
): Promise<Standing> {
  const { store } = runtime.ports;
  const { hash } = found.transaction;
  const ownerId = await store.bodyOwner(hash);
  if (ownerId === undefined) return isAdoptable(found, evidence) ? "unadopted" : "doubtful";
  if (queue.batches.some(({ number }) => batchId(queue.id, number) === ownerId)) return "open";
  // If the transaction was rolled back, its batch may have paid the same outputs with another.
  const bodies = await store.bodiesOf(ownerId);
  const paid = paidBodyOf(bodies);
  if (paid?.fate) return { txHash: paid.hash, blockHeight: paid.fate.height };
  // A batch whose transaction has just been rolled back is about to be opened again.
  if (bodies.length > 0)
    return bodies.some(({ settlement = "INCLUDED" }) => settlement === "INCLUDED") ? "open" : "unpaid";
  // Retention has deleted the batch, which it does only once the chain can no longer change.
  const place = await locate(chain, hash);
  return place ? { txHash: hash, blockHeight: place.block.height } : "doubtful";
}
