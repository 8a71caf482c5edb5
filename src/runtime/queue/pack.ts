/** The effect that packs a queue's next batch. */
import { credentialOf } from "../../core/chain/wallet.js";
import { unlessUnanswered } from "../../core/ports/chain.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { breachOfPin, useOfPayer } from "../../ledger/wallet-rules.js";
import type { PackEffect } from "../../payout/effects.js";
import { paymentOf } from "../../payout/item.js";
import type { Problem } from "../../payout/policy.js";
import { paymentMarkOf, queueLineage } from "../../payout/queue/found-payments.js";
import type { Queue } from "../../payout/queue/queue.js";
import { applyPackOutcome, type QueuePackOutcome } from "../../payout/queue/queue-machine.js";
import { listOf, select, type Waiting } from "../../payout/queue/selection.js";
import { BATCH_STEP } from "../../txflow/compile/batch.js";
import type { Context } from "../execution/context.js";
import { packingPerformer } from "../payout/pack.js";
import { describePayer, givingWay, openPayer } from "../payout/payer.js";
import { type QueueJob, type QueuePerformer, readLine, tellAll } from "./context.js";
import { afterRestore } from "./restore.js";

type PackJob = QueueJob<PackEffect>;

export function packPerformer(context: Context): QueuePerformer<PackEffect> {
  return packingPerformer<Queue>(context, async (job) => {
    const outcome = (await unlessUnanswered(pack(context, job))) ?? { kind: "heldUp", holdUp: "chain" };
    return job.apply(({ state }) => ({ decision: applyPackOutcome(state, outcome) }));
  });
}

async function pack(context: Context, job: PackJob): Promise<QueuePackOutcome> {
  const { runtime, access, wallets } = context;
  const { state: queue } = job.run;
  const { fromRef } = queue.terms;
  const call = { id: `${job.id}/describe`, signal: job.signal };
  const answer = await job.askHost(resourceOffer(fromRef), async () => describePayer(context, fromRef, call));
  if (!answer || answer.kind === "unavailable") return { kind: "heldUp", holdUp: "host" };
  const address = answer.kind === "described" ? answer.resource.address : undefined;
  if (answer.kind !== "described" || address === undefined) {
    const message = `${fromRef} cannot pay: ${answer.kind === "described" ? "it has no address" : answer.reason}`;
    return refuseAll(context, job, { code: "PAYMENT_PAYER_REFUSED", message });
  }
  const pinned = await wallets.pinned(new Map([[fromRef, answer.resource]]));
  const breach = breachOfPin(fromRef, address, pinned);
  if (breach) return refuseAll(context, job, breach);

  const wallet = credentialOf(address);
  const subject = { lineage: queueLineage(wallet), stepId: BATCH_STEP.id };
  const briefing = await access.reconciler.brief([address], subject);
  if (!briefing) return { kind: "heldUp", holdUp: "catchUp" };
  const { secret, held } = briefing;
  const waiting = await readLine(runtime.ports.store, fromRef);
  const evidence = { secret, subject, fromRef, payer: address };
  const { line, found, awaitsBatch } = await afterRestore(context, job, waiting, evidence);
  if (found) return { kind: "found", manifest: found };
  if (line.length === 0 && !awaitsBatch) return { kind: "emptied" };
  if (line.length === 0 || (held && awaitsBatch)) return { kind: "heldUp", holdUp: "batch" };
  if (held) return { kind: "heldUp", holdUp: "restoreHold", cause: held };

  const payer = await openPayer(context, listOf(queue, line), answer);
  if (payer.kind !== "ready") return { kind: "heldUp", holdUp: "host" };
  const { chosen, refused, overheadBytes } = await select(line, {
    ...payer,
    accounts: await wallets.accountsFor(useOfPayer(fromRef, address), pinned),
    overheadBytes: queue.overheadBytes,
    nowMs: runtime.ports.clock.nowMs(),
    giveWay: givingWay(context, job.signal),
  });
  await tellAll(
    context,
    job,
    Array.from(refused, ([runId, problem]) => [runId, { kind: "refuse", problem, wallet }]),
  );
  if (chosen.length === 0) return refused.size > 0 ? { kind: "emptied" } : { kind: "heldUp", holdUp: "coins" };
  const memberOf = (order: Waiting) => ({
    runId: order.runId,
    mark: paymentMarkOf(secret, wallet, order),
    ...paymentOf(order.item),
  });
  // Each has been found to have leave to spend from this wallet, so any one's will do for all. Approvers stay its own.
  const authority = chosen[0]?.authority && { ...chosen[0].authority, approvers: undefined };
  const manifest = { wallet, members: chosen.map(memberOf), authority };
  const { maxTxBytes } = payer.packer.setting.parameters;
  return { kind: "packed", manifest, overheadBytes, maxTxBytes };
}

async function refuseAll(context: Context, job: PackJob, problem: Problem): Promise<QueuePackOutcome> {
  const line = await readLine(context.runtime.ports.store, job.effect.fromRef);
  await tellAll(
    context,
    job,
    line.map(({ runId }) => [runId, { kind: "refuse", problem }]),
  );
  return { kind: "emptied" };
}
