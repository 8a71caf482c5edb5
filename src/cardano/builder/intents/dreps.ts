import type { Credential, Intent } from "../../../core/chain/transaction-plan.js";
import { cslCredential, readStakeAccount } from "../address.js";
import { KEY_HASH_BYTES, readCbor, readHash } from "../bytes.js";
import { bigNum, csl } from "../csl.js";
import type { Draft, DraftContext } from "../draft.js";
import { addCertificate, addRefund, cslAnchor } from "./certificate.js";

type DrepIntent = Intent<"drep_registration" | "drep_update" | "drep_deregistration">;
type Delegate = Intent<"voting_delegation">["drep"];

export function addDrepRegistration(
  draft: Draft,
  intent: Intent<"drep_registration">,
  { deposits }: DraftContext,
): Promise<void> {
  const { anchor, depositLovelace = deposits.drepDepositLovelace } = intent;
  draft.depositLovelace += depositLovelace;
  return addDrepCertificate(draft, intent, (drep) =>
    csl.Certificate.new_drep_registration(
      anchor
        ? csl.DRepRegistration.new_with_anchor(drep, bigNum(depositLovelace), cslAnchor(anchor))
        : csl.DRepRegistration.new(drep, bigNum(depositLovelace)),
    ),
  );
}

export function addDrepUpdate(draft: Draft, intent: Intent<"drep_update">): Promise<void> {
  const { anchor } = intent;
  return addDrepCertificate(draft, intent, (drep) =>
    csl.Certificate.new_drep_update(
      anchor ? csl.DRepUpdate.new_with_anchor(drep, cslAnchor(anchor)) : csl.DRepUpdate.new(drep),
    ),
  );
}

export function addDrepDeregistration(
  draft: Draft,
  intent: Intent<"drep_deregistration">,
  context: DraftContext,
): Promise<void> {
  const { refundLovelace = context.deposits.drepDepositLovelace } = intent;
  addRefund(draft, refundLovelace, intent.refundAddress, context);
  return addDrepCertificate(draft, intent, (drep) =>
    csl.Certificate.new_drep_deregistration(csl.DRepDeregistration.new(drep, bigNum(refundLovelace))),
  );
}

export function addVoteDelegation(
  draft: Draft,
  intent: Intent<"voting_delegation">,
  { network }: DraftContext,
): Promise<void> {
  const { address, drep } = intent;
  const { credential } = readStakeAccount("address", address, network);
  return addCertificate(draft, intent, {
    about: `${address} to ${typeof drep === "string" ? drep : `DRep ${"cbor" in drep ? drep.cbor : drep.hash}`}`,
    credentials: [credential],
    encode: () => csl.Certificate.new_vote_delegation(csl.VoteDelegation.new(cslCredential(credential), cslDrep(drep))),
  });
}

function addDrepCertificate(
  draft: Draft,
  intent: DrepIntent,
  encode: (drep: csl.Credential) => csl.Certificate,
): Promise<void> {
  const credential = readCredential("drep_credential_hex", intent.credential);
  return addCertificate(draft, intent, {
    about: `DRep ${credential.hash}`,
    credentials: [credential],
    encode: () => encode(cslCredential(credential)),
  });
}

function readCredential(field: string, { kind, hash }: Credential): Credential {
  return { kind, hash: readHash(field, hash, KEY_HASH_BYTES) };
}

function cslDrep(drep: Delegate): csl.DRep {
  if (drep === "abstain") return csl.DRep.new_always_abstain();
  if (drep === "noConfidence") return csl.DRep.new_always_no_confidence();
  if ("cbor" in drep) return csl.DRep.from_hex(readCbor("drep_hex", drep.cbor));
  return csl.DRep.new_from_credential(cslCredential(readCredential("drep_hash", drep)));
}
