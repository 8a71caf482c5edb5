/** The effect that decides how many of the queued items go into the next batch. */
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { DUE_NOW } from "../../core/ports/store.js";
import type { PackEffect } from "../../payout/effects.js";
import { amountsText, balanceOf, shortfallOf } from "../../payout/funds.js";
import { applyPackOutcome, type PackOutcome } from "../../payout/machine.js";
import type { HoldUp, Payout } from "../../payout/payout.js";
import { identityScope } from "../../txflow/execution/holds.js";
import { resourceOffer } from "../execution/context.js";
import type { Wait } from "../run-type.js";
import type { Context, PayoutJob, PayoutPerformer, PayoutRun } from "./context.js";
import { Packer } from "./packer.js";

const HOLD_UP_PAUSE_MS = 2_000;
const INSUFFICIENT_FUNDS = "PAYOUT_INSUFFICIENT_FUNDS";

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
  const packer = await Packer.open(context, run, { id: `${id}/describe`, signal });
  if (packer.kind === "unavailable") return heldUp("host");
  if (packer.kind !== "ready")
    return failed("PAYOUT_PAYER_REFUSED", `${payout.terms.fromRef} cannot pay: ${packer.reason}`);
  const { choices, isContended } = await context.batches.freeCoins(record.id, packer.address);
  const lacking = isUntouched(payout)
    ? shortfallOf(balanceOf(choices.at(-1) ?? []), payout.tally.totals, leastFee(payout, packer))
    : [];
  if (lacking.length > 0) {
    const message = `${payout.terms.fromRef} lacks at least ${amountsText(lacking)}, so nothing was paid. Fund it, and resume`;
    return isContended ? heldUp("coins") : failed(INSUFFICIENT_FUNDS, message);
  }
  const packed = await packer.pack(payout.queued, payout.overheadBytes, choices);
  if (packed.kind === "packed") return packed;
  if (packed.cause !== "insufficientFunds") return failed("PAYOUT_BUILD_FAILED", packed.message);
  return isContended || payout.batches.length > 0 ? heldUp("coins") : failed(INSUFFICIENT_FUNDS, packed.message);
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

function leastFee({ tally: { outputBytes } }: Payout, { setting: { parameters } }: Packer): bigint {
  const transactions = BigInt(Math.ceil(outputBytes / parameters.maxTxBytes));
  return transactions * parameters.feeFixedLovelace + BigInt(outputBytes) * parameters.feePerByteLovelace;
}

function heldUp(holdUp: HoldUp): PackOutcome {
  return { kind: "heldUp", holdUp };
}

function failed(code: string, message: string): PackOutcome {
  return { kind: "failed", problem: { code, message } };
}
