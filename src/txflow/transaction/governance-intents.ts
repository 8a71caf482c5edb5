/** Intents for DReps, proposals and votes. */
import type { Anchor, Credential, Intent } from "../../core/chain/transaction-plan.js";
import { exactlyOne, needs, type Place, record, refine, type Values } from "../document/reader.js";
import { cborData } from "./plutus-data.js";
import { hex, nonBlankText, nonNegative, smallInteger, transactionHash, word, wordInAnyCase } from "./scalars.js";
import { alternative, essential, type IntentReaders } from "./shapes.js";

const CREDENTIAL_KINDS = { key_hash: "key", script_hash: "script" } as const;

const CREDENTIAL = { drep_credential_hex: essential(hex), drep_credential_type: word("key_hash", "script_hash") };
const ANCHOR = { anchor_url: nonBlankText, anchor_hash: hex };
const REDEEMER = { redeemer_hex: cborData };
const anchorHasUrl = needs("anchor_hash", "anchor_url");

const DELEGATION = {
  address: essential(nonBlankText),
  drep_hex: alternative(hex),
  drep_type: alternative(word("key_hash", "script_hash", "abstain", "no_confidence")),
  drep_hash: hex,
  ...REDEEMER,
};

function credentialOf(written: Values<typeof CREDENTIAL>): Credential {
  return { kind: CREDENTIAL_KINDS[written.drep_credential_type ?? "key_hash"], hash: written.drep_credential_hex };
}

function anchorOf({ anchor_url: url, anchor_hash: hash }: Values<typeof ANCHOR>): Anchor | undefined {
  return url === undefined ? undefined : { url, hash };
}

function drepOf(written: Values<typeof DELEGATION>, place: Place): Intent<"voting_delegation">["drep"] | undefined {
  const { drep_hex: cbor, drep_type: type, drep_hash: hash } = written;
  const hashPlace = place.at("drep_hash");
  if (type === "key_hash" || type === "script_hash") {
    return hash ? { kind: CREDENTIAL_KINDS[type], hash } : hashPlace.fail("value", "is required with this drep_type");
  }
  if (hash) return hashPlace.fail("value", "is only for a drep_type that names a key or a script");
  if (cbor) return { cbor };
  return type === "abstain" ? "abstain" : "noConfidence";
}

export const GOVERNANCE_INTENTS: IntentReaders<
  "drep_registration" | "drep_update" | "drep_deregistration" | "governance_proposal" | "voting" | "voting_delegation"
> = {
  drep_registration: refine(
    record({ ...CREDENTIAL, ...ANCHOR, deposit: nonNegative, ...REDEEMER }, anchorHasUrl),
    (written) => ({
      credential: credentialOf(written),
      anchor: anchorOf(written),
      depositLovelace: written.deposit,
      redeemer: written.redeemer_hex,
    }),
  ),

  drep_update: refine(record({ ...CREDENTIAL, ...ANCHOR, ...REDEEMER }, anchorHasUrl), (written) => ({
    credential: credentialOf(written),
    anchor: anchorOf(written),
    redeemer: written.redeemer_hex,
  })),

  drep_deregistration: refine(
    record({ ...CREDENTIAL, refund_address: nonBlankText, refund_amount: nonNegative, ...REDEEMER }),
    (written) => ({
      credential: credentialOf(written),
      refundAddress: written.refund_address,
      refundLovelace: written.refund_amount,
      redeemer: written.redeemer_hex,
    }),
  ),

  governance_proposal: refine(
    record(
      {
        gov_action_hex: essential(hex),
        return_address: essential(nonBlankText),
        ...ANCHOR,
        deposit: nonNegative,
        ...REDEEMER,
      },
      anchorHasUrl,
    ),
    (written) => ({
      action: written.gov_action_hex,
      returnAddress: written.return_address,
      anchor: anchorOf(written),
      depositLovelace: written.deposit,
      redeemer: written.redeemer_hex,
    }),
  ),

  voting: refine(
    record(
      {
        voter_hex: essential(hex),
        gov_action_tx_hash: essential(transactionHash),
        gov_action_index: essential(smallInteger(0)),
        vote: essential(wordInAnyCase("yes", "no", "abstain")),
        ...ANCHOR,
        ...REDEEMER,
      },
      anchorHasUrl,
    ),
    (written) => ({
      voter: written.voter_hex,
      actionTxHash: written.gov_action_tx_hash,
      actionIndex: written.gov_action_index,
      vote: written.vote,
      anchor: anchorOf(written),
      redeemer: written.redeemer_hex,
    }),
  ),

  voting_delegation: refine(record(DELEGATION, exactlyOne("drep_hex", "drep_type")), (written, place) => {
    const drep = drepOf(written, place);
    return drep && { address: written.address, drep, redeemer: written.redeemer_hex };
  }),
};
