import type { ExecutionUnits, Hex, OutputRef, ProtocolParameters } from "../../core/chain/values.js";
import { fromHex } from "../raw-cbor.js";
import { cslRewardAddress } from "./address.js";
import type { Authorization, Execution } from "./authorization.js";
import { refuse } from "./build-error.js";
import { bigNum, csl, filled, withCsl } from "./csl.js";
import type { Draft } from "./draft.js";
import { type Blueprint, type Collateral, type Layout, outputsOf } from "./layout.js";
import { withCanonicalMaps } from "./map-order.js";
import { compareRefs } from "./order.js";
import { cslOutput } from "./output.js";
import { cslLanguage, cslPlutusScript } from "./script.js";
import { byPolicy, tokensIn } from "./value.js";

interface BudgetedExecution extends Execution {
  readonly units: ExecutionUnits;
}

export interface Witnessing extends Authorization {
  readonly executions: readonly BudgetedExecution[];
}

const REDEEMER_TAGS: Record<Execution["purpose"], () => csl.RedeemerTag> = {
  spend: csl.RedeemerTag.new_spend,
  mint: csl.RedeemerTag.new_mint,
  certificate: csl.RedeemerTag.new_cert,
  withdrawal: csl.RedeemerTag.new_reward,
  vote: csl.RedeemerTag.new_vote,
  proposal: csl.RedeemerTag.new_voting_proposal,
};

/** The whole transaction, without key witnesses. */
export function encodeTransaction({ request, draft, named }: Blueprint, layout: Layout, witnessing: Witnessing): Hex {
  return withCsl("The transaction", () => {
    const outputs = filled(csl.TransactionOutputs.new(), outputsOf(layout).map(cslOutput));
    const body = csl.TransactionBody.new_tx_body(cslInputs(layout.inputs), outputs, bigNum(layout.feeLovelace));
    const { fromSlot, toSlot } = witnessing.validity;
    body.set_ttl(bigNum(toSlot));
    if (fromSlot !== undefined) body.set_validity_start_interval_bignum(bigNum(fromSlot));
    if (named.references.length > 0) body.set_reference_inputs(cslInputs(named.references));
    if (draft.requiredSigners.size > 0) {
      const keyHashes = [...draft.requiredSigners].map(csl.Ed25519KeyHash.from_hex);
      body.set_required_signers(filled(csl.Ed25519KeyHashes.new(), keyHashes));
    }
    if (layout.collateral) setCollateral(body, layout.collateral);
    setMint(body, draft);
    setStaking(body, draft);
    setGovernance(body, draft);
    const witnesses = scriptWitnesses(witnessing);
    setScriptData(body, witnesses, witnessing, request.parameters);
    const txCbor = csl.Transaction.new(body, witnesses, setMetadata(body, draft)).to_hex();
    return draft.withdrawals.size + draft.ballots.size > 0 ? withCanonicalMaps(txCbor) : txCbor;
  });
}

function cslInputs(refs: readonly OutputRef[]): csl.TransactionInputs {
  const inputs = refs
    .toSorted(compareRefs)
    .map(({ txHash, outputIndex }) => csl.TransactionInput.new(csl.TransactionHash.from_hex(txHash), outputIndex));
  return filled(csl.TransactionInputs.new(), inputs);
}

function setCollateral(body: csl.TransactionBody, { inputs, totalLovelace, returned }: Collateral): void {
  body.set_collateral(cslInputs(inputs));
  body.set_total_collateral(bigNum(totalLovelace));
  if (returned) body.set_collateral_return(cslOutput(returned));
}

function setMint(body: csl.TransactionBody, { minted }: Draft): void {
  if (minted.size === 0) return;
  const mint = csl.Mint.new();
  for (const [policyId, tokens] of byPolicy(tokensIn(minted))) {
    const assets = csl.MintAssets.new();
    for (const { assetName, quantity } of tokens) {
      assets.insert(csl.AssetName.new(fromHex(assetName)), csl.Int.from_str(quantity.toString()));
    }
    mint.insert(csl.ScriptHash.from_hex(policyId), assets);
  }
  body.set_mint(mint);
}

