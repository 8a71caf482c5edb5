/** The effect that packs a payout's next batch. */
import { unlessUnanswered } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { DUE_NOW } from "../../core/ports/store.js";
import type { PackEffect } from "../../payout/effects.js";
import { applyPackOutcome, type PackOutcome } from "../../payout/machine.js";
import { packNext } from "../../payout/next-batch.js";
import type { Context } from "../execution/context.js";
import { ownersOf } from "../execution/queue.js";
import { type PayoutJob, type PayoutPerformer, storedList } from "./context.js";
import { describePayer, givingWay, openPayer } from "./payer.js";

const HOLD_UP_PAUSE_MS = 2_000;

export function packPerformer(context: Context): PayoutPerformer<PackEffect> {
  return {
    place: ({ holdUp, fromRef }) => (holdUp === "host" ? { offer: resourceOffer(fromRef) } : {}),
    async perform(job) {
      const outcome = (await unlessUnanswered(pack(context, job))) ?? { kind: "heldUp", holdUp: "chain" };
      const isHeldUp = await job.apply(({ state }) => ({ decision: applyPackOutcome(state, outcome) }));
      // A timer of its own, so that setting the clock back does not prolong the pause.
      if (isHeldUp) await sleep(context.runtime.ports.clock, HOLD_UP_PAUSE_MS, job.signal);
      return { untilMs: DUE_NOW };
    },
  };
}

async function pack(
  context: Context,
  { run: { state: payout }, id, signal, askHost }: PayoutJob<PackEffect>,
): Promise<PackOutcome> {
  const { store } = context.runtime.ports;
  const { fromRef } = payout.terms;
  const owners = await ownersOf(store, payout.spendingIdentities);
  if ([...owners.values()].some((ownerId) => ownerId !== payout.id)) return { kind: "heldUp", holdUp: "identity" };
  const answer = await askHost(resourceOffer(fromRef), async () =>
    describePayer(context, fromRef, { id: `${id}/describe`, signal }),
  );
  const payer = await openPayer(context, storedList(store, payout), answer);
  if (payer.kind === "ready") return packNext(payout, payer.packer, payer.purse, givingWay(context, signal));
  if (payer.kind === "unavailable") return { kind: "heldUp", holdUp: "host" };
  return {
    kind: "failed",
    problem: { code: "PAYOUT_PAYER_REFUSED", message: `${fromRef} cannot pay: ${payer.reason}` },
  };
}
