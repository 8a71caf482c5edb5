/** Keeps a queue from paying again what it paid before a restore. */
import type { FoundTransaction } from "../../core/chain/restore.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { locate } from "../../core/ports/chain-reading.js";
import type { PackEffect } from "../../payout/effects.js";
import {
  type Evidence,
  isAdoptable,
  manifestOf,
  mismatchWith,
  paymentMarkOf,
  paysAsOrdered,
} from "../../payout/queue/found-payments.js";
import type { PaymentCommand } from "../../payout/queue/payment-machine.js";
import type { Manifest } from "../../payout/queue/queue.js";
import type { Waiting } from "../../payout/queue/selection.js";
import type { Context } from "../execution/context.js";
import { type Adoption, adoptionBy } from "../restore/adopted-batches.js";
import { type QueueJob, tellAll } from "./context.js";

/** What has become of a found transaction. */
type Standing = "unadopted" | "doubtful" | Exclude<Adoption, "deleted">;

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
  const wallet = credentialOf(evidence.payer);
  const byMark = new Map(waiting.map((order) => [paymentMarkOf(evidence.secret, wallet, order), order]));
  const commands: [string, PaymentCommand][] = [];
  let [toAdopt, awaitsBatch] = [undefined as Manifest | undefined, false];
  for (const found of await context.runtime.ports.store.foundPaying([...byMark.keys()])) {
    const standing = await standingOf(context, found, evidence);
    if (standing === "unpaid") continue;
    for (const [outputIndex, mark] of found.mark.payments?.entries() ?? []) {
      const order = byMark.get(mark);
      if (!order) continue;
      byMark.delete(mark);
      if (standing === "doubtful" || !paysAsOrdered(found, outputIndex, order))
        commands.push([order.runId, { kind: "refuse", problem: mismatchWith(found) }]);
      else if (standing === "unadopted") toAdopt ??= manifestOf(found);
      else if (standing === "open") awaitsBatch = true;
      else commands.push([order.runId, { kind: "adopt", wallet, proof: { ...standing, outputIndex } }]);
    }
  }
  await tellAll(context, job, commands);
  return { line: [...byMark.values()], found: toAdopt, awaitsBatch };
}

async function standingOf({ runtime, chain }: Context, found: FoundTransaction, evidence: Evidence): Promise<Standing> {
  const { store } = runtime.ports;
  const { hash } = found.transaction;
  const ownerId = await store.bodyOwner(hash);
  if (ownerId === undefined) return isAdoptable(found, evidence) ? "unadopted" : "doubtful";
  const adoption = await adoptionBy(store, ownerId);
  if (adoption !== "deleted") return adoption;
  // Retention deletes a batch only once the chain can no longer change.
  const place = await locate(chain, hash);
  return place ? { txHash: hash, blockHeight: place.block.height } : "doubtful";
}
