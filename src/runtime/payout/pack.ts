/** The effect that packs a payout's next batch. */

import type { Address } from "../../core/chain/values.js";
import { unlessUnanswered } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { RESTORE_WAKE_KEY } from "../../core/ports/restore-store.js";
import { CommitConflict, DUE_NOW } from "../../core/ports/store.js";
import { rootLineage } from "../../ledger/marks.js";
import { breachOfAuthority, breachOfPin, useOfPayer, walletsIn } from "../../ledger/wallet-rules.js";
import type { PackEffect } from "../../payout/effects.js";
import { nextAdoption } from "../../payout/found-batches.js";
import { applyPackOutcome, type PackOutcome } from "../../payout/machine.js";
import { packNext } from "../../payout/next-batch.js";
import type { Payout } from "../../payout/payout.js";
import type { Payer } from "../../payout/preview.js";
import { refusedFor, reserve, shareOf } from "../../payout/reservation.js";
import { BATCH_STEP } from "../../txflow/compile/batch.js";
import type { Context } from "../execution/context.js";
import { ownersOf } from "../execution/queue.js";
import type { Job, Performer } from "../run-type.js";
import { type PayoutJob, type PayoutPerformer, type PayoutRun, storedList } from "./context.js";
import { describePayer, givingWay, openPayer } from "./payer.js";

const HOLD_UP_PAUSE_MS = 2_000;

export function packPerformer(context: Context): PayoutPerformer<PackEffect> {
  return packingPerformer(context, async (job) => {
    const outcome = (await unlessUnanswered(pack(context, job))) ?? { kind: "heldUp", holdUp: "chain" };
    return job.apply(({ state }) => ({ decision: applyPackOutcome(state, outcome) }));
  });
}

/** How a payout or a queue waits while its next batch is held up. `tryOnce` tells whether it still is. */
export function packingPerformer<State extends Pick<Payout, "packing">>(
  context: Context,
  tryOnce: (job: Job<null, State, PackEffect>) => Promise<boolean>,
): Performer<null, State, PackEffect> {
  return {
    place: ({ holdUp, fromRef }) => ({
      offer: holdUp === "host" ? resourceOffer(fromRef) : undefined,
      wakeKey: holdUp === "restoreHold" ? RESTORE_WAKE_KEY : undefined,
    }),
    async perform(job) {
      const { clock } = context.runtime.ports;
      const isHeldUp = await tryOnce(job).catch((error: unknown) => {
        // Another run has charged the wallet since its cap was read.
        if (error instanceof CommitConflict && error.reason === "charge") return false;
        throw error;
      });
      if (job.effect.holdUp === "restoreHold")
        return { untilMs: clock.nowMs() + context.access.reconciler.pauseMsAfter(job.run.state.packing?.cause) };
      // A timer of its own, so that setting the clock back does not prolong the pause.
      if (isHeldUp) await sleep(clock, HOLD_UP_PAUSE_MS, job.signal);
      return { untilMs: DUE_NOW };
    },
  };
}

async function pack(
  context: Context,
  { run, effect, id, signal, askHost }: PayoutJob<PackEffect>,
): Promise<PackOutcome> {
  const { store } = context.runtime.ports;
  const { state: payout } = run;
  const { fromRef } = payout.terms;
  // A payout that a restore holds has given up its spending identities, and must not ask for them to learn of that.
  const owners = await ownersOf(store, payout.spendingIdentities);
  const hasTurn = [...owners.values()].every((ownerId) => ownerId === payout.id);
  if (!hasTurn && effect.holdUp !== "restoreHold") return { kind: "heldUp", holdUp: "identity" };
  const answer = await askHost(resourceOffer(fromRef), async () =>
    describePayer(context, fromRef, { id: `${id}/describe`, signal }),
  );
  const address = answer?.kind === "described" ? answer.resource.address : undefined;
  const restored = address !== undefined && (await afterRestore(context, run, address));
  if (restored) return restored;
  if (!hasTurn) return { kind: "heldUp", holdUp: "identity" };
  const payer = await openPayer(context, storedList(store, payout), answer);
  const giveWay = givingWay(context, signal);
  if (payer.kind === "ready")
    return (await underRules(context, payout, payer, giveWay)) ?? packNext(payout, payer.packer, payer.purse, giveWay);
  if (payer.kind === "unavailable") return { kind: "heldUp", holdUp: "host" };
  return {
    kind: "failed",
    problem: { code: "PAYOUT_PAYER_REFUSED", message: `${fromRef} cannot pay: ${payer.reason}` },
  };
}

/** Gives nothing if the payer may build, and has paid nothing of this payout that the store has forgotten. */
async function afterRestore(
  { runtime, access }: Context,
  { record, state: payout }: PayoutRun,
  payer: Address,
): Promise<PackOutcome | undefined> {
  const subject = { lineage: rootLineage(record), stepId: BATCH_STEP.id };
  const briefing = await access.reconciler.brief([payer], subject);
  if (!briefing) return { kind: "heldUp", holdUp: "catchUp" };
  const adoption = await nextAdoption(payout, storedList(runtime.ports.store, payout), { ...briefing, subject, payer });
  return adoption ?? (briefing.held && { kind: "heldUp", holdUp: "restoreHold", cause: briefing.held });
}

/** Gives nothing if the wallet has no rules, or if they have already let the payout go on. */
async function underRules(
  { wallets, runtime }: Context,
  payout: Payout,
  payer: Payer & { readonly kind: "ready" },
  giveWay: () => Promise<void>,
): Promise<PackOutcome | undefined> {
  if (payout.reservation !== undefined) return undefined;
  const { address, setting } = payer.packer;
  const pinned = await wallets.pinned(setting.resources);
  const use = useOfPayer(payout.terms.fromRef, address);
  const used = walletsIn(use, pinned);
  const breach = breachOfPin(payout.terms.fromRef, address, pinned) ?? breachOfAuthority(use, used, payout.authority);
  if (breach || used.length === 0) return breach && refusedFor(breach);
  const share = await shareOf(payout, payer, used, giveWay);
  if ("code" in share) return refusedFor(share);
  // The charges are read last, so that other runs have little time in which to outdate them.
  return reserve(payout, share, await wallets.accountsFor(use, pinned), runtime.ports.clock.nowMs());
}