function setStaking(body: csl.TransactionBody, draft: Draft): void {
  const certificates = [...draft.certificates.keys()].map(csl.Certificate.from_hex);
  if (certificates.length > 0) body.set_certs(filled(csl.Certificates.new(), certificates));
  const withdrawals = csl.Withdrawals.new();
  for (const { account, lovelace } of draft.withdrawals.values()) {
    withdrawals.insert(cslRewardAddress(account), bigNum(lovelace));
  }
  if (draft.withdrawals.size > 0) body.set_withdrawals(withdrawals);
}

function setGovernance(body: csl.TransactionBody, draft: Draft): void {
  const proposals = [...draft.proposals.keys()].map(csl.VotingProposal.from_hex);
  if (proposals.length > 0) body.set_voting_proposals(filled(csl.VotingProposals.new(), proposals));
  const procedures = csl.VotingProcedures.new();
  for (const { voter, votes } of draft.ballots.values()) {
    for (const [action, vote] of votes) {
      procedures.insert(
        csl.Voter.from_hex(voter),
        csl.GovernanceActionId.from_hex(action),
        csl.VotingProcedure.from_hex(vote),
      );
    }
  }
  if (draft.ballots.size > 0) body.set_voting_procedures(procedures);
  if (draft.donation) {
    body.set_donation(bigNum(draft.donation.lovelace));
    body.set_current_treasury_value(bigNum(draft.donation.treasuryLovelace));
  }
}

function setMetadata(body: csl.TransactionBody, draft: Draft): csl.AuxiliaryData | undefined {
  if (draft.metadata.size === 0) return undefined;
  const metadata = csl.GeneralTransactionMetadata.new();
  for (const [label, cbor] of draft.metadata) metadata.insert(bigNum(label), csl.TransactionMetadatum.from_hex(cbor));
  const auxiliary = csl.AuxiliaryData.new();
  auxiliary.set_metadata(metadata);
  body.set_auxiliary_data_hash(csl.hash_auxiliary_data(auxiliary));
  return auxiliary;
}

function scriptWitnesses({ scripts }: Witnessing): csl.TransactionWitnessSet {
  const native = csl.NativeScripts.new();
  const plutus = csl.PlutusScripts.new();
  for (const { language, cbor } of scripts) {
    if (language === "native") native.add(csl.NativeScript.from_hex(cbor));
    else plutus.add(cslPlutusScript(cbor, language));
  }
  const witnesses = csl.TransactionWitnessSet.new();
  if (native.len() > 0) witnesses.set_native_scripts(native);
  if (plutus.len() > 0) witnesses.set_plutus_scripts(plutus);
  return witnesses;
}

/** Adds the redeemers and datums, and binds the body to them and to the cost models that they run under. */
function setScriptData(
  body: csl.TransactionBody,
  witnesses: csl.TransactionWitnessSet,
  { executions, datums }: Witnessing,
  parameters: ProtocolParameters,
): void {
  if (executions.length === 0) return;
  const redeemers = filled(csl.Redeemers.new(), executions.map(cslRedeemer));
  witnesses.set_redeemers(redeemers);
  if (datums.length > 0) witnesses.set_plutus_data(filled(csl.PlutusList.new(), datums.map(csl.PlutusData.from_hex)));
  const models = csl.Costmdls.new();
  for (const language of new Set(executions.map((execution) => execution.language))) {
    const costs = parameters.costModels[language] ?? refuse(`The backend has no cost model for ${language}`);
    models.insert(cslLanguage(language), csl.CostModel.from_json(JSON.stringify(costs.map(String))));
  }
  body.set_script_data_hash(csl.hash_script_data(redeemers, models, witnesses.plutus_data()));
}

function cslRedeemer({ purpose, index, redeemer, units }: BudgetedExecution): csl.Redeemer {
  const budget = csl.ExUnits.new(bigNum(units.memory), bigNum(units.steps));
  return csl.Redeemer.new(REDEEMER_TAGS[purpose](), bigNum(index), csl.PlutusData.from_hex(redeemer), budget);
}
