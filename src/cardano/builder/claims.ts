import type { Credential } from "../../core/chain/transaction-plan.js";
import { type Address, formatOutputRef, type Utxo } from "../../core/chain/values.js";
import type { RedeemerCost } from "../../core/ports/chain.js";
import { decodeAddress } from "./address.js";
import { refuse } from "./build-error.js";
import type { Draft, Guard } from "./draft.js";
import type { Blueprint, Layout } from "./layout.js";
import type { Spend } from "./named-inputs.js";
import { sortedByKey } from "./order.js";
import { byPolicy, tokensIn } from "./value.js";

type Purpose = RedeemerCost["purpose"];

/** A guard, with the place in the body that its redeemer would point at. */
export interface Claim extends Guard {
  readonly purpose: Purpose;
  readonly index: number;
  readonly spend?: Spend;
}

/** Everything in a transaction that a key or a script must allow, apart from collateral and `required_signers`. */
export function claimsOf({ draft, named }: Blueprint, { inputs }: Layout): Claim[] {
  const owners = new Map<Address, Credential>();
  const spends = inputs.map((utxo, index): Claim => {
    const ref = formatOutputRef(utxo);
    const spend = named.collected.get(ref) ?? { utxo };
    const credential = owners.get(utxo.address) ?? ownerOf(utxo);
    owners.set(utxo.address, credential);
    const subject = `spending ${ref} at ${utxo.address}`;
    return { purpose: "spend", index, credential, subject, redeemer: spend.redeemer, spend };
  });
  return [...spends, ...draftClaims(draft)];
}

export function draftClaims(draft: Draft): Claim[] {
  // A policy whose mints and burns cancel out is not in the body.
  const policyIds = [...byPolicy(tokensIn(draft.minted)).keys()];
  const guards: [Purpose, (readonly Guard[])[]][] = [
    ["mint", policyIds.flatMap((policyId) => draft.policies.get(policyId) ?? []).map((guard) => [guard])],
    ["certificate", [...draft.certificates.values()]],
    ["withdrawal", sortedByKey(draft.withdrawals).map(([, { guard }]) => [guard])],
    ["vote", sortedByKey(draft.ballots).map(([, { guard }]) => [guard])],
    ["proposal", [...draft.proposals.values()]],
  ];
  return guards.flatMap(([purpose, places]) =>
    places.flatMap((place, index) => place.map((guard) => ({ ...guard, purpose, index }))),
  );
}

export function ownerOf(utxo: Utxo): Credential {
  const { payment } = decodeAddress("The address of an input", utxo.address);
  return (
    payment ?? refuse(`Spending from the Byron address ${utxo.address} is not supported: it needs a bootstrap witness`)
  );
}
