/** What a person who is asked to approve a payout or a queued payment is shown of it. */
import type { Address, Amount } from "../core/chain/values.js";
import { Refusal } from "../core/errors.js";
import type { JsonObject } from "../core/json/value.js";
import type { RunState } from "../core/run.js";
import { faultOf } from "./drafting.js";
import { normalize } from "./item.js";
import { type Payout, runStateOf } from "./payout.js";
import { requestIn } from "./queue/request.js";

/** With a `problem` it has no figures, since they would not be what is paid, and it cannot be approved. */
export type Showing = { readonly problem?: string } & (
  | {
      readonly kind: "payout";
      readonly payoutId: string;
      readonly state?: RunState;
      readonly fromRef?: string;
      readonly digest?: string;
      readonly itemCount?: number;
      readonly totals?: readonly Amount[];
    }
  | {
      readonly kind: "payment";
      readonly fromRef?: string;
      readonly address?: Address;
      readonly amounts?: readonly Amount[];
    }
);

export function payoutIdIn(inputs: JsonObject): string {
  const payoutId = inputs.get("payoutId");
  return typeof payoutId === "string" ? payoutId : "";
}

/** `inputs` have the payout's id and, if an action is to execute it, the digest that the action will give. */
export function showPayout(inputs: JsonObject, payout: Payout | undefined): Showing {
  const named = { kind: "payout", payoutId: payoutIdIn(inputs) } as const;
  if (!payout) return { ...named, problem: "There is no such payout" };
  const { digest, itemCount, totals } = payout.tally;
  const state = runStateOf(payout);
  if (payout.phase !== "EXECUTED" && payout.stop) return { ...named, state, problem: "The payout was cancelled" };
  if (payout.phase === "DRAFT")
    return { ...named, state, problem: "The payout is not sealed, so its list can still change" };
  if (inputs.has("digest") && inputs.get("digest") !== digest) {
    return { ...named, state, problem: "The digest that the workflow has is not that of this payout's list" };
  }
  const amounts = totals.map(({ unit, quantity }) => ({ unit, quantity }));
  return { ...named, state, fromRef: payout.terms.fromRef, digest, itemCount, totals: amounts };
}

export function showPayment(inputs: JsonObject): Showing {
  try {
    const { fromRef, item: written } = requestIn(inputs, "shown");
    const item = normalize(written);
    const problem = faultOf(item);
    return problem
      ? { kind: "payment", problem }
      : { kind: "payment", fromRef, address: item.address, amounts: item.amounts };
  } catch (error) {
    if (error instanceof Refusal) return { kind: "payment", problem: error.message };
    throw error;
  }
}

/** Whether somebody could still execute it, which a decline must rule out. */
export function isExecutable(payout: Payout): boolean {
  return payout.phase !== "EXECUTED" && !payout.stop;
}
