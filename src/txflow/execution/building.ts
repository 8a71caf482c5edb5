/** What goes into the build of a step's body, and what the execution keeps of the result. */
import type { Charge } from "../../core/chain/charge.js";
import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { type Address, formatOutputRef, type Hex, type Resource } from "../../core/chain/values.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Spender } from "../../ledger/commitments.js";
import type { Validity } from "../compile/plan.js";
import { type ExecutionError, failure } from "./errors.js";
import type { Signer } from "./execution.js";
import { type StepRow, signedRow } from "./history.js";
import { coinScopeOf } from "./holds.js";
import type { BuildOutcome, Built } from "./input.js";

/** Other builds learn of this many of a body's outputs, counted from the end, where the change is. */
const ANNOUNCED_OUTPUTS = 8;

/** The addresses whose coins the builder chooses from. */
export function fundingAddresses(plan: TransactionPlan, resources: ReadonlyMap<string, Resource>): Address[] {
  const parties = [plan.sender, plan.feePayer, plan.collateralPayer].flatMap((party) => party ?? []);
  const addresses = parties.map((party) => ("address" in party ? party.address : resources.get(party.ref)?.address));
  return [...new Set([...addresses, plan.depositPayer])].flatMap((address) => address ?? []);
}

/**
 * The slot at which a body expires if its plan writes none. Gives an error if the one that it writes is too far off.
 * `maxValidityMs` counts from the tip, because a hold after a restore must outlast every body.
 */
export function defaultExpiry(
  plan: TransactionPlan,
  validity: Validity,
  { tipSlot, slotLengthMs, maxValidityMs }: { tipSlot: number; slotLengthMs: number; maxValidityMs: number },
): number | ExecutionError {
  const { validFromSlot, validToSlot = 0 } = plan;
  const latestSlot = (validFromSlot ?? tipSlot) + (validity.maxWindowSlots ?? Number.POSITIVE_INFINITY);
  if (validToSlot > latestSlot) {
    const message = `valid_to_slot is further ahead than the policy allows, which is slot ${latestSlot}`;
    return failure("POLICY", message, "TXFLOW_POLICY_VALIDITY_WINDOW");
  }
  const slotsIn = (durationMs: number): number => Math.max(1, Math.floor(durationMs / slotLengthMs));
  const longestSlot = tipSlot + slotsIn(maxValidityMs);
  if (validToSlot > longestSlot || (validFromSlot ?? 0) >= longestSlot) {
    const field = validToSlot > longestSlot ? "valid_to_slot" : "valid_from_slot";
    const message = `${field} is further ahead than the setting maxValidity allows. The body must expire by slot ${longestSlot}`;
    return failure("POLICY", message, "TXFLOW_POLICY_VALIDITY_WINDOW");
  }
  return Math.min(latestSlot, longestSlot, Math.max(tipSlot, validFromSlot ?? 0) + slotsIn(validity.windowMs));
}

export interface Circumstances {
  readonly signers: readonly Signer[];
  readonly expiresAtMs?: number;
  readonly spender: Spender;
  readonly named: StepRow["named"];
  readonly parents: readonly Hex[];
  readonly awaitsParents?: boolean;
  readonly tipHeight: number;
  readonly charges: readonly Charge[];
}

export function builtOutcome(transaction: BuiltTransaction, circumstances: Circumstances): Built {
  const { signers, expiresAtMs, awaitsParents, spender } = circumstances;
  const toReserve = spender.ignoresReservations ? [] : transaction.inputs.map(formatOutputRef);
  const reservedInputs = toReserve.filter((input) => !spender.earlierInputs.has(input));
  return { ...factsOf(transaction, circumstances), signers, expiresAtMs, awaitsParents, reservedInputs };
}

/** For a transaction that was found in a block, with its witnesses. */
export function adoptedOutcome(
  transaction: BuiltTransaction,
  facts: Pick<Circumstances, "named" | "tipHeight" | "charges">,
): BuildOutcome {
  const built = { ...factsOf(transaction, { ...facts, parents: [] }), signers: [], reservedInputs: [] };
  return { kind: "adopted", built, signed: signedRow(transaction.unsignedCbor) };
}

function factsOf(
  transaction: BuiltTransaction,
  { named, parents, tipHeight, charges }: Omit<Circumstances, "signers" | "spender">,
): Omit<Built, "signers" | "reservedInputs"> {
  const { inputs, collateral, outputs } = transaction;
  const touched = [...inputs, ...collateral, ...outputs.slice(-ANNOUNCED_OUTPUTS)];
  return {
    kind: "built",
    body: { kind: "body", transaction },
    parents,
    tipHeight,
    charges,
    coinScopes: [...new Set(touched.map(({ address }) => address))].map(coinScopeOf),
    earmarks: named.map((use) => ({ ...use, coinScope: coinScopeOf(outputs[use.outputIndex]?.address ?? "") })),
  };
}
