/** What a payout waits for, as a function of its head. */
import type { Batch, HoldUp, Payout } from "./payout.js";

/** Nothing performs it: it stands for the calls that the payout's owner has yet to make. */
export interface CallerEffect {
  readonly kind: "caller";
  readonly id: string;
}

export interface PackEffect {
  readonly kind: "pack";
  readonly id: string;
  readonly fromRef: string;
  readonly holdUp?: HoldUp;
}

/** Starts or cancels a batch's execution, and follows it until it is settled. */
export interface BatchEffect extends Pick<Batch, "number" | "items" | "want"> {
  readonly kind: "batch";
  readonly id: string;
}

export type PayoutEffect = CallerEffect | PackEffect | BatchEffect;

export function effectsOf({ phase, stop, terms, packing, batches }: Payout): PayoutEffect[] {
  if (phase !== "EXECUTED") return stop ? [] : [{ kind: "caller", id: "caller" }];
  const effects = batches.map(
    ({ serial, number, items, want }): PayoutEffect => ({ kind: "batch", id: `batch-${serial}`, number, items, want }),
  );
  if (!packing) return effects;
  return [{ kind: "pack", id: `pack-${packing.serial}`, fromRef: terms.fromRef, holdUp: packing.holdUp }, ...effects];
}
