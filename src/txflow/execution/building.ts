/** What goes into the build of a step's body, and what the execution keeps of the result. */
import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { type Address, formatOutputRef, type Hex, type KeyScope, type Resource } from "../../core/chain/values.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Spender } from "../../ledger/commitments.js";
import type { Validity } from "../compile/plan.js";
import { type ExecutionError, failure } from "./errors.js";
import type { Signer } from "./execution.js";
import type { StepRow } from "./history.js";
import { coinScopeOf } from "./holds.js";
import type { Built } from "./input.js";

/** Other builds learn of this many of a body's outputs, counted from the end, where the change is. */
const ANNOUNCED_OUTPUTS = 8;

/** The addresses whose coins the builder chooses from. */
export function fundingAddresses(plan: TransactionPlan, resources: ReadonlyMap<string, Resource>): Address[] {
  const parties = [plan.sender, plan.feePayer, plan.collateralPayer].flatMap((party) => party ?? []);
  const addresses = parties.map((party) => ("address" in party ? party.address : resources.get(party.ref)?.address));
  return [...new Set([...addresses, plan.depositPayer])].flatMap((address) => address ?? []);
}

/** The slot at which a body expires if its plan writes none. Gives an error if the one that it writes is too far off. */
export function defaultExpiry(
  plan: TransactionPlan,
  validity: Validity,
  tipSlot: number,
  slotLengthMs: number,
): number | ExecutionError {
  const latestSlot = (plan.validFromSlot ?? tipSlot) + (validity.maxWindowSlots ?? Number.POSITIVE_INFINITY);
  if ((plan.validToSlot ?? 0) > latestSlot) {
    const message = `valid_to_slot is further ahead than the policy allows, which is slot ${latestSlot}`;
    return failure("POLICY", message, "TXFLOW_POLICY_VALIDITY_WINDOW");
  }
  const windowSlots = Math.max(1, Math.floor(validity.windowMs / slotLengthMs));
  return Math.min(latestSlot, Math.max(tipSlot, plan.validFromSlot ?? 0) + windowSlots);
}

export interface Circumstances {
  readonly plan: TransactionPlan;
  readonly spender: Spender;
  readonly named: StepRow["named"];
  readonly parents: readonly Hex[];
  readonly tipHeight: number;
}

export function builtOutcome(
  transaction: BuiltTransaction,
  { plan, spender, named, parents, tipHeight }: Circumstances,
): Built {
  const { inputs, collateral, outputs } = transaction;
  const touched = [...inputs, ...collateral, ...outputs.slice(-ANNOUNCED_OUTPUTS)];
  const toReserve = spender.ignoresReservations ? [] : inputs.map(formatOutputRef);
  return {
    kind: "built",
    body: { kind: "body", transaction },
    parents,
    tipHeight,
    signers: signersOf(plan),
    coinScopes: [...new Set(touched.map(({ address }) => address))].map(coinScopeOf),
    earmarks: named.map((use) => ({ ...use, coinScope: coinScopeOf(outputs[use.outputIndex]?.address ?? "") })),
    reservedInputs: toReserve.filter((input) => !spender.earlierInputs.has(input)),
  };
}

/** Each reference is asked once, for all its scopes. */
function signersOf({ signers }: TransactionPlan): Signer[] {
  const scopesByRef = new Map<string, KeyScope[]>();
  for (const { ref, scope } of signers) scopesByRef.set(ref, [...(scopesByRef.get(ref) ?? []), scope]);
  return Array.from(scopesByRef, ([ref, scopes]) => ({ ref, scopes }));
}
