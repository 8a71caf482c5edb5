import type { Credential, Intent } from "../../../core/chain/transaction-plan.js";
import type { Hex } from "../../../core/chain/values.js";
import { credentialOf, cslRewardAddress, readStakeAccount } from "../address.js";
import { refuse } from "../build-error.js";
import { HASH_BYTES, readCbor, readHash } from "../bytes.js";
import { bigNum, csl, withCsl } from "../csl.js";
import { credentialOrder, type Draft, type DraftContext } from "../draft.js";
import { encodeOptionalData } from "../plutus-data.js";
import { cslAnchor } from "./certificate.js";

const VOTE_KINDS = { yes: csl.VoteKind.Yes, no: csl.VoteKind.No, abstain: csl.VoteKind.Abstain };
/** In the ledger's order. */
const VOTER_ROLES = ["committee member", "DRep", "pool"] as const;
const MAX_ACTION_INDEX = 65_535;

export function addDonation(draft: Draft, intent: Intent<"donation">): void {
  if (draft.donation) refuse("a transaction can make only one donation");
  draft.donation = { lovelace: intent.donationLovelace, treasuryLovelace: intent.currentTreasuryLovelace };
  draft.notes.push(`Donate ${intent.donationLovelace} lovelace to the treasury`);
}

export async function addProposal(
  draft: Draft,
  intent: Intent<"governance_proposal">,
  { network, deposits }: DraftContext,
): Promise<void> {
  const { anchor, depositLovelace = deposits.govActionDepositLovelace } = intent;
  if (!anchor) refuse("anchor_url and anchor_hash are missing, and the ledger takes no proposal without them");
  const account = readStakeAccount("return_address", intent.returnAddress, network);
  const { kind, guardrail } = describeAction(readCbor("gov_action_hex", intent.action));
  const cbor = withCsl("the proposal", () => {
    const action = csl.GovernanceAction.from_hex(intent.action);
    return csl.VotingProposal.new(
      action,
      cslAnchor(anchor),
      cslRewardAddress(account.bytes),
      bigNum(depositLovelace),
    ).to_hex();
  });
  if (draft.proposals.has(cbor)) refuse("an earlier intent makes the same proposal");
  const redeemer = await encodeOptionalData("redeemer_hex", intent.redeemer);
  if (redeemer && !guardrail) refuse("redeemer_hex is given, but the action names no guardrail script");
  const subject = `proposal ${draft.proposals.size}`;
  draft.proposals.set(cbor, guardrail ? [{ credential: guardrail, subject, redeemer }] : []);
  draft.depositLovelace += depositLovelace;
  draft.notes.push(`Propose ${kind}, with the deposit returning to ${intent.returnAddress}`);
}

export async function addVote(draft: Draft, intent: Intent<"voting">): Promise<void> {
  const voter = readCbor("voter_hex", intent.voter);
  const { role, credential } = describeVoter(voter);
  const name = `${role} ${credential.hash}`;
  const redeemer = await encodeOptionalData("redeemer_hex", intent.redeemer);
  const key = VOTER_ROLES.indexOf(role) + credentialOrder(credential);
  const guard = { credential, subject: `the vote of ${name}`, redeemer };
  const ballot = draft.ballots.get(key) ?? { voter, guard, votes: new Map<Hex, Hex>() };
  if (ballot.guard.redeemer !== redeemer) refuse(`the script of ${name} runs once, but is given two redeemers`);

  const action = `${intent.actionTxHash}#${intent.actionIndex}`;
  const { actionId, procedure } = encodeVote(intent);
  if (ballot.votes.has(actionId)) refuse(`${name} already votes on ${action}`);
  ballot.votes.set(actionId, procedure);
  draft.ballots.set(key, ballot);
  draft.notes.push(`Vote ${intent.vote} on ${action} as ${name}`);
}

function describeAction(cbor: Hex): { kind: string; guardrail?: Credential } {
  return withCsl("gov_action_hex", () => {
    const action = csl.GovernanceAction.from_hex(cbor);
    const hash = (action.as_parameter_change_action() ?? action.as_treasury_withdrawals_action())
      ?.policy_hash()
      ?.to_hex();
    return { kind: csl.GovernanceActionKind[action.kind()], guardrail: hash ? { kind: "script", hash } : undefined };
  });
}

function describeVoter(cbor: Hex): { role: (typeof VOTER_ROLES)[number]; credential: Credential } {
  return withCsl("voter_hex", () => {
    const voter = csl.Voter.from_hex(cbor);
    const member = credentialOf(voter.to_constitutional_committee_hot_credential());
    if (member) return { role: "committee member", credential: member };
    const drep = credentialOf(voter.to_drep_credential());
    if (drep) return { role: "DRep", credential: drep };
    const hash = voter.to_stake_pool_key_hash()?.to_hex() ?? refuse("voter_hex is of no known kind");
    return { role: "pool", credential: { kind: "key", hash } };
  });
}

function encodeVote({ actionTxHash, actionIndex, vote, anchor }: Intent<"voting">): { actionId: Hex; procedure: Hex } {
  if (actionIndex > MAX_ACTION_INDEX) refuse(`gov_action_index ${actionIndex} is above ${MAX_ACTION_INDEX}`);
  return withCsl("the vote", () => {
    const txHash = csl.TransactionHash.from_hex(readHash("gov_action_tx_hash", actionTxHash, HASH_BYTES));
    const procedure = anchor
      ? csl.VotingProcedure.new_with_anchor(VOTE_KINDS[vote], cslAnchor(anchor))
      : csl.VotingProcedure.new(VOTE_KINDS[vote]);
    return { actionId: csl.GovernanceActionId.new(txHash, actionIndex).to_hex(), procedure: procedure.to_hex() };
  });
}
