/** The effect that decides how many of the queued items go into the next batch. */
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { DUE_NOW } from "../../core/ports/store.js";
import type { Wait } from "../../core/wait.js";
import type { PackEffect } from "../../payout/effects.js";
import { amountsText } from "../../payout/funds.js";
import { applyPackOutcome, type PackOutcome } from "../../payout/machine.js";
import type { HoldUp, Payout } from "../../payout/payout.js";
import { identityScope } from "../../txflow/execution/holds.js";
import { resourceOffer } from "../execution/context.js";
import { type Context, type PayoutJob, type PayoutPerformer, type PayoutRun, storedList } from "./context.js";
import { Packer } from "./packer.js";
import { type Cost, Rehearsal } from "./rehearsal.js";

const HOLD_UP_PAUSE_MS = 2_000;

const WAITS: Record<HoldUp, Wait> = {
  host: { kind: "HOST", description: "a host to describe the payer" },
  identity: { kind: "FUNDS", description: "its turn at the payer's spending identity" },
  coins: { kind: "FUNDS", description: "coins of the payer that unsettled transactions have taken" },
  chain: { kind: "CHAIN", description: "the chain backend, which could not be read" },
};

export function packPerformer(context: Context): PayoutPerformer<PackEffect> {
  return {
    place: ({ holdUp, fromRef }) => (holdUp === "host" ? { offer: resourceOffer(fromRef) } : {}),
    async perform(job) {
      const outcome = await packNext(context, job).catch((error: unknown) => {
        if (error instanceof ChainError) return heldUp("chain");
        throw error;
      });
      const isHeldUp = await job.apply(({ state }) => ({ decision: applyPackOutcome(state, outcome) }));
      // A timer of its own, so that setting the clock back does not prolong the pause.
      if (isHeldUp) await sleep(context.ports.clock, HOLD_UP_PAUSE_MS, job.signal);
      return { untilMs: DUE_NOW };
    },
    describe: ({ holdUp }) => (holdUp ? WAITS[holdUp] : { kind: "CHAIN", description: "its next batch to be packed" }),
  };
}

async function packNext(context: Context, { run, id, signal }: PayoutJob<PackEffect>): Promise<PackOutcome> {
  const { state: payout, record } = run;
  if (!(await holdsIdentities(context, run))) return heldUp("identity");
  const packer = await Packer.open(context, storedList(context.ports.store, payout), { id: `${id}/describe`, signal });
  if (packer.kind === "unavailable") return heldUp("host");
  if (packer.kind !== "ready")
    return failed("PAYOUT_PAYER_REFUSED", `${payout.terms.fromRef} cannot pay: ${packer.reason}`);
  const { choices, isContended } = await context.batches.freeCoins(record.id, packer.address);
  const rehearsal = new Rehearsal(context, packer, choices.at(-1) ?? [], signal);
  if (isUntouched(payout) && !(await rehearsal.hasPlenty())) {
    if (isContended && !rehearsal.coversTotals()) return heldUp("coins");
    const cost = await rehearsal.costOf(payout.queued);
    if (cost.kind === "failed") return failed("PAYOUT_BUILD_FAILED", cost.message);
    if (cost.shortfall.length > 0) return isContended ? heldUp("coins") : lacks(payout, cost, "nothing was paid");
  }
  const packed = await packer.pack(payout.queued, payout.overheadBytes, choices);
  if (packed.kind === "packed") return packed;
  if (packed.cause !== "insufficientFunds") return failed("PAYOUT_BUILD_FAILED", packed.message);
  if (isContended || payout.batches.length > 0) return heldUp("coins");
  const cost = await rehearsal.costOf(payout.queued);
  return cost.kind === "failed"
    ? failed("PAYOUT_BUILD_FAILED", cost.message)
    : lacks(payout, cost, "the rest is unpaid");
}

async function holdsIdentities({ ports }: Context, { record, state }: PayoutRun): Promise<boolean> {
  for (const identity of state.spendingIdentities) {
    const [owner] = await ports.store.holds(identityScope(identity));
    if (owner?.runId !== record.id) return false;
  }
  return true;
}

/** Whether all of the list is yet to be paid. A payer who cannot afford it then pays nobody, rather than some. */
function isUntouched({ queued: [range], tally }: Payout): boolean {
  return range?.[0] === 0 && range[1] === tally.itemCount;
}

function lacks({ terms }: Payout, { shortfall }: Cost, outcome: string): PackOutcome {
  const message = `${terms.fromRef} lacks ${amountsText(shortfall)}, so ${outcome}. Fund it, and resume`;
  return failed("PAYOUT_INSUFFICIENT_FUNDS", message);
}

function heldUp(holdUp: HoldUp): PackOutcome {
  return { kind: "heldUp", holdUp };
}

function failed(code: string, message: string): PackOutcome {
  return { kind: "failed", problem: { code, message } };
}
